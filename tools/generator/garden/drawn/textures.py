"""Sheets of ground, from which each card cuts its soil, lawn, gravel and water, and strips of paving."""

from functools import cache

import cv2
import numpy as np
from numpy.random import Generator
from skimage import data

from scorer.vision.common.arrays import Array, Pixels, as_floats, as_pixels
from tools.generator.garden.drawn.sprites import Sprite
from tools.generator.garden.style import Style
from tools.generator.paint import Brush, Colour, flat, modulate, noise, pick, rotation, shade

SCALE = 3  # pixels a millimetre
SHEET = (300, 230)  # a little more than a card
PATTERNS = {
    "soil": ["flat", "flat", "flat", "grit", "photo", "lines", "dots", "marks", "pebbles"],
    "lawn": ["flat", "flat", "grit", "photo", "dots", "marks"],
    "gravel": ["grit", "grit", "photo", "photo", "lines", "lines", "rings", "pebbles", "pebbles", "dots", "marks"],
    "water": ["flat", "flat", "lines", "lines", "rings", "marks", "ripples", "caustics"],
}


@cache
def _photograph(name: str) -> Array:
    grey = getattr(data, name)().astype(np.float32)
    return np.asarray((grey - grey.mean()) / grey.std())


def _relief(rng: Generator, pattern: str, material: str) -> Array:
    """A pattern of about unit spread, as large as a sheet."""
    y, x = np.mgrid[: SHEET[0], : SHEET[1]].astype(np.float32) / SCALE
    if pattern == "photo":
        side = int(rng.integers(170, 500))
        cut = np.roll(_photograph("grass" if material == "lawn" else "gravel"), rng.integers(512), 0)[:side, :side]
        return as_floats(cv2.resize(cut, (SHEET[0], SHEET[0]), interpolation=cv2.INTER_AREA))[:, : SHEET[1]]
    if pattern in ("lines", "rings"):
        y, x = (x, y) if rng.random() < 0.25 else (y, x)
        wavy = y + rng.uniform(0, 1.1) * np.sin(x * rng.uniform(0.1, 1.2))
        across = np.hypot(x % 38 - 19, y % 50 - 25) if pattern == "rings" else wavy
        pitch = rng.uniform(3, 8) if material == "water" else rng.uniform(1.4, 4)
        return np.asarray((np.cos(across * 2 * np.pi / pitch) - rng.uniform(0, 0.8)).clip(0, 0.3) * 6)
    if pattern == "dots":
        pitch = rng.uniform(1.5, 4.5)
        return np.asarray((np.cos((x + y) * pitch) + np.cos((x - y) * pitch) - 0.8).clip(0) * 2)
    if pattern == "caustics":
        return np.asarray((1 - 4 * np.abs(noise(rng, *SHEET, rng.uniform(10, 30), rng.uniform(1, 2)))).clip(0) * 2)
    return noise(rng, *SHEET, rng.uniform(1, 3.5), hard=rng.random() < 0.4) * (1 if pattern == "grit" else 0.15)


def ground_sheet(rng: Generator, material: str, colour: Colour) -> Pixels:
    pattern, strong = pick(rng, PATTERNS[material]), material == "gravel"
    depth = rng.uniform(0.05, 0.22) if strong else rng.uniform(0.02, 0.14)
    sign = pick(rng, [1, 1, 1, -1] if material == "water" else [-1, -1, 1])
    gain = 1 + sign * depth * _relief(rng, pattern, material) + rng.uniform(0, 0.3) ** 2 * noise(rng, *SHEET, 40)
    sheet = modulate(flat(*SHEET, colour), gain)
    count = {"pebbles": int(rng.integers(300, 1300)) if strong else 60, "marks": 500 if strong else 90, "ripples": 25}
    size, places = rng.uniform(1.3, 4.5), rng.random((count.get(pattern, 0), 4)).tolist()
    for x, y, a, b in places:
        at, ink = (int(x * SHEET[1]), int(y * SHEET[0])), shade(colour, 1 + depth * (4 * b - 2.2))
        if pattern == "pebbles":
            cv2.ellipse(
                sheet, at, (int(size * (0.6 + a)) + 1, int(size * 0.7) + 1), b * 999, 0, 360, ink, -1, cv2.LINE_AA
            )
        elif pattern == "ripples":
            cv2.ellipse(sheet, at, (int(5 + 9 * a), int(3 + 4 * a)), 0, 0, 360, shade(colour, 1.3), 1, cv2.LINE_AA)
        else:
            reach = (int(4 * size), 0) if material == "water" else (int(4 * a - 2), -int(size))
            cv2.line(sheet, at, (at[0] + reach[0], at[1] + reach[1]), ink, 1, cv2.LINE_AA)
    return sheet


def paving_strips(rng: Generator, style: Style, lengths: tuple[float, float]) -> list[Sprite]:
    """Paving for a short side and for a long one, each lying along its rows."""
    width = style.paving_width
    pattern = pick(rng, ["tiles"] * 4 + ["stones"] * 4 + ["bricks", "bricks", "planks", "crazy", "plain", "slant"])
    courses = pick(rng, [2, 2, 3]) if pattern in ("bricks", "crazy") else pick(rng, [1, 1, 1, 1, 1, 2])
    step = {"planks": rng.uniform(1.5, 3), "bricks": rng.uniform(3, 6)}.get(
        pattern, width / courses * rng.uniform(0.7, 1.7)
    )
    bedded = pattern == "plain" or rng.random() < (0.35 if pattern == "stones" else 0.85)
    joint, varied, rough = rng.uniform(0.08, 0.4), rng.uniform(0, 0.35) ** 2, pick(rng, [0, 0, 0.04, 0.1])
    power = rng.uniform(0.45, 1) if pattern in ("stones", "crazy") else rng.uniform(0.02, 0.3)
    turn = np.linspace(0, 2 * np.pi, 16, endpoint=False) + np.pi / 16
    unit = np.c_[np.cos(turn), np.sin(turn)]
    unit = np.sign(unit) * np.abs(unit) ** power
    ink, slant = style.ink or pick(rng, [None, None, shade(style.paving, 0.6)]), 0.5 * (pattern == "slant")
    strips = []
    for length in lengths:
        strip = np.zeros((round(width * SCALE) * 2, round(length * SCALE) * 2, 4), np.uint8)
        brush, count = Brush(strip, 2 * SCALE, ink), max(3, round(length / step))
        if bedded:
            brush.box((length / 2, width / 2), length + 2, width, style.paving if pattern == "plain" else style.grout)
        half = np.array([length / count, width / courses]) / 2
        for course in range(courses * (pattern != "plain")):
            for n in range(count + course % 2):
                stone = unit * (half - joint) * (1 + rng.normal(0, rough + 0.15 * (pattern == "crazy"), (16, 1)))
                stone = stone @ rotation(rng.normal(0, rough)) @ np.array([[1, 0], [slant, 1]])
                at = half * (2 * n + 1 - course % 2, 2 * course + 1)
                brush.shape(stone + at, shade(style.paving, 1 + rng.normal(0, varied + 0.01)))
        strip = as_pixels(cv2.resize(strip, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
        strip[..., :3] = modulate(strip[..., :3].copy(), 1 - np.abs(noise(rng, *strip.shape[:2], 1.5)) * style.mottle)
        strips.append(strip)
    return strips
