"""What is printed on a card: a meadow, the spaces, the number and the two dice of the start."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from scorer.vision.common.arrays import Array, Pixels, as_pixels
from tools.generator.dandelions.colours import PLAYER_HUES, any_colour, black, contrasting, player_colour, to_ink, white
from tools.generator.dandelions.dice import PIPS
from tools.generator.dandelions.numerals import SIDE, Lettering
from tools.generator.dandelions.view import turn
from tools.generator.garden.drawn.sprites import Sprite, recoloured, stamp
from tools.generator.paint import pick

_ANGLES = np.arange(40) * np.pi / 20
CIRCLE = np.c_[np.cos(_ANGLES), np.sin(_ANGLES)]
_SQUARE = np.sign(CIRCLE) * np.abs(CIRCLE) ** 0.25


@dataclass(frozen=True, eq=False)
class Sheet:
    """A picture that is drawn on in millimetres."""

    pixels: Pixels
    low: Array  # the place of its first pixel
    zoom: float

    @classmethod
    def washed(cls, rng: np.random.Generator, low: Array, high: Array, zoom: float, colour: Array) -> "Sheet":
        width, height = np.ceil((high - low) * zoom).astype(int) + 1
        cells = int(rng.choice((2, 3, 8, 25)))
        clouds = colour * (1 + rng.normal(0, rng.uniform(0, 0.09), (cells, cells, 1)))
        clouds += rng.normal(0, rng.uniform(0, 0.025), (cells, cells, 3))
        coarse = (np.clip(clouds, 0, 1) * 255).astype(np.uint8)
        return cls(as_pixels(cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)), low, zoom)

    @property
    def to_table(self) -> Array:
        return np.array([[1 / self.zoom, 0, self.low[0]], [0, 1 / self.zoom, self.low[1]], [0, 0, 1]])

    @property
    def size(self) -> Array:
        return np.asarray(np.divide(self.pixels.shape[1::-1], self.zoom))

    def fixed(self, points: Array) -> list[Array]:
        """`points` as OpenCV takes them with `shift=3`."""
        return [((points - self.low) * self.zoom * 8).astype(np.int32)]

    def fill(self, points: Array, colour: Array, opacity: float = 1) -> None:
        before = self.pixels.copy() if opacity < 1 else None
        cv2.fillPoly(self.pixels, self.fixed(points), to_ink(colour), cv2.LINE_AA, 3)
        if before is not None:
            cv2.addWeighted(self.pixels, opacity, before, 1 - opacity, 0, self.pixels)

    def line(self, points: Array, colour: Array, width: float, closed: bool = False) -> None:
        thickness = max(1, round(width * self.zoom))
        cv2.polylines(self.pixels, self.fixed(points), closed, to_ink(colour), thickness, cv2.LINE_AA, 3)

    def stamp(self, cover: Pixels, at: Array, side: float, angle: float, colour: Array) -> None:
        """Prints the square `cover` so that it is `side` wide."""
        count = max(4, round(side * self.zoom))
        small = cv2.resize(cover, (count, count), interpolation=cv2.INTER_AREA)
        middle = (at - self.low) * self.zoom
        corner = np.maximum(middle - count / 2, 0).astype(int)
        window = self.pixels[corner[1] : corner[1] + count, corner[0] : corner[0] + count]
        if window.size:
            matrix = np.c_[turn(angle), middle - corner - turn(angle) @ np.full(2, (count - 1) / 2)]
            alpha = cv2.warpAffine(small, matrix, window.shape[1::-1])[..., None] / 255
            window[:] = window * (1 - alpha) + colour * 255 * alpha


@dataclass(frozen=True, eq=False)
class Meadow:
    """A style of decoration."""

    palette: tuple[Array, ...]
    motifs: Array  # the chance of each
    density: float  # motifs a square centimetre
    size: float
    patches: int
    borrowed: tuple[Sprite, ...] = ()

    @classmethod
    def random(cls, rng: np.random.Generator, drawings: Sequence[Sprite] = ()) -> "Meadow":
        """Half of all styles borrow some of `drawings`."""
        palette = [player_colour(rng, name) for name in PLAYER_HUES] + [white(rng), white(rng)]
        palette += [any_colour(rng) for _ in range(3)]
        size = float(np.exp(rng.uniform(0.4, 2)))
        density = rng.uniform(0.1, 1) * min(1.4, 4 / size) * (rng.random() < 0.92)
        inks = palette[: rng.integers(2, 9)] if drawings and rng.random() < 0.5 else []
        borrowed = tuple(recoloured(rng, pick(rng, drawings), (*(255 * ink),), 0.7) for ink in inks)
        return cls(tuple(palette), rng.dirichlet(np.full(7, 0.6)), density, size, int(rng.integers(6)), borrowed)

    def sow(self, rng: np.random.Generator, sheet: Sheet, ground: Array) -> None:
        for _ in range(self.patches):
            shape = (CIRCLE if rng.random() < 0.8 else _SQUARE) * rng.uniform(8, 45, 2) @ turn(rng.uniform(0, 7))
            tint = np.clip(ground * rng.uniform(0.65, 1.3) + rng.normal(0, 0.08, 3), 0, 1)
            sheet.fill(sheet.low + rng.random(2) * sheet.size + shape, tint, rng.uniform(0.3, 0.9))
        for motif in rng.choice(7, int(self.density * sheet.size.prod() / 100), p=self.motifs):
            frame = turn(rng.uniform(0, 7)) * self.size * rng.uniform(0.5, 1.4)
            self._draw(rng, sheet, motif, sheet.low + rng.random(2) * sheet.size, frame)
        for _ in range(int(sheet.size.prod() / (8 + 2.5 * self.size) ** 2) if self.borrowed else 0):
            at, side = rng.random(2) * sheet.size, (5 + 2 * self.size) * rng.uniform(0.6, 1.5)
            stamp(sheet.pixels, pick(rng, self.borrowed), at * sheet.zoom, side * sheet.zoom, rng.uniform(0, 7))

    def _draw(self, rng: np.random.Generator, sheet: Sheet, motif: int, at: Array, frame: Array) -> None:
        colour, other = (self.palette[index] for index in rng.integers(len(self.palette), size=2))
        if motif <= 1:  # a flower
            petals = 0.4 + 0.6 * np.abs(np.cos(_ANGLES * (2.5, rng.choice((2, 3, 4, 5)))[motif]))
            sheet.fill(at + CIRCLE * petals[:, None] @ frame, colour)
            sheet.fill(at + CIRCLE * 0.28 @ frame, other)
        elif motif == 2:  # a leaf
            sheet.fill(at + CIRCLE * (1.2, 0.4) @ frame, colour)
        elif motif == 3:  # a stalk
            sheet.line(at + CIRCLE[: rng.integers(4, 16)] * 2.5 @ frame, colour * 0.7, 0.4)
        elif motif == 4:  # a dot
            sheet.fill(at + CIRCLE * rng.uniform(0.2, 0.55) @ frame, colour)
        elif motif == 5:  # a seed head
            for tip in CIRCLE[::4] * 1.3 @ frame:
                sheet.line(at + np.array([tip * 0, tip]), colour, 0.2)
        else:  # berries or a ladybird, which could pass for pips
            if rng.random() < 0.4:
                sheet.fill(at + CIRCLE * 1.2 @ frame, other)
            for berry in rng.uniform(-0.8, 0.8, (rng.integers(2, 7), 2)):
                sheet.fill(at + (berry + CIRCLE * 0.22) @ frame, colour if rng.random() < 0.8 else black(rng))


@dataclass(frozen=True, eq=False)
class Badge:
    """How an edition prints its numbers."""

    lettering: Lettering
    plate: Array | None  # the shape behind the number, in its heights
    paper: Array
    ink: Array
    rimmed: bool

    @classmethod
    def random(cls, rng: np.random.Generator, lettering: Lettering) -> "Badge":
        rosette = CIRCLE * (1 + 0.12 * np.cos(_ANGLES * 10))[:, None]
        shape = (None, None, None, CIRCLE, CIRCLE, CIRCLE, CIRCLE, _SQUARE, rosette, CIRCLE[::10] * 1.3)[
            rng.integers(10)
        ]
        paper = white(rng) if rng.random() < 0.6 else any_colour(rng)
        plate = None if shape is None else shape * rng.uniform(0.68, 1.15)
        return cls(lettering, plate, paper, contrasting(rng, paper, 0.35), bool(rng.random() < 0.3))

    def print(
        self, rng: np.random.Generator, sheet: Sheet, ground: Array, value: int, at: Array, height: float, angle: float
    ) -> None:
        glyph, ink = self.lettering.glyph(rng, value), self.ink
        if self.plate is not None:
            plate = at + self.plate * height @ turn(angle).T
            sheet.fill(plate, self.paper)
            if self.rimmed:
                sheet.line(plate, ink, height / 16, closed=True)
        elif self.rimmed:
            halo = cv2.dilate(glyph, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (SIDE // 12 + 1,) * 2))
            sheet.stamp(as_pixels(halo), at, 2 * height, angle, self.paper)
        else:
            ink = contrasting(rng, ground, 0.28)
        sheet.stamp(glyph, at, 2 * height, angle, ink)


def print_dice(rng: np.random.Generator, sheet: Sheet, at: Array, edge: float) -> tuple[Array, Array]:
    """Prints the two flat dice of the start space, and returns their middles."""
    body = (white(rng), player_colour(rng, "orange"), any_colour(rng))[rng.integers(3)]
    ink, outlined = contrasting(rng, body), rng.random() < 0.5
    apart = turn(rng.uniform(0, 7))[0] * edge * rng.uniform(0.4, 0.65)
    for middle in (at - apart, at + apart):
        frame = turn(rng.uniform(0, 7)) * edge / 2
        sheet.fill(middle + _SQUARE @ frame, body)
        if outlined:
            sheet.line(middle + _SQUARE @ frame, ink, edge / 18, closed=True)
        for place in np.argwhere(PIPS[rng.integers(1, 7)]) - 1:
            sheet.fill(middle + (place * 0.5 + CIRCLE * 0.17) @ frame, ink)
    return at - apart, at + apart
