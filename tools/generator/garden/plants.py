"""Drawing roots, flowers, strawberries and their vines."""

import numpy as np
from numpy.random import Generator

from scorer.rules.garden import Kind, Plot, Side
from scorer.vision.common.arrays import Points
from tools.generator.garden.style import PLOT_MM, Style
from tools.generator.paint import Brush, curve, heading, rotation, shade

_MIDDLES = np.array([[0.5, -0.02], [1.02, 0.5], [0.5, 1.02], [-0.02, 0.5]]) * PLOT_MM
_BERRY = np.array([[0, -0.8], [0.55, -0.9], [0.92, -0.55], [0.9, 0], [0.55, 0.7], [0.15, 1.12]])
_BERRY = np.concatenate([_BERRY, _BERRY[:0:-1] * (-1, 1)])


def draw_vines(rng: Generator, brush: Brush, style: Style, plot: Plot, heart: Points) -> None:
    for side, middle in zip(plot.sides, _MIDDLES, strict=True):
        if side is Side.OPEN and style.vine_width:
            vine = curve(rng, heart, middle, 0.08)
            if style.ink:
                brush.line(vine, style.ink, style.vine_width + 0.5)
            brush.line(vine, style.vine, style.vine_width)
            for at in vine[3:8:2] if style.vine_leaves else []:
                angle = rng.uniform(0, 7)
                brush.oval(at + heading(angle) * 1.6, 1.7, 0.9, style.leaf, angle)


def _leaves(rng: Generator, brush: Brush, style: Style, heart: Points, count: int, size: float) -> None:
    for _ in range(count):
        angle, colour = rng.uniform(0, 7), shade(style.leaf, rng.uniform(0.8, 1.2))
        stalk = heart + heading(angle) * rng.uniform(0.2, 1) * style.spread * size / style.leaf_size
        for fan in (-1.1, 0, 1.1):
            brush.oval(stalk + heading(angle + fan) * size * 0.8, size, size * style.leaf_shape, colour, angle + fan)


def draw_bloom(rng: Generator, brush: Brush, style: Style, at: Points, size: float) -> None:
    for angle in rng.uniform(0, 7) + np.arange(style.petals) * 2 * np.pi / style.petals:
        brush.oval(at + heading(angle) * size * 0.58, size * 0.45, size * 1.9 / style.petals, style.petal, angle)
    brush.dot(at, size * 0.28, style.pollen)


def draw_berry(rng: Generator, brush: Brush, style: Style, at: Points, size: float) -> None:
    place = rotation(rng.normal(0, 0.6)) * size
    brush.shape(_BERRY @ place + at, shade(style.berry, rng.uniform(0.9, 1.1)))
    for seed in rng.uniform(-0.55, 0.6, (7, 2)):
        brush.plain().dot(seed @ place + at, size * 0.04, style.pollen)
    for fan in (0.3, 1.57, 2.84):
        brush.line(np.array([[0, -0.85], (0, -0.85) + heading(fan) * 0.45]) @ place + at, style.leaf, size * 0.22)


def draw_roots(rng: Generator, brush: Brush, style: Style, heart: Points) -> None:
    down, reach = np.pi / 2 + rng.normal(0, 0.25), rng.uniform(5.5, 8) + style.spread
    width, form = 0.3 + style.grit * 0.7, style.root_form
    if form == "taproot":
        brush.oval(heart + heading(down) * 3, reach * 0.5, 1.2 + style.grit * 1.5, style.root, down)
    for _ in range(int(rng.integers(4, 10))):
        angle = rng.uniform(0, 7) if form == "star" else down + rng.uniform(-1.4, 1.4)
        start = heart + heading(down) * rng.uniform(0, 6) * (form == "taproot")
        strand = curve(rng, start, start + heading(angle) * reach * rng.uniform(0.5, 1), 0.13)
        brush.line(strand, style.root, width)
        for fork in strand[3:7:3] if form == "branching" else []:
            brush.line(curve(rng, fork, fork + heading(angle + rng.normal(0, 0.9)) * 4, 0.2), style.root, width * 0.6)
    _leaves(rng, brush, style, heart - heading(down), style.leaves // 3 + (style.most > 2), style.leaf_size * 0.6)


def draw_plant(rng: Generator, brush: Brush, style: Style, kind: Kind, heart: Points) -> None:
    if kind is Kind.ROOT:
        draw_roots(rng, brush, style, heart)
        return
    _leaves(rng, brush, style, heart, style.leaves, style.leaf_size)
    draw, size = (draw_bloom, style.bloom_size) if kind is Kind.FLOWER else (draw_berry, style.berry_size)
    count = int(rng.integers((style.most + 1) // 2, style.most + 1))
    for angle in rng.uniform(0, 7) + np.arange(count) * 2 * np.pi / count:
        at = heart + heading(angle) * style.spread * rng.uniform(0.3, 1.1) * (count > 1)
        draw(rng, brush, style, at, min(size, 9 / count**0.5) * rng.uniform(0.85, 1.15))
