"""What runs from the heart of a plant to an open side: a line, a mass or a row of things."""

import cv2
import numpy as np
from numpy.random import Generator

from scorer.vision.common.arrays import Array, Pixels, Points, as_floats, as_pixels
from tools.generator.garden.drawn.motifs import Motifs
from tools.generator.garden.drawn.sprites import Sprite, paste, stamp
from tools.generator.garden.drawn.textures import SCALE
from tools.generator.garden.style import Style
from tools.generator.paint import Brush, Colour, heading, hsv, pick, shade

_LONG, _HALF = 24, 11  # millimetres: a link's length, and the most that it spreads to either hand
_ALONG = np.linspace(-1, _LONG + 1, 40)


class Link:
    """One deck's join, drawn straight from the heart at the left to the edge at the right.

    Each public method but `drawn` is a family. The same `seed` gives the same habits, and `rng` the accidents.
    """

    def __init__(self, seed: int, rng: Generator, style: Style, motifs: Motifs) -> None:
        self._habit, self._rng, self._style, self._motifs = np.random.default_rng(seed), rng, style, motifs
        self._canvas = np.zeros((4 * _HALF * SCALE, 2 * _LONG * SCALE, 4), np.uint8)
        self._brush, self._colour = Brush(self._canvas, 2 * SCALE, style.ink), style.vine
        self._edging = style.ink or pick(self._habit, [None, None, shade(style.vine, 0.55)])
        self._green = pick(self._habit, [style.leaf, style.vine])

    def drawn(self, family: str) -> Sprite:
        getattr(self, family)()
        return as_pixels(cv2.resize(self._canvas, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))

    def _line(self, aside: Array | float, width: float, colour: Colour | None = None) -> None:
        points = np.c_[_ALONG, _HALF + aside + 0 * _ALONG]
        if self._edging and width > 0.7:
            self._brush.line(points, self._edging, width + 0.6)
        self._brush.line(points, colour or self._colour, width)

    def _leaves(self, count: int, size: float, spread: float = 0) -> None:
        rng, borrowed, slim = self._rng, self._habit.random() < 0.35, self._habit.uniform(0.3, 0.7)
        for n, x in enumerate((np.arange(count) + rng.random(count)) * _LONG / max(1, count)):
            angle = (-1) ** n * rng.uniform(0.5, 1.3)
            at = (x, _HALF + rng.uniform(-spread, spread)) + heading(angle) * size * 0.9
            if borrowed:
                stamp(self._canvas, self._motifs("leaf"), at * 2 * SCALE, size * 6 * SCALE, angle)
            else:
                self._brush.oval(at, size, size * slim, shade(self._green, rng.uniform(0.75, 1.25)), angle)

    def stem(self) -> None:
        width = 0.8 * 5.5 ** self._habit.random()
        self._line(0, width)
        if width > 2 and self._habit.random() < 0.5:
            self._brush.line([(0, _HALF), (_LONG, _HALF)], shade(self._colour, pick(self._habit, [0.6, 1.4])), 0.5)
        self._leaves(pick(self._habit, [0, 0, 2, 4, 8]), self._habit.uniform(1, 2.4) + width / 4)

    def runner(self) -> None:
        self._line(0, self._habit.uniform(0.4, 1))
        for x in self._rng.uniform(8, _LONG, pick(self._habit, [0, 0, 1, 2])):
            self._brush.dot((x, _HALF), 0.8, self._colour)
        self._leaves(pick(self._habit, [0, 0, 0, 2, 3]), self._habit.uniform(0.8, 1.6))

    def tendril(self) -> None:
        width, size = self._habit.uniform(0.5, 1.4), self._habit.uniform(1.2, 2.6)
        self._line(np.sin(_ALONG * np.pi * self._habit.integers(2, 9) / _LONG) * self._habit.uniform(0, 1.6), width)
        turn = np.linspace(0, 8, 20)
        for n, x in enumerate(self._rng.uniform(7, _LONG - 2, 3)):
            curl = np.c_[np.sin(turn), -np.cos(turn)] * (1 - turn / 10)[:, None] + (0, 1)
            self._brush.line(curl * (size, size * (-1) ** n) + (x, _HALF), self._colour, width * 0.7)

    def dashes(self) -> None:
        width, long = self._habit.uniform(0.5, 1.2), self._habit.uniform(1, 2.5)
        for x in np.arange(_LONG - 1, 0, -2 * width * long - self._habit.uniform(0.5, 1.4)):
            self._brush.oval((x, _HALF), width * long, width, self._colour)

    def hedge(self) -> None:
        rng, half, size = self._rng, self._habit.uniform(1.8, 5.5), self._habit.uniform(0.9, 2.2)
        if self._habit.random() < 0.6:
            self._line(0, 2 * half, shade(self._colour, 0.8))
        for at in rng.uniform((0, _HALF - half + size / 2), (_LONG, _HALF + half), (int(30 * half / size**2), 2)):
            self._brush.blob(rng, at, size, shade(self._colour, rng.uniform(0.7, 1.25)))

    def foliage(self) -> None:
        spread, size = self._habit.uniform(1.5, 7), self._habit.uniform(1.6, 3.4)
        self._leaves(int((spread + 2) * 30 / size**2) + 4, size, spread)

    def chain(self) -> None:
        size, thing = (
            self._habit.uniform(1.1, 2.6),
            pick(self._habit, ["leaf", "leaf", "bloom", "bead", "ring", "dart"]),
        )
        if self._habit.random() < 0.4:
            self._line(0, 0.5)
        for x in np.arange(_LONG - size * self._habit.random(), 0, -size * self._habit.uniform(1.6, 2.6)):
            at = np.array([x, _HALF + self._rng.normal(0, 0.25)])
            if thing == "bead":
                self._brush.blob(self._rng, at, size * 0.85, self._colour, 0.1)
            elif thing == "ring":
                self._brush.ring(at, size, self._colour, 0.6)
            elif thing == "dart":
                self._brush.shape(at + size * np.array([[1, 0], [-0.8, 1], [-0.3, 0], [-0.8, -1]]), self._colour)
            else:
                stamp(self._canvas, self._motifs(thing), at * 2 * SCALE, size * 5.5 * SCALE, self._rng.uniform(0, 7))

    def trellis(self) -> None:
        half, step, width = self._habit.uniform((1.5, 2.2, 0.45), (5, 5, 1))
        crossed = self._habit.random() < 0.5
        for x in np.arange(_LONG + step, -step, -step):
            for lean in (-half, half) if crossed else (0,):
                self._brush.line([(x - lean, _HALF - half), (x + lean, _HALF + half)], self._colour, width)
        for aside in (-half, half) if not crossed or self._habit.random() < 0.6 else ():
            self._line(aside, width)
        self._leaves(pick(self._habit, [0, 0, 4, 8]), 1.6, half / 2)

    def channel(self) -> None:
        width, style = self._habit.uniform(2.5, 9), self._style
        self._line(0, width)
        fill = pick(self._habit, [self._colour, shade(self._colour, 0.7), style.water, shade(style.soil, 0.6)])
        self._brush.line([(0, _HALF), (_LONG, _HALF)], fill, width - self._habit.uniform(1, 2))

    def marker(self) -> None:
        """A token at the edge, whose halves make a whole where two plots join."""
        size, corners = self._habit.uniform(2.2, 4.5), pick(self._habit, [4, 6, 16])
        if self._habit.random() < 0.4:
            self._line(0, 0.5)
        token = np.array([heading(n * 2 * np.pi / corners) for n in range(corners)])
        self._brush.shape(token * size + (_LONG, _HALF), self._colour)
        self._brush.shape(token * size / 2 + (_LONG, _HALF), pick(self._habit, [self._colour, hsv(self._habit)]))

    def plait(self) -> None:
        count, swing, pitch = pick(self._habit, [2, 3]), self._habit.uniform(1, 2.4), self._habit.uniform(0.5, 1)
        for n in range(count):
            self._line(
                swing * np.sin(_ALONG * pitch + n * 2 * np.pi / count), swing / 2, shade(self._colour, 1 - n / 6)
            )

    def pipe(self) -> None:
        width = self._habit.uniform(1.6, 3.2)
        self._line(0, width)
        self._brush.line([(0, _HALF - width / 4), (_LONG, _HALF - width / 4)], shade(self._colour, 1.5), 0.4)
        for x in np.arange(_LONG - 0.8, 0, -self._habit.uniform(6, 12)):
            self._brush.box((x, _HALF), 1.5, width + 2, self._style.stone)

    def strands(self) -> None:
        spread = self._habit.uniform(3, 8)
        for aside in np.linspace(-spread, spread, pick(self._habit, [2, 3, 5])):
            self._line(aside * (_ALONG.clip(0) / _LONG) ** 0.7, self._habit.uniform(0.6, 0.9))

    def wedge(self) -> None:
        halves = 0.4 + self._habit.uniform(2.5, 7) * (_ALONG.clip(0) / _LONG) ** self._habit.uniform(1, 3)
        self._brush.shape([*np.c_[_ALONG, _HALF - halves], *np.c_[_ALONG, _HALF + halves][::-1]], self._colour)


def lay_link(picture: Pixels, link: Sprite, heart: Points, end: Points, edge: int, bow: float, waves: int) -> None:
    """Bend `link` from `heart` to `end`, which lies on side `edge` of its plot. Lengths are in millimetres."""
    outward, across = (1, 0) if edge % 2 == 0 else (0, 1)
    low, high = np.minimum(heart, end), np.maximum(heart, end)
    low[across], high[across] = low[across] - _HALF, high[across] + _HALF
    left, top = corner = (low * SCALE).round().astype(int)
    width, height = np.maximum((high * SCALE).round().astype(int) - corner, 1)
    at = (np.arange(left, left + width)[None] + 0.5) / SCALE, (np.arange(top, top + height)[:, None] + 0.5) / SCALE
    done = (at[outward] - heart[outward]) / (end[outward] - heart[outward])
    middle = (
        heart[across] + (end[across] - heart[across]) * np.sin(done * np.pi / 2) + bow * np.sin(done * np.pi * waves)
    )
    x, y = np.broadcast_arrays(done * _LONG * SCALE - 0.5, (at[across] - middle + _HALF) * SCALE - 0.5)
    bent = cv2.remap(link, as_floats(x.clip(0, _LONG * SCALE - 1)), as_floats(y.copy()), cv2.INTER_LINEAR)
    paste(picture, as_pixels(bent), left, top)
