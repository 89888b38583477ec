import numpy as np
import pytest

from scorer.vision.dandelions.classify.pips import DiePredictions
from scorer.vision.dandelions.detect.clutter import without_cards
from scorer.vision.dandelions.parameters import PARAMS


def loose(*things):
    """From the size and objectness of each. They show 2 to 6 pips in turn."""
    sizes, objectness = np.array(things, float).T
    probabilities = np.eye(7)[2 + np.arange(len(things)) % 5] * objectness[:, None]
    probabilities[:, 0] = 1 - objectness
    return DiePredictions(np.zeros((len(things), 2)), sizes, np.zeros((len(things), 2)), probabilities)


@pytest.mark.parametrize(("plain", "size", "counted"), [(12, 31, True), (12, 42, False), (3, 31, False)])
def test_a_doubtful_thing_counts_only_among_many_dice_of_its_size(plain, size, counted):
    dice = without_cards(loose(*[(30, 0.999)] * plain, (size, 0.7)), PARAMS)
    assert (dice.objectness > 0.5).tolist() == [True] * plain + [counted]
