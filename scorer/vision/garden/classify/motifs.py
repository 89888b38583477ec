"""A second opinion on doubtful kinds, from a network that was pretrained on ImageNet."""

import cv2
import numpy as np

from scorer.vision.common.arrays import Array, Pixels
from scorer.vision.common.network import run_network
from scorer.vision.common.probability import softmax
from scorer.vision.garden.parameters import NetworkParameters
from scorer.vision.garden.views import standardise

MOTIF_NETWORK = "garden_motifs"
MOTIF_SIDE = 64
_BATCH = 4


def motif_pictures(views: Pixels) -> Array:
    """The middle of each view, where its motif lies, as the network takes it."""
    size = MOTIF_SIDE, MOTIF_SIDE
    return standardise(
        np.array([cv2.resize(view[12:-12, 12:-12], size, interpolation=cv2.INTER_CUBIC) for view in views])
    )


def with_second_opinion(views: Pixels, kind_logits: Array, params: NetworkParameters, effort: int = 1) -> Array:
    """`kind_logits` (count, 9) with the most doubtful rows revised, since it is too slow to ask about all.

    `effort` multiplies how many those may be.
    """
    confidence, revised = softmax(kind_logits).max(1), kind_logits.copy()
    if len(rows := np.argsort(confidence)[: min(effort * params.max_plots, int((confidence < params.plain).sum()))]):
        own_weight, weight = params.weights
        opinions = run_network(MOTIF_NETWORK, motif_pictures(views[rows]), _BATCH)
        revised[rows] = own_weight * kind_logits[rows] + weight * opinions
    return revised
