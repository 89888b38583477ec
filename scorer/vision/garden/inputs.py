"""How pictures are prepared for the two garden networks, in training and in use alike."""

import cv2
import numpy as np

from scorer.vision.common.arrays import Array, Pixels

VIEW, VIEW_PLOT = 80, 60  # a plot is viewed as a square of 60 pixels with 10 of margin
MARGIN = (VIEW - VIEW_PLOT) // 2
NUDGE = 0.1  # the unit, in plots, of the plot network's corner corrections


def standardise(pictures: Pixels) -> Array:
    """(count, height, width, 3) pictures as floats, free of exposure and most of any glare. Hue is kept."""
    levelled = np.empty(pictures.shape, np.float32)
    for picture, out in zip(pictures, levelled, strict=True):
        means, spreads = cv2.meanStdDev(picture)
        mean = float(means.mean())
        gain = 1 / (float(spreads.mean()) + 0.12 * mean + 4)
        np.multiply(picture, np.float32(gain), out=out)
        out -= mean * gain
    return levelled
