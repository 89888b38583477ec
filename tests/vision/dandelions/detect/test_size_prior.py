import numpy as np

from scorer.vision.dandelions.detect.size_prior import fit_plane
from scorer.vision.dandelions.parameters import PARAMS


def test_a_plane_is_recovered_from_the_trusted_dice_alone():
    rng = np.random.default_rng(0)
    at = rng.uniform(0, 800, (30, 2))
    truth = at @ [[0.01, 0], [-0.004, 0.02]] + (3, 12)
    values = truth + rng.normal(0, 0.1, truth.shape)
    values[:3] += 25
    assert np.abs(fit_plane(at, values, np.arange(30) >= 3, PARAMS.dice) - truth).max() < 0.5


def test_dice_in_a_row_leave_the_plane_level_across_it():
    at = np.array([*((50.0 * n, 100) for n in range(8)), (200, 500)])
    assert np.allclose(fit_plane(at, np.full((9, 1), 3.0), np.arange(9) < 8, PARAMS.dice), 3)
