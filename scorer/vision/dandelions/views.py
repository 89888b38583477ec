"""Cutting the networks' inputs out of a photo."""

import cv2
import numpy as np

from scorer.vision.common.arrays import Array, Pixels, Points
from scorer.vision.common.pyramid import Pyramid

CROP = 40  # pixels across the picture of one die or one number
SPAN = 2.0  # what that picture covers, in edges of the die or heights of the number
STRIDE = 4  # pixels to a cell of the networks' maps


def crops(pyramid: Pyramid, middles: Points, sizes: Array, angle: float = 0) -> Pixels:
    """(count, CROP, CROP, 3) pictures around things of `sizes`, turned by `angle`."""
    steps = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]]) * SPAN / CROP
    return np.array(
        [pyramid.affine_view(at, steps * size, CROP, CROP) for at, size in zip(middles, sizes, strict=True)]
    )


def standardise(pictures: Pixels) -> Array:
    """`pictures` (count, height, width, 3) with their brightness, contrast and half their tint taken out."""
    floats = np.empty(pictures.shape, np.float32)
    for index, picture in enumerate(pictures):
        mean, spread = (figure.ravel() for figure in cv2.meanStdDev(picture))
        matrix = np.column_stack([np.eye(3), -(mean + mean.mean()) / 2]) / (spread.mean() + 6)
        floats[index] = cv2.transform(picture.astype(np.float32), matrix)
    return floats
