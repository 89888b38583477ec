"""Peaks of heatmaps and of curves."""

from typing import Literal

import numpy as np
from scipy import ndimage

from scorer.vision.common.arrays import Array, Ints, Points


def find_peaks(heat: Array, radius: int, threshold: float = -np.inf) -> Ints:
    """The indexes (count, heat.ndim) of what exceeds `threshold` and is highest within `radius`, the highest first."""
    # scikit-image's peak_local_max takes eight times as long, most of it in thinning out ties.
    highest = ndimage.maximum_filter(heat, 2 * radius + 1, mode="nearest")
    peaks = np.argwhere((heat >= highest) & (heat > threshold))
    return peaks[np.argsort(-heat[*peaks.T])]


def peak_centroids(mass: Array, peaks: Ints, radius: int, border: Literal["constant", "reflect"]) -> Points:
    """Sub-pixel positions of `peaks` (count, 2): the centre of `mass` (height, width) within `radius` of each.

    The middle of the first pixel is (0.5, 0.5). Beyond its edge the map is padded as `border` says.
    """
    down, right = np.mgrid[-radius : radius + 1, -radius : radius + 1].reshape(2, -1)
    windows = np.pad(mass, radius, border)[peaks[:, :1] + down + radius, peaks[:, 1:] + right + radius]
    return np.asarray(peaks[:, ::-1] + windows @ np.c_[right, down] / windows.sum(1, keepdims=True) + 0.5)
