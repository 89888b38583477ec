"""The manner of a whole deck: painted, printed in one ink, in large pixels or through a screen."""

import cv2
import numpy as np
from numpy.random import Generator

from scorer.vision.common.arrays import Pixels, as_floats, as_pixels
from tools.generator.garden.published.palette import paper
from tools.generator.paint import hsv, modulate, noise, pick


class View:
    def __init__(self, rng: Generator, family: str, height: int, width: int) -> None:
        self._family, self._strength = family, rng.random()
        self._y, self._x = np.mgrid[:height, :width].astype(np.float32)
        self._paper, self._lines = paper(rng), rng.uniform(0.5, 2.5)
        ends = np.array([self._paper, hsv(rng, saturation=(0.2, 0.9), value=(0.1, 0.5))])[:: pick(rng, [1, 1, 1, -1])]
        self._inks = np.linspace(ends[0], ends[1], 256).astype(np.uint8)[:, None]
        self._pale = pick(rng, [0, rng.uniform(0, 0.35)])

    def __call__(self, rng: Generator, picture: Pixels) -> Pixels:
        height, width = picture.shape[:2]
        if self._family == "painted":
            x, y = (at + (0.3 + 0.6 * self._strength) * noise(rng, height, width, 7) for at in (self._x, self._y))
            picture = as_pixels(cv2.remap(picture, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE))
            # Pigment gathers at the rim of a wash, and lies unevenly within it.
            picture = as_pixels(
                cv2.subtract(picture, cv2.merge([cv2.convertScaleAbs(_edges(picture), alpha=0.12 * self._lines)] * 3))
            )
            thickness = 1 - self._pale + (0.04 + 0.12 * self._strength) * noise(rng, height, width, 22)
            return as_pixels(255 - modulate(255 - picture, thickness))
        if self._family == "ink":
            tone = cv2.convertScaleAbs(
                255 - cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), alpha=0.3 + 0.7 * self._strength
            )
            cover = cv2.addWeighted(tone, 1, _edges(picture), 1 + self._lines, -20)
            return as_pixels(cv2.LUT(cv2.merge([cover] * 3), self._inks))
        if self._family == "pixels":
            zoom = 1 / (2 + self._strength)
            small = cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
            return as_pixels(cv2.resize(small, (width, height), interpolation=cv2.INTER_NEAREST_EXACT))
        if self._family == "halftone":
            pitch = 0.8 + 0.5 * self._strength
            screen = np.cos((self._x + self._y) * pitch) + np.cos((self._x - self._y) * pitch)
            return as_pixels(255 - modulate(255 - np.roll(picture, 1, 0), as_floats(0.95 + 0.17 * screen)))
        return picture


def _edges(picture: Pixels) -> Pixels:
    red, green, blue = cv2.split(cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)))
    return as_pixels(cv2.max(cv2.max(red, green), blue))
