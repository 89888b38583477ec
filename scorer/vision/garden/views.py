"""Straightened pictures of plots, and how pictures are prepared for the networks, in training and in use alike."""

import cv2
import numpy as np
from numpy.typing import NDArray

from scorer.vision.common.arrays import Array, Element, Pixels, Points
from scorer.vision.common.geometry import SQUARE, homography, shift
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.garden.grid import Grid

VIEW, VIEW_PLOT = 80, 60  # a plot is viewed as a square of 60 pixels with 10 of margin
MARGIN = (VIEW - VIEW_PLOT) // 2
NUDGE = 0.1  # the unit, in plots, of the plot network's corner corrections


def plot_views(pyramid: Pyramid, quads: Points) -> Pixels:
    """Each of `quads` (count, 4, 2) as a square with a margin: (count, VIEW, VIEW, 3)."""
    inner = SQUARE * VIEW_PLOT + MARGIN
    return pyramid.views(np.reshape([homography(inner, quad) for quad in quads], (-1, 3, 3)), VIEW, VIEW)


def turn_views(views: NDArray[Element], quarters: int) -> NDArray[Element]:
    """`views` (count, height, width, ...) after so many quarter turns clockwise."""
    return np.ascontiguousarray(np.rot90(views, -quarters, axes=(1, 2)))


def straighten(
    pixels: Pixels, grid: Grid, top: int, left: int, rows: int, cols: int, cell_size: tuple[int, int]
) -> Pixels:
    """`rows` by `cols` cells from (`top`, `left`) on, seen from above, each `cell_size` pixels (width, height)."""
    to_photo = grid.matrix @ shift(left, top) @ np.diag([1 / cell_size[0], 1 / cell_size[1], 1])
    return Pyramid(pixels).view(to_photo, cols * cell_size[0], rows * cell_size[1])


def standardise(pictures: Pixels) -> Array:
    """(count, height, width, 3) pictures as floats, free of exposure and most of any glare. Hue is kept."""
    levelled = np.empty(pictures.shape, np.float32)
    for picture, out in zip(pictures, levelled, strict=True):
        means, spreads = cv2.meanStdDev(picture)
        mean = float(means.sum()) / 3
        gain = 1 / (float(spreads.sum()) / 3 + 0.12 * mean + 4)
        np.multiply(picture, np.float32(gain), out=out)
        out -= mean * gain
    return levelled
