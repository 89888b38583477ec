"""Bending the network's answers to one deck, with a logistic regression on what was taught."""

from dataclasses import dataclass

import numpy as np

from scorer.vision.common.arrays import Array
from scorer.vision.garden.labels import softmax

_STEPS = 120


@dataclass(frozen=True, eq=False)
class Head:
    """logits = trust * the network's + weights @ features. Trust falls where the network is wrong about this art."""

    trust: Array  # one number, from 0 to 1
    mean: Array
    weights: Array

    def __call__(self, logits: Array, features: Array) -> Array:
        return np.asarray(self.trust * logits + _with_one(features - self.mean) @ self.weights)


def _with_one(features: Array) -> Array:
    return np.concatenate([features, np.ones_like(features[..., :1])], -1)


def fit_head(logits: Array, features: Array, allowed: Array, weight: Array, stiffness: float) -> Head:
    """The head under which each row's class is among its `allowed` (rows, classes), as near the network as may be."""
    mean = features.mean(0)
    rows, logits = _with_one(features - mean), logits - logits.mean(1, keepdims=True)
    weight, allowed = weight.astype(np.float32)[:, None], allowed.astype(np.float32)
    # Steps are scaled by the greatest curvature that the loss can have, which needs no line search.
    inverse = np.linalg.inv(0.25 * (rows * weight).T @ rows + stiffness * np.eye(rows.shape[1])).astype(np.float32)
    pull = 5.0  # of trust towards one
    curve = 0.25 * float((weight * logits**2).sum()) / logits.shape[1] + pull
    weights = ahead = np.zeros((rows.shape[1], logits.shape[1]), np.float32)
    trust = trust_ahead = 1.0
    for step in range(_STEPS):
        belief = softmax(trust_ahead * logits + rows @ ahead)
        wanted = (belief + 1e-20) * allowed
        error = (belief - wanted / wanted.sum(1, keepdims=True)) * weight
        new_weights = ahead - 0.5 * inverse @ (rows.T @ error + stiffness * ahead)
        new_trust = min(
            1.0, max(0.0, trust_ahead - 0.25 * (float((error * logits).sum()) + pull * (trust_ahead - 1)) / curve)
        )
        momentum = step / (step + 3)
        ahead, trust_ahead = (
            new_weights + momentum * (new_weights - weights),
            new_trust + momentum * (new_trust - trust),
        )
        weights, trust = new_weights, new_trust
    return Head(np.array(trust), mean, weights)
