"""A finished game on a table, with its exact label."""

from dataclasses import dataclass
from itertools import product
from typing import Any

import cv2
import numpy as np

from scorer.rules.flower import CARD_VALUES, DICE_PER_COLOUR
from scorer.vision.common.arrays import Array, Pixels, Points
from tools.generator.camera import expose
from tools.generator.dandelions.art import Sheet
from tools.generator.dandelions.dice import StandingDie
from tools.generator.dandelions.edition import Edition, depth_in
from tools.generator.dandelions.pawns import Pawn
from tools.generator.dandelions.pieces import Spot, find_spot, stand
from tools.generator.dandelions.view import View, turn
from tools.generator.table import add_clutter, draw_table

GAPS = (0.2, 1.5, 3, 6, 12, 22)  # millimetres by which the cards may lie out from touching


@dataclass(frozen=True, eq=False)
class Scene:
    picture: Pixels
    label: dict[str, Any]  # as `scorer teach` takes it
    outlines: dict[int, Points]
    hub: Points


def lay_flower(rng: np.random.Generator, gaps: tuple[float, ...] = GAPS) -> dict[int, Array]:
    """Each card's 3x3 placing on the table, rising in either direction."""
    gap, start, direction = rng.choice(gaps), rng.uniform(0, 2 * np.pi), rng.choice((-1, 1))
    placings = {}
    for step, value in enumerate(CARD_VALUES):
        bearing = start + direction * step * 2 * np.pi / 5
        shift = turn(bearing) @ (np.array([gap, 0]) + rng.uniform(-0.35, 0.35, 2) * gap)
        placings[value] = np.r_[np.c_[turn(bearing + rng.uniform(-0.008, 0.008) * gap), shift], [[0, 0, 1]]]
    return placings


def lay_card(rng: np.random.Generator, picture: Pixels, face: Sheet, outline: Array, to_pixels: Array) -> None:
    """Draws a card and the thin shadow of its edge, in place."""
    seen = cv2.perspectiveTransform(outline[None], to_pixels)[0]
    corner = np.maximum(seen.min(0) - 6, 0).astype(int)
    right, bottom = np.maximum(seen.max(0) + 6, 0).astype(int)
    window = picture[corner[1] : bottom, corner[0] : right]
    if not window.size:
        return
    matrix = np.array([[1, 0, -corner[0]], [0, 1, -corner[1]], [0, 0, 1]]) @ to_pixels @ face.to_table
    art = cv2.warpPerspective(face.pixels, matrix, window.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
    cover = np.zeros(window.shape[:2], np.uint8)
    cv2.fillPoly(cover, [((seen - corner) * 8).astype(np.int32)], 255, cv2.LINE_AA, 3)
    alpha = cover[..., None].astype(np.float32) / 255
    shadow = cv2.GaussianBlur(alpha, (0, 0), 0.5 + face.zoom * 0.3)[..., None] * rng.uniform(0.3, 1)
    window[:] = window * (1 - shadow) * (1 - alpha) + art * alpha


def _play(
    rng: np.random.Generator, edition: Edition, outlines: dict[int, Array], players: int, turns: int
) -> tuple[list[tuple[StandingDie, str, int | None]], list[Pawn]]:
    """A die for each turn and a pawn for each player, anywhere on the cards. The other dice wait in a ring outside."""
    taken: dict[int, list[Spot]] = {value: [] for value in outlines}
    huddle, liking = rng.uniform(0.2, 0.95), rng.dirichlet(np.full(5, 5.0))

    def settle() -> tuple[int, Spot]:
        while True:
            card = int(rng.choice(CARD_VALUES, p=liking * 0.9 + 0.02))
            outline = outlines[card]

            def within(at: Array, outline: Array = outline) -> bool:
                return depth_in(outline, at) > 0.55 * edition.edge

            bounds = np.array([outline.min(0), outline.max(0)])
            if spot := find_spot(rng, edition.edge, taken[card], bounds, within, huddle):
                taken[card].append(spot)
                return card, spot

    colours = [list(edition.paints)[index] for index in rng.permutation(3)[:players]]
    dice: list[tuple[StandingDie, str, int | None]] = []
    for colour in rng.permutation(colours * turns).tolist():
        card, (at, angle, edge) = settle()
        die = StandingDie(at, edge, angle, int(rng.integers(1, 7)), edition.mould, *edition.paints[colour])
        dice.append((die, colour, card))
    reach = max(float(np.linalg.norm(outline, axis=1).max()) for outline in outlines.values()) + 2 * edition.edge
    for (seat, colour), count in product(enumerate(colours), range(DICE_PER_COLOUR - turns)):
        bearing = 2.1 * seat + 1.6 * count * edition.edge / reach
        at, pips = reach * np.array([np.cos(bearing), np.sin(bearing)]), int(rng.integers(1, 7))
        dice.append(
            (StandingDie(at, edition.edge, bearing, pips, edition.mould, *edition.paints[colour]), colour, None)
        )
    pawns = [
        Pawn(settle()[1][0], edition.edge * 0.55, rng.uniform(0, 7), edition.pawn, edition.paints[name][0])
        for name in colours
    ]
    return dice, pawns


def photograph(
    rng: np.random.Generator,
    edition: Edition,
    size: tuple[int, int],
    players: int = 3,
    hardness: float = 0.4,
    fill: float = 0.85,
    gaps: tuple[float, ...] = GAPS,
    turns: int = DICE_PER_COLOUR,
) -> Scene:
    """A photo of `size` (width, height), whose shorter side the flower spans by `fill`. No players: the empty cards."""
    placings = lay_flower(rng, gaps)
    outlines = {value: cv2.perspectiveTransform(edition.outline[None], at)[0] for value, at in placings.items()}
    span = 2 * max(float(np.linalg.norm(outline, axis=1).max()) for outline in outlines.values())
    tilt = np.radians(rng.uniform(0.4, 1) * (8 + 34 * hardness))
    view = View.aimed(*size, fill * min(size) / span, span * rng.uniform(1.1, 2.2), tilt, rng.normal(0, 0.1))
    picture = draw_table(rng, size[1], size[0])
    if rng.random() < 0.3 + hardness:
        add_clutter(rng, picture)
    for value, placing in placings.items():
        lay_card(rng, picture, edition.faces[value], edition.outline, view.ground @ placing)
    dice, pawns = _play(rng, edition, outlines, players, turns)
    picture = expose(rng, stand(rng, picture, view, [*(die for die, _, _ in dice), *pawns]), hardness)
    seen = {value: view.to_pixels(outline) for value, outline in outlines.items()}
    label = {
        "game": "dandelions",
        "gardens": [
            {"value": value, "at": np.rint((outline.min(0) + outline.max(0)) / 2).tolist()}
            for value, outline in seen.items()
        ],
        "dice": [{"colour": colour, "garden": card} | describe_die(view, die) for die, colour, card in dice],
    }
    return Scene(picture, label, seen, view.to_pixels(np.zeros(2)))


def describe_die(view: View, die: StandingDie) -> dict[str, Any]:
    top = view.to_pixels(die.footprint, die.edge)
    at, box = view.to_pixels(die.at, die.edge), np.r_[top.min(0), top.max(0)]
    return {"value": die.value, "at": np.rint(at).tolist(), "box": np.rint(box).tolist()}
