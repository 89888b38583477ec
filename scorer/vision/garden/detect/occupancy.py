"""More evidence on which cells hold a plot: from this photo's colours, and from the shape of cards."""

from itertools import compress

import numpy as np

from scorer.rules.garden import Cell
from scorer.vision.common.arrays import Array, Pixels
from scorer.vision.common.probability import logit, softmax
from scorer.vision.garden.cards.stacking import likeliest_stack, stack_of
from scorer.vision.garden.classify.colours import palette, tones
from scorer.vision.garden.classify.network import Predictions
from scorer.vision.garden.parameters import GardenParameters, OccupancyParameters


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


def card_origins(occupancy: dict[Cell, float], predictions: Predictions, params: GardenParameters) -> dict[Cell, Cell]:
    """For the likely plots, the top left cell of the card that each is on. `predictions` has a row for every cell."""
    held = (np.array(list(occupancy.values())) > 0) & (predictions.p_whole > params.occupancy.min_whole)
    cells = list(compress(occupancy, held))
    stack = likeliest_stack(cells, predictions.diamond_logits[held], predictions.mate_logits[held], params.stacking)
    return {cells[row]: card.origin for card in stack for row in card.shown}


def by_stack(
    occupancy: dict[Cell, float], predictions: Predictions, origins: dict[Cell, Cell], params: OccupancyParameters
) -> dict[Cell, float]:
    """A cell that belongs to no card is no plot: one that no card can cover, or that shows no corner of a diamond."""
    if not (origins and params.by_stack):
        return occupancy
    cells, corners = list(occupancy), softmax(predictions.diamond_logits)
    vouched = {  # how far its card speaks for each plot: a lone one only by its corner of the diamond
        cells[row]: 1 if len(card.shown) > 1 else float(corners[row, (quadrant + 2) % 4]) / params.clear_diamond
        for card in stack_of(cells, [origins.get(cell) for cell in cells])
        for quadrant, row in enumerate(card.rows)
        if row >= 0
    }
    most = logit(predictions.p_whole.clip(0.01, 0.999)) + params.misfit_margin
    return {
        cell: min(own - params.no_card_penalty * doubt, float(limit))
        if own > 0 and (doubt := 1 - vouched.get(cell, 0)) > 0
        else own
        for (cell, own), limit in zip(occupancy.items(), most, strict=True)
    }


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
