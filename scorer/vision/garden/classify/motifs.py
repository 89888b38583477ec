"""A second opinion on doubtful kinds, from a network that was pretrained on ImageNet."""

import cv2
import numpy as np

from scorer.vision.common.arrays import Array, Ints, Pixels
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


def _most_doubtful(kind_logits: Array, plain: float, most: int) -> Ints:
    confidence = softmax(kind_logits).max(1)
    return np.argsort(confidence)[: min(most, int((confidence < plain).sum()))]


def with_second_opinion(views: Pixels, kind_logits: Array, params: NetworkParameters, effort: int = 1) -> Array:
    """`kind_logits` (count, 9) with the most doubtful rows revised. It is too slow to ask about all.

    What is still in doubt after one look is shown at every quarter turn. `effort` multiplies how many may be.
    """
    rows, revised = _most_doubtful(kind_logits, params.plain, effort * params.max_plots), kind_logits.copy()
    if not len(rows):
        return revised
    pictures, (own_weight, weight) = motif_pictures(views[rows]), params.weights
    own, opinions = own_weight * kind_logits[rows], run_network(MOTIF_NETWORK, pictures, _BATCH)
    if len(again := _most_doubtful(own + weight * opinions, params.settled, effort * params.max_augmented)):
        turned = np.concatenate([np.rot90(pictures[again], turns, (1, 2)) for turns in (1, 2, 3)])
        others = run_network(MOTIF_NETWORK, turned, _BATCH).reshape(3, len(again), -1)
        opinions[again] = (opinions[again] + others.sum(0)) / 4
    revised[rows] = own + weight * opinions
    return revised
