"""Small crowded pictures of dice of any make, numbers, and things that could pass for either."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from scorer.rules.flower import CARD_VALUES, COLOURS
from scorer.vision.common.arrays import Array, Pixels
from tools.generator.camera import expose
from tools.generator.dandelions.art import CIRCLE, Badge, Meadow, Sheet, print_dice
from tools.generator.dandelions.colours import any_colour, black, contrasting, player_colour, white
from tools.generator.dandelions.desk import litter, part_of_a_photo
from tools.generator.dandelions.dice import Mould, StandingDie, any_paint
from tools.generator.dandelions.edition import SHAPES, cut_outline, depth_in
from tools.generator.dandelions.numerals import Lettering
from tools.generator.dandelions.other_game import draw_garden
from tools.generator.dandelions.pawns import Cut, Pawn
from tools.generator.dandelions.pieces import Spot, find_spot, stand
from tools.generator.dandelions.scene import lay_card, lay_flower
from tools.generator.dandelions.supplies import NONE, Supplies
from tools.generator.dandelions.view import View, turn
from tools.generator.paint import flat
from tools.generator.table import add_clutter, draw_table

SIDE = 288
EDGE = 12.0


@dataclass(frozen=True, eq=False)
class Closeup:
    picture: Pixels
    dice: Array  # rows of x, y, edge, value, and the step from the top face to the foot
    numbers: Array  # rows of x, y, height, value, and the share that pieces hide
    decoys: Array  # rows of x, y, size
    tilt: float
    real: bool = False


def _elsewhere(rng: np.random.Generator) -> Pixels:
    """What dice lie on when it is not the flower."""
    kind = rng.random()
    if kind < 0.12:
        return draw_garden(rng, SIDE, rng.uniform(1, 2.5), 2.5)
    if kind < 0.27:
        return part_of_a_photo(rng, SIDE)
    picture = draw_table(rng, SIDE, SIDE) if kind < 0.85 else flat(SIDE, SIDE, (215, 215, 210))
    if rng.random() < 0.5:
        add_clutter(rng, picture)
    return picture


def _card_outlines(rng: np.random.Generator, reach: float) -> list[Array]:
    """One large card, or part of a flower with its tips and gaps."""
    if rng.random() < 0.4:
        return [CIRCLE[:: rng.choice((1, 5))] @ turn(rng.uniform(0, 7)) * reach * 1.25]
    outline, hub = cut_outline(rng, SHAPES[rng.integers(3)]), rng.uniform(-75, 75, 2)
    return [cv2.perspectiveTransform(outline[None], placing)[0] + hub for placing in lay_flower(rng).values()]


def _print_card(
    rng: np.random.Generator, outlines: list[Array], reach: float, zoom: float, supplies: Supplies
) -> tuple[Sheet, list[tuple[Array, float, int]], list[tuple[Array, float]]]:
    """Art with several numbers (place, height, value) and decoys (place, size) on it."""
    ground = any_colour(rng, (40, 160) if rng.random() < 0.4 else (0, 360), (0.05, 0.75), (0.3, 1))
    sheet = Sheet.washed(rng, np.full(2, -reach * 1.5), np.full(2, reach * 1.5), zoom, ground)
    Meadow.random(rng, supplies.drawings).sow(rng, sheet, ground)
    numbers, decoys = [], []
    places = (np.argwhere(np.ones((4, 4))) - 1.5 + rng.uniform(-0.1, 0.1, (16, 2))) * reach / 2.2
    for index, at in enumerate(rng.permutation(places)[: rng.integers(6, 17)]):
        if max(depth_in(outline, at) for outline in outlines) < 0.7 * EDGE:
            continue
        if index % 3 != 1:
            height, value = min(EDGE * rng.uniform(0.5, 1.5), reach / 3.6), int(rng.choice(CARD_VALUES))
            Badge.random(rng, Lettering.random(rng, supplies.fonts)).print(
                rng, sheet, ground, value, at, height, rng.uniform(0, 7)
            )
            numbers.append((at, height, value))
            continue
        if rng.random() < 0.8:
            sheet.fill(
                at + CIRCLE * EDGE * rng.uniform(0.4, 0.8), white(rng) if rng.random() < 0.7 else any_colour(rng)
            )
        if rng.random() < 0.55:
            edge = EDGE * rng.uniform(0.35, 0.85)
            decoys += [(middle, edge) for middle in print_dice(rng, sheet, at, edge)]
        else:
            decoys.append((at, EDGE))
    return sheet, numbers, decoys


def _pieces(rng: np.random.Generator, reach: float, in_game: bool) -> list[StandingDie | Pawn]:
    taken: list[Spot] = []
    pieces: list[StandingDie | Pawn] = []
    huddle, mixed, mould = rng.uniform(0.3, 1), not in_game and rng.random() < 0.6, Mould.random(rng)
    paints = [any_paint(rng) for _ in range(3)]
    if in_game and rng.random() < 0.8:
        paints = [(body, contrasting(rng, body, 0.13)) for body in (player_colour(rng, name) for name in COLOURS)]
    bounds = np.array([[-reach, -reach], [reach, reach]])
    for _ in range(rng.integers(5, 24 if in_game else 17)):
        edge = EDGE * rng.uniform(0.65, 1.25) if mixed else EDGE
        if spot := find_spot(rng, edge, taken, bounds, lambda at: bool(np.abs(at).max() < reach), huddle):
            taken.append(spot)
            body, ink = any_paint(rng) if mixed else paints[rng.integers(3)]
            if rng.random() < 0.15:
                pieces.append(Pawn(spot[0], edge * rng.uniform(0.4, 0.65), spot[1], Cut.random(rng), body))
                continue
            value, mould = int(rng.integers(1, 7)), Mould.random(rng) if mixed or rng.random() < 0.3 else mould
            ink = np.array([0.7, 0.1, 0.1]) if value in (1, 4) and body.min() > 0.75 and rng.random() < 0.2 else ink
            pieces.append(StandingDie(spot[0], edge, spot[1], value, mould, body, ink))
    return pieces


def _rows(rng: np.random.Generator, reach: float) -> list[StandingDie | Pawn]:
    """Dice tidied into rows and columns, as keys stand too. Many are of clear plastic."""
    mould, angle, pitch = Mould.random(rng), rng.uniform(0, 7), EDGE * (1.03 + rng.uniform(0, 0.9, 2) * rng.random())
    paints = [any_paint(rng) for _ in range(rng.integers(1, 6))]
    if rng.random() < 0.5:
        mould = replace(mould, clear=True, marbling=rng.uniform(0, 0.3), ghosts=rng.uniform(1, 2.5))
        paints = [(any_colour(rng, (0, 360), (0.7, 1), (0.25, 0.95)), white(rng)) for _ in paints]
    shape, full, slack = rng.integers((1, 3), 7), rng.uniform(0.7, 1.3), (pitch - EDGE).min() / EDGE
    dice: list[StandingDie | Pawn] = []
    for cell in np.argwhere(np.ones(shape)) - (shape - 1) / 2:
        at = (cell * pitch + rng.uniform(-0.2, 0.2, 2) * slack * EDGE) @ turn(-angle)
        if np.abs(at).max() < reach and (not dice or rng.random() < full):
            askew, value = rng.normal(0, 0.15 * slack), int(rng.integers(1, 7))
            dice.append(StandingDie(at, EDGE, angle + askew, value, mould, *paints[rng.integers(len(paints))]))
    return dice


def draw_closeup(rng: np.random.Generator, supplies: Supplies = NONE, in_rows: bool = False) -> Closeup:
    zoom, tilt = (
        rng.uniform(24, 38) / EDGE,
        np.radians(rng.uniform(0, 49) if rng.random() < 0.75 else rng.uniform(0, 12)),
    )
    view, reach = View.aimed(SIDE, SIDE, zoom, rng.uniform(280, 600), tilt), SIDE / 2 / zoom
    in_game = rng.random() < 0.5
    picture = draw_table(rng, SIDE, SIDE) if in_game else _elsewhere(rng)
    if in_rows and rng.random() < 0.35:  # a box or a tray, dark as a keyboard's case
        in_game, picture = False, (picture * (black(rng) + 0.03)).astype(np.uint8)
    numbers: list[tuple[Array, float, int]] = []
    decoys: list[tuple[Array, float]] = []
    things = np.zeros((0, 3))
    if not in_game and rng.random() < 0.65:
        things = rng.permutation(litter(rng, picture, EDGE * zoom, supplies.fonts))[:16]
    if in_game:
        outlines = _card_outlines(rng, reach)
        sheet, numbers, decoys = _print_card(rng, outlines, reach, zoom, supplies)
        for outline in outlines:
            lay_card(rng, picture, sheet, outline, view.ground)
    pieces = _rows(rng, reach * 0.92) if in_rows else _pieces(rng, reach * 0.92, in_game)
    picture = expose(rng, stand(rng, picture, view, pieces), rng.uniform(0, 1))

    def locate(at: Array, size: float, height: float = 0) -> list[float]:
        return [*view.to_pixels(at, height), size * float(np.linalg.norm(view.slope(at, height)[0]))]

    hidden = np.zeros((SIDE, SIDE), np.uint8)
    for piece in pieces:
        hull = np.r_[view.to_pixels(piece.footprint), view.to_pixels(piece.footprint, piece.height)]
        cv2.fillConvexPoly(hidden, cv2.convexHull(hull.astype(np.int32)), 255)

    def share_hidden(at: Array, height: float) -> float:
        x, y, size = locate(at, height)
        return float(
            cv2.getRectSubPix(hidden, (int(size * 0.8),) * 2, np.clip((x, y), 0, SIDE - 1).tolist()).mean() / 255
        )

    dice = [
        [*locate(die.at, die.edge, die.edge), die.value, *(view.to_pixels(die.at) - view.to_pixels(die.at, die.edge))]
        for die in pieces
        if isinstance(die, StandingDie)
    ]
    pawns = [locate(pawn.at, 2 * pawn.radius, pawn.height) for pawn in pieces if isinstance(pawn, Pawn)]
    return Closeup(
        picture,
        np.reshape(dice, (-1, 6)),
        np.reshape([[*locate(at, height), value, share_hidden(at, height)] for at, height, value in numbers], (-1, 5)),
        np.reshape(pawns + [locate(*decoy) for decoy in decoys] + things.tolist(), (-1, 3)),
        tilt,
    )
