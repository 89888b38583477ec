"""Cutting the networks' inputs out of a photo."""

import cv2
import numpy as np

from scorer.vision.common.arrays import Array, Pixels, Points, as_floats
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
    means, spreads = np.reshape([cv2.meanStdDev(picture) for picture in pictures], (-1, 2, 3)).swapaxes(0, 1)
    offsets, gains = as_floats((means + means.mean(1, keepdims=True)) / 2), as_floats(1 / (spreads.mean(1) + 6))
    # As planes, which is several times faster, and is how the networks take them.
    planes = pictures.transpose(0, 3, 1, 2).astype(np.float32, order="C")
    planes -= offsets[..., None, None]
    planes *= gains[:, None, None, None]
    return planes.transpose(0, 2, 3, 1)
