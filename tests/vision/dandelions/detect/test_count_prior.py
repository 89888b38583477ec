import numpy as np
import pytest

from scorer.vision.dandelions.detect.count_prior import towards_eleven
from scorer.vision.dandelions.parameters import PARAMS


@pytest.mark.parametrize(
    ("chances", "kept"),
    [
        ([0.99] * 10 + [0.3], 10),
        ([0.99] * 10 + [0.02], 10),
        ([0.99] * 10, 10),
        ([0.99] * 11 + [0.7], 11),
        ([0.99] * 12, 12),
        ([0.99] * 5 + [0.3] * 6, 5),
    ],
)
def test_the_count_drops_only_doubtful_dice_and_adds_none(chances, kept):
    found = towards_eleven(np.array(chances), np.full(len(chances), "green"), PARAMS.count)
    assert found.tolist() == [True] * kept + [False] * (len(chances) - kept)
