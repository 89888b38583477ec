"""Bands of material. Any may serve as paving, a frame, a fence or a shore, so that only its role tells which."""

import cv2
import numpy as np
from numpy.random import Generator

from scorer.vision.common.arrays import as_pixels
from tools.generator.garden.drawn.sprites import Sprite
from tools.generator.garden.drawn.textures import SCALE
from tools.generator.paint import Brush, Colour, heading, modulate, noise, pick, shade

LENGTH = 56  # millimetres; more than a side, so that each side can have another stretch


class Band:
    """Drawn along its rows, `width` millimetres across. Each public method is a material."""

    def __init__(self, rng: Generator, width: float, colour: Colour, joint: Colour, ink: Colour | None) -> None:
        self._rng, self._width, self._colour, self._joint = rng, width, colour, joint
        canvas = np.zeros((2 * max(2, round(width * SCALE)), 2 * LENGTH * SCALE, 4), np.uint8)
        self._brush = Brush(canvas, 2 * SCALE, ink)
        self._varied, self._gap = rng.uniform(0.1, 0.4) ** 2, rng.uniform(0.15, 0.6)
        self._second = pick(rng, [colour] * 4 + [shade(colour, 0.75), (colour[1], colour[0], colour[2])])

    def of(self, material: str) -> Sprite:
        getattr(self, material)()
        band = as_pixels(cv2.resize(self._brush.picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
        grain = (
            np.abs(noise(self._rng, len(band), band.shape[1], self._rng.uniform(1, 4)))
            * self._rng.uniform(0, 0.35) ** 2
        )
        band[..., :3] = modulate(band[..., :3].copy(), 1 - grain)
        return band

    def _tone(self) -> Colour:
        return shade(pick(self._rng, [self._colour, self._second]), max(0.4, 1 + self._rng.normal(0, self._varied)))

    def _bed(self, colour: Colour, chance: float = 1) -> None:
        if self._rng.random() < chance:
            self._brush.box((LENGTH / 2, self._width / 2), LENGTH + 2, self._width, colour)

    def _rule(self, share: float, colour: Colour, width: float) -> None:
        self._brush.line([(0, share * self._width), (LENGTH, share * self._width)], colour, width)

    def _courses(self, count: int, step: float, stagger: float = 0.5) -> list[tuple[float, float]]:
        along = np.arange(-step, LENGTH + step, step)
        return [(x + n % 2 * step * stagger, (n + 0.5) * self._width / count) for n in range(count) for x in along]

    def plain(self) -> None:
        self._bed(self._colour)

    def bevel(self) -> None:
        self._bed(self._colour)
        self._rule(self._rng.uniform(0.6, 0.9), shade(self._colour, pick(self._rng, [0.5, 0.7, 1.3])), self._width / 3)

    def slabs(self) -> None:
        rng, count = self._rng, pick(self._rng, [1, 1, 1, 2, 2, 3] if self._width > 3 else [1])
        step, rough = max(2, self._width / count * rng.uniform(0.7, 2.4)), pick(rng, [0, 0, 0.05])
        self._bed(self._joint, 0.8)
        for at in self._courses(count, step, pick(rng, [0, 0.5, 0.5])):
            self._brush.box(at, step - self._gap, self._width / count - self._gap, self._tone(), rng.normal(0, rough))

    def cobbles(self) -> None:
        rng, count = self._rng, max(1, round(self._width / self._rng.uniform(1.6, 3.2)))
        size = self._width / count
        self._bed(self._joint, 0.65)
        for at in self._courses(count, size * rng.uniform(1, 1.3)):
            self._brush.blob(rng, at + rng.normal(0, 0.08 * size, 2), size * rng.uniform(0.42, 0.58), self._tone(), 0.1)

    def steps(self) -> None:
        rng, half = self._rng, self._width * self._rng.uniform(0.36, 0.48)
        long, form = half * rng.uniform(1, 1.6), pick(rng, ["oval", "oval", "rough", "square", "lozenge"])
        self._bed(self._joint, 0.15)
        for at in self._courses(1, 2 * long * rng.uniform(1.05, 1.55)):
            if form == "oval":
                self._brush.oval(at, long, half * rng.uniform(0.85, 1), self._tone(), rng.normal(0, 0.2))
            elif form == "rough":
                self._brush.blob(rng, at, half * 1.1, self._tone(), 0.2)
            else:
                size, angle = (1.9, rng.normal(0, 0.06)) if form == "square" else (1.5, np.pi / 4)
                self._brush.box(at, size * half, size * half, self._tone(), angle)

    def planks(self) -> None:
        rng, step, rough = self._rng, self._rng.uniform(1.4, 3.5), pick(self._rng, [0, 0.06])
        self._bed(self._joint, 0.6)
        for share in (0.2, 0.8):
            self._rule(share, self._joint, 0.6)
        for at in self._courses(1, step):
            self._brush.box(
                at, step - self._gap, self._width - rng.random() * 9 * rough, self._tone(), rng.normal(0, rough)
            )

    def boards(self) -> None:
        count, step = max(1, round(self._width / self._rng.uniform(1.5, 3))), self._rng.uniform(9, 35)
        self._bed(self._joint)
        for at in self._courses(count, step):
            self._brush.box(at, step - self._gap, self._width / count - self._gap, self._tone())

    def track(self) -> None:
        """Trodden earth, sand or chippings."""
        rng, along, ragged = self._rng, np.linspace(-1, LENGTH + 1, 26), pick(self._rng, [0, 0.04, 0.1])
        edge = np.c_[along, self._width * (0.97 - np.abs(rng.normal(0, ragged, 26)))]
        self._brush.shape([(-1, -1), *edge, (LENGTH + 1, -1)], self._colour)
        if rng.random() < 0.4:
            self._brush.line(edge, self._joint, rng.uniform(0.3, 0.9))
        size = rng.uniform(0.2, 0.6)
        for at in rng.random((pick(rng, [0, 20, 60, 120]), 2)) * (LENGTH, 0.85 * self._width):
            self._brush.plain().dot(at, size, pick(rng, [self._joint, shade(self._colour, 1.25)]))

    def mosaic(self) -> None:
        rng, count = self._rng, pick(self._rng, [1, 1, 2, 3] if self._width > 3 else [1])
        size, form = self._width / count, pick(rng, ["chequer", "lozenge", "triangle", "spot"])
        self._bed(self._joint)
        for at in self._courses(count, size * (2 if form == "chequer" else 1.1)):
            if form == "triangle":
                self._brush.shape(at + np.array([[-1, 1], [1, 1], [0, -1]]) * size / 2, self._tone())
            elif form == "spot":
                self._brush.box(at, size, size * 0.9, self._tone())
                self._brush.dot(at, size * 0.22, self._joint)
            else:
                side = size * (1 if form == "chequer" else 0.72)
                self._brush.box(at, side, side, self._tone(), np.pi / 4 * (form == "lozenge"))

    def hatching(self) -> None:
        rng, lean = self._rng, pick(self._rng, [0, 0.5, 1]) * self._width
        self._bed(self._colour)
        signs, width = pick(rng, [[1], [1], [1, -1]]), rng.uniform(0.25, 0.7)
        for x, _ in self._courses(1, rng.uniform(1.4, 4.5)):
            for sign in signs:
                self._brush.line([(x, 0), (x + sign * lean, self._width)], self._joint, width)
        for share in (0.05, 0.95):
            self._rule(share, self._joint, width)

    def road(self) -> None:
        self._bed(self._colour)
        for share in pick(self._rng, [(0.08, 0.92), (0.92,), (0.3, 0.7)]):
            self._rule(share, self._joint, self._rng.uniform(0.4, 1))
        for at in self._courses(1, 5) if self._rng.random() < 0.5 else ():
            self._brush.plain().box(at, 2.6, 0.6, self._joint)

    def crazy(self) -> None:
        rng, count = self._rng, pick(self._rng, [1, 2])
        step = self._width / count * rng.uniform(1, 1.6)
        knots = np.stack(
            np.meshgrid(np.arange(-step, LENGTH + 2 * step, step), np.linspace(0, self._width, count + 1)), 2
        )
        knots += rng.normal(0, (0.22 * step, 0.07 * self._width), knots.shape)
        self._bed(self._joint, 0.7)
        for row, col in np.ndindex(count, knots.shape[1] - 1):
            stone = knots[[row, row, row + 1, row + 1], [col, col + 1, col + 1, col]]
            self._brush.shape(stone + (stone.mean(0) - stone) * self._gap * 0.4, self._tone())

    def pickets(self) -> None:
        rng, step = self._rng, self._rng.uniform(1.8, 8)
        for share in pick(rng, [(0.5,), (0.3, 0.7)]):
            self._rule(share, shade(self._colour, 0.85), min(0.8, self._width / 4))
        post = rng.uniform(0.7, 1.4)
        for at in self._courses(1, step):
            self._brush.box(at, post, self._width, self._tone())

    def shrubs(self) -> None:
        for at in self._courses(1, self._width * 0.45 + 0.3):
            at_random = at + self._rng.normal(0, 0.08 * self._width, 2)
            self._brush.blob(self._rng, at_random, self._width * 0.45, shade(self._colour, self._rng.uniform(0.7, 1.2)))

    def stitches(self) -> None:
        step = self._rng.uniform(1.8, 4)
        for at in self._courses(1, step):
            self._brush.oval(at, step * 0.32, min(0.7, self._width / 2), self._colour)

    def herringbone(self) -> None:
        half = self._width / 2
        self._bed(self._joint)
        for x, y in self._courses(2, half * 0.95):
            self._brush.box((x, y), half * 1.5, half * 0.52, self._tone(), np.pi / 4 * (1 if y < half else -1))

    def logs(self) -> None:
        for at in self._courses(1, self._width * self._rng.uniform(0.95, 1.15)):
            self._brush.dot(at, self._width * 0.48, self._tone())
            for radius in (0.45, 0.28, 0.1):
                self._brush.ring(at, self._width * radius, self._joint, 0.3)

    def hexagons(self) -> None:
        count = pick(self._rng, [1, 2, 2])
        radius = self._width / count * 0.6
        self._bed(self._joint, 0.7)
        corners = np.array([heading(np.pi / 6 + n * np.pi / 3) for n in range(6)]) * (radius - self._gap / 2)
        for at in self._courses(count, radius * 1.73):
            self._brush.shape(corners + at, self._tone())
