import cv2
import numpy as np
import pytest

from scorer.vision.garden.classify.matching import Templates
from scorer.vision.garden.views import VIEW, turn_views


@pytest.mark.parametrize("seed", range(6))
def test_a_turned_shifted_and_dimmed_picture_finds_its_template_and_its_shift(seed):
    rng = np.random.default_rng(seed)
    pictures = np.array([cv2.resize(one, (VIEW, VIEW)) for one in rng.integers(0, 256, (30, 9, 9, 3), np.uint8)])
    which, turns, shift = rng.integers(30), rng.integers(4), rng.integers(-6, 7, 2)
    seen = (np.roll(turn_views(pictures[[which]], turns), shift, (1, 2)) * 0.7).astype(np.uint8)
    matches = Templates(pictures).match(seen, 4)
    best = 0, matches.scores[0].argmax()
    assert (matches.templates[best], matches.turns[best]) == (which, turns)
    assert matches.offsets[best].tolist() == shift.tolist()
    assert matches.scores[best] > 0.9
