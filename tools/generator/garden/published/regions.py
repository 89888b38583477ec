"""Ponds and beds: stretches of one ground that reach a plot's open sides and stop short of the others."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from scorer.vision.common.arrays import Pixels, as_pixels
from tools.generator.garden.drawn.textures import SCALE
from tools.generator.garden.style import Style
from tools.generator.paint import Brush, flat, noise, pick, shade


class Outline:
    """How one deck shapes its ponds, or its beds. Lengths are in millimetres."""

    def __init__(self, rng: Generator, straight: bool = False) -> None:
        self.depth = rng.uniform(1.8, 6)
        self._neck = pick(rng, [1, 1, rng.uniform(0.5, 0.85), rng.uniform(0.25, 0.6)])  # the share of an open side
        self._rounding = 0.3 if straight else pick(rng, [0.3, rng.uniform(1, 4), rng.uniform(3, 7)])
        self._oval = self._neck < 1 and not straight and rng.random() < 0.45
        self._ragged = 0 if straight else pick(rng, [0, 0, 0.05, 0.1, 0.15])

    def mask(self, rng: Generator, shape: tuple[int, ...], insets: Sequence[float], reached: Sequence[bool]) -> Pixels:
        """Of one plot, drawn in from each side by its inset, but for a neck where the side is `reached`."""
        height, width = shape[:2]
        body = np.zeros((height, width), np.float32)
        top, right, bottom, left = (
            0 if opened and self._neck == 1 else round(inset * SCALE)
            for inset, opened in zip(insets, reached, strict=True)
        )
        if self._oval:
            centre = (width + left - right) / 2, (height + top - bottom) / 2
            cv2.ellipse(body, (centre, (width - left - right, height - top - bottom), 0), 1, -1)
        else:
            body[top : height - bottom, left : width - right] = 1
        half = round(self._neck * width / 2)
        for edge in (edge for edge in range(4) if reached[edge] and self._neck < 1):
            turned = np.rot90(body, edge)
            before, after, middle = insets[edge - 1] * SCALE, insets[(edge + 1) % 4] * SCALE, turned.shape[1] // 2
            first, last = max(middle - half, round(before)), min(middle + half, turned.shape[1] - round(after))
            turned[: len(turned) // 2, first:last] = 1
        # Rounding must neither close a neck nor carry the ground over a narrow bank.
        side = 2 * min(round(self._rounding * SCALE), half, round(self.depth * SCALE * 1.5)) + 1
        field = cv2.blur(body, (side, side), borderType=cv2.BORDER_REPLICATE)
        if self._ragged:
            field = field + 4 * field * (1 - field) * self._ragged * noise(rng, height, width, 16).clip(-1.5, 1.5)
        return as_pixels((field > 0.5).astype(np.uint8))


class Shore:
    """What one deck draws along the line between water and land."""

    def __init__(self, rng: Generator, style: Style, family: str) -> None:
        self._style, self._family = style, family
        self._size, self._step = rng.uniform(0.7, 2), rng.uniform(1.3, 2.6)
        self._colour = pick(rng, [style.rim] * 3 + [shade(style.water, 0.5), shade(style.water, 1.5)])
        self._shallows = pick(rng, [1, 1, 0.75, 1.25])

    def draw(self, rng: Generator, picture: Pixels, water: Pixels, surface: Pixels) -> None:
        family, size, style = self._family, self._size, self._style
        if family in ("rim", "coping", "beach", "contours"):
            reach = size * {"rim": 0.8, "coping": 1.4, "beach": 2, "contours": 0.4}[family]
            ashore = cv2.distanceTransform(1 - water, cv2.DIST_L2, 3) < reach * SCALE + 0.5
            cv2.copyTo(flat(len(water), water.shape[1], self._colour), ashore.astype(np.uint8), picture)
        cv2.copyTo(surface, water, picture)
        if self._shallows != 1 or family == "contours":
            depth = cv2.distanceTransform(water, cv2.DIST_L2, 3) / SCALE
            rings = family == "contours"
            near = (depth < 3.5 * self._step) & (depth % self._step < 0.5) if rings else depth < size * 1.3
            tint = cv2.convertScaleAbs(surface, alpha=1.35 if self._shallows == 1 else self._shallows)
            cv2.copyTo(tint, water * near, picture)
        if family in ("bank", "rim", "beach", "contours"):
            return
        brush, far = Brush(picture, SCALE, style.ink), np.array(water.shape[::-1]) - 1
        for line in cv2.findContours(water, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
            points = line[:: max(3, round(size * self._step * SCALE)), 0]
            for at in points[((points > 0) & (points < far)).all(1)] / SCALE:
                self._thing(rng, brush, at)

    def _thing(self, rng: Generator, brush: Brush, at: Pixels) -> None:
        size, tone = self._size, shade(self._style.rim, rng.uniform(0.75, 1.15))
        if self._family == "stones":
            brush.blob(rng, at, size * rng.uniform(0.8, 1.2), tone)
        elif self._family == "coping":
            brush.box(at, size * 1.7, size * 1.7, tone)
        elif self._family == "reeds":
            for lean in rng.normal(0, size * 0.7, 2):
                brush.line([at, at + np.array([lean, -2 * size])], shade(self._style.leaf, rng.uniform(0.6, 1.2)), 0.5)
        elif self._family == "piles":
            brush.box(at, size * 1.3, size * 2.4, shade(tone, 0.6))
            brush.oval(at - np.array([0, size]), size * 0.7, size * 0.45, tone)
        else:
            brush.dot(at, size * 1.2, shade(self._style.water, 1.7))
            brush.dot(at, size * 0.7, self._style.water)
