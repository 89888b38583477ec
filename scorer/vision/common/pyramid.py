"""Cutting resampled views out of a photo.

OpenCV does the warping, because it works on bytes and is many times faster than scikit-image. Each network is fed
by the method that it was trained with.
"""

import math
from functools import cache, cached_property

import cv2
import numpy as np
from numpy.typing import ArrayLike

from scorer.vision.common.arrays import Array, Pixels, as_pixels
from scorer.vision.common.extent import Extent
from scorer.vision.common.geometry import SQUARE, project_each, shift

_BACKWARDS = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
_SMALLEST = 8  # pixels; a level this thin is not halved again
_EARLY = 1.3  # a view that is not supersampled moves to the next level this much sooner, against aliasing
_DOUBLED = np.diag([0.5, 0.5, 1]) @ shift(0.5, 0.5)  # OpenCV counts from pixel centres


@cache
def _to_level(factor: int) -> Array:
    return shift(-0.5, -0.5) @ np.diag([1 / factor, 1 / factor, 1])


class Pyramid:
    """A photo and its halvings, so that a small view of a large area is averaged rather than sampled."""

    def __init__(self, pixels: Pixels) -> None:
        self.pixels = pixels
        self.size = np.array(pixels.shape[1::-1])  # width, height
        self._levels = {0: pixels}  # by number, since two threads may make one at once

    @cached_property
    def extent(self) -> Extent:
        return Extent(self.pixels)

    def _level(self, halvings: float) -> tuple[Pixels, int]:
        """The photo halved so many whole times, or as often as it can be, and by what factor that reduces it."""
        level = 0
        while level < int(halvings) and min(self._levels[level].shape[:2]) > _SMALLEST:
            if level + 1 not in self._levels:
                half = cv2.resize(self._levels[level], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
                self._levels[level + 1] = as_pixels(half)
            level += 1
        return self._levels[level], 2**level

    def view(self, to_photo: Array, width: int, height: int) -> Pixels:
        """The picture whose pixel positions the homography `to_photo` takes to the photo's, supersampled twice."""
        return as_pixels(self.views(to_photo[None], width, height)[0])

    def views(self, to_photo: Array, width: int, height: int) -> Pixels:
        """A `view` for each of the homographies (count, 3, 3)."""
        middle = project_each(to_photo, SQUARE + np.array([width / 2, height / 2]))
        steps = np.sqrt(np.linalg.norm(middle[:, [1, 3]] - middle[:, :1], axis=2).prod(1)).clip(0.01)
        pictures = np.empty((len(to_photo), height, width, 3), np.uint8)
        for picture, doubled, halvings in zip(pictures, to_photo @ _DOUBLED, np.log2(steps) - 0.4, strict=True):
            source, factor = self._level(halvings)
            warp = _to_level(factor) @ doubled
            double = cv2.warpPerspective(
                source, warp, (2 * width, 2 * height), flags=_BACKWARDS, borderMode=cv2.BORDER_REPLICATE
            )
            cv2.resize(double, (width, height), picture, interpolation=cv2.INTER_AREA)
        return pictures

    def affine_view(self, middle: ArrayLike, steps: Array, width: int, height: int) -> Pixels:
        """A picture centred on `middle`. The 2x2 `steps` takes a move in that picture to a move in the photo."""
        (a, b), (c, d) = steps.tolist()  # plain numbers, since a reading cuts hundreds of small pictures
        source, factor = self._level(math.log2(math.sqrt(abs(a * d - b * c)) * _EARLY))
        (x, y), right, down = (np.asarray(middle) + (0.5 - factor / 2)).tolist(), (width - 1) / 2, (height - 1) / 2
        warp = np.array([[a, b, x - a * right - b * down], [c, d, y - c * right - d * down]]) / factor
        return as_pixels(
            cv2.warpAffine(source, warp, (width, height), flags=_BACKWARDS, borderMode=cv2.BORDER_REPLICATE)
        )

    def square_view(self, to_photo: Array, step: float, side: int) -> Pixels:
        """A square through the homography `to_photo`, at about `step` photo pixels to one; black beyond the photo."""
        source, factor = self._level(np.log2(max(step, 1) * _EARLY))
        warp = np.array([[1, 0, 0.5 - factor / 2], [0, 1, 0.5 - factor / 2], [0, 0, factor]]) @ to_photo
        return as_pixels(cv2.warpPerspective(source, warp, (side, side), flags=_BACKWARDS))
