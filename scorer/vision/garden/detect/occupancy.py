"""More evidence on which cells hold a plot: from this photo's colours, and from the shape of cards."""

import numpy as np

from scorer.rules.garden import Cell
from scorer.vision.common.arrays import Array, Pixels
from scorer.vision.garden.classify.colours import palette, tones
from scorer.vision.garden.parameters import OccupancyParameters


def _distances(rows: Array, others: Array) -> Array:
    """Euclidean distances (rows, others). One matrix product is several times faster than SciPy's cdist here."""
    squares = (rows**2).sum(1)[:, None] + (others**2).sum(1) - 2 * rows @ others.T
    return np.asarray(np.sqrt(squares.clip(0)))


def by_colour(views: Pixels, logits: Array, taught: Array | None, params: OccupancyParameters) -> Array:
    """`logits` (count,) revised by a nearest-neighbour ratio test on colour histograms.

    A cell gains by the log of its distance to the nearest table cell over that to the nearest plot. The examples of
    both are the photo's own surest cells, leaving out the cell itself, and the `taught` palettes (plots, features).
    """
    sure = logits > params.sure
    if sure.sum() < params.min_examples:
        return logits
    palettes = palette(tones(views, among=logits > 0))
    distances = _distances(palettes, palettes) + np.diag(np.full(len(views), np.inf))  # (count, count)

    is_plot = logits >= min(params.example_logit, float(np.median(logits[sure])))
    to_taught = np.inf if taught is None else _distances(palettes, taught).min(1)
    to_plot = np.minimum(distances[:, is_plot].min(1), to_taught) + params.distance_floor

    # The table is never taken to be further off than an outlier, so that a cell like nothing at all loses too.
    outlier = params.outlier_ratio * np.median(to_plot[is_plot])
    is_table = (logits < -params.sure) & (to_plot > params.table_share * outlier)
    to_table = np.minimum(distances[:, is_table].min(1, initial=np.inf) + params.distance_floor, outlier)

    evidence = params.colour_weight * np.log(to_table / to_plot)
    return np.asarray(logits + evidence.clip(-params.max_shift, params.max_shift))


def _blocks(row: int, col: int) -> list[list[Cell]]:
    """The other three cells of each card that could cover this one."""
    return [[(row + dr, col), (row, col + dc), (row + dr, col + dc)] for dr in (-1, 1) for dc in (-1, 1)]


def by_card_shape(occupancy: dict[Cell, float], params: OccupancyParameters) -> dict[Cell, float]:
    """Every plot of a garden lies in a block of four. Single tiles, which plainly break that, are left be."""
    sure, absent, penalty = params.sure, -params.max_shift, params.no_card_penalty

    def support(row: int, col: int) -> float:
        """The logit of the weakest other cell in the best block round this one."""
        return max(min(occupancy.get(cell, absent) for cell in block) for block in _blocks(row, col))

    if any(own > 2 * sure and support(*cell) < -sure for cell, own in occupancy.items()):
        return occupancy
    revised = {cell: own - penalty * (support(*cell) < -2) for cell, own in occupancy.items()}
    for (row, col), own in occupancy.items():
        if own > sure and support(row, col) < 0:  # its card must be somewhere
            for cell in max(
                _blocks(row, col), key=lambda block: sum(min(0, occupancy.get(at, 2 * absent)) for at in block)
            ):
                if cell in occupancy:
                    revised[cell] = occupancy[cell] + penalty
    return revised
