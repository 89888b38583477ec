"""More evidence on which cells hold a plot: from this photo's colours."""

import numpy as np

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
