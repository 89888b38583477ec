"""Drawing statues, bird baths, beehives and things that score nothing."""

import numpy as np
from numpy.random import Generator

from scorer.rules.garden import Kind
from scorer.vision.common.arrays import Points
from tools.generator.garden.style import Style
from tools.generator.paint import Brush, heading, hsv, pick, shade


def _statue(rng: Generator, brush: Brush, style: Style, at: Points, size: float) -> None:
    form, stone = pick(rng, ["gnome", "gnome", "bust", "bust", "figure", "obelisk"]), style.stone
    if form != "gnome" or rng.random() < 0.6:
        brush.box(at + np.array([0, size * 0.85]), size * rng.uniform(1, 1.6), size * 0.5, shade(stone, 0.72))
    if form == "gnome":
        coat = pick(rng, [hsv(rng, (200, 240), (0.5, 0.9), (0.4, 0.85))] * 2 + [hsv(rng), stone])
        brush.oval(at + np.array([0, size * 0.35]), size * 0.5, size * 0.6, coat)
        brush.dot(at - (0, size * 0.3), size * 0.32, hsv(rng, (15, 30), (0.2, 0.4), (0.85, 1)))
        brush.shape(at + np.array([[-0.33, -0.2], [0.33, -0.2], [0, 0.5]]) * size, (240, 240, 235))
        hat = pick(rng, [style.berry] * 3 + [hsv(rng)])
        brush.shape(at + np.array([[-0.38, -0.45], [0.38, -0.45], [0, -1.35]]) * size, hat)
    elif form == "obelisk":
        brush.shape(at + np.array([[-0.35, 0.7], [-0.22, -0.9], [0, -1.25], [0.22, -0.9], [0.35, 0.7]]) * size, stone)
    else:
        brush.oval(at + np.array([0, size * 0.15]), size * rng.uniform(0.3, 0.6), size * 0.65, stone)
        brush.dot(at - (0, size * 0.7), size * rng.uniform(0.25, 0.4), shade(stone, 1.07))
        for arm in (-1, 1) if form == "figure" else ():
            brush.line(at + np.array([[0, -0.3], [arm * 0.65, rng.uniform(-0.9, 0.3)]]) * size, stone, size * 0.17)


def _birdbath(rng: Generator, brush: Brush, style: Style, at: Points, size: float) -> None:
    squash = pick(rng, [1, 1, rng.uniform(0.35, 0.7)])
    if squash < 1:
        at = at - (0, size * 0.4)
        brush.box(at + np.array([0, size * 0.7]), size * 0.35, size * 1.3, shade(style.stone, 0.85))
        brush.oval(at + np.array([0, size * 1.35]), size * 0.55, size * 0.22, shade(style.stone, 0.85))
    brush.oval(at, size, size * squash, style.stone)
    inner = size * rng.uniform(0.65, 0.85)
    brush.oval(at, inner, inner * squash, shade(style.water, rng.uniform(0.9, 1.2)))
    for _ in range(pick(rng, [0, 1, 1, 2])):
        perch, bird = at + heading(rng.uniform(0, 7)) * (1, squash) * size * 0.8, hsv(rng, saturation=(0.4, 0.9))
        brush.oval(perch, size * 0.3, size * 0.18, bird, rng.uniform(-0.7, 0.7))
        brush.dot(perch + np.array([0.25, -0.15]) * size, size * 0.13, bird)


def _beehive(rng: Generator, brush: Brush, style: Style, at: Points, size: float) -> None:
    form, tiers = pick(rng, ["skep", "skep", "skep", "hanging", "box"]), int(rng.integers(4, 7))
    bulge = rng.uniform(0.4, 1)
    for tier, up in enumerate(np.linspace(0, 1, tiers)):
        middle, straw = at + np.array([0, size * (0.7 - 1.4 * up)]), shade(style.straw, 1 - 0.13 * (tier % 2))
        if form == "box":
            brush.box(middle, size * (1.5 + 0.3 * (up == 1)), size * 1.6 / tiers, straw)
        else:
            girth = (1 - 0.75 * up) ** bulge if form == "skep" else 0.45 + 0.5 * np.sin(np.pi * up)
            brush.oval(middle, size * girth, size * 1.3 / tiers, straw)
    brush.dot(at + np.array([0, size * 0.5]), size * 0.18, (50, 32, 15))
    for _ in range(int(rng.integers(0, 6))):
        brush.oval(at + heading(rng.uniform(3, 6.5)) * size * rng.uniform(1, 1.6), 1, 0.7, style.pollen, rng.random())


def _oddment(rng: Generator, brush: Brush, style: Style, at: Points, size: float) -> None:
    form = pick(rng, ["nothing", "bench", "bush"])
    if form == "bench":
        timber = hsv(rng, (15, 40), (0.4, 0.8), (0.35, 0.8))
        for slat in (-0.35, 0, 0.35):
            brush.box(at + np.array([0, slat * size]), size * 2, size * 0.27, timber)
    for _ in range(7 if form == "bush" else 0):
        brush.blob(rng, at + rng.normal(0, size * 0.3, 2), size * 0.55, shade(style.leaf, rng.uniform(0.6, 1)))


def draw_ornament(rng: Generator, brush: Brush, style: Style, kind: Kind, at: Points) -> None:
    draw = {Kind.STATUE: _statue, Kind.BIRDBATH: _birdbath, Kind.BEEHIVE: _beehive}.get(kind, _oddment)
    draw(rng, brush, style, at, rng.uniform(7, 11))
