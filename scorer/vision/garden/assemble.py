"""From a garden's detection and classification to its reading."""

import numpy as np

from scorer.rules.garden import Garden
from scorer.vision.common.geometry import shift
from scorer.vision.common.probability import sigmoid
from scorer.vision.garden.classify.fusion import Classification
from scorer.vision.garden.classify.similarity import alike_plots, alike_sides
from scorer.vision.garden.detect.detection import Detection
from scorer.vision.garden.grid import Grid
from scorer.vision.garden.labels import to_plot
from scorer.vision.garden.parameters import PARAMS
from scorer.vision.garden.quality import garden_doubts
from scorer.vision.garden.result import GardenReading


def assemble_reading(detection: Detection, classification: Classification, scale: float) -> GardenReading:
    """`scale` takes the pixels that were read to those of the photo at full size."""
    top, left = (0, 0) if detection.framed else np.min(detection.cells, axis=0).tolist()
    cells = [(row - top, col - left) for row, col in detection.cells]
    p_plot = sigmoid([detection.occupancy[cell] for cell in detection.cells])
    confidence = p_plot * classification.confidence.prod(1)
    return GardenReading(
        garden=Garden(dict(zip(cells, map(to_plot, classification.labels), strict=True))),
        grid=Grid(detection.grid.matrix @ shift(left, top)).scaled(scale),
        confidence=dict(zip(cells, confidence.round(3).tolist(), strict=True)),
        warnings=tuple(garden_doubts(detection, classification.p_match, confidence < PARAMS.fusion.sure)),
        alike={cells[n]: tuple(cells[m] for m in row) for n, row in enumerate(alike_plots(classification)) if row},
        alike_sides={
            (cells[n // 4], n % 4): tuple((cells[m // 4], m % 4) for m in row)
            for n, row in enumerate(alike_sides(classification))
            if row
        },
        beliefs=classification.beliefs(cells, p_plot),
    )
