"""Which plots and sides of one photo look alike, so that one correction can be offered for them all."""

import numpy as np

from scorer.vision.common.arrays import Array, Ints, Mask
from scorer.vision.garden.classify.fusion import Classification
from scorer.vision.garden.labels import IS_PLANT, JOINS
from scorer.vision.garden.parameters import PARAMS

_PARAMS = PARAMS.similarity


def _alike(features: Array, readings: Ints, confidence: Array, least: float) -> list[list[int]]:
    """For each row, the nearest others that were read the same, and not far more surely."""
    centred = features - features.mean(0)
    centred /= np.linalg.norm(centred, axis=1, keepdims=True) + 1e-6
    doubt = 1.005 - confidence
    similarity = np.where((readings[:, None] == readings) & (doubt[:, None] < 4 * doubt), centred @ centred.T, -1)
    np.fill_diagonal(similarity, -1)
    return [
        [other for other in np.argsort(-row)[: _PARAMS.max_group].tolist() if row[other] > least] for row in similarity
    ]


def alike_plots(classification: Classification) -> list[list[int]]:
    return _alike(
        classification.features.kind_features,
        classification.labels[:, 0],
        classification.confidence[:, 0],
        _PARAMS.plots,
    )


def alike_sides(classification: Classification) -> list[list[int]]:
    """Sides are numbered four to a plot."""
    labels, features = classification.labels, classification.features.side_features
    family = IS_PLANT[labels[:, :1]].astype(int) + JOINS[labels[:, :1]]
    readings, confidence = (labels[:, 1:] + 3 * family).ravel(), classification.confidence[:, 1:].ravel()
    return _alike(features.reshape(4 * len(labels), -1), readings, confidence, _PARAMS.sides)


def group_by_similarity(classification: Classification, unsure: Mask) -> tuple[tuple[int, ...], ...]:
    """Every plot in one group of look-alikes, the most doubtful groups and members first."""
    alike, confidence = alike_plots(classification), classification.confidence.prod(1)
    kinds, left = classification.labels[:, 0], np.argsort(confidence).tolist()
    groups = []
    while left:
        first = left[0]
        if unsure[first]:
            group = [n for n in left if n == first or (unsure[n] and n in alike[first])]
        else:  # the sure plots of a kind need only a glance, so they make one group
            group = [n for n in left if kinds[n] == kinds[first]]
        groups.append(tuple(group))
        left = [n for n in left if n not in group]
    return tuple(groups)
