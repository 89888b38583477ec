"""Dice in one photo are alike in size and lean, so whatever differs is likely no die."""

from dataclasses import replace

import numpy as np

from scorer.vision.common.arrays import Array, Mask, Points
from scorer.vision.dandelions.classify.pips import DiePredictions
from scorer.vision.dandelions.parameters import DiceParameters


def fit_plane(at: Points, values: Array, trusted: Mask, params: DiceParameters) -> Array:
    """The linear function of place that best fits `values` (count, n) at the `trusted` places, taken at all of `at`."""
    terms = np.column_stack([(at - at[trusted].mean(0)) / (at[trusted].std() + 1), np.ones(len(at))])
    design = np.vstack([terms[trusted], np.sqrt(params.slope_ridge) * np.eye(2, 3)])
    targets = np.vstack([values[trusted], np.zeros((2, values.shape[1]))])
    return np.asarray(terms @ np.linalg.lstsq(design, targets)[0])


def as_one_set(dice: DiePredictions, params: DiceParameters) -> DiePredictions:
    """Uses that a game's dice are of one size and that one camera sees them all.

    What is too small (the dice printed on the start space) or too large becomes unlikely, and each die's drop is
    taken from the other dice.
    """
    trusted = dice.objectness > params.trusted
    if trusted.sum() < params.min_for_plane:
        return dice
    sizes = np.log(dice.size)[:, None]
    odd_size = np.abs(sizes - fit_plane(dice.at, sizes, trusted, params))[:, 0]
    drop = fit_plane(dice.at, dice.drop, trusted, params)
    penalty = params.size_penalty * np.maximum(odd_size - params.size_slack, 0)
    return replace(dice, drop=drop).weighted(np.exp(-penalty))
