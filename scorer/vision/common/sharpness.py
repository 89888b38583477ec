"""Measuring blur in the direction where it is worst."""

import cv2
import numpy as np

from scorer.vision.common.arrays import Array, Pixels, as_floats

_ANGLES = np.arange(8) * np.pi / 8


def _slope_energy(pictures: Array, sigma: float) -> Array:
    """The mean squared slope of grey `pictures` (count, height, width) along each of _ANGLES, after a blur."""
    smooth = cv2.GaussianBlur(pictures.reshape(-1, pictures.shape[2]), (0, 0), sigma).reshape(pictures.shape)
    slopes = np.array(np.gradient(smooth, axis=(2, 1)))[..., 6:-6, 6:-6].reshape(2, -1)  # clear of the next picture
    directions = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
    return np.asarray((directions @ (slopes @ slopes.T) * directions).sum(1) / slopes.shape[1])


def sharpness_by_direction(pictures: Pixels) -> Array:
    """Fine slopes over coarse ones in `pictures` (count, height, width, 3), along each of _ANGLES. Contrast cancels."""
    grey = as_floats(pictures) @ np.full(3, 1 / 3, np.float32)
    return np.asarray(_slope_energy(grey, 0.6) / (_slope_energy(grey, 2) + 1e-6))


def least_sharpness(pictures: Pixels) -> float:
    """A shaken hand smears one direction only, which an average over all would hide."""
    return float(sharpness_by_direction(pictures).min())
