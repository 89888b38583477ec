"""Where a garden's grid lies in a photo."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from scorer.errors import InputError
from scorer.rules.garden import Cell
from scorer.vision.common.arrays import Array, Points
from scorer.vision.common.geometry import SQUARE, homography, project, shift


@dataclass(frozen=True, eq=False)
class Grid:
    """A homography from (column, row) to pixels. Cell (0, 0) spans the unit square."""

    matrix: Array

    @classmethod
    def from_corners(cls, corners: ArrayLike, rows: int, cols: int, first: Cell = (0, 0)) -> "Grid":
        """The grid whose `rows` by `cols` cells, counted from `first`, fill four corners given clockwise."""
        quad = np.asarray(corners, float)
        if quad.shape != (4, 2) or not (np.abs(quad) < 1e6).all():
            raise InputError("The corners are not four points of the photo; give an x and a y for each.")
        along = np.roll(quad, -1, axis=0) - quad
        ahead = np.roll(along, -1, axis=0)
        bends = along[:, 0] * ahead[:, 1] - along[:, 1] * ahead[:, 0]
        if not ((bends > 4 * rows * cols).all() or (bends < -4 * rows * cols).all()):
            raise InputError(
                "The corners do not frame a garden; give top left, top right, bottom right and bottom left, in order."
            )
        return cls(homography(SQUARE * (cols, rows) + first[::-1], quad))

    @classmethod
    def fit(cls, places: Points, pixels: Points) -> "Grid":
        """The grid that best takes `places` (column, row) to `pixels`, with no more perspective than they show."""
        origin, centre = places.mean(0), pixels.mean(0)
        unit = float(np.std(pixels - centre) / np.std(places - origin))
        at, to = np.c_[places - origin, np.ones(len(places))], (pixels - centre) / unit
        equations = np.zeros((2 * len(at) + 2, 8))
        equations[:-2:2, :3] = equations[1:-2:2, 3:6] = at
        equations[:-2, 6:] = -(to[..., None] * at[:, None, :2]).reshape(-1, 2)
        equations[-2:, 6:] = np.eye(2)  # a weak pull towards no perspective at all
        matrix = np.append(np.linalg.lstsq(equations, np.append(to, [0, 0]))[0], 1).reshape(3, 3)
        return cls(shift(*centre) @ np.diag([unit, unit, 1]) @ matrix @ shift(*-origin))

    def to_pixels(self, points: ArrayLike) -> Points:
        return project(self.matrix, points)

    def to_grid(self, pixels: ArrayLike) -> Points:
        return project(np.linalg.inv(self.matrix), pixels)

    def cells_at(self, pixels: Points) -> list[Cell]:
        return [(row, col) for col, row in np.floor(self.to_grid(pixels.reshape(-1, 2))).astype(int).tolist()]

    def quads(self, cells: Iterable[Cell]) -> Points:
        """The four corners of each cell, (count, 4, 2)."""
        return self.to_pixels(np.array(list(cells), float).reshape(-1, 1, 2)[..., ::-1] + SQUARE)

    def corners(self, cells: Iterable[Cell]) -> Points:
        """The corners of the rectangle that bounds `cells`, (4, 2)."""
        at = np.array(list(cells))[:, ::-1]
        return self.to_pixels(at.min(0) + SQUARE * (np.ptp(at, axis=0) + 1))

    def cell_size(self, cells: Iterable[Cell]) -> Array:
        """The mean width and height of `cells`, in pixels."""
        quads = self.quads(cells)
        return np.asarray(np.linalg.norm(quads[:, [1, 3]] - quads[:, :1], axis=2).mean(0))

    def scaled(self, factor: float) -> "Grid":
        """The same grid in a picture `factor` times the size."""
        return Grid(np.diag([factor, factor, 1.0]) @ self.matrix)


@dataclass(frozen=True, eq=False)
class Frame:
    """A grid placed by the player: its four corners in full-size pixels, top left first and clockwise, and its size."""

    corners: ArrayLike
    rows: int
    cols: int
