"""Cards and tiles whose art is nothing like a garden, so that finding the grid cannot lean on plants and ponds."""

import cv2
import numpy as np
from numpy.random import Generator

from scorer.vision.arrays import Pixels
from tools.generator.garden.cards import Card
from tools.generator.paint import Brush, curve, flat, hsv, modulate, noise, pick, shade

_MIDDLES = np.array([[0.5, 0], [1, 0.5], [0.5, 1], [0, 0.5]])
_CORNERS = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], float)


class Terrain:
    """One way of filling a plot: a ground colour and things strewn on it."""

    def __init__(self, rng: Generator) -> None:
        self.ground = pick(rng, [hsv(rng, saturation=(0.1, 1)), hsv(rng, (20, 130), (0.3, 1), (0.25, 1))])
        self.inks = [pick(rng, [hsv(rng), shade(self.ground, rng.uniform(0.35, 1.6))]) for _ in range(3)]
        self.things = pick(rng, ["specks", "specks", "clumps", "blocks"])
        self.grain, self.rough = rng.uniform(0.02, 0.2), rng.uniform(0, 0.4) ** 2
        self.count = int(rng.integers(0, 12) if self.things == "specks" else rng.integers(4, 24))

    def draw(self, rng: Generator, height: int, width: int) -> Pixels:
        gain = 1 + self.rough * noise(rng, height, width, max(1.5, self.grain * width))
        picture = modulate(flat(height, width, self.ground), gain)
        brush = Brush(picture, 1, shade(self.ground, 0.4) if self.count % 2 and self.things != "specks" else None)
        for at in rng.uniform(0.08, 0.92, (self.count, 2)) * (width, height):
            ink = shade(pick(rng, self.inks), rng.uniform(0.85, 1.15))
            if self.things == "blocks":
                brush.box(at, width * rng.uniform(0.06, 0.35), width * rng.uniform(0.06, 0.35), ink)
            else:
                brush.blob(rng, at, width * rng.uniform(0.5, 1) * (0.03 if self.things == "specks" else 0.16), ink)
        return picture


class StrangeEdition:
    """Prints 2x2 cards, dominoes or single tiles of abstract landscape."""

    def __init__(self, rng: Generator, shape: tuple[int, int], aspect: float, width: int) -> None:
        self.shape, self.size = shape, np.array([width, round(width / aspect)])
        self.terrains = [Terrain(rng) for _ in range(pick(rng, [1, 1, 4, 6, 6] if shape == (1, 1) else [4, 6]))]
        self.town = Terrain(rng) if len(self.terrains) == 1 or rng.random() < 0.15 else None
        self.road = hsv(rng, saturation=(0, 0.5), value=(0.3, 1)) if self.town or rng.random() < 0.5 else None
        self.road_width = rng.uniform(0.03, 0.09 if self.town else 0.25) * width
        self.divider = hsv(rng) if rng.random() < 0.35 and shape != (1, 1) else None
        self.emblems = pick(rng, [0, 0.15, 0.4])

    def _plot(self, rng: Generator) -> Pixels:
        width, height = map(int, self.size)
        picture = pick(rng, self.terrains).draw(rng, height, width)
        brush = Brush(picture)
        for _ in range(int(rng.integers(0, 3)) if self.road else 0):
            start, end = _MIDDLES[rng.permutation(4)[:2]] * self.size
            road = curve(rng, start, end, 0.12) if self.town else np.array([start, self.size / 2, end])
            assert self.road
            brush.line(road, shade(self.road, 0.5), self.road_width * 1.3)
            brush.line(road, self.road, self.road_width)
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
            for _ in range(5):
                brush.blob(rng, at + rng.normal(0, width * 0.1, 2), width * rng.uniform(0.05, 0.2), hsv(rng), 0.4)
        if self.divider:
            brush.line(_CORNERS * self.size, self.divider, width * 0.03, closed=True)
        return picture

    def print_card(self, rng: Generator) -> Card:
        rows, cols = self.shape
        picture = np.vstack([np.hstack([self._plot(rng) for _ in range(cols)]) for _ in range(rows)])
        plots = dict.fromkeys((r, c) for r in range(rows) for c in range(cols))
        picture = cv2.convertScaleAbs(picture, alpha=rng.uniform(0.94, 1.06))
        return Card(picture, {**plots}, 0.1 if self.shape == (2, 2) else 0.04)
