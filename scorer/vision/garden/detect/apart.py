"""Telling a garden from cards that only lie near each other."""

import numpy as np

from scorer.rules.graphs import components
from scorer.vision.common.arrays import Mask
from scorer.vision.garden.detect.detection import Detection
from scorer.vision.garden.labels import FACING, neighbours
from scorer.vision.garden.parameters import ApartParameters
from scorer.vision.garden.views import MARGIN, turn_views


def _table_shows(detection: Detection, params: ApartParameters) -> Mask:
    """Along which sides (count, 4) runs a strip in the colour of the nearest bare table."""
    empty = [cell for cell in detection.occupancy if cell not in detection.cells]
    nearest = np.abs(np.array(detection.cells)[:, None] - empty).sum(2).argmin(1)
    table = np.median(detection.gaps[:, 2 * MARGIN : -2 * MARGIN : 4, 2 * MARGIN : -2 * MARGIN : 4], axis=(1, 2))[
        nearest
    ]
    bands = np.stack(
        [turn_views(detection.views, -edge)[:, : 2 * MARGIN, 2 * MARGIN : -2 * MARGIN : 4] for edge in range(4)], 1
    )
    ratios = np.log((bands + 20.0) / (table[:, None, None, None] + 20))  # (count, 4, across, along, 3)
    shade = ratios.mean(4)
    alike = (np.abs(ratios - shade[..., None]).max(4) < params.hue) & (np.abs(shade) < params.shade)
    return np.asarray((alike.mean(3) > params.unbroken).sum(2) >= params.min_width)


def lie_apart(detection: Detection, params: ApartParameters) -> bool:
    """Whether strips of table cut the plots into many small pieces."""
    if not len(detection.gaps):
        return False
    beside, table = neighbours(detection.cells), _table_shows(detection, params)
    touching = (beside >= 0) & ~table & ~table[beside, FACING]
    pieces = components(range(len(beside)), lambda row: beside[row, touching[row]].tolist())
    return len(pieces) >= params.min_pieces and max(map(len, pieces)) <= params.max_piece * len(beside)
