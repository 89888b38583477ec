import numpy as np
import pytest

from scorer.errors import InputError
from scorer.vision.common.geometry import SQUARE
from scorer.vision.garden.grid import Grid
from scorer.vision.garden.views import straighten


def tilted(rng):
    return Grid.from_corners(SQUARE * (800, 600) + rng.uniform(-120, 120, (4, 2)) + 200, 5, 6)


@pytest.mark.parametrize("seed", range(10))
def test_pixels_go_back_to_their_cells(seed):
    rng = np.random.default_rng(seed)
    grid, places = tilted(rng), rng.uniform(0, 5, (20, 2))
    assert np.allclose(grid.to_grid(grid.to_pixels(places)), places)
    assert np.allclose(grid.scaled(2).to_pixels(places), 2 * grid.to_pixels(places))


@pytest.mark.parametrize("seed", range(10))
def test_a_grid_is_recovered_from_noisy_plot_centres(seed):
    rng = np.random.default_rng(seed)
    grid, places = tilted(rng), np.argwhere(np.ones((6, 5))) + 0.5
    fitted = Grid.fit(places, grid.to_pixels(places) + rng.normal(0, 2, places.shape))
    assert np.abs(grid.to_grid(fitted.to_pixels(places)) - places).max() < 0.08


@pytest.mark.parametrize(
    "corners",
    [
        [(0, 0), (90, 90), (90, 0), (0, 90)],
        [(5, 5)] * 4,
        [(0, 0), (9, 0), (9, 9)],
        [(np.nan, 0), (9, 0), (9, 9), (0, 9)],
    ],
    ids=["crossed", "one point", "three", "not a number"],
)
def test_corners_that_frame_nothing_are_refused(corners):
    with pytest.raises(InputError, match="corners"):
        Grid.from_corners(corners, 2, 2)


def test_straightening_shows_the_cells_asked_for():
    photo = np.zeros((400, 400, 3), np.uint8)
    photo[100:200, 200:300] = 255
    picture = straighten(photo, Grid.from_corners(SQUARE * 400, 4, 4), 1, 1, 2, 2, (10, 20))
    assert picture.shape == (40, 20, 3)
    assert picture[2:18, 12:18].min() == 255
    assert picture[22:].max() == picture[:, :8].max() == 0
