"""Deciding which cells of a grid hold a plot, and where exactly each one lies."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from scorer.rules.garden import STEPS, Cell
from scorer.rules.positions import MAX_PLOTS
from scorer.vision.common.arrays import Array, Pixels, Points
from scorer.vision.common.geometry import SQUARE
from scorer.vision.common.probability import logit
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.garden.cards.stacking import Placement, likeliest_stack
from scorer.vision.garden.classify.gallery import Gallery
from scorer.vision.garden.classify.network import Predictions, align
from scorer.vision.garden.detect.lattice import Lattice, around, largest_piece
from scorer.vision.garden.detect.occupancy import by_colour
from scorer.vision.garden.grid import Grid
from scorer.vision.garden.parameters import DetectionParameters, GardenParameters


@dataclass(frozen=True, eq=False)
class Detection:
    """The plots of one garden, not yet classified."""

    grid: Grid
    cells: list[Cell]
    quads: Points  # (count, 4, 2), a row for each of the cells
    stack: list[Placement]  # by the first look
    views: Pixels  # (count, VIEW, VIEW, 3)
    occupancy: dict[Cell, float]  # the logit that a cell holds a plot, also for the cells left out
    p_whole: Array  # how likely each cell is to frame one whole plot
    ragged: float  # as of a Lattice
    gaps: Pixels  # views of the empty cells in and round it
    beside: dict[Cell, float]  # the share of each empty cell next to it that cards seem to cover
    cut_off: list[Cell]  # by the edge of the picture
    framed: bool  # by the player, whose rows and columns are then kept
    predictions: Predictions  # the network's first look at each cell of `occupancy`, in its order
    loose_cards: int = 0  # patches of the photo that are about as large as a card

    def predictions_for(self, cells: list[Cell]) -> Predictions:
        return Predictions(self.predictions.outputs[list(map(list(self.occupancy).index, cells))])


def fit_grid(cells: Sequence[Cell], quads: Points) -> Grid:
    """The one grid that is nearest to all of `quads`."""
    return Grid.fit((np.array(cells)[:, None, ::-1] + SQUARE).reshape(-1, 2), quads.reshape(-1, 2))


def _slipped(grid: Grid, cells: list[Cell], quads: Points) -> Points:
    """`quads` at the size of the grid's cells: a card may slip and turn, but a half-hidden plot is no smaller."""
    places = np.array(cells)[:, None, ::-1] + SQUARE
    off = grid.to_grid(quads) - places
    sheared = (SQUARE - 0.5)[:, ::-1]
    return grid.to_pixels(places + off.mean(1, keepdims=True) + sheared * (off * sheared).sum(1, keepdims=True))


@dataclass(frozen=True, eq=False)
class Alignment:
    grid: Grid  # that the plots themselves show
    quads: Points
    views: Pixels  # from before that move; so are the predictions
    predictions: Predictions
    logits: Array  # that each cell holds a plot, now with the plot network's opinion


def align_grid(
    pyramid: Pyramid, grid: Grid, cells: list[Cell], logits: Array, params: DetectionParameters
) -> Alignment:
    """`logits` are that the `cells` hold plots."""
    quads, views, predictions = align(pyramid, grid.quads(cells), logits < params.bare)
    logits = logits + predictions.objectness.clip(-params.max_objectness, params.max_objectness)
    if len(anchors := np.flatnonzero(logits > 0)) >= params.min_anchors:
        grid = fit_grid([cells[n] for n in anchors], quads[anchors])
    return Alignment(grid, _slipped(grid, cells, quads), views, predictions, logits)


def _by_cover(cover: Array, framed: bool, params: DetectionParameters) -> Array:
    """The logits that cells hold plots, by the finder alone."""
    logits = logit(cover.clip(1 - params.max_cover, params.max_cover))
    return params.framed_cover_weight * logits + params.framed_prior if framed else logits


def detect_plots(
    pyramid: Pyramid, lattice: Lattice, gallery: Gallery | None, params: GardenParameters, framed: bool = False
) -> Detection | None:
    """The plots of `lattice`. Where the player `framed` it, they may lie in any shape."""
    near = {(r + dr, c + dc) for r, c in lattice.cells for dr, dc in (*STEPS, (0, 0))}
    cells = [cell for cell, cover in lattice.cover.items() if cell in near or cover > params.detection.min_cover]
    cells = list(compress(cells, pyramid.extent.shows(lattice.grid.quads(cells).mean(1))))
    if not cells:
        return None
    logits = _by_cover(np.array([lattice.cover[cell] for cell in cells]), framed, params.detection)
    aligned = align_grid(pyramid, lattice.grid, cells, logits, params.detection)
    views, predictions = aligned.views, aligned.predictions
    logits = by_colour(views, aligned.logits, gallery.features.palettes if gallery else None, params.occupancy)
    occupancy = dict(zip(cells, logits.tolist(), strict=True))
    held = [cell for cell in cells if occupancy[cell] > 0]
    rows = [cells.index(cell) for cell in (held if framed else largest_piece(held))]
    if not 0 < len(rows) <= MAX_PLOTS:
        return None
    held = [cells[n] for n in rows]
    beside = {} if framed else {cell: lattice.cover.get(cell, 0) for cell in around(held) if cell not in held}
    # The picture may cut through a plot, or through a cell beside the garden where more cards show.
    edge = [] if framed else held + [cell for cell, share in beside.items() if share > params.detection.min_cover]
    cut = ~pyramid.extent.holds(lattice.grid.quads(edge), params.detection.edge_room)
    return Detection(
        grid=aligned.grid,
        cells=held,
        quads=aligned.quads[rows],
        stack=likeliest_stack(held, predictions.diamond_logits[rows], predictions.mate_logits[rows], params.stacking),
        views=views[rows],
        occupancy=occupancy,
        p_whole=predictions.p_whole[rows],
        ragged=lattice.ragged,
        gaps=np.delete(views, rows, 0),
        beside=beside,
        cut_off=list(compress(edge, cut)),
        framed=framed,
        predictions=predictions,
    )
