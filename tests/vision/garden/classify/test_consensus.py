import numpy as np
import pytest

from scorer.vision.common.pyramid import Pyramid
from scorer.vision.garden.classify.consensus import consensus
from scorer.vision.garden.classify.edges import SIDE, read_edges
from scorer.vision.garden.classify.network import predict
from scorer.vision.garden.labels import FACING, as_scored, neighbours, to_labels
from scorer.vision.garden.views import plot_views, turn_views


@pytest.fixture(scope="module")
def plots(gardens):
    """The views, cells and labels of one garden."""
    scene = gardens[0]
    views = plot_views(Pyramid(scene.photo), np.array(list(scene.quads.values())))
    return views, list(scene.quads), to_labels(scene.plots.values())


def agreed(views, cells):
    return consensus(views, predict(views), neighbours(cells))


def test_the_edge_network_reads_a_side_alike_however_the_photo_is_turned(plots):
    upright, turned = (read_edges(turn_views(plots[0], turns))[..., SIDE] for turns in (0, 1))
    assert np.abs(np.roll(upright, 1, axis=1) - turned).mean() < 0.2


def test_kinds_and_sides_of_a_new_deck_are_read(plots):
    views, cells, labels = plots
    found = agreed(views, cells)
    read = as_scored(np.c_[found["kinds"].argmax(1), found["sides"].argmax(2)])
    assert (read == as_scored(labels)).mean() > 0.93


def test_the_order_of_the_plots_makes_no_difference(plots):
    views, cells, _ = plots
    forwards, backwards = agreed(views, cells), agreed(views[::-1].copy(), cells[::-1])
    assert all(np.allclose(forwards[name], backwards[name][::-1], atol=0.01) for name in forwards)


def test_two_facing_sides_are_coupled_alike(plots):
    views, cells, _ = plots
    beside, coupling = neighbours(cells), agreed(views, cells)["coupling"]
    assert np.allclose(coupling[beside >= 0], coupling[beside, FACING].swapaxes(2, 3)[beside >= 0], atol=1e-4)


def test_a_single_plot_can_be_read(plots):
    assert np.isfinite(agreed(plots[0][:1], plots[1][:1])["sides"]).all()
