"""An invented copy of the game: five cards of one shape, three sets of dice and the pawns."""

from dataclasses import dataclass

import cv2
import numpy as np

from scorer.rules.flower import CARD_VALUES, COLOURS
from scorer.vision.common.arrays import Array
from tools.generator.dandelions.art import CIRCLE, Badge, Meadow, Sheet, print_dice
from tools.generator.dandelions.colours import any_colour, black, lightness, player_colour, white
from tools.generator.dandelions.dice import Mould
from tools.generator.dandelions.numerals import Lettering
from tools.generator.dandelions.pawns import Cut
from tools.generator.dandelions.supplies import NONE, Supplies

SHAPES = ("wedge", "petal", "oblong")
FLARE = np.tan(np.pi / 5)  # of the fifth of the table that a card may fill


def cut_outline(rng: np.random.Generator, shape: str) -> Array:
    """A card about 100 mm long, pointing along x, as near the flower's middle as five can lie."""
    along = np.linspace(0, 1, 24)
    if shape == "wedge":
        bearing = (1 - along) * np.pi / 5
        rim = (
            110
            * (1, 0.85 / np.cos(bearing), 1 + rng.uniform(0.05, 0.25) * np.cos(bearing * 2.5))[rng.choice((0, 0, 1, 2))]
        )
        half = np.r_[
            np.array([[1, FLARE]]) * rng.choice((2, 8, 12, 30)), (rim * np.array([np.cos(bearing), np.sin(bearing)])).T
        ]
    elif shape == "petal":
        x = (1 - np.cos(along * np.pi)) / 2
        girth = (x + rng.choice((0, 0, 0.1))) ** rng.uniform(0.5, 1.3) * (1 - x) ** rng.choice((0.35, 0.5, 0.5, 0.8))
        half = np.c_[x * 110, girth / girth.max() * rng.uniform(26, 46)]
    else:
        length, width = (100, rng.uniform(55, 95)) if rng.random() < 0.8 else (rng.uniform(65, 85), 100)
        corner, taper = rng.uniform(2, 14), rng.choice((1, 1, 1, 0.6))
        inner = CIRCLE[20:9:-2] * corner + (corner, taper * width / 2 - corner)
        half = np.r_[inner, CIRCLE[10::-2] * corner + (length - corner, width / 2 - corner)]
    outline = np.r_[half, half[::-1] * (1, -1)]
    return np.asarray(outline + np.array([(half[:, 1] / FLARE - half[:, 0]).max(), 0]))


def depth_in(outline: Array, point: Array) -> float:
    """How far `point` lies inside `outline`."""
    return cv2.pointPolygonTest(outline.astype(np.float32), (float(point[0]), float(point[1])), True)


def _grounds(rng: np.random.Generator) -> list[Array]:
    """The five cards' colours: all different, of one family, or all the same."""
    saturation, value = (((0.1, 0.35), (0.7, 0.98)), ((0.3, 0.75), (0.4, 0.85)), ((0, 0.9), (0.15, 1)))[rng.integers(3)]
    hue = rng.uniform(60, 140) if rng.random() < 0.5 else rng.uniform(0, 360)
    spread = rng.choice((0, 30, 70, 180, 180))
    colours = [any_colour(rng, (hue - spread, hue + spread), saturation, value) for _ in CARD_VALUES]
    return colours if spread else colours[:1] * 5


@dataclass(frozen=True, eq=False)
class Edition:
    outline: Array
    faces: dict[int, Sheet]
    edge: float  # of a die
    mould: Mould
    paints: dict[str, tuple[Array, Array]]  # body and pips
    pawn: Cut

    @classmethod
    def random(cls, rng: np.random.Generator, zoom: float, shape: str = "", supplies: Supplies = NONE) -> "Edition":
        """`zoom` is the pixels a millimetre of the cards' art."""
        outline = cut_outline(rng, shape or SHAPES[rng.integers(3)])
        edge = float(np.sqrt(cv2.contourArea(outline.astype(np.float32))) / rng.uniform(5, 8.5))
        pips = black if rng.random() < 0.5 else white
        bodies = {name: player_colour(rng, name) for name in COLOURS}
        paints = {name: (body, black(rng) if lightness(body) > 0.84 else pips(rng)) for name, body in bodies.items()}
        return cls(
            outline, _print_faces(rng, outline, edge, zoom, supplies), edge, Mould.random(rng), paints, Cut.random(rng)
        )


def _print_faces(
    rng: np.random.Generator, outline: Array, edge: float, zoom: float, supplies: Supplies
) -> dict[int, Sheet]:
    meadow, badge = Meadow.random(rng, supplies.drawings), Badge.random(rng, Lettering.random(rng, supplies.fonts))
    low, high = outline.min(0), outline.max(0)
    height, centred = edge * rng.uniform(0.65, 1.7), rng.random() < 0.7
    places = rng.uniform(low, high, (80, 2)) * (1, not centred)
    number_at = max(places, key=lambda place: min(depth_in(outline, place), height))
    upright = rng.choice((-1, 1)) * np.pi / 2
    border = (white(rng), black(rng), any_colour(rng))[rng.integers(3)], rng.choice((0, 0, 0, 1, 3, 7))
    space, space_colour = edge * rng.uniform(0.4, 0.7), white(rng) if rng.random() < 0.7 else any_colour(rng)
    opacity, track = rng.choice((0.5, 0.8, 1)), high[0] - space * rng.uniform(1.6, 4)
    faces = {}
    for value, ground in zip(CARD_VALUES, _grounds(rng), strict=True):
        sheet = faces[value] = Sheet.washed(rng, low - 2, high + 2, zoom, ground)
        meadow.sow(rng, sheet, ground)
        if border[1]:
            sheet.line(outline, border[0], border[1], closed=True)
        count = rng.integers(1, 6)
        bearings = (np.arange(count) - (count - 1) / 2) * 2.3 * space / track
        spaces = track * np.c_[np.cos(bearings), np.sin(bearings)]
        for at in spaces:
            sheet.fill(at + CIRCLE * space, space_colour, opacity)
        if value == 1:
            print_dice(rng, sheet, spaces[0], space * rng.uniform(0.7, 1.1))
        badge.print(rng, sheet, ground, value, number_at, height, upright)
    return faces
