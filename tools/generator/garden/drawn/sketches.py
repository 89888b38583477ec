"""Motifs of which the open art has too few: roots, hives, bird baths, daisies and berries, newly invented each time.

Each draws on a brush whose picture is 20 units square.
"""

import numpy as np
from numpy.random import Generator

from scorer.vision.common.arrays import Points
from tools.generator.paint import Brush, Colour, curve, heading, hsv, pick, shade

MIDDLE = np.array([10.0, 10.0])


def _branch(
    rng: Generator, brush: Brush, colour: Colour, start: Points, angle: float, size: Points, bend: float
) -> None:
    """A tapering strand whose `size` is its length and width, with strands of its own."""
    strand = curve(rng, start, start + heading(angle) * size[0], bend)
    for part in range(4):
        brush.line(strand[2 * part : 2 * part + 3], colour, size[1] * (1 - 0.2 * part))
    for fork in rng.integers(2, 8, int(rng.integers(3)) * (size[0] > 3.2)):
        _branch(rng, brush, colour, strand[fork], angle + pick(rng, [-1, 1]) * rng.uniform(0.4, 1.2), size * 0.55, bend)


def root(rng: Generator, brush: Brush, colour: Colour, leaf: Colour) -> None:
    crown, bend = np.array([10, rng.uniform(6, 10)]), rng.uniform(0.03, 0.22)
    width, fan = pick(rng, [0.4, 0.6, 0.9, 1.3, 1.9]), pick(rng, [0.7, 1.1, 1.5, 1.5, 1.7, 3])
    for angle in np.linspace(-fan, fan, int(rng.integers(3, 9 if width < 1 else 6))):
        start = crown + rng.normal(0, (0.9, 0.3))
        _branch(rng, brush, colour, start, np.pi / 2 + angle, np.array([rng.uniform(5, 9), width]), bend)
    top = pick(rng, ["none", "none", "stump", "bulb", "stem", "stem", "tuft"])
    if top == "stump":
        half, tall = rng.uniform(1.3, 3.2), rng.uniform(2, 6)
        brush.shape(crown + np.array([[-half, -tall], [half, -tall], [half * 1.4, 1], [-half * 1.4, 1]]), colour)
    elif top == "bulb":
        brush.oval(crown, rng.uniform(1.5, 4), rng.uniform(1.5, 4), colour)
    green = pick(rng, [colour, leaf])
    if top == "stem":
        brush.line(stem := curve(rng, crown, (10, 1.5), 0.06), green, max(0.5, width * 0.7))
        for n, at in enumerate(stem[int(rng.integers(3, 8)) :: 2]):
            for angle in pick(rng, [[-0.6, -2.5], [(-0.6, -2.5)[n % 2]]]):
                brush.oval(at + heading(angle) * 1.8, 1.7, 0.7, green, angle)
    for angle in rng.uniform(-2.7, -0.4, 5 * (top == "tuft")):
        brush.oval(crown + heading(angle) * 3, 3, rng.uniform(0.5, 1.4), green, angle)
    if rng.random() < 0.3:  # the line of the soil, or a mound of it
        half, level = rng.uniform(4, 9), pick(rng, [colour, shade(colour, 0.55)])
        brush.line(curve(rng, crown - (half, 0), crown + np.array([half, 0]), 0.04), level, rng.uniform(0.5, 1.4))


def hive(rng: Generator, brush: Brush, colour: Colour) -> None:
    tiers, half, dark = int(rng.integers(3, 8)), rng.uniform(4.5, 7.5), shade(colour, rng.uniform(0.25, 0.7))
    form, step = pick(rng, ["box", "box", "skep", "skep", "hanging", "comb"]), 12 / tiers
    for row, col in np.argwhere(rng.random((3, 3)) < 0.9) if form == "comb" else ():
        at = np.array([4 + 5 * col + 2.5 * (row % 2), 5.5 + 4.4 * row])
        for radius, ink in ((3.1, dark), (2.3, colour)):
            brush.shape([at + heading(np.pi / 6 + n * np.pi / 3) * radius for n in range(6)], ink)
    if form == "comb":
        return
    bulge, gap = rng.uniform(1.5, 3), rng.uniform(0.15, 0.4)
    for tier in range(tiers):
        up, y = (tier + 0.5) / tiers, 16.5 - step * (tier + 0.5)
        girth = {"box": 1, "skep": (1.02 - up**bulge) ** 0.5, "hanging": 0.4 + 0.6 * np.sin(np.pi * up)}[form] * half
        if form == "box":
            brush.box((10, y), 2 * girth, step, dark)
            brush.box((10, y), 2 * girth - 0.8, step * (1 - gap), colour)
        else:
            brush.oval((10, y + step * gap), girth, step * 0.7, dark)
            brush.oval((10, y), girth, step * 0.65, colour)
    if form == "box":
        peak = pick(rng, [0.5, 3, 4])
        roof = [(9 - half, 4.8), (9 - half, 4), (10, 4 - peak), (11 + half, 4), (11 + half, 4.8)]
        brush.shape(roof, pick(rng, [colour, colour, dark, hsv(rng)]))
    if rng.random() < (0.8 if form == "box" else 0.35):
        for x in (10.8 - half, 9.2 + half):
            brush.box((x, 18), 1.3, 3, pick(rng, [colour, dark]))
    brush.oval((10, rng.uniform(12, 15)), rng.uniform(1, 2.2), rng.uniform(0.6, 1.7), shade(dark, 0.5))
    for at in rng.uniform(1, 19, (pick(rng, [0, 0, 5, 12]), 2)):
        brush.dot(at, 0.45, colour)


def bird_bath(rng: Generator, brush: Brush, stone: Colour, water: Colour) -> None:
    half, tilt, level = rng.uniform(6, 9.3), rng.uniform(0.08, 0.42), rng.uniform(8, 11)
    if rng.random() < 0.7:
        brush.box((10, (level + 19) / 2), rng.uniform(1.6, 4), 19 - level, shade(stone, 0.85))
        brush.oval((10, 18.3), rng.uniform(3, 5.5), rng.uniform(0.8, 1.5), shade(stone, 0.9))
    else:
        level = 14
    depth = rng.uniform(2, 5)
    brush.shape(
        [(10 + half * np.cos(a), level + depth * np.sin(a)) for a in np.linspace(0, np.pi, 12)], shade(stone, 0.88)
    )
    brush.oval((10, level), half, half * tilt, stone)
    if rng.random() < 0.8:
        brush.oval((10, level), half * 0.82, half * tilt * 0.72, water)
    if rng.random() < 0.55:  # a jet
        tall, width = rng.uniform(0.55, 0.9) * level, rng.uniform(0.5, 1.6)
        for reach in np.outer([-1, 1], rng.uniform(0.4, 0.95, int(rng.integers(1, 3))) * half).ravel():
            flight = np.linspace(0, rng.uniform(0.7, 1), 10)
            brush.line(np.c_[10 + reach * flight**1.5, level - tall * 4 * flight * (1 - flight)], water, width)
        if rng.random() < 0.4:
            brush.box((10, level - tall / 4), 1.6, tall / 2, stone)
            brush.oval((10, level - tall / 2), half * 0.45, 1.1, stone)


def daisy(rng: Generator, brush: Brush, petal: Colour, pollen: Colour, leaf: Colour) -> None:
    count, stalked = pick(rng, [5, 5, 5, 6, 8, 10, 13, 16]), rng.random() < 0.3
    at, size, squash = (np.array([10, 7.0]), 7.5, rng.uniform(0.6, 0.9)) if stalked else (MIDDLE, 9.5, 1)
    green = pick(rng, [leaf, petal])
    for angle in (-0.5, -2.6) if stalked else ():
        brush.line(np.array([at, (10, 19)]), green, 0.9)
        brush.oval((10, 18) + heading(angle) * 3.3, 3, 1.3, green, angle)
    girth, edge = size * rng.uniform(1.3, 2.1) / count, shade(petal, rng.uniform(0.55, 0.95))
    for angle in rng.uniform(0, 7) + np.arange(count) * 2 * np.pi / count:
        for grow, ink in ((0.25, edge), (-0.1, petal)):
            brush.oval(at + heading(angle) * size * 0.56 * (1, squash), size * 0.42 + grow, girth + grow, ink, angle)
    brush.dot(at, size * rng.uniform(0.15, 0.36), pollen)


def berry(rng: Generator, brush: Brush, colour: Colour, seed: Colour, leaf: Colour) -> None:
    turn, taper, half = np.linspace(0, 2 * np.pi, 24), rng.uniform(0.15, 0.5), rng.uniform(5.5, 8)
    brush.shape(np.c_[10 + half * np.cos(turn) * (1 - taper * np.sin(turn)), 11.5 + 7.8 * np.sin(turn)], colour)
    pitch, size = rng.uniform(2.2, 3.8), rng.uniform(0.25, 0.6)
    for n, y in enumerate(np.arange(7, 17.5, pitch)):
        for x in np.arange(-2, 3) * pitch + n % 2 * pitch / 2:
            if abs(x) < half * (1.35 - y / 17):
                brush.plain().oval((10 + x, y), size, size * 1.5, seed)
    green = pick(rng, [leaf, leaf, leaf, colour])
    for angle in [*np.linspace(-0.2, 3.3, int(rng.integers(3, 7))), -1.4]:
        brush.oval((10, 4) + heading(angle) * (2.6, 1.7), 2.3, rng.uniform(0.5, 1.1), green, angle)
