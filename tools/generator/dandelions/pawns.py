"""Pawns: skittles, discs, and flowers or figures cut from a plank."""

from dataclasses import dataclass

import cv2
import numpy as np

from scorer.vision.common.arrays import Array
from tools.generator.dandelions.dice import Lamp
from tools.generator.dandelions.view import View, turn

_HALF_FIGURE = [(0, -1), (0.3, -0.85), (0.3, -0.45), (1, -0.2), (0.9, 0.1), (0.45, 0.1), (0.85, 1), (0.2, 1), (0, 0.6)]


@dataclass(frozen=True, eq=False)
class Cut:
    """A pawn's shape, in units of its radius."""

    outline: Array
    profile: Array  # the outline's scale at even heights
    height: float
    mark: int  # on top: none, spokes, a ring, a dot

    @classmethod
    def random(cls, rng: np.random.Generator) -> "Cut":
        angles, up = np.arange(48) * np.pi / 24, np.linspace(0, 1, 11)
        circle = np.c_[np.cos(angles), np.sin(angles)]
        kind = rng.random()
        if kind < 0.3:
            head = np.sqrt(np.maximum(1 - ((up - 0.78) / 0.23) ** 2, 0)) * rng.uniform(0.45, 0.8)
            return cls(circle, np.maximum((1 - up) ** rng.uniform(0.6, 1.6), head), rng.uniform(2, 3.5), 0)
        if kind < 0.45:
            outline = np.array(_HALF_FIGURE + [(-x, y) for x, y in _HALF_FIGURE[-2:0:-1]])
        else:
            lobes = np.abs(np.sin(angles * rng.integers(5, 13) / 2)) ** rng.uniform(0.5, 2)
            outline = circle * (1 - rng.choice((0, 0.15, 0.3, 0.45)) * lobes)[:, None]
        return cls(outline, np.ones(2), rng.uniform(0.4, 2), int(rng.choice(4, p=(0.45, 0.35, 0.1, 0.1))))


@dataclass(frozen=True, eq=False)
class Pawn:
    at: Array
    radius: float
    angle: float
    cut: Cut
    body: Array

    @property
    def footprint(self) -> Array:
        return np.asarray(self.at + self.cut.outline @ turn(self.angle).T * self.radius)

    @property
    def height(self) -> float:
        return self.cut.height * self.radius


def draw_pawn(rng: np.random.Generator, picture: Array, view: View, lamp: Lamp, pawn: Pawn) -> None:
    """Draws on a float `picture`, in place, as a stack of lit rings."""
    spokes, levels = pawn.footprint - pawn.at, np.linspace(0, pawn.height, len(pawn.cut.profile))
    rings = [view.to_pixels(pawn.at + spokes * wide, z) for wide, z in zip(pawn.cut.profile, levels, strict=True)]
    along = np.roll(spokes, -1, 0) - spokes
    outward = np.c_[along[:, 1], -along[:, 0]] / np.linalg.norm(along, axis=1, keepdims=True)

    flank = pawn.body  # wood is often painted only on top
    if len(rings) == 2 and rng.random() < 0.4:
        flank = pawn.body * rng.uniform(0, 0.5) + rng.uniform(0.1, 0.5)

    def fill(points: Array, colour: Array) -> None:
        cv2.fillPoly(picture, [np.rint(points * 8).astype(np.int32)], colour.tolist(), shift=3)

    for step in range(len(rings) - 1):
        lean = np.arctan2((pawn.cut.profile[step] - pawn.cut.profile[step + 1]) * pawn.radius, levels[1])
        normals = np.c_[outward * np.cos(lean), np.full(len(outward), np.sin(lean))]
        lit = lamp.ambient * (0.6 + 0.3 * normals[:, 2]) + (1 - lamp.ambient) * np.maximum(normals @ lamp.towards, 0)
        band = np.array(rings[step : step + 2])
        quads = np.concatenate([band, np.roll(band[::-1], -1, 1)]).swapaxes(0, 1)
        facing = normals @ (view.eye - (*pawn.at, 0)) > 0
        for quad, shown in zip(quads[facing], flank * np.sqrt(lit[facing, None]), strict=True):
            fill(quad, shown)
    fill(rings[-1], pawn.body)
    middle, ink = rings[-1].mean(0), pawn.body * 0.3 + rng.uniform(0.1, 0.7)
    if pawn.cut.mark == 1:
        for tip in rings[-1][:: rng.integers(3, 7)]:
            ends = np.rint([middle, middle + (tip - middle) * 0.85]).astype(np.int32)
            cv2.polylines(picture, [ends], False, ink.tolist())
    elif pawn.cut.mark:
        fill(middle + (rings[-1] - middle) * (0.7 if pawn.cut.mark == 2 else 0.3), ink)
        if pawn.cut.mark == 2:
            fill(middle + (rings[-1] - middle) * 0.55, pawn.body)
