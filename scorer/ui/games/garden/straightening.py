"""A garden's photo as seen from above."""

from threading import Lock

import numpy as np
from cachetools import LRUCache, cached

from scorer.history.pictures import Picture
from scorer.ui.games.garden.window import View, Window
from scorer.vision.garden.grid import Grid
from scorer.vision.garden.result import GardenReading
from scorer.vision.garden.views import straighten
from scorer.vision.photo.decode import encode_jpeg

CELL_PIXELS = 170
_UNTURN = np.array([[0, 1, 0], [-1, 0, 1], [0, 0, 1]])  # a point of a turned grid, in the grid before the turn


def shown_grid(reading: GardenReading, turn: int) -> Grid:
    """The reading's grid for cells as the screen has them."""
    return Grid(reading.grid.matrix @ np.linalg.matrix_power(_UNTURN, turn))


def aspect_of(reading: GardenReading | None, turn: int) -> float:
    """A plot's width over its height, kept within what a card can have even if the corners were placed badly."""
    width, height = reading.grid.cell_size(reading.garden.plots or [(0, 0)]) if reading else (1, 1)
    aspect = float(np.clip(width / height, 1 / 1.6, 1.6))
    return 1 / aspect if turn % 2 else aspect


def straightened(picture: Picture, reading: GardenReading, view: View) -> bytes:
    """The view and one cell around it, seen from above."""
    matrix = shown_grid(reading, view.turn).matrix
    how = tuple(map(float, matrix.flat)), aspect_of(reading, view.turn), view.window
    return _straightened(picture, *how)


# Not keyed by the picture itself, which would keep its pixels in memory.
@cached(LRUCache(24), key=lambda picture, *how: (picture.stored, how), lock=Lock())
def _straightened(picture: Picture, matrix: tuple[float, ...], aspect: float, window: Window) -> bytes:
    grid = Grid(np.reshape(matrix, (3, 3))).scaled(1 / picture.stored.scale)
    rows, cols = window.rows + 2, window.cols + 2
    side = min(CELL_PIXELS, 1700 / (rows * cols) ** 0.5)
    size = round(side * aspect**0.5), round(side / aspect**0.5)
    return encode_jpeg(straighten(picture.photo.pixels, grid, window.top - 1, window.left - 1, rows, cols, size), 85)
