"""Showing the same picture in a new way each time."""

import cv2
import numpy as np

from scorer.vision.common.arrays import Array, Pixels, as_pixels
from tools.generator.paint import rotation

STEEP = np.radians(36)  # beyond this only its being higher in the picture tells the top face from a side
_GRAIN = np.random.default_rng(0).standard_normal((512, 512, 3), dtype=np.float32)


def random_steps(rng: np.random.Generator, scale: float, tilt: float = 0, mirror: bool = True) -> Array:
    """A turn, a slight stretch and perhaps a mirror, for `Pyramid.view`."""
    angle = rng.uniform(-0.7, 0.7) if tilt > STEEP else rng.uniform(0, 2 * np.pi)
    flip = -1 if mirror and rng.random() < 0.5 else 1
    return np.asarray(rotation(angle) @ (np.eye(2) + rng.normal(0, 0.045, (2, 2))) * (flip * scale, scale))


def recolour(rng: np.random.Generator, picture: Pixels, softest: float = 1.1) -> Pixels:
    """Other hues, exposure, sharpness and grain."""
    if rng.random() < 0.3:  # a phone's tone curve: deep shadows and burnt highlights
        levels = np.linspace(0, 1, 256) ** rng.uniform(0.8, 2.2) * rng.uniform(255, 330)
        picture = np.asarray(cv2.LUT(picture, levels.clip(0, 255).astype(np.uint8)), np.uint8)
    mix = np.eye(3)[rng.permutation(3)] if rng.random() < 0.35 else np.eye(3)
    vivid = rng.uniform(0.6, 1.35)
    mix = (mix * vivid + (1 - vivid) / 3 + rng.normal(0, 0.04, (3, 3))) * np.exp(rng.normal(-0.05, 0.18))
    floats = cv2.transform(picture.astype(np.float32), np.column_stack([mix, np.full(3, rng.normal(0, 12))]))
    chance = rng.random()
    if chance < 0.45:
        soft = cv2.GaussianBlur(floats, (0, 0), rng.uniform(0.5, softest))
        floats = soft if chance < 0.25 else 2 * floats - soft
    elif chance < 0.52:  # a shaking hand
        floats = cv2.blur(floats, (3, 1) if rng.random() < 0.5 else (1, 3))
    top, left = rng.integers(200, size=2)
    grain = _GRAIN[top : top + picture.shape[0], left : left + picture.shape[1]]
    return as_pixels(cv2.addWeighted(floats, 1, grain, rng.uniform(0, 4), 0, dtype=cv2.CV_8U))
