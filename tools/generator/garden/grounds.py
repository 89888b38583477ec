"""Drawing what covers a plot, and what runs along its sides."""

import numpy as np
from numpy.random import Generator

from scorer.vision.common.arrays import Points
from tools.generator.garden.style import PLOT_MM, Style
from tools.generator.paint import Brush, Colour, curve, flat, heading, hsv, modulate, noise, pick, shade

_CORNERS = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * PLOT_MM


def _anywhere(rng: Generator, margin: float = 0) -> Points:
    return rng.uniform(margin, np.subtract(PLOT_MM, margin))


def _cover(rng: Generator, brush: Brush, style: Style, colour: Colour, grit: float = 0) -> None:
    height, width = brush.picture.shape[:2]
    gain = 1 + style.mottle * noise(rng, height, width, 6 * brush.scale)
    gain += grit * noise(rng, height, width, max(1, style.grit * brush.scale), hard=style.leaves % 2 == 0)
    brush.picture[:] = modulate(flat(height, width, colour), gain)


def draw_soil(rng: Generator, brush: Brush, style: Style, colour: Colour) -> None:
    _cover(rng, brush, style, colour, style.mottle * 0.7)
    marks = style.soil_marks
    for y in np.arange(2, 44, 4.0) if marks == "furrows" else []:
        brush.line(curve(rng, (0, y), (32, y), 0.015), shade(colour, 0.85), 0.7)
    for _ in range(18 if marks in ("crumbs", "tufts") else 0):
        at = _anywhere(rng)
        end = at + (rng.normal(0, 0.4, 2) if marks == "crumbs" else (rng.normal(0, 0.6), -1.6))
        brush.line([at, end], shade(colour, rng.uniform(0.65, 1.35)), 0.8 if marks == "crumbs" else 0.4)


def draw_trinkets(rng: Generator, brush: Brush, style: Style) -> None:
    for _ in range(int(rng.integers(style.trinkets + 1))):
        colour = pick(rng, [style.stone, style.leaf, shade(style.soil, 0.6), hsv(rng)])
        brush.oval(_anywhere(rng, 2), rng.uniform(0.6, 1.8), rng.uniform(0.5, 1.1), colour, rng.uniform(0, 3))


def draw_gravel(rng: Generator, brush: Brush, style: Style) -> None:
    marks = style.gravel_marks
    _cover(rng, brush, style, style.gravel, 0.05 + style.spread * 0.018 if marks == "grit" else 0.04)
    if marks == "pebbles":
        for at, size, tone in zip(
            rng.random((70, 2)) * PLOT_MM, rng.random(70), rng.uniform(0.65, 1.25, 70), strict=True
        ):
            brush.dot(at, style.grit * (0.5 + size), shade(style.gravel, tone))
    elif marks == "raked":
        rock = _anywhere(rng, 10)
        for step in np.arange(2, 46, 2.6):
            if style.leaves % 2:
                brush.ring(rock, step, shade(style.gravel, 0.78), 0.5)
            else:
                brush.line(curve(rng, (0, step), (32, step), 0.015), shade(style.gravel, 0.78), 0.5)
        if rng.random() < 0.6:
            brush.blob(rng, rock, rng.uniform(2, 4.5), shade(style.gravel, 0.55))


def draw_water(rng: Generator, brush: Brush, style: Style) -> None:
    _cover(rng, brush, style, style.water)
    for _ in range(int(rng.integers(style.leaves * 2 + 1))):
        at = _anywhere(rng, 3)
        brush.line(
            curve(rng, at - (2.5, 0), at + np.array([2.5, 0]), 0.15), shade(style.water, 1.05 + style.grit / 4), 0.4
        )
    for _ in range(pick(rng, [0, 0, 1, 2, 3])):
        at, size = _anywhere(rng, 8), rng.uniform(1.8, 2 + style.leaf_size / 2)
        brush.dot(at, size, style.leaf)
        if rng.random() < 0.15:
            brush.blob(rng, at, size * 0.5, style.petal)
    for _ in range(pick(rng, [0, 0, 1, 2])):
        at, angle, size = _anywhere(rng, 9), rng.uniform(0, 7), rng.uniform(2.5, 3 + style.spread / 2)
        koi = pick(rng, [hsv(rng, (5, 35), (0.65, 0.95), (0.85, 1))] * 2 + [(240, 236, 228)])
        brush.oval(at, size, size * 0.36, koi, angle)
        tail = at - heading(angle) * size * 0.8
        brush.shape([tail, tail - heading(angle + 0.5) * size * 0.7, tail - heading(angle - 0.5) * size * 0.7], koi)


class _Strip:
    """One side of a plot, measured along it and inwards from it."""

    def __init__(self, edge: int) -> None:
        self.start, self.length = _CORNERS[edge], PLOT_MM[edge % 2]
        self.axes = np.array([heading(edge * np.pi / 2), heading((edge + 1) * np.pi / 2)])

    def at(self, along: float, inwards: float) -> Points:
        return np.asarray(self.start + np.array([along, inwards]) @ self.axes)

    def slab(self, begin: float, end: float, near: float, far: float) -> Points:
        return np.asarray(self.start + np.array([[begin, near], [end, near], [end, far], [begin, far]]) @ self.axes)


def draw_rim(rng: Generator, brush: Brush, style: Style, edge: int) -> None:
    strip, width = _Strip(edge), style.rim_width + (style.border_width / 2 if style.border else 0)
    if style.rim_pattern == "shore":
        along = np.linspace(0, 1, 12)
        depth = width * (1.3 + 14 * (along - 0.5) ** 4 + rng.normal(0, 0.12, 12))
        shore = [strip.at(share * strip.length, inwards) for share, inwards in zip(along, depth, strict=True)]
        brush.shape([strip.at(-1, -1), *shore, strip.at(45, -1)], style.lawn if style.leaves % 2 else style.soil)
        return
    if style.rim_pattern != "stones":
        brush.shape(strip.slab(-1, 45, -1, width), style.rim if style.rim_pattern == "band" else style.soil)
        return
    if style.leaves % 3:
        brush.plain().shape(strip.slab(-1, 45, -1, width * (0.3 + 0.3 * (style.leaves % 3))), shade(style.rim, 0.7))
    for along in np.arange(0, strip.length + 1, width * 0.9):
        brush.blob(rng, strip.at(along, width * 0.45), width * 0.55, shade(style.rim, rng.uniform(0.8, 1.25)), 0.15)


def draw_paving(rng: Generator, brush: Brush, style: Style, edge: int) -> None:
    strip, width, pattern = _Strip(edge), style.paving_width, style.paving_pattern
    if pattern != "steps":
        brush.shape(strip.slab(-1, 45, -1, width), style.paving if pattern == "plain" else style.grout)
    if pattern == "plain":
        return
    courses = 2 if pattern in ("double", "bricks") else 1
    count = round(strip.length / (width if pattern in ("cobbles", "steps") else style.paver_length))
    length, depth, joint = strip.length / count, width / courses, 0.2 + style.grit / 6
    for course in range(courses):
        for begin in (np.arange(count + course) - (course / 2 if pattern == "bricks" else 0)) * length:
            colour = shade(style.paving, 1 + rng.normal(0, 0.02 + style.mottle))
            if pattern in ("cobbles", "steps"):
                brush.blob(rng, strip.at(begin + length / 2, depth / 2), depth * 0.48, colour, 0.1)
            else:
                slab = strip.slab(
                    begin + joint, begin + length - joint, course * depth + joint, (course + 1) * depth - joint
                )
                brush.plain().shape(slab + rng.normal(0, 0.35, (4, 2)) * (pattern == "flags"), colour)
