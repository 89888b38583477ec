"""Whether a photo has been through a black and white or sepia filter."""

import numpy as np

from scorer.vision.common.arrays import Pixels

_LEAST = 5  # of 255; a JPEG's rounding leaves less


def has_colour(pixels: Pixels) -> bool:
    """Whether, anywhere but in a few specks, red and blue do not simply follow from green."""
    red, green, blue = pixels[::16, ::16].reshape(-1, 3).T.astype(int)
    level, hues = green // 4, (red - green, blue - green)
    usual = [np.bincount(level, hue)[level] / np.bincount(level)[level] for hue in hues]
    return bool(np.quantile(np.abs(np.subtract(hues, usual)).max(0), 0.995) > _LEAST)
