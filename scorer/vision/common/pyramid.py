"""Cutting resampled views out of a photo.

OpenCV does the warping, because it works on bytes and is many times faster than scikit-image. Each network is fed
by the method that it was trained with.
"""

import cv2
import numpy as np
from numpy.typing import ArrayLike

from scorer.vision.common.arrays import Array, Pixels, as_pixels
from scorer.vision.common.geometry import SQUARE, project, shift

_BACKWARDS = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
_SMALLEST = 8  # pixels; a level this thin is not halved again
_EARLY = 1.3  # a view that is not supersampled moves to the next level this much sooner, against aliasing


class Pyramid:
    """A photo and its halvings, so that a small view of a large area is averaged rather than sampled."""

    def __init__(self, pixels: Pixels) -> None:
        self.pixels = pixels
        self.size = np.array(pixels.shape[1::-1])  # width, height
        self._levels = [pixels]

    def _level(self, halvings: float) -> tuple[Pixels, int]:
        """The photo halved so many whole times, or as often as it can be, and by what factor that reduces it."""
        level = max(0, int(halvings))
        while len(self._levels) <= level and min(self._levels[-1].shape[:2]) > _SMALLEST:
            half = cv2.resize(self._levels[-1], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
            self._levels.append(as_pixels(half))
        level = min(level, len(self._levels) - 1)
        return self._levels[level], 2**level

    def view(self, to_photo: Array, width: int, height: int) -> Pixels:
        """The picture whose pixel positions the homography `to_photo` takes to the photo's, supersampled twice."""
        middle = project(to_photo, SQUARE + np.array([width / 2, height / 2]))
        step = max(0.01, float(np.linalg.norm(middle[[1, 3]] - middle[0], axis=1).prod()) ** 0.5)
        source, factor = self._level(np.log2(step) - 0.4)
        to_source = np.diag([1 / factor, 1 / factor, 1]) @ to_photo @ np.diag([0.5, 0.5, 1])
        warp = shift(-0.5, -0.5) @ to_source @ shift(0.5, 0.5)  # OpenCV counts from pixel centres
        double = cv2.warpPerspective(
            source, warp, (2 * width, 2 * height), flags=_BACKWARDS, borderMode=cv2.BORDER_REPLICATE
        )
        return as_pixels(cv2.resize(double, (width, height), interpolation=cv2.INTER_AREA))

    def affine_view(self, middle: ArrayLike, steps: Array, width: int, height: int) -> Pixels:
        """A picture centred on `middle`. The 2x2 `steps` takes a move in that picture to a move in the photo."""
        step = np.sqrt(abs(steps[0, 0] * steps[1, 1] - steps[0, 1] * steps[1, 0]))
        source, factor = self._level(np.log2(step * _EARLY))
        first = np.asarray(middle) - steps @ ((width - 1) / 2, (height - 1) / 2)
        warp = np.column_stack([steps, first + 0.5 - factor / 2]) / factor
        return as_pixels(
            cv2.warpAffine(source, warp, (width, height), flags=_BACKWARDS, borderMode=cv2.BORDER_REPLICATE)
        )

    def square_view(self, to_photo: Array, step: float, side: int) -> Pixels:
        """A square through the homography `to_photo`, at about `step` photo pixels to one; black beyond the photo."""
        source, factor = self._level(np.log2(max(step, 1) * _EARLY))
        warp = np.array([[1, 0, 0.5 - factor / 2], [0, 1, 0.5 - factor / 2], [0, 0, factor]]) @ to_photo
        return as_pixels(cv2.warpPerspective(source, warp, (side, side), flags=_BACKWARDS))
