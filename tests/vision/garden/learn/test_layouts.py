import numpy as np
import pytest

from scorer.bundled import samples_folder
from scorer.errors import InputError
from scorer.vision.garden import pipeline
from scorer.vision.photo.decode import Photo, open_photo
from tools.generator.garden.edition import ASPECT
from tools.generator.garden.layouts import lay
from tools.generator.garden.scene import Shot, photograph


@pytest.mark.parametrize("name", ["garden-2.jpg", "garden-4.jpg"])
def test_a_garden_with_many_whole_cards_is_no_layout(deck, name):
    with pytest.raises(InputError, match="shows a garden"):
        pipeline.read_layout(open_photo(samples_folder() / name), deck)


def test_touching_cards_with_one_half_out_of_the_picture_are_a_layout(edition, deck):
    laid = [lay(card, (0, 2 * n), ASPECT, np.zeros(2), 0) for n, card in enumerate(edition.cards[:3])]
    scene = photograph(np.random.default_rng(0), laid, ASPECT, Shot((1280, 960), 0.1, 0.8, True, "felt"))
    cut = int(np.mean(scene.cards, axis=1)[:, 0].max())
    assert len(pipeline.read_layout(Photo(scene.photo[:, :cut].copy()), deck).beliefs.cells) == 8
