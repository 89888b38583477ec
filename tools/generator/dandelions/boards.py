"""Editions in ways that no network was trained on: other shapes, grounds, lettering and dice. For measuring only."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from scorer.rules.flower import CARD_VALUES, COLOURS
from scorer.vision.common.arrays import Array, as_pixels
from tools.generator.dandelions.art import CIRCLE, Meadow, Sheet, print_dice
from tools.generator.dandelions.colours import any_colour, black, contrasting, lightness, player_colour, white
from tools.generator.dandelions.dice import Mould
from tools.generator.dandelions.edition import FLARE, Edition, depth_in
from tools.generator.dandelions.numerals import Lettering
from tools.generator.dandelions.pawns import Cut
from tools.generator.dandelions.view import turn

SHAPES = ("disc", "hexagon", "heart", "arc", "round", "kite", "swirl", "cloud", "pentagon", "leaf", "square")
GROUNDS = ("lawn", "dark", "as the dice", "paper")
DICE = ("usual", "pastel", "deep", "any", "any")
# Plastic that anyone would call by the name: the ranges of its hue, saturation and value.
_PLASTICS = {
    "red": ((-8, 3), (0.75, 0.95), (0.65, 0.9)),
    "orange": ((20, 30), (0.75, 0.95), (0.9, 1)),
    "yellow": ((47, 56), (0.65, 0.95), (0.9, 1)),
    "green": ((100, 150), (0.55, 0.9), (0.45, 0.75)),
    "blue": ((200, 228), (0.6, 0.9), (0.55, 0.9)),
    "purple": ((268, 290), (0.5, 0.8), (0.45, 0.7)),
    "pink": ((325, 345), (0.3, 0.5), (0.92, 1)),
    "white": ((20, 70), (0, 0.08), (0.9, 1)),
    "black": ((0, 360), (0, 0.2), (0.06, 0.16)),
}
_SHADES = {
    "pastel": {
        "yellow": ((48, 58), (0.35, 0.55), (0.95, 1)),
        "orange": ((18, 30), (0.42, 0.6), (0.95, 1)),
        "green": ((95, 160), (0.25, 0.45), (0.75, 0.9)),
    },
    "deep": {
        "yellow": ((42, 50), (0.8, 1), (0.75, 0.92)),
        "orange": ((10, 20), (0.8, 1), (0.7, 0.9)),
        "green": ((75, 172), (0.65, 0.95), (0.3, 0.55)),
    },
}


def _outline(rng: np.random.Generator, shape: str) -> Array:
    """A card pointing along x, as near the flower's middle as five can lie."""
    angles, fifth = np.arange(60) * np.pi / 30, np.linspace(-np.pi / 5, np.pi / 5, 20)
    ring, arc = np.c_[np.cos(angles), np.sin(angles)], np.c_[np.cos(fifth), np.sin(fifth)]
    along = np.linspace(0, 1, 20)
    blade = np.c_[along * 115, 36 * np.sin(along * np.pi) ** 0.9]
    outline = {
        "disc": np.r_[[[0, 0]], arc * 110],
        "hexagon": ring[::10] @ turn(rng.choice((0, np.pi / 6))) * 48,
        "heart": np.c_[np.cos(np.outer(angles, (1, 2, 3, 4))) @ (13, -5, -2, -1), 15 * np.sin(angles) ** 3] * 3,
        "arc": np.r_[arc[::-1] * rng.uniform(35, 55), arc * 120],
        "round": ring * 44,
        "kite": np.array([(0, 0), (75, -75 * FLARE), (125, 0), (75, 75 * FLARE)]),
        "swirl": np.r_[blade * (1, 1.3), blade[::-1] * (1, -0.5)],
        "cloud": ring * (1 + 0.09 * np.abs(np.cos(angles * 4)))[:, None] * (50, 38),
        "pentagon": np.array([(0, 0), (90, -90 * FLARE), (90, 90 * FLARE)]),
        "leaf": np.r_[blade, blade[::-1] * (1, -1)],
        "square": np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * 38.0,
    }[shape]
    return np.asarray(outline + np.array([(np.abs(outline[:, 1]) / FLARE - outline[:, 0]).max(), 0]))


def _paints(rng: np.random.Generator, dice: str) -> dict[str, tuple[Array, Array]]:
    """Half of all editions have coloured pips."""
    if dice == "usual":
        bodies = {name: player_colour(rng, name) for name in COLOURS}
    else:
        spans = _SHADES.get(dice) or {str(name): _PLASTICS[name] for name in rng.permutation(list(_PLASTICS))[:3]}
        bodies = {name: any_colour(rng, *span) for name, span in spans.items()}
    coloured, ink = rng.random() < 0.5, any_colour(rng, (0, 360), (0.6, 1), (0.3, 0.9))

    def pips(body: Array) -> Array:
        own = ink if coloured else contrasting(rng, body)
        return own if abs(lightness(own) - lightness(body)) > 0.25 else (black, white)[lightness(body) < 0.5](rng)

    return {name: (body, pips(body)) for name, body in bodies.items()}


def _grounds(rng: np.random.Generator, style: str, bodies: list[Array]) -> list[Array]:
    if style == "as the dice":
        return [bodies[index % 3] * rng.uniform(0.8, 1) for index in range(5)]
    if style == "dark":
        return [any_colour(rng, (0, 360), (0.3, 0.8), (0.1, 0.3)) for _ in CARD_VALUES]
    return [white(rng) if style == "paper" else any_colour(rng, (70, 130), (0.4, 0.7), (0.5, 0.8))] * 5


def _print_faces(
    rng: np.random.Generator, outline: Array, edge: float, zoom: float, grounds: list[Array], lettering: Lettering
) -> dict[int, Sheet]:
    """With a track along the rim, a part of one picture at the tip, a hedge, and numbers that are hollow or shaded."""
    meadow, low, high = Meadow.random(rng), outline.min(0), outline.max(0)
    track, hub, hedge, sky = rng.random(4) < (0.6, 0.5, 0.5, 0.25)
    track_ink, hub_ink, hedge_ink, sky_ink = white(rng) * rng.uniform(0.7, 1), *(any_colour(rng) for _ in range(3))
    height, style = edge * rng.uniform(0.8, 2.4), rng.choice(("plain", "hollow", "outlined", "shaded", "plate"))
    places = rng.uniform(low, high, (80, 2)) * (1, rng.random() < 0.3)
    number_at = max(places, key=lambda place: min(depth_in(outline, place), 0.7 * height))
    upright, paper, way = rng.choice((-1, 1, 0)) * np.pi / 2, white(rng), high[0] - 0.9 * edge
    faces = {}
    for value, ground in zip(CARD_VALUES, grounds, strict=True):
        sheet = faces[value] = Sheet.washed(rng, low - 2, high + 2, zoom, ground)
        if sky:
            sheet.fill(CIRCLE * (low[0] + high[0]) / 2, sky_ink)
        meadow.sow(rng, sheet, ground)
        if track:
            sheet.line(CIRCLE * (way + edge), track_ink, 3.8 * edge, closed=True)
        if hedge:
            sheet.line(outline, hedge_ink * 0.5, 0.5 * edge, closed=True)
        if hub:
            sheet.fill(CIRCLE * (low[0] + 16), hub_ink)
        bearings = np.arange(-2, 3) * 1.5 * edge / way
        spaces = [at for at in way * np.c_[np.cos(bearings), np.sin(bearings)] if depth_in(outline, at) > edge / 3]
        for at in spaces:
            sheet.fill(at + CIRCLE * 0.5 * edge, paper)
            sheet.line(at + CIRCLE * 0.5 * edge, ground * 0.5, 0.4, closed=True)
        if value == 1 and spaces:
            print_dice(rng, sheet, spaces[0], 0.45 * edge)
        glyph, ink = lettering.glyph(rng, value), contrasting(rng, ground, 0.3)
        halo = as_pixels(cv2.dilate(glyph, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (7, 7))))
        if style == "plate":
            sheet.fill(number_at + CIRCLE[::8] * 0.9 * height, ink)
        elif style == "shaded":
            sheet.stamp(glyph, number_at + 0.07 * height, 2 * height, upright, 1 - ink)
        elif style != "plain":
            sheet.stamp(halo, number_at, 2 * height, upright, 1 - ink if style == "outlined" else ink)
        sheet.stamp(glyph, number_at, 2 * height, upright, ground if style in ("plate", "hollow") else ink)
    return faces


def unfamiliar_edition(
    rng: np.random.Generator, zoom: float, shape: str, ground: str, dice: str, fonts: Sequence[Path] = ()
) -> Edition:
    """`shape`, `ground` and `dice` are among SHAPES, GROUNDS and DICE."""
    outline, paints = _outline(rng, shape), _paints(rng, dice)
    edge = float(np.sqrt(cv2.contourArea(outline.astype(np.float32))) / rng.uniform(6, 10))
    grounds = _grounds(rng, ground, [body for body, _ in paints.values()])
    faces = _print_faces(rng, outline, edge, zoom, grounds, Lettering.random(rng, fonts))
    mould = replace(Mould.random(rng), marbling=0, clear=False)  # the usual editions measure those
    return Edition(outline, faces, edge, mould, paints, Cut.random(rng))
