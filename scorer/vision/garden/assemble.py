"""From a garden's detection and classification to its reading."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from scorer.rules.garden import Cell, Garden
from scorer.vision.common.geometry import SQUARE, shift
from scorer.vision.common.probability import sigmoid, softmax
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.garden.beliefs import Beliefs
from scorer.vision.garden.cards.diamonds import find_diamonds
from scorer.vision.garden.cards.poses import card_grid
from scorer.vision.garden.cards.stacking import needed_cells
from scorer.vision.garden.classify.fusion import Classification
from scorer.vision.garden.detect.detection import Detection
from scorer.vision.garden.detect.lattice import around
from scorer.vision.garden.grid import Grid
from scorer.vision.garden.labels import to_plot
from scorer.vision.garden.parameters import DiamondParameters, GardenParameters
from scorer.vision.garden.quality import OTHER_EDITION, garden_doubts
from scorer.vision.garden.result import GardenCard, GardenReading


def _cards(
    pyramid: Pyramid,
    detection: Detection,
    seen: Classification,
    scale: float,
    renumbered: Callable[[Cell], Cell],
    params: DiamondParameters,
) -> Iterator[GardenCard]:
    cells, stack = detection.cells, seen.stack
    grids = [card_grid(card, detection.grid, cells, detection.quads) for card in stack]
    on_top = {cells[row]: card.origin for card in stack for row in card.shown}
    for n, (card, diamond) in enumerate(zip(stack, find_diamonds(pyramid, stack, grids, params), strict=True)):
        yield GardenCard(
            cell=renumbered(card.origin),
            shows=tuple(sorted(renumbered(cells[row]) for row in card.shown)),
            outline=grids[n].to_pixels(2 * SQUARE + card.origin[::-1]) * scale,
            diamond=None if diamond is None else diamond * scale,
            under=tuple(sorted(map(renumbered, {on_top[cell] for cell in card.footprint} - {card.origin}))),
            taught=seen.taught[n] if seen.taught else None,
        )


def _beliefs(
    detection: Detection, seen: Classification, renumbered: Callable[[Cell], Cell], params: GardenParameters
) -> Beliefs:
    """Of the plots, and of the cells beside them where one may have been missed."""
    empty = set(around(detection.cells)).difference(detection.cells)
    gaps = [
        cell for cell, logit in detection.occupancy.items() if cell in empty and logit > params.quality.doubtful_gap
    ]
    cells = list(map(renumbered, detection.cells))
    present = sigmoid([detection.occupancy[cell] for cell in (*detection.cells, *gaps)])
    beliefs = seen.beliefs(cells, detection.views, present[: len(cells)]).including(list(map(renumbered, gaps)))
    if gaps:
        predictions = detection.predictions_for(gaps)
        beliefs.present[len(cells) :] = present[len(cells) :].clip(max=params.quality.max_gap)
        beliefs.kinds[len(cells) :] = softmax(predictions.kind_logits)
        beliefs.sides[len(cells) :] = softmax(predictions.side_logits)
    if not detection.framed:
        needed = sorted(map(renumbered, needed_cells(detection.cells, seen.features.diamond_logits, params.stacking)))
        beliefs = beliefs.including(needed)
        beliefs.present[list(map(beliefs.cells.index, needed))] = params.quality.max_gap
    return beliefs


def assemble_reading(
    pyramid: Pyramid, detection: Detection, seen: Classification, scale: float, params: GardenParameters
) -> GardenReading:
    """`scale` takes the pixels that were read to those of the photo at full size."""
    top, left = (0, 0) if detection.framed else np.min(detection.cells, axis=0).tolist()

    def renumbered(cell: Cell) -> Cell:
        return cell[0] - top, cell[1] - left

    beliefs, cells = _beliefs(detection, seen, renumbered, params), list(map(renumbered, detection.cells))
    doubts = garden_doubts(pyramid, detection, seen, params.quality)
    return GardenReading(
        garden=Garden(dict(zip(cells, map(to_plot, seen.labels), strict=True))),
        grid=Grid(detection.grid.matrix @ shift(left, top)).scaled(scale),
        warnings=(*([OTHER_EDITION] if seen.other_edition else []), *doubts.warnings),
        hidden=tuple(map(renumbered, doubts.hidden)),
        cards=tuple(_cards(pyramid, detection, seen, scale, renumbered, params.diamonds)),
        beliefs=replace(beliefs, known=frozenset()) if doubts.everywhere else beliefs,
    )
