"""A pinhole camera over the table. The table is z = 0, in millimetres, with z up."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from scorer.vision.common.arrays import Array, Points
from tools.generator.paint import rotation


def turn(angle: float) -> Array:
    """The 2x2 matrix that turns x towards y."""
    return rotation(angle).T


@dataclass(frozen=True, eq=False)
class View:
    matrix: Array  # 3x4
    eye: Array
    width: int
    height: int

    @classmethod
    def aimed(cls, width: int, height: int, zoom: float, distance: float, tilt: float, roll: float = 0) -> "View":
        """Looks at the origin, where a millimetre is `zoom` pixels. Unrolled, x runs right and y down."""
        eye = distance * np.array([0, np.sin(tilt), np.cos(tilt)])
        axes = np.array([[1, 0, 0], [0, np.cos(tilt), -np.sin(tilt)], -eye / distance])
        lens = np.array([[0, 0, width / 2], [0, 0, height / 2], [0, 0, 1]])
        lens[:2, :2] = zoom * distance * turn(roll)
        return cls(lens @ np.c_[axes, -axes @ eye], eye, width, height)

    @property
    def ground(self) -> Array:
        """The homography from the table to pixels."""
        return self.matrix[:, [0, 1, 3]]

    def to_pixels(self, points: ArrayLike, height: float = 0) -> Points:
        """Where `points` (..., 2), raised to `height`, are seen."""
        seen = np.asarray(points) @ self.matrix[:, :2].T + self.matrix[:, 2] * height + self.matrix[:, 3]
        return np.asarray(seen[..., :2] / seen[..., 2:])

    def slope(self, at: Array, height: float) -> Array:
        """Pixels moved for a millimetre along x, y and z, (2, 3)."""
        depth = self.matrix[2] @ (at[0], at[1], height, 1)
        return np.asarray((self.matrix[:2, :3] - np.outer(self.to_pixels(at, height), self.matrix[2, :3])) / depth)
