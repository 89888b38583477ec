"""A deck's colours. They are free, except that whatever means something must show against its ground."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from tools.generator.garden.style import Style, invent_style
from tools.generator.paint import Colour, hsv, pick, shade

_PLAIN = 62  # distance in RGB at which a person tells two inks apart in a poor photo


def against(grounds: Sequence[Colour], choose: Callable[[], Colour]) -> Colour:
    """A colour from `choose` that shows on all the `grounds`, or the best of a few tries."""
    tries = [choose() for _ in range(8)]
    return max(tries, key=lambda colour: min(_PLAIN, *np.linalg.norm(np.subtract(grounds, colour), axis=1)))


def mixed(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (a + (b - a) * share for a, b in zip(one, other, strict=True))
    return red, green, blue


def paper(rng: Generator) -> Colour:
    return hsv(rng, (20, 70), (0, 0.22), (0.85, 1))


def timber(rng: Generator) -> Colour:
    return hsv(rng, (15, 42), (0.3, 0.75), (0.35, 0.9))


def building_material(rng: Generator) -> Colour:
    stone, brick = hsv(rng, saturation=(0, 0.2), value=(0.3, 0.95)), hsv(rng, (0, 28), (0.35, 0.75), (0.5, 0.95))
    sand = hsv(rng, (28, 55), (0.15, 0.6), (0.7, 1))
    return pick(rng, [stone, stone, stone, brick, sand, sand, timber(rng), paper(rng), hsv(rng)])


def free_style(rng: Generator) -> Style:
    style = invent_style(rng)
    night = hsv(rng, saturation=(0.1, 0.7), value=(0.1, 0.4))
    soil = pick(rng, [style.soil] * 5 + [style.lawn, style.lawn, paper(rng), night, hsv(rng, saturation=(0.1, 0.6))])
    lawn = pick(rng, [style.lawn] * 4 + [soil] * 4 + [paper(rng), hsv(rng, saturation=(0.1, 0.6), value=(0.3, 1))])
    paving = against([soil, lawn, style.gravel], lambda: building_material(rng))

    def vine() -> Colour:
        green, red = hsv(rng, (65, 165), (0.3, 0.9), (0.25, 0.95)), hsv(rng, (-30, 25), (0.4, 0.9), (0.4, 0.95))
        return pick(rng, [green, green, green, green, red, timber(rng), paper(rng), night, hsv(rng)])

    def root() -> Colour:
        return pick(rng, [timber(rng), paper(rng), style.root, style.root, hsv(rng, (-10, 55), (0.2, 0.9), (0.2, 1))])

    return replace(
        style,
        soil=soil,
        lawn=lawn,
        water=against([soil, lawn], lambda: hsv(rng, (165, 235), (0.2, 0.9), (0.3, 1))),
        paving=paving,
        grout=pick(rng, [shade(paving, rng.uniform(0.35, 0.85))] * 4 + [shade(paving, 1.35), building_material(rng)]),
        rim=building_material(rng),
        vine=against([soil], vine),
        root=against([soil], root),
        petal=pick(rng, [style.petal] * 5 + [hsv(rng, saturation=(0.2, 0.7), value=(0.8, 1))]),
        stone=pick(rng, [style.stone] * 3 + [paper(rng), hsv(rng, saturation=(0.1, 0.6), value=(0.4, 1))]),
        diamond=pick(rng, [style.diamond, paving]),
        border=pick(rng, [None, None, None, paper(rng), paper(rng), night, hsv(rng)]),
        border_width=rng.uniform(0.6, 2.4),
        paving_width=rng.uniform(3, 7.5),
        wobble=0,
    )
