"""Cutting straightened pictures out of a photo."""

import cv2
import numpy as np

from scorer.vision.common.arrays import Array, Pixels, Points
from scorer.vision.common.geometry import SQUARE, homography, project, shift
from scorer.vision.garden.grid import Grid
from scorer.vision.garden.inputs import MARGIN, VIEW, VIEW_PLOT


class Pyramid:
    """A photo and its halvings, so that a small view of a large area is averaged rather than sampled."""

    def __init__(self, pixels: Pixels) -> None:
        self.size = np.array(pixels.shape[1::-1])
        self._levels = [pixels]

    def _level(self, level: int) -> Pixels:
        while len(self._levels) <= level and min(self._levels[-1].shape[:2]) > 8:
            self._levels.append(cv2.resize(self._levels[-1], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
        return self._levels[min(level, len(self._levels) - 1)]

    def view(self, to_photo: Array, width: int, height: int) -> Pixels:
        """The picture whose pixel positions `to_photo` takes to the photo's."""
        middle = project(to_photo, SQUARE + np.array([width / 2, height / 2]))
        step = max(0.01, float(np.linalg.norm(middle[[1, 3]] - middle[0], axis=1).prod()) ** 0.5)
        source = self._level(max(0, int(np.log2(step) - 0.4)))
        scale = 0.5 ** round(np.log2(self.size[0] / source.shape[1]))
        # Drawn at twice the size and averaged down. The half pixels are OpenCV's, which counts from pixel centres.
        warp = shift(-0.5, -0.5) @ np.diag([scale, scale, 1]) @ to_photo @ np.diag([0.5, 0.5, 1]) @ shift(0.5, 0.5)
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        double = cv2.warpPerspective(
            source, warp, (2 * width, 2 * height), flags=flags, borderMode=cv2.BORDER_REPLICATE
        )
        return cv2.resize(double, (width, height), interpolation=cv2.INTER_AREA)

    def plot_views(self, quads: Points) -> Pixels:
        """Each of `quads` (count, 4, 2) as a square with a margin: (count, VIEW, VIEW, 3)."""
        inner = SQUARE * VIEW_PLOT + MARGIN
        return np.array([self.view(homography(inner, quad), VIEW, VIEW) for quad in quads]).reshape(-1, VIEW, VIEW, 3)


def straighten(
    pixels: Pixels, grid: Grid, top: int, left: int, rows: int, cols: int, cell_size: tuple[int, int]
) -> Pixels:
    """`rows` by `cols` cells from (`top`, `left`) on, seen from above, each `cell_size` pixels (width, height)."""
    to_photo = grid.matrix @ shift(left, top) @ np.diag([1 / cell_size[0], 1 / cell_size[1], 1])
    return Pyramid(pixels).view(to_photo, cols * cell_size[0], rows * cell_size[1])
