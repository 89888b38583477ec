"""Homographies of the plane."""

import cv2
import numpy as np
from numpy.typing import ArrayLike

from scorer.vision.common.arrays import Array, Points, as_floats

SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], float)  # top left, then clockwise


def project(matrix: Array, points: ArrayLike) -> Points:
    """`points` (..., 2) through a 3x3 homography."""
    points = np.asarray(points, float)
    if not points.size:
        return points
    return np.asarray(cv2.perspectiveTransform(points.reshape(1, -1, 2), matrix), float).reshape(points.shape)


def project_each(matrices: Array, points: Points) -> Points:
    """`points` (n, 2) or (count, n, 2) through each of the homographies (count, 3, 3): (count, n, 2)."""
    moved = points @ matrices[:, :, :2].swapaxes(1, 2) + matrices[:, None, :, 2]
    return np.asarray(moved[..., :2] / moved[..., 2:])


def shift(x: float, y: float) -> Array:
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]], float)


def homography(source: ArrayLike, target: ArrayLike) -> Array:
    """The 3x3 matrix that takes four points to four others."""
    return np.asarray(cv2.getPerspectiveTransform(as_floats(source), as_floats(target)), float)
