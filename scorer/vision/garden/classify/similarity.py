"""Which plots and sides of one photo look alike, so that one correction can be offered for them all."""

import numpy as np

from scorer.vision.common.arrays import Array
from scorer.vision.garden.classify.fusion import Names
from scorer.vision.garden.labels import IS_PLANT, JOINS

_ALIKE_PLOTS, _ALIKE_SIDES = 0.7, 0.92
_MOST = 12


def _alike(features: Array, readings: Array, sureness: Array, least: float) -> list[list[int]]:
    """For each row, the nearest others that were read the same, and not far more surely."""
    centred = features - features.mean(0)
    centred /= np.linalg.norm(centred, axis=1, keepdims=True) + 1e-6
    doubt = 1.005 - sureness
    likeness = np.where((readings[:, None] == readings) & (doubt[:, None] < 4 * doubt), centred @ centred.T, -1)
    np.fill_diagonal(likeness, -1)
    return [[other for other in np.argsort(-row)[:_MOST].tolist() if row[other] > least] for row in likeness]


def alike_plots(names: Names) -> list[list[int]]:
    return _alike(names.seen.kind_features, names.labels[:, 0], names.sureness[:, 0], _ALIKE_PLOTS)


def alike_sides(names: Names) -> list[list[int]]:
    """Sides are numbered four to a plot."""
    labels, features = names.labels, names.seen.side_features
    family = IS_PLANT[labels[:, :1]].astype(int) + JOINS[labels[:, :1]]
    readings, sureness = (labels[:, 1:] + 3 * family).ravel(), names.sureness[:, 1:].ravel()
    return _alike(features.reshape(4 * len(labels), -1), readings, sureness, _ALIKE_SIDES)


def groups_by_likeness(names: Names, unsure: Array) -> tuple[tuple[int, ...], ...]:
    """Every plot in one group of look-alikes, the most doubtful groups and members first."""
    alike, sureness = alike_plots(names), names.sureness.prod(1)
    kinds, left = names.labels[:, 0], np.argsort(sureness).tolist()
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
