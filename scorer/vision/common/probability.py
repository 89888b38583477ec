"""Between logits and probabilities."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from scorer.vision.common.arrays import Array


def softmax(logits: ArrayLike) -> Array:
    """Probabilities that add up to one along the last axis."""
    odds = np.exp(logits - np.max(logits, -1, keepdims=True))  # SciPy's spends longer on its checks than on this
    return np.asarray(odds / odds.sum(-1, keepdims=True))


def sigmoid(logits: ArrayLike) -> Array:
    # On whole heatmaps NumPy's vectorised exp is faster than SciPy's expit. Clipped so as not to overflow.
    return np.asarray(1 / (1 + np.exp(-np.clip(logits, -20, 20))))


def logit(probabilities: ArrayLike) -> Array:
    return np.asarray(special.logit(probabilities))
