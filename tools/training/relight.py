"""Changing a training picture's colours, so that one rendering stands for many lamps and printers."""

import cv2
import numpy as np
from numpy.random import Generator

from scorer.vision.common.arrays import Pixels, as_pixels


def relight(rng: Generator, picture: Pixels, strength: float = 1, any_hue: bool = False) -> Pixels:
    saturation = np.exp(rng.normal(-0.05, 0.22 * strength))
    mix = saturation * np.eye(3) + (1 - saturation) / 3 + rng.normal(0, 0.025 * strength, (3, 3))
    mix *= np.exp(rng.normal(0, 0.04 * strength, (3, 1)) + rng.normal(0, 0.16 * strength))
    if any_hue:
        mix = mix[rng.permutation(3)]
    lit = cv2.transform(picture, np.hstack([mix, np.full((3, 1), rng.normal(0, 9 * strength))]))
    sharpness = rng.random()
    if sharpness < 0.15:
        return as_pixels(cv2.GaussianBlur(lit, (0, 0), rng.uniform(0.4, 0.9)))
    if sharpness > 0.65:
        amount = rng.uniform(0.3, 1.3)
        return as_pixels(cv2.addWeighted(lit, 1 + amount, cv2.GaussianBlur(lit, (3, 3), 0), -amount, 0))
    return as_pixels(lit)
