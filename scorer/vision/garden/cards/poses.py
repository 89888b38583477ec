"""How far each card has slipped and turned from its place on the grid."""

from collections.abc import Sequence

import numpy as np
from skimage.transform import EuclideanTransform

from scorer.rules.garden import Cell
from scorer.vision.common.arrays import Points
from scorer.vision.common.geometry import SQUARE
from scorer.vision.garden.cards.stacking import Placement
from scorer.vision.garden.grid import Grid
from scorer.vision.garden.parameters import PoseParameters


def card_grid(card: Placement, grid: Grid, cells: Sequence[Cell], quads: Points) -> Grid:
    """`grid` as it runs on one card: moved by the rigid motion that best fits the corners of the card's plots."""
    shown = [cells[row] for row in card.shown]
    size = grid.cell_size(shown)
    size /= size.mean()  # a turn is rigid only where lengths are true, and plots are oblong
    places = (np.array(shown)[:, None, ::-1] + SQUARE).reshape(-1, 2)
    motion = EuclideanTransform.from_estimate(places * size, grid.to_grid(quads[card.shown]).reshape(-1, 2) * size)
    return Grid(grid.matrix @ np.diag([*1 / size, 1]) @ motion.params @ np.diag([*size, 1])) if motion else grid


def by_card(
    stack: Sequence[Placement], grid: Grid, cells: Sequence[Cell], quads: Points, params: PoseParameters
) -> Points:
    """`quads` with the plots of each card moved as one, so that its clear plots place its unclear ones."""
    moved = quads.copy()
    for card in (card for card in stack if len(card.shown) > 1):
        together = card_grid(card, grid, cells, quads).quads(cells[row] for row in card.shown)
        if np.abs(grid.to_grid(together) - grid.to_grid(quads[card.shown])).max() < params.max_disagreement:
            moved[card.shown] = together
    return moved
