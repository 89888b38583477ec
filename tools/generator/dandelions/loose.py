"""Dice with no flower: in a wooden bowl, or on a desk with a keyboard and print."""

from typing import Any

import cv2
import numpy as np

from scorer.vision.common.arrays import Array, Pixels
from tools.generator.camera import expose
from tools.generator.dandelions.dice import Mould, StandingDie, any_paint
from tools.generator.dandelions.pieces import Spot, find_spot, stand
from tools.generator.dandelions.scene import describe_die
from tools.generator.dandelions.view import View
from tools.generator.table import add_clutter, draw_table

SIDE = 900  # pixels across the square photo


def _bowl(rng: np.random.Generator, picture: Pixels) -> None:
    """Turned from staves, whose seams run to its middle."""
    y, x = np.mgrid[:SIDE, :SIDE] / SIDE - 0.5
    radius, staves = np.hypot(x, y) / rng.uniform(0.36, 0.46), int(rng.choice((1, 1, 4, 6, 8, 12)))
    stave = ((np.arctan2(y, x) / (2 * np.pi) + rng.random()) * staves).astype(int) % staves
    shade = np.where(radius > 0.92, 1.15, 1 - 0.45 * radius**4) * rng.uniform(0.75, 1.1, staves)[stave]
    wood = draw_table(rng, SIDE, SIDE, "wood") * shade[..., None]
    picture[radius < 1] = wood[radius < 1].clip(0, 255)


def _desk(rng: np.random.Generator, picture: Pixels) -> None:
    add_clutter(rng, picture)
    pitch, (key, ink) = (
        int(rng.uniform(50, 90)),
        rng.permutation([int(rng.uniform(20, 60)), int(rng.uniform(200, 240))]),
    )
    for top in range(0, 5 * pitch, pitch):
        for left in range(-top // 4, SIDE, pitch):
            cv2.rectangle(picture, (left, top), (left + pitch, top + pitch), (int(key * 0.4),) * 3, -1)
            cv2.rectangle(picture, (left + 5, top + 5), (left + pitch - 5, top + pitch - 5), (int(key),) * 3, -1)
            letter = str(rng.choice(list("QWERTYUIOPASDFGH0689.:;*%@")))
            at = left + pitch // 3, top + 2 * pitch // 3
            cv2.putText(picture, letter, at, cv2.FONT_HERSHEY_SIMPLEX, pitch / 70, (int(ink),) * 3, 2, cv2.LINE_AA)


def loose_dice(rng: np.random.Generator, count: int, in_bowl: bool) -> tuple[Pixels, list[dict[str, Any]]]:
    """A photo of so many dice of one colour, and their labels."""
    picture, edge, mould, paint = draw_table(rng, SIDE, SIDE), 16, Mould.random(rng), any_paint(rng)
    (_bowl if in_bowl else _desk)(rng, picture)
    view, reach = View.aimed(SIDE, SIDE, rng.uniform(2.6, 3.4), 400, rng.uniform(0, 0.3)), 75 if in_bowl else 110

    def within(at: Array) -> bool:
        return bool(np.linalg.norm(at) < reach)

    spots: list[Spot] = []
    while len(spots) < count:
        spots += filter(None, [find_spot(rng, edge, spots, np.array([[-reach] * 2, [reach] * 2]), within, 0.3)])
    dice = [StandingDie(at, edge, angle, int(rng.integers(1, 7)), mould, *paint) for at, angle, _ in spots]
    return expose(rng, stand(rng, picture, view, dice), 0.2), [describe_die(view, die) for die in dice]
