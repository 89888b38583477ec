"""Cards and tiles whose art is nothing like a garden, so that finding the grid cannot lean on plants and ponds."""

import cv2
import numpy as np
from numpy.random import Generator

from scorer.vision.common.arrays import Pixels, Points, as_pixels
from tools.generator.garden.cards import Card
from tools.generator.paint import Brush, Colour, curve, flat, hsv, modulate, noise, pick, shade

_MIDDLES = np.array([[0.5, 0], [1, 0.5], [0.5, 1], [0, 0.5]])
_CORNERS = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], float)


class Terrain:
    """One way of filling a plot: a ground colour and things strewn or built on it."""

    def __init__(self, rng: Generator, things: str, muted: bool) -> None:
        vivid = [
            hsv(rng, saturation=(0.1, 1)),
            hsv(rng, (20, 130), (0.3, 1), (0.25, 1)),
            hsv(rng, saturation=(0.8, 1), value=(0.7, 1)),
        ]
        self.ground = hsv(rng, saturation=(0, 0.55), value=(0.45, 0.95)) if muted else pick(rng, vivid)
        self.inks = [pick(rng, [hsv(rng), *[shade(self.ground, rng.uniform(0.35, 1.6))] * 2]) for _ in range(3)]
        self.things = things
        self.grain, self.rough = rng.uniform(0.02, 0.2), rng.uniform(0, 0.4) ** 2
        self.count = int(rng.integers(0, 12) if things == "specks" else rng.integers(4, 24))

    def draw(self, rng: Generator, height: int, width: int) -> Pixels:
        gain = 1 + self.rough * noise(rng, height, width, max(1.5, self.grain * width))
        picture = modulate(flat(height, width, self.ground), gain)
        outlined = self.things == "lots" or (self.count % 2 and self.things != "specks")
        brush = Brush(picture, 1, shade(self.ground, 0.3 + self.grain * 2) if outlined else None)
        if self.things == "lots":
            self._build(rng, brush, np.zeros(2), np.array([width, height], float), 2 + self.count % 3)
            return picture
        for at in rng.uniform(0.08, 0.92, (self.count, 2)) * (width, height):
            ink = shade(pick(rng, self.inks), rng.uniform(0.85, 1.15))
            if self.things == "blocks":
                brush.box(at, width * rng.uniform(0.06, 0.35), width * rng.uniform(0.06, 0.35), ink)
            else:
                brush.blob(rng, at, width * rng.uniform(0.5, 1) * (0.03 if self.things == "specks" else 0.16), ink)
        return picture

    def _build(self, rng: Generator, brush: Brush, low: Points, size: Points, depth: int) -> None:
        """Split an area into lots and fill each: straight lines everywhere that are not seams."""
        if depth and size.max() > 16 and (depth > 2 or rng.random() < 0.75):
            axis = np.eye(2)[int(size[1] * rng.uniform(0.6, 1.6) > size[0])]
            first = size * (1 - axis * pick(rng, [0.5, rng.uniform(0.25, 0.75)]))
            self._build(rng, brush, low, first, depth - 1)
            self._build(rng, brush, low + first * axis, size - first * axis, depth - 1)
            return
        middle, ink = low + size / 2, shade(pick(rng, self.inks), rng.uniform(0.85, 1.15))
        width, height = (size - rng.uniform(3, 10, 2)).clip(2)
        brush.box(middle, width, height, ink)
        if (detail := rng.random()) < 0.35:
            brush.box(middle, width * 0.65, height * 0.65, shade(ink, rng.uniform(0.7, 1.3)))
        for along in np.linspace(-0.3, 0.3, 4) if detail > 0.6 else ():
            brush.box(middle + np.array([along * width, 0]), width * 0.1, height * (detail - 0.3), shade(ink, 1.3))


class StrangeEdition:
    """Prints 2x2 cards or single tiles of abstract landscape or townscape."""

    def __init__(self, rng: Generator, shape: tuple[int, int], aspect: float, width: int) -> None:
        self.shape, self.size = shape, np.array([width, round(width / aspect)])
        built, muted = rng.random() < (0.12 if shape == (1, 1) else 0.6), bool(rng.random() < 0.4)
        things = ["lots"] * 4 + ["clumps"] if built else ["specks", "specks", "specks", "clumps", "clumps", "blocks"]
        count = pick(rng, [1, 1, 1, 4, 6, 6] if shape == (1, 1) else [1, 3, 4, 4, 6, 6])
        self.terrains = [
            Terrain(rng, pick(rng, things) if count > 1 or built else "specks", muted) for _ in range(count)
        ]
        self.town = (
            Terrain(rng, pick(rng, things), muted) if not built and (count == 1 or rng.random() < 0.15) else None
        )
        paved = self.town or rng.random() < (0.8 if built else 0.3)
        self.road = (
            hsv(rng, saturation=(0, 0.4), value=pick(rng, [(0.25, 1), (0.8, 1)] if self.town else [(0.25, 0.9)]))
            if paved
            else None
        )
        self.road_width = rng.uniform(0.025, 0.07) * width if self.town else rng.uniform(0.08, 0.3) * width
        self.kerb = pick(rng, [0.5, 0.7, 1.6])
        self.divider = hsv(rng) if rng.random() < 0.25 and shape != (1, 1) else None
        self.emblems = pick(rng, [0, 0.15, 0.4])

    def _road(self, rng: Generator, brush: Brush, colour: Colour) -> None:
        start, end = _MIDDLES[rng.permutation(4)[:2]] * self.size
        bend = [np.array([start, self.size / 2, end]), curve(rng, start, end, 0.02)]
        road = curve(rng, start, end, 0.14) if self.town else bend[int(rng.random() < 0.2)]
        brush.line(road, shade(colour, self.kerb), self.road_width * 1.2 + 1)
        brush.line(road, colour, self.road_width)
        if self.road_width > 0.17 * self.size[0]:
            brush.line(road, shade(colour, 1.5), 1)

    def _plot(self, rng: Generator) -> Pixels:
        width, height = map(int, self.size)
        picture = pick(rng, self.terrains).draw(rng, height, width)
        brush = Brush(picture)
        for _ in range(pick(rng, [0, 1, 1, 1, 2])):
            if self.road:
                self._road(rng, brush, self.road)
        if self.town and rng.random() < 0.55:
            corners = np.roll(_CORNERS, rng.integers(4), axis=0)[: rng.integers(2, 5)] * self.size
            inside = self.size / 2 + rng.normal(0, width * 0.1, 2)
            middle = (corners[0] + corners[-1]) / 4 + inside / 2
            wall = np.vstack([curve(rng, corners[-1], middle, 0.1), curve(rng, middle, corners[0], 0.1)])
            within = np.zeros((height, width), np.uint8)
            cv2.fillPoly(within, [np.vstack([corners, wall]).astype(np.int32)], 1)
            cv2.copyTo(self.town.draw(rng, height, width), within, picture)
            brush.line(wall, self.town.inks[0], width * 0.05)
        if rng.random() < self.emblems:
            at = self.size * rng.uniform(0.3, 0.7, 2)
            for size in np.linspace(0.22, 0.04, 9):
                brush.blob(rng, at + rng.normal(0, width * 0.11, 2), width * size, hsv(rng), 0.4)
        if self.divider:
            brush.line(_CORNERS * self.size, self.divider, width * 0.03, closed=True)
        return picture

    def print_card(self, rng: Generator) -> Card:
        rows, cols = self.shape
        picture = np.vstack([np.hstack([self._plot(rng) for _ in range(cols)]) for _ in range(rows)])
        plots = dict.fromkeys((r, c) for r in range(rows) for c in range(cols))
        picture = as_pixels(cv2.convertScaleAbs(picture, alpha=rng.uniform(0.97, 1.03)))
        return Card(picture, {**plots}, 0.1 if self.shape == (2, 2) else 0.04)
