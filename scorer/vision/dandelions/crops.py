"""Cutting the networks' inputs out of a photo."""

import cv2
import numpy as np
from numpy.typing import ArrayLike

from scorer.vision.common.arrays import Array, Pixels

CROP = 40  # pixels across the picture of one die or one number
SPAN = 2.0  # what that picture covers, in edges of the die or heights of the number
STRIDE = 4  # pixels to a cell of the networks' maps
_BACKWARDS = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP


class Pyramid:
    """A picture with its halvings, so that a small view of it is neither slow nor jagged."""

    def __init__(self, pixels: Pixels) -> None:
        self.pixels = pixels
        self.size = np.array(pixels.shape[1::-1])
        self._levels = [pixels]

    def _level(self, index: int) -> Pixels:
        while len(self._levels) <= index:
            last = self._levels[-1]
            thin = min(last.shape[:2]) < 2
            self._levels.append(last if thin else cv2.resize(last, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
        return self._levels[index]

    def view(self, middle: ArrayLike, steps: Array, width: int, height: int) -> Pixels:
        """A picture centred on `middle`. The 2x2 `steps` takes a move in that picture to a move in this one."""
        index = max(0, int(np.log2(np.sqrt(abs(steps[0, 0] * steps[1, 1] - steps[0, 1] * steps[1, 0])) * 1.3)))
        first = np.asarray(middle) - steps @ ((width - 1) / 2, (height - 1) / 2)
        matrix = np.column_stack([steps, first + 0.5 - 2**index / 2]) / 2**index
        return cv2.warpAffine(
            self._level(index), matrix, (width, height), flags=_BACKWARDS, borderMode=cv2.BORDER_REPLICATE
        )

    def warp(self, to_photo: Array, scale: float, side: int) -> Pixels:
        """A square picture through the homography `to_photo`, which enlarges by about `scale`."""
        index = max(0, int(np.log2(max(scale, 1) * 1.3)))
        matrix = np.array([[1, 0, 0.5 - 2**index / 2], [0, 1, 0.5 - 2**index / 2], [0, 0, 2**index]]) @ to_photo
        return cv2.warpPerspective(self._level(index), matrix, (side, side), flags=_BACKWARDS)

    def crops(self, middles: Array, sizes: Array, angle: float = 0) -> Array:
        """(count, CROP, CROP, 3) bytes around things of `sizes`."""
        steps = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]]) * SPAN / CROP
        return np.array([self.view(at, steps * size, CROP, CROP) for at, size in zip(middles, sizes, strict=True)])


def standardised(pictures: Array) -> Array:
    """Byte `pictures` (count, height, width, 3) with their brightness, contrast and half their tint taken out."""
    floats = np.empty(pictures.shape, np.float32)
    for index, picture in enumerate(pictures):
        mean, spread = (figure.ravel() for figure in cv2.meanStdDev(picture))
        matrix = np.column_stack([np.eye(3), -(mean + mean.mean()) / 2]) / (spread.mean() + 6)
        floats[index] = cv2.transform(picture.astype(np.float32), matrix)
    return floats


def softmax(scores: Array) -> Array:
    """Chances along the last axis, from their logarithms up to a constant."""
    odds = np.exp(scores - scores.max(-1, keepdims=True))
    return np.asarray(odds / odds.sum(-1, keepdims=True))
