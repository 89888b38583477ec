"""Strawberry Sunset, which the Dandelions reader must not take for its own game."""

import numpy as np

from scorer.vision.common.arrays import Pixels
from tools.generator.garden.cards import print_card
from tools.generator.garden.layouts import grow_garden
from tools.generator.garden.scene import Shot, photograph
from tools.generator.garden.style import PLOT_MM, invent_style


def draw_garden(rng: np.random.Generator, side: int, fill: float, scale: float = 1.5) -> Pixels:
    """A square photo that a garden spans by `fill`, its art drawn at `scale` pixels a millimetre."""
    style, aspect = invent_style(rng), PLOT_MM[0] / PLOT_MM[1]
    cards = [print_card(rng, style, scale) for _ in range(3)] * int(rng.integers(2, 4))
    return photograph(rng, grow_garden(rng, cards, aspect, 0.02), aspect, Shot((side, side), 0.2, fill)).photo
