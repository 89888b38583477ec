"""A finished picture spoiled as living rooms and hands spoil it."""

import cv2
import numpy as np

from scorer.vision.common.arrays import Array, Pixels, as_pixels


def _cast(rng: np.random.Generator, warmth: float) -> Array:
    """The gain of each channel. Lamps lie only roughly on the line from amber to blue."""
    return np.asarray(np.exp([warmth * rng.uniform(0.4, 1), rng.normal(0, 0.03), -warmth]))


def two_lamps(rng: np.random.Generator, picture: Pixels) -> Pixels:
    """A warm lamp on one side and a window on the other."""
    height, width = picture.shape[:2]
    y, x = (np.mgrid[:32, :32] - 15.5) / 32 * np.array([height, width])[:, None, None] / min(height, width)
    angle = rng.uniform(0, 2 * np.pi)
    across = (x * np.cos(angle) + y * np.sin(angle) - rng.uniform(-0.12, 0.12)) / rng.uniform(0.08, 0.4)
    share = (1 + np.tanh(across))[..., None] / 2
    gain = share * _cast(rng, rng.uniform(0.2, 0.5)) + (1 - share) * _cast(rng, -rng.uniform(0.1, 0.3))
    field = cv2.resize((gain * rng.uniform(0.75, 0.95) * 128).astype(np.uint8), (width, height))
    return as_pixels(cv2.multiply(picture, field, scale=1 / 128))


def dim_and_cold(rng: np.random.Generator, picture: Pixels) -> Pixels:
    """Dusk from a window, with the grain of a high gain."""
    dim = cv2.transform(picture, np.diag(_cast(rng, -rng.uniform(0.15, 0.4)) * rng.uniform(0.35, 0.6)))
    grain = rng.integers(-4, 5, picture.shape, np.int8)
    return as_pixels(cv2.add(dim, grain, dtype=cv2.CV_8U))


def shaken(picture: Pixels, length: float, angle: float) -> Pixels:
    """Smeared along a line of `length` pixels, at `angle` radians."""
    reach = int(length / 2) + 1
    points = np.rint(reach + np.outer(np.linspace(-0.5, 0.5, 200) * length, (np.sin(angle), np.cos(angle))))
    kernel = np.zeros((2 * reach + 1,) * 2, np.float32)
    np.add.at(kernel, tuple(points.astype(int).T), 1 / len(points))
    return as_pixels(cv2.filter2D(picture, -1, kernel))


def overexposed(picture: Pixels, stops: float) -> Pixels:
    return as_pixels(cv2.convertScaleAbs(picture, alpha=2 ** (stops / 2.2)))
