"""Tables to play on, and what else lies on them."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from scorer.vision.common.arrays import Pixels
from tools.generator.paint import Brush, curve, flat, heading, hsv, modulate, noise, pick, rotation, shade


def _wood(rng: Generator, height: int, width: int) -> Pixels:
    gain = 1 + rng.uniform(0.02, 0.16) * noise(rng, height, width, rng.uniform(5, 25), rng.uniform(8, 30))
    gain += rng.uniform(0.01, 0.07) * noise(rng, height, width, rng.uniform(1.5, 4), 30)
    if rng.random() < 0.45:
        pitch = int(height * rng.uniform(0.05, 0.25))
        for top in range(0, height, pitch):
            gain[top : top + pitch] *= rng.uniform(0.85, 1.15)
            gain[top : top + int(rng.integers(1, 4))] *= rng.uniform(0.2, 0.7)
    return modulate(flat(height, width, hsv(rng, (8, 42), (0.15, 0.8), (0.25, 0.92))), gain)


def _parquet(rng: Generator, height: int, width: int) -> Pixels:
    side = max(height, width)
    wood = _wood(rng, side, side)
    block = np.arange(side) // int(side * rng.uniform(0.07, 0.25))
    across = (block[:, None] + block) % 2 == 0
    return np.ascontiguousarray(np.where(across[..., None], wood, wood.swapaxes(0, 1))[:height, :width])


def _felt(rng: Generator, height: int, width: int) -> Pixels:
    colour = pick(rng, [hsv(rng, saturation=(0.2, 0.8), value=(0.1, 0.7)), hsv(rng, (0, 360), (0, 0.12), (0.03, 1))])
    gain = 1 + rng.uniform(0, 0.04) * noise(rng, height, width, 2)
    return modulate(flat(height, width, colour), gain + rng.uniform(0, 0.05) * noise(rng, height, width, 120))


def _stone(rng: Generator, height: int, width: int) -> Pixels:
    gain = 1 + rng.uniform(0.04, 0.2) * noise(rng, height, width, rng.uniform(1.5, 7))
    gain += rng.uniform(0, 0.1) * noise(rng, height, width, rng.uniform(10, 80))
    return modulate(flat(height, width, hsv(rng, pick(rng, [(15, 60), (0, 360)]), (0, 0.35), (0.25, 0.85))), gain)


def _checks(rng: Generator, height: int, width: int) -> Pixels:
    pitch, duty = max(height, width) * rng.uniform(0.03, 0.2), pick(rng, [0.5, 0.5, rng.uniform(0.15, 0.6)])
    rows, cols = ((np.arange(n) / pitch % 1 < duty).astype(np.uint8) for n in (height, width))
    dark, light = np.array(hsv(rng, saturation=(0.3, 0.9), value=(0.2, 0.8))), hsv(rng, (0, 60), (0, 0.2), (0.6, 1))
    middle = (dark + light) / 2
    inks = pick(rng, [[light, middle, dark]] * 3 + [[light, dark, dark * 0.7], [light, dark, light]])
    stripes = rows[:, None] + cols * np.uint8(rng.random() < 0.85)
    cloth = np.array(inks, np.uint8)[stripes]
    return modulate(cloth, 1 + rng.uniform(0, 0.06) * noise(rng, height, width, 2))


def _mat(rng: Generator, height: int, width: int) -> Pixels:
    mat, ink = _felt(rng, height, width), hsv(rng, saturation=(0, 0.4), value=pick(rng, [(0.7, 1), (0.7, 1), (0, 0.3)]))
    pitch, bold = max(height, width) * rng.uniform(0.012, 0.09), pick(rng, [2, 5, 5, 99])
    for n in range(int(max(height, width) / pitch) + 1):
        at, thickness = round(n * pitch), 1 if n % bold else 2
        cv2.line(mat, (at, 0), (at, height), ink, thickness)
        cv2.line(mat, (0, at), (width, at), ink, thickness)
    return mat


def _printed(rng: Generator, height: int, width: int) -> Pixels:
    cloth = _felt(rng, height, width)
    brush, inks = Brush(cloth), [hsv(rng, saturation=(0, rng.random()), value=(0.4, 1)) for _ in range(3)]
    pitch = max(height, width) * rng.uniform(0.06, 0.22)
    motif = [
        (rng.normal(0, 0.13, 2), rng.uniform(0.03, 0.24), rng.uniform(0.03, 0.24), rng.uniform(0, 3))
        for _ in range(pick(rng, [1, 4]))
    ]
    loose, colours = rng.random() < 0.6, int(rng.integers(1, 4))
    for y in np.arange(0, height / pitch + 1):
        for x in np.arange(0, width / pitch + 1):
            at, turn = np.array([x + y % 2 / 2, y]) + loose * rng.normal(0, 0.15, 2), loose * rng.uniform(0, 6)
            for n, (offset, along, across, angle) in enumerate(motif):
                centre = (at + offset @ rotation(turn)) * pitch
                brush.oval(centre, along * pitch, across * pitch, inks[n % colours], angle + turn)
    return cloth


TABLES: dict[str, Callable[[Generator, int, int], Pixels]] = {
    "wood": _wood,
    "parquet": _parquet,
    "felt": _felt,
    "stone": _stone,
    "checks": _checks,
    "mat": _mat,
    "printed": _printed,
}
_HOW_OFTEN = np.array([7, 1, 4, 3, 3.5, 1.5, 2])


def draw_table(rng: Generator, height: int, width: int, surface: str | None = None) -> Pixels:
    """A table top seen from above, its grain along the rows."""
    return TABLES[surface or str(rng.choice(list(TABLES), p=_HOW_OFTEN / _HOW_OFTEN.sum()))](rng, height, width)


def add_clutter(rng: Generator, picture: Pixels) -> None:
    """Scatter mugs, pens, papers, card backs and the table's edge towards the borders of `picture`, in place."""
    size = np.array(picture.shape[1::-1])
    unit, brush = float(size.max()), Brush(picture)
    for _ in range(int(rng.integers(0, 6))):
        at = size * (0.5 + heading(rng.uniform(0, 7)) * rng.uniform(0.3, 0.62))
        colour, angle, extent = hsv(rng), rng.uniform(0, 7), unit * rng.uniform(0.04, 0.11)
        thing = pick(rng, ["mug", "pen", "card", "card", "paper", "cloth", "edge"])
        if thing == "mug":
            brush.dot(at + extent * 0.25, extent, shade(colour, 0.3))
            brush.dot(at, extent, colour)
            brush.dot(at, extent * 0.85, shade(colour, rng.uniform(0.2, 0.8)))
        elif thing == "pen":
            brush.box(at + 3, extent * 3, extent / 5, (30, 28, 26), angle)
            brush.box(at, extent * 3, extent / 5, colour, angle)
        elif thing == "card":
            brush.box(at + rng.normal(0, 3, 2), extent * 1.5, extent * 2.1, hsv(rng, saturation=(0, 0.2)), angle)
            brush.box(at, extent * 1.5, extent * 2.1, colour, angle)
            brush.blob(rng, at, extent * rng.uniform(0.2, 0.5), hsv(rng, value=(0.6, 1)), rng.uniform(0, 0.2))
        elif thing == "paper":
            brush.box(at, extent * 2.4, extent * 3.2, hsv(rng, (0, 60), (0, 0.1), (0.8, 1)), angle)
            for row in np.linspace(-1.3, 1.3, 12):
                ends = np.array([[-1, row], [rng.uniform(0, 1), row]]) * extent @ rotation(angle) + at
                brush.line(ends, shade(colour, 0.5), 1)
        elif thing == "cloth":
            for _ in range(9):
                fold = curve(rng, at + rng.normal(0, extent, 2), at + rng.normal(0, extent, 2), 0.2)
                brush.line(fold, shade(colour, rng.uniform(0.5, 1.2)), extent * rng.uniform(0.1, 0.7))
        else:
            beyond = size / 2 + heading(angle) * unit * rng.uniform(0.88, 1.05)
            brush.box(beyond, unit, 3 * unit, hsv(rng, saturation=(0, 0.4)), angle)
