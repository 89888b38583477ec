"""Deciding which cells of a grid hold a plot, and where exactly each one lies."""

from dataclasses import dataclass

import numpy as np

from scorer.rules.garden import STEPS, Cell
from scorer.rules.positions import MAX_PLOTS
from scorer.vision.common.arrays import Array, Pixels, Points
from scorer.vision.common.geometry import SQUARE
from scorer.vision.garden.classify.network import Looks, align
from scorer.vision.garden.detect.lattice import Lattice, around, largest_piece
from scorer.vision.garden.detect.occupancy import by_card_shape, by_likeness, by_recognition
from scorer.vision.garden.grid import Grid
from scorer.vision.garden.learn.gallery import Memory
from scorer.vision.garden.straighten import Pyramid

_WORTH_A_LOOK = 0.1  # of cover; for a cell that touches no plot
_NEAR_THE_EDGE = 0.04  # of a plot
_OFF_GRID = 0.1  # in plots: a grid that moves further than this is looked at again


@dataclass(frozen=True, eq=False)
class Sighting:
    """The plots of one garden, not yet named."""

    grid: Grid
    cells: list[Cell]
    quads: Points
    views: Pixels
    presence: dict[Cell, float]  # the logit that a cell holds a plot, also for the cells left out
    fits: Array  # how likely each cell is to frame one whole plot
    ragged: float  # as of a Lattice
    gaps: Pixels  # views of the empty cells in and round it
    cut_off: bool  # by the edge of the picture


def refit(cells: list[Cell], quads: Points) -> Grid:
    """The one grid that is nearest to all of `quads`."""
    return Grid.fit((np.array(cells)[:, None, ::-1] + SQUARE).reshape(-1, 2), quads.reshape(-1, 2))


def _slipped(grid: Grid, cells: list[Cell], quads: Points) -> Points:
    """`quads` at the size of the grid's cells: a card may slip and turn, but a half-hidden plot is no smaller."""
    places = np.array(cells)[:, None, ::-1] + SQUARE
    off = grid.to_grid(quads) - places
    sheared = (SQUARE - 0.5)[:, ::-1]
    return grid.to_pixels(places + off.mean(1, keepdims=True) + sheared * (off * sheared).sum(1, keepdims=True))


def settle(pyramid: Pyramid, grid: Grid, cells: list[Cell], odds: Array) -> tuple[Grid, Points, Looks]:
    """The grid that the plots themselves show, their quads and their looks. `odds` are logits that cells hold plots."""
    for _ in range(3):
        quads, looks = align(pyramid, grid.quads(cells))
        sure = [n for n, logit in enumerate(odds + looks.present.clip(-7, 7)) if logit > 1]
        if len(sure) < 4:
            break
        before, grid = grid, refit([cells[n] for n in sure], quads[sure])
        places = np.array(cells)[sure, ::-1] + 0.5
        if np.abs(before.to_grid(grid.to_pixels(places)) - places).max() < _OFF_GRID:
            break
    return grid, _slipped(grid, cells, quads), looks


def _room(quads: Points, size: Array) -> Array:
    """How far each cell lies from the edge of a picture of `size`, in plots."""
    plot = np.linalg.norm(quads[:, 2] - quads[:, 0], axis=1) / np.sqrt(2)
    return np.asarray(np.minimum(quads, size - quads).min((1, 2)) / plot)


def _runs_off(lattice: Lattice, held: list[Cell], size: Array) -> bool:
    """Whether the plots reach the picture's edge, or more cards show beside them in cells that it cuts through."""
    beside = [cell for cell in around(held) if cell not in held and lattice.cover.get(cell, 0) > _WORTH_A_LOOK]
    return bool((_room(lattice.grid.quads(held + beside), size) < _NEAR_THE_EDGE).any())


def sight(pyramid: Pyramid, lattice: Lattice, memory: Memory | None, framed: bool = False) -> Sighting | None:
    """The plots of `lattice`. Where the player `framed` it, they may lie in any shape."""
    near = {(r + dr, c + dc) for r, c in lattice.cells for dr, dc in (*STEPS, (0, 0))}
    cells = [cell for cell, cover in lattice.cover.items() if cell in near or cover > _WORTH_A_LOOK]
    middles = lattice.grid.quads(cells).mean(1)
    cells = [cell for cell, at in zip(cells, middles, strict=True) if (at > 0).all() and (at < pyramid.size).all()]
    if not cells:
        return None
    cover = np.array([lattice.cover[cell] for cell in cells]).clip(0.01, 0.99)
    # A tight frame shows the finder no table to compare with, and most cells in it are plots.
    odds = np.log(cover / (1 - cover)) * (0.4 if framed else 1) + framed
    grid, quads, looks = settle(pyramid, lattice.grid, cells, odds)
    views = pyramid.plot_views(quads)
    odds = by_likeness(views, odds + looks.present.clip(-6, 6), memory.seen.palettes if memory else None)
    odds = by_recognition(views, odds, memory) if memory else odds
    presence = dict(zip(cells, odds.tolist(), strict=True))
    presence = presence if framed else by_card_shape(presence)
    held = [cell for cell in cells if presence[cell] > 0]
    rows = [cells.index(cell) for cell in (held if framed else largest_piece(held))]
    if not 0 < len(rows) <= MAX_PLOTS:
        return None
    held = [cells[n] for n in rows]
    return Sighting(
        grid,
        held,
        quads[rows],
        views[rows],
        presence,
        looks.fits[rows],
        lattice.ragged,
        gaps=np.delete(views, rows, 0),
        cut_off=not framed and _runs_off(lattice, held, pyramid.size),
    )
