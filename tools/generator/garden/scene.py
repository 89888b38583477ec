"""Photographing cards that lie on a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator

from scorer.rules.garden import EDGES, Cell, Plot, Side
from scorer.vision.common.arrays import Array, Pixels, Points, as_pixels
from scorer.vision.common.geometry import SQUARE, project, shift
from scorer.vision.garden.grid import Grid
from tools.generator.camera import expose, viewpoint
from tools.generator.garden.layouts import Laid
from tools.generator.paint import Brush, hsv, rotation, shade
from tools.generator.table import add_clutter, draw_table


@dataclass(frozen=True)
class Shot:
    size: tuple[int, int]  # width, height
    hardness: float  # 0: from above in soft light, 1: tilted, dim and glaring
    fill: float = 0.8  # share of the picture that the cards span
    upright: bool = False
    surface: str | None = None
    pawns: int = 0
    coins: int = 0
    softness: float = 1  # of the lens; a small picture needs less, to stand for a large one reduced
    strays: Sequence[Laid] = ()  # on the table, but no part of the garden


@dataclass(frozen=True, eq=False)
class Scene:
    photo: Pixels
    plots: dict[Cell, Plot | None]
    quads: dict[Cell, Points]  # where each visible plot really lies, slip and all
    grid: Grid  # where it would lie had nothing slipped
    cards: list[Points]
    origins: dict[Cell, Cell]  # for each plot, the top left cell of the card that shows there

    def label(self, with_corners: bool = True) -> dict[str, Any]:
        """The position file that says what is in the photo."""
        top, left = np.min(list(self.plots), axis=0).tolist()
        plots = [
            {
                "row": row - top,
                "col": col - left,
                "kind": plot.kind.value,
                "sides": {e: s.value for e, s in zip(EDGES, plot.sides, strict=True) if s is not Side.OPEN},
            }
            for (row, col), plot in sorted(self.plots.items())
            if plot
        ]
        corners = {"corners": self.grid.corners(self.plots).round(1).tolist()} if with_corners else {}
        return {"game": "strawberry-sunset", "plots": plots, **corners}


def _outline(laid: Laid) -> Points:
    return project(laid.pose, SQUARE * laid.card.shape[::-1])


def _aim(rng: Generator, points: Points, shot: Shot) -> Array:
    """The homography from the table to pixels that frames `points`."""
    middle, span = (points.min(0) + points.max(0)) / 2, float(np.ptp(points, axis=0).max())
    turn, roll = rng.normal(0, 0.05, 2) if shot.upright else (rng.uniform(0, 7), rng.normal(0, 0.15))
    tilt = np.radians(rng.uniform(0.4, 1) * (6 + 38 * shot.hardness))
    view = viewpoint(tilt, turn, roll, span * rng.uniform(1.05, 2.4)) @ shift(*-middle)
    seen = project(view, points)
    zoom = shot.fill * (shot.size / np.ptp(seen, axis=0)).min()
    slack = shot.size - np.ptp(seen, axis=0) * zoom
    return np.asarray(shift(*slack * rng.uniform(0.25, 0.75, 2) - seen.min(0) * zoom) @ np.diag([zoom, zoom, 1]) @ view)


def _table(rng: Generator, view: Array, shot: Shot) -> Pixels:
    seen = project(np.linalg.inv(view), SQUARE * shot.size)
    side, span = round(max(shot.size) * 0.8), float(np.linalg.norm(np.ptp(seen, axis=0)))
    place = np.eye(3)
    angle = rng.uniform(0, 7) if rng.random() < 0.7 else rng.normal(0, 0.03)  # people do line cards up with a table
    place[:2, :2] = rotation(angle) * span / side * 0.9
    place = shift(*seen.mean(0)) @ place @ shift(-side / 2, -side / 2)
    top = draw_table(rng, side, side, shot.surface)
    picture = as_pixels(cv2.warpPerspective(top, view @ place, shot.size, borderMode=cv2.BORDER_REFLECT))
    add_clutter(rng, picture)
    return picture


def _rounded(height: int, width: int, radius: int) -> Pixels:
    mask = np.zeros((height, width), np.uint8)
    inner = (SQUARE * (width - 1 - 2 * radius, height - 1 - 2 * radius) + radius).astype(np.int32)
    cv2.fillPoly(mask, [inner], 255)
    cv2.polylines(mask, [inner], True, 255, 2 * radius + 1)
    return mask


def _put(picture: Pixels, laid: Laid, view: Array, shadow: Points, depth: float, softness: float) -> None:
    """Draw one card and the thin shadow under its edge."""
    face, (rows, cols) = laid.card.picture, laid.card.shape
    quad = project(view, _outline(laid))
    low = np.maximum(quad.min(0) - 8, 0).astype(int)
    high = np.minimum(quad.max(0) + 8, picture.shape[1::-1]).astype(int)
    if (high - low < 2).any():
        return
    height, width = face.shape[:2]
    to_face = np.diag([cols / width, rows / height, 1]) @ shift(0.5, 0.5)
    warp, size = shift(*-low - 0.5) @ view @ laid.pose @ to_face, (high - low).tolist()
    mask = _rounded(height, width, max(1, round(laid.card.rounding * width / cols)))
    cover = cv2.warpPerspective(mask, warp, size).astype(np.float32) / 255
    under = cv2.GaussianBlur(cv2.warpAffine(cover, shift(*shadow)[:2], size), (0, 0), 0.5 + np.hypot(*shadow) / 2)
    patch = picture[low[1] : high[1], low[0] : high[0]]
    face = as_pixels(
        cv2.warpPerspective(
            cv2.GaussianBlur(face, (3, 3), 0.5 * min(1, softness + 0.2)), warp, size, borderMode=cv2.BORDER_REPLICATE
        )
    )
    shaded = cv2.multiply(patch, cv2.merge([1 - depth * under] * 3), dtype=cv2.CV_8U)
    patch[:] = cv2.blendLinear(face, shaded, cover, 1 - cover)


def photograph(rng: Generator, cards: Sequence[Laid], aspect: float, shot: Shot) -> Scene:
    view = _aim(rng, np.concatenate([_outline(laid) for laid in cards]), shot)
    picture, plots, quads, origins = _table(rng, view, shot), {}, {}, {}
    unit = float(np.linalg.norm(np.diff(project(view, _outline(cards[0])[:2]), axis=0))) / cards[0].card.shape[1]
    shadow, depth = rng.normal(0, 0.008, 2) * unit, rng.uniform(0.05, 0.8)
    for laid in shot.strays:
        _put(picture, laid, view, shadow, depth, shot.softness)
    for laid in cards:
        _put(picture, laid, view, shadow * rng.uniform(0.5, 2), depth, shot.softness)
        for cell, ((r, c), plot) in zip(laid.cells, laid.card.plots.items(), strict=True):
            plots[cell], quads[cell] = plot, project(view @ laid.pose, SQUARE + np.array([c, r]))
            origins[cell] = laid.cell
    brush = Brush(picture)
    for quad in rng.permutation(list(quads.values()))[: shot.pawns]:
        at, colour = quad.mean(0) + rng.normal(0, unit * 0.2, 2), hsv(rng, saturation=(0.6, 1))
        for lift, tone in ((0.08, 0.3), (0, 0.7), (-0.1, 1)):
            brush.blob(rng, at + lift * unit, unit * 0.18, shade(colour, tone), 0.35)
    for quad in rng.permutation(list(quads.values()))[: shot.coins]:
        at, size = quad.mean(0) + rng.normal(0, unit * 0.15, 2), unit * rng.uniform(0.15, 0.3)
        metal = hsv(rng, (15, 55), (0, 0.6), (0.5, 0.9))
        brush.dot(at, size, shade(metal, 0.6))
        brush.dot(at, size * 0.85, metal)
    grid = Grid(view @ np.diag([1, 1 / aspect, 1]))
    outlines = [project(view, _outline(laid)) for laid in cards]
    return Scene(expose(rng, picture, shot.hardness, shot.softness), plots, quads, grid, outlines, origins)
