"""Plots as rows of five numbers, the kind and then the four sides, so that many are handled at once."""

from collections.abc import Iterable, Sequence

import numpy as np

from scorer.rules.garden import JOINING, PLANTS, STEPS, Cell, Kind, Plot, Side
from scorer.vision.common.arrays import Ints, Mask

KINDS, SIDES = list(Kind), list(Side)
OPEN, CLOSED, PATH = (SIDES.index(side) for side in (Side.OPEN, Side.CLOSED, Side.PATH))
IS_PLANT = np.array([kind in PLANTS for kind in KINDS])
JOINS = np.array([kind in JOINING for kind in KINDS])
FACING = np.array([2, 3, 0, 1])  # the neighbour's side that each side meets
# Row t picks a label's five parts after t quarter turns clockwise.
TURNED = np.array([[0, *(1 + (edge - turns) % 4 for edge in range(4))] for turns in range(4)])


def to_labels(plots: Iterable[Plot]) -> Ints:
    return np.array([[KINDS.index(plot.kind), *map(SIDES.index, plot.sides)] for plot in plots], int).reshape(-1, 5)


def to_plot(label: Ints) -> Plot:
    return Plot(KINDS[label[0]], tuple(SIDES[side] for side in label[1:]))


def as_scored(labels: Ints) -> Ints:
    """`labels` (..., 1 + sides) with every closed side open on a plot that joins nothing."""
    same = labels.copy()
    same[..., 1:][~JOINS[labels[..., :1]] & (labels[..., 1:] == CLOSED)] = OPEN
    return same


def can_close(kinds: Ints, side_by_side: bool) -> Mask:
    """Whether open and closed differ for plots of these kinds."""
    return np.asarray((JOINS & ~(IS_PLANT & side_by_side))[kinds])


def neighbours(cells: Sequence[Cell], apart: bool = False) -> Ints:
    """For each cell and edge, the place in `cells` of the cell beyond it, or -1.

    Cards that lie `apart` each take two rows and columns from an even one, and have no neighbours but their own plots.
    """
    places = {cell: n for n, cell in enumerate(cells)}
    beside = np.array([[places.get((r + dr, c + dc), -1) for dr, dc in STEPS] for r, c in cells], int).reshape(-1, 4)
    cards = np.array(cells, int).reshape(-1, 2) // 2
    return np.where(apart & (cards[beside] != cards[:, None]).any(2), -1, beside)
