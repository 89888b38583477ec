"""Random colours, as RGB from 0 to 1."""

import numpy as np

from scorer.vision.common.arrays import Array
from tools.generator.paint import Span, hsv

PLAYER_HUES = {"yellow": (44, 57), "orange": (14, 30), "green": (85, 160)}


def any_colour(
    rng: np.random.Generator, hue: Span = (0, 360), saturation: Span = (0, 1), value: Span = (0.1, 1)
) -> Array:
    return np.asarray(np.divide(hsv(rng, hue, saturation, value), 255))


def player_colour(rng: np.random.Generator, name: str) -> Array:
    if name == "green":
        return any_colour(rng, PLAYER_HUES[name], (0.4, 0.9), (0.45, 0.85))
    return any_colour(rng, PLAYER_HUES[name], (0.55, 0.95), (0.85, 1))


def white(rng: np.random.Generator) -> Array:
    return any_colour(rng, (20, 70), (0, 0.12), (0.88, 1))


def black(rng: np.random.Generator) -> Array:
    return any_colour(rng, saturation=(0, 0.5), value=(0.03, 0.22))


def lightness(colour: Array) -> float:
    return float(colour @ (0.3, 0.59, 0.11))


def contrasting(rng: np.random.Generator, ground: Array, least: float = 0.2) -> Array:
    """An ink that shows on `ground`: mostly white or black."""
    while True:
        ink = (white, white, black, black, any_colour)[rng.integers(5)](rng)
        if abs(lightness(ink) - lightness(ground)) > least:
            return ink


def to_ink(colour: Array) -> list[float]:
    """The colour as OpenCV draws it on bytes."""
    return [float(part) for part in np.clip(colour, 0, 1) * 255]
