"""More forms of the roots and ornaments, which vary most from one edition to the next.

Each draws on a brush whose picture is 20 units square.
"""

import numpy as np
from numpy.random import Generator

from tools.generator.garden.drawn import sketches
from tools.generator.garden.drawn.motifs import Motifs
from tools.generator.garden.drawn.sprites import Sprite
from tools.generator.paint import Brush, Colour, curve, heading, hsv, pick, shade


def _turned(brush: Brush, top: float, bottom: float, halves: list[float], colour: Colour) -> None:
    """As on a lathe, through these half widths from the top down."""
    down = np.linspace(0, 1, 16)
    half, y = np.interp(down, np.linspace(0, 1, len(halves)), halves), top + (bottom - top) * down
    brush.shape([*np.c_[10 - half, y], *np.c_[10 + half, y][::-1]], colour)
    brush.plain().shape([*np.c_[10 + half / 3, y], *np.c_[10 + half, y][::-1]], shade(colour, 0.84))


def _bird(rng: Generator, brush: Brush, x: float, y: float) -> None:
    colour, size = hsv(rng, value=(0.3, 1)), np.array([pick(rng, [-1, 1]), 1]) * rng.uniform(0.8, 1.4)
    brush.shape((x, y) + size * np.array([[-1, -0.5], [-3.6, -2], [-3, 0], [-1, 0.8]]), colour)
    brush.oval((x, y), 2 * size[1], 1.3 * size[1], colour)
    brush.shape((x, y) + size * np.array([[2, -1.9], [3.6, -1.3], [2, -0.9]]), (240, 170, 40))
    brush.dot((x, y) + size * (1.5, -1.4), size[1], colour)


def bird_bath(rng: Generator, brush: Brush, stone: Colour, water: Colour) -> None:
    half, level = rng.uniform(6, 9), rng.uniform(7, 10)
    if rng.random() < 0.35:  # from above
        level, turn = 10, np.linspace(0, 2 * np.pi, pick(rng, [6, 8, 48, 48]), endpoint=False)
        rim = half * (1 + pick(rng, [0, 0.06]) * np.cos(12 * turn))
        brush.shape(10 + np.c_[np.cos(turn), np.sin(turn)] * rim[:, None], stone)
        brush.dot((10, 10), half * rng.uniform(0.6, 0.8), water)
        for radius in rng.uniform(0.1, 0.55, rng.integers(3)):
            brush.ring((10, 10), half * radius, pick(rng, [stone, shade(water, 1.3)]), 0.4)
    else:
        tilt = rng.uniform(0.1, 0.5)
        _turned(brush, level + 1, 19.5, [*rng.uniform(0.8, 2.4, 4), rng.uniform(3, 5.5)], stone)
        _turned(brush, level, level + rng.uniform(2, 5), [half, half * 0.85, half * 0.55, 1], stone)
        brush.oval((10, level), half, half * tilt, shade(stone, 1.08))
        brush.oval((10, level), half * 0.82, half * tilt * 0.75, water)
    for x in rng.uniform(4, 16, pick(rng, [0, 1, 1, 1, 2])):
        _bird(rng, brush, x, level - rng.uniform(1.5, 3.5))


def statue(rng: Generator, brush: Brush, stone: Colour) -> None:
    form, foot = pick(rng, ["robed", "robed", "nude", "bust", "gnome", "gnome", "beast", "column"]), rng.uniform(13, 18)
    if form != "gnome" or rng.random() < 0.4:
        wide = rng.uniform(2.5, 5.5)
        _turned(brush, foot, 19.7, [wide + 0.8, *[wide] * 4, wide + 1.2], shade(stone, rng.uniform(0.7, 1)))
    head = rng.uniform(1.4, 2.2) * (1.5 if form in ("bust", "gnome", "beast") else 1)
    if form == "column":
        _turned(brush, 1, foot, [0.2, *rng.uniform(1, 3.2, 5)], stone)
    elif form == "gnome":
        coat, hat, skin = (pick(rng, [colour] * 4 + [stone]) for colour in (hsv(rng), (205, 45, 45), (240, 195, 160)))
        _turned(brush, 10, foot + 1, [2.5, 4.2, 4.4, 3.2], coat)
        brush.dot((10, 8.5), head, skin)
        brush.shape([(10 - head, 9.3), (10 + head, 9.3), (10, rng.uniform(12, 15))], (240, 238, 230))
        brush.shape([(9.5 - head, 7.5), (10.5 + head, 7.5), (rng.uniform(8, 12), 0.2)], hat)
    else:
        body = {"robed": [1, 2.6, 1.7, 2.6, 3.2], "nude": [1, 2.6, 1.6, 1.9, 1.1], "bust": [1.2, 1.5, 5, 4.5, 1.5]}
        top = 2 * head + (2.5 if form == "beast" else 0.5)
        _turned(brush, top - 0.5, foot, list(body.get(form, [1.8, 3, 4.2, 4]) * rng.uniform(0.85, 1.2, 1)), stone)
        for hand in (-1, 1):
            if form == "beast":
                brush.oval((10 + hand * head * 0.6, 2.8), 0.8, rng.uniform(1.2, 2.6), stone)
            elif form != "bust":
                brush.line(curve(rng, (10 + 2 * hand, top + 2), (10 + 4.5 * hand, rng.uniform(2, 12)), 0.2), stone, 1)
        brush.dot((10, top - head), head, shade(stone, 1.06))


def root(rng: Generator, brush: Brush, colour: Colour, leaf: Colour) -> None:
    if rng.random() < 0.4:  # in a ball or mound of earth
        brush.oval((10, 12.5), rng.uniform(6, 9.5), rng.uniform(4, 7), shade(colour, pick(rng, [0.4, 0.55, 1.5])))
    sketches.root(rng, brush, colour, leaf)
    if rng.random() < 0.5:  # a bulb, a tuber or a seed
        _turned(brush, 5, rng.uniform(11, 18), [1, *sorted(rng.uniform(1.5, 4.5, 2))[::-1], 1, 0.2], colour)
    for angle in np.linspace(-2.4, -0.7, pick(rng, [0, 2, 2, 3])):
        brush.oval((10, 6) + heading(angle) * 2.8, 2.6, rng.uniform(0.6, 1.4), leaf, angle)


class MoreMotifs(Motifs):
    """Some decks also pattern their motifs, as folk art does."""

    def _draw(self, motif: str, ink: Colour) -> Sprite:
        rng, style = self._rng, self._style
        if motif == "birdbath" and rng.random() < 0.6:
            stone = pick(rng, [style.stone, style.stone, ink, style.paving])
            sprite = self._sketched(
                lambda brush: bird_bath(rng, brush, stone, shade(style.water, rng.uniform(0.9, 1.3)))
            )
        elif motif == "statue" and rng.random() < 0.5:
            sprite = self._sketched(lambda brush: statue(rng, brush, ink))
        elif motif == "root" and rng.random() < 0.45:
            sprite = self._sketched(lambda brush: root(rng, brush, ink, style.leaf))
        else:
            sprite = super()._draw(motif, ink)
        if style.petals == 8:
            y, x = np.ogrid[: sprite.shape[0], : sprite.shape[1]]
            across, down = pick(rng, [(0, 0.5), (0.7, 0.7), (0.5, 0.5)])
            marked = (np.cos((x - sprite.shape[1] / 2) * across) + np.cos(y * down) > 1.6) & (sprite[..., 3] > 250)
            sprite = sprite.copy()
            sprite[marked, :3] = pick(rng, [style.petal, style.pollen, shade(ink, 0.55)])
        return sprite
