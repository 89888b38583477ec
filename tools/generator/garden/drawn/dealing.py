"""What a card shows, where it is drawn as one picture: vines and ponds run on from plot to plot."""

import numpy as np
from numpy.random import Generator

from scorer.rules.garden import PLANTS, Cell, Kind, Plot, Side
from tools.generator.paint import pick

# In the order of Kind. Ornaments come up more than in a game, because they vary most.
_SHARES = np.array([14, 17, 13, 19, 11, 10, 7, 7, 2]) / 100
_INNER = (((0, 0), 1, (0, 1)), ((1, 0), 1, (1, 1)), ((0, 0), 2, (1, 0)), ((0, 1), 2, (1, 1)))


def deal_card(rng: Generator, paved: float, careless: float, vines: bool) -> dict[Cell, Plot]:
    """`paved` is the share of edges with paving, and `careless` that of inner edges whose halves need not agree."""
    kinds: dict[Cell, Kind] = {}
    for cell in ((0, 0), (0, 1), (1, 0), (1, 1)):
        repeatable = [kind for kind in kinds.values() if kind in (Kind.WATER, Kind.GRAVEL, Kind.FLOWER)]
        kinds[cell] = (
            pick(rng, repeatable) if repeatable and rng.random() < 0.2 else list(Kind)[rng.choice(9, p=_SHARES)]
        )
    sides = {
        cell: [Side.PATH if rng.random() < paved else pick(rng, [Side.OPEN, Side.CLOSED]) for _ in range(4)]
        for cell in kinds
    }
    for a, edge, b in _INNER:
        if rng.random() < careless:
            continue
        halves = Side.CLOSED, Side.CLOSED
        if rng.random() < 1.4 * paved:
            halves = pick(rng, [(Side.PATH, Side.CLOSED), (Side.CLOSED, Side.PATH), (Side.PATH, Side.PATH)])
        elif ({kinds[a], kinds[b]} <= PLANTS or kinds[a] is kinds[b]) and rng.random() < 0.7:
            halves = Side.OPEN, Side.OPEN
        sides[a][edge], sides[b][(edge + 2) % 4] = halves
    plots = {}
    for cell, kind in kinds.items():
        can_close = kind is Kind.WATER or (kind in PLANTS and vines)
        plots[cell] = Plot(kind, tuple(side if can_close or side is Side.PATH else Side.OPEN for side in sides[cell]))
    return plots
