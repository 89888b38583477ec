"""A second opinion on doubtful kinds, from a network that knew flowers, birds and statues before it met a card."""

import cv2
import numpy as np

from scorer.vision.common.arrays import Array, Pixels
from scorer.vision.common.network import run_network
from scorer.vision.common.probability import softmax
from scorer.vision.garden.parameters import PARAMS
from scorer.vision.garden.views import standardise

MOTIF_NETWORK = "garden_motifs"
MOTIF_SIDE = 64
_BATCH = 4
_PARAMS = PARAMS.motifs


def motif_pictures(views: Pixels) -> Array:
    """The middle of each view, where its motif lies, as the network takes it."""
    size = MOTIF_SIDE, MOTIF_SIDE
    return standardise(
        np.array([cv2.resize(view[12:-12, 12:-12], size, interpolation=cv2.INTER_CUBIC) for view in views])
    )


def with_second_opinion(views: Pixels, kind_logits: Array) -> Array:
    """`kind_logits` (count, 9) with the most doubtful rows revised. It is too slow to ask about all."""
    confidence = softmax(kind_logits).max(1)
    doubtful = min(_PARAMS.max_plots, int((confidence < _PARAMS.plain).sum()))
    rows, revised = np.argsort(confidence)[: -(-doubtful // _BATCH) * _BATCH], kind_logits.copy()
    if len(rows):
        opinion = run_network(MOTIF_NETWORK, motif_pictures(views[rows]), _BATCH)
        revised[rows] = _PARAMS.weights[0] * kind_logits[rows] + _PARAMS.weights[1] * opinion
    return revised
