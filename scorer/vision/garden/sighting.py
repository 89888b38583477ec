"""Deciding which cells of a grid hold a plot, and where exactly each one lies."""

from dataclasses import dataclass

import numpy as np

from scorer.rules.garden import STEPS, Cell
from scorer.vision.arrays import Array, Pixels, Points
from scorer.vision.garden.doubts import runs_off
from scorer.vision.garden.grid import SQUARE, Grid
from scorer.vision.garden.lattice import Lattice, largest_piece, measure
from scorer.vision.garden.locate import close_look, locate
from scorer.vision.garden.looks import align
from scorer.vision.garden.straighten import Pyramid

_WORTH_A_LOOK = 0.01  # of cover; below it a cell is plainly table
_CLEAR = 4  # the logit that most plots of a real garden pass
_FEWEST = 9  # plots in a second garden; fewer are spare cards
_OFF_GRID = 0.1  # in plots: a grid that moves further than this is looked at again


@dataclass(frozen=True, eq=False)
class Sighting:
    """The plots of one garden, not yet named."""

    grid: Grid
    cells: list[Cell]
    quads: Points
    views: Pixels
    presence: dict[Cell, float]  # the logit that a cell holds a plot, also for the cells left out


def refit(cells: list[Cell], quads: Points) -> Grid:
    """The one grid that is nearest to all of `quads`."""
    return Grid.fit((np.array(cells)[:, None, ::-1] + SQUARE).reshape(-1, 2), quads.reshape(-1, 2))


def _slipped(grid: Grid, cells: list[Cell], quads: Points) -> Points:
    """`quads` at the size of the grid's cells: a card may slip and turn, but a half-hidden plot is no smaller."""
    places = np.array(cells)[:, None, ::-1] + SQUARE
    off = grid.to_grid(quads) - places
    sheared = (SQUARE - 0.5)[:, ::-1]
    return grid.to_pixels(places + off.mean(1, keepdims=True) + sheared * (off * sheared).sum(1, keepdims=True))


def settle(pyramid: Pyramid, grid: Grid, cells: list[Cell], odds: Array) -> tuple[Grid, Points, Array]:
    """The grid that the plots themselves show, their quads, and `odds` (logits) after a look at each cell."""
    for _ in range(3):
        quads, present = align(pyramid, grid.quads(cells))
        presence = odds + present.clip(-7, 7)
        sure = [n for n, logit in enumerate(presence) if logit > 1]
        if len(sure) < 4:
            break
        before, grid = grid, refit([cells[n] for n in sure], quads[sure])
        places = np.array(cells)[sure, ::-1] + 0.5
        if np.abs(before.to_grid(grid.to_pixels(places)) - places).max() < _OFF_GRID:
            break
    return grid, _slipped(grid, cells, quads), presence


def sight(pyramid: Pyramid, lattice: Lattice, framed: bool = False) -> Sighting | None:
    """The plots of `lattice`. Where the player `framed` it, they need not hang together."""
    near = {(r + dr, c + dc) for r, c in lattice.cells for dr, dc in (*STEPS, (0, 0))}
    cells = [cell for cell, cover in lattice.cover.items() if framed or (cell in near and cover > _WORTH_A_LOOK)]
    cover = np.array([lattice.cover[cell] for cell in cells]).clip(0.004, 0.996)
    grid, quads, logits = settle(pyramid, lattice.grid, cells, np.log(cover / (1 - cover)) + 2 * framed)
    presence = dict(zip(cells, logits.tolist(), strict=True))
    held = [cell for cell in cells if presence[cell] > 0]
    held = held if framed else largest_piece(held)
    if not held:
        return None
    quads = quads[[cells.index(cell) for cell in held]]
    return Sighting(grid, held, quads, pyramid.plot_views(quads), presence)


def sight_frame(pyramid: Pyramid, grid: Grid, rows: int, cols: int) -> Sighting | None:
    """The plots among `rows` by `cols` cells that the player has framed."""
    cells = [(row, col) for row in range(rows) for col in range(cols)]
    lattice = measure(close_look(pyramid, grid, cells), grid, cells)
    return sight(pyramid, Lattice(grid, {cell: lattice.cover[cell] for cell in cells}, cells, lattice.fit), framed=True)


def sight_gardens(pyramid: Pyramid) -> list[Sighting]:
    """The gardens in a photo, the largest first, without what shows of a neighbour's at the edge."""
    found = [sighting for lattice in locate(pyramid) if (sighting := sight(pyramid, lattice))]
    found = [one for one in found if len(one.cells) >= 4 and np.median([one.presence[at] for at in one.cells]) > _CLEAR]

    def weight(sighting: Sighting) -> float:
        return len(sighting.cells) * (0.35 if runs_off(sighting.quads, pyramid.size) else 1)

    found.sort(key=weight, reverse=True)
    others = [one for one in found[1:] if len(one.cells) >= _FEWEST and not runs_off(one.quads, pyramid.size)]
    return found[:1] + others
