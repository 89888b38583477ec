"""Colours, noise and a brush that works in millimetres."""

import colorsys
from collections.abc import Sequence
from typing import TypeVar

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from scorer.vision.common.arrays import Array, Pixels, Points, as_floats, as_pixels

Colour = tuple[float, float, float]
Span = tuple[float, float]
T = TypeVar("T")
_BITS = 3  # of sub-pixel precision when drawing
_TURN = np.linspace(0, 2 * np.pi, 20, endpoint=False)
_CIRCLE = np.stack([np.cos(_TURN), np.sin(_TURN)], 1)


def pick(rng: Generator, options: Sequence[T]) -> T:
    return options[int(rng.integers(len(options)))]


def hsv(rng: Generator, hue: Span = (0, 360), saturation: Span = (0, 1), value: Span = (0.1, 1)) -> Colour:
    """A random colour from the given ranges, the hue in degrees."""
    r, g, b = colorsys.hsv_to_rgb(rng.uniform(*hue) / 360 % 1, rng.uniform(*saturation), rng.uniform(*value))
    return 255 * r, 255 * g, 255 * b


def shade(colour: Colour, factor: float) -> Colour:
    return min(255, colour[0] * factor), min(255, colour[1] * factor), min(255, colour[2] * factor)


def heading(angle: float) -> Points:
    return np.array([np.cos(angle), np.sin(angle)])


def rotation(angle: float) -> Array:
    """Right-multiply points by this to turn them."""
    cos, sin = np.cos(angle), np.sin(angle)
    return np.array([[cos, sin], [-sin, cos]])


def noise(rng: Generator, height: int, width: int, grain: float, stretch: float = 1, hard: bool = False) -> Array:
    """Noise of about unit spread whose features are `grain` pixels tall and `stretch` times as wide."""
    seeds = rng.standard_normal((int(height / grain) + 2, int(width / grain / stretch) + 2), dtype=np.float32)
    return as_floats(cv2.resize(seeds, (width, height), interpolation=cv2.INTER_NEAREST if hard else cv2.INTER_CUBIC))


def modulate(picture: Pixels, gain: Array) -> Pixels:
    """`picture` times a (height, width) gain."""
    return as_pixels(cv2.multiply(picture, cv2.merge([gain.astype(np.float32)] * 3), dtype=cv2.CV_8U))


def flat(height: int, width: int, colour: Colour) -> Pixels:
    picture = np.empty((height, width, 3), np.uint8)
    cv2.rectangle(picture, (0, 0), (width, height), colour, -1)
    return picture


class Brush:
    """Draws on an RGB or RGBA `picture` at `scale` pixels a millimetre, outlining shapes in `ink` if there is one."""

    def __init__(self, picture: Pixels, scale: float = 1, ink: Colour | None = None) -> None:
        self.picture, self.scale, self.ink = picture, scale, ink

    def _fixed(self, points: ArrayLike) -> list[Array]:
        return [((np.asarray(points, float) * self.scale - 0.5) * (1 << _BITS)).astype(np.int32)]

    def shape(self, points: ArrayLike, colour: Colour) -> None:
        fixed = self._fixed(points)
        cv2.fillPoly(self.picture, fixed, (*colour, 255), cv2.LINE_AA, _BITS)
        if self.ink:
            thickness = max(1, round(self.scale / 5))
            cv2.polylines(self.picture, fixed, True, (*self.ink, 255), thickness, cv2.LINE_AA, _BITS)

    def line(self, points: ArrayLike, colour: Colour, width: float, closed: bool = False) -> None:
        thickness = max(1, round(width * self.scale - 0.5))
        cv2.polylines(self.picture, self._fixed(points), closed, (*colour, 255), thickness, cv2.LINE_AA, _BITS)

    def oval(self, at: ArrayLike, along: float, across: float, colour: Colour, angle: float = 0) -> None:
        self.shape((_CIRCLE * (along, across)) @ rotation(angle) + at, colour)

    def dot(self, at: ArrayLike, radius: float, colour: Colour) -> None:
        self.shape(_CIRCLE * radius + at, colour)

    def ring(self, at: ArrayLike, radius: float, colour: Colour, width: float) -> None:
        self.line(_CIRCLE * radius + at, colour, width, closed=True)

    def box(self, at: ArrayLike, width: float, height: float, colour: Colour, angle: float = 0) -> None:
        corners = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * (width / 2, height / 2)
        self.shape(corners @ rotation(angle) + at, colour)

    def blob(self, rng: Generator, at: ArrayLike, radius: float, colour: Colour, rough: float = 0.25) -> None:
        self.shape(_CIRCLE[::2] * radius * rng.uniform(1 - rough, 1 + rough, (10, 1)) + at, colour)

    def plain(self) -> "Brush":
        """The same brush without outlines, for details too small to bear one."""
        return Brush(self.picture, self.scale)


def curve(rng: Generator, start: ArrayLike, end: ArrayLike, bend: float) -> Points:
    """A smooth line between two points that strays by about `bend` times its length."""
    a, d = np.asarray(start, float), np.asarray(end, float)
    stray = rng.normal(0, bend * np.linalg.norm(d - a), (2, 2))
    b, c = (2 * a + d) / 3 + stray[0], (a + 2 * d) / 3 + stray[1]
    t = np.linspace(0, 1, 9)[:, None]
    return np.asarray((1 - t) ** 3 * a + 3 * t * (1 - t) ** 2 * b + 3 * t**2 * (1 - t) * c + t**3 * d)
