"""Dice in one photo are alike in size and lean, which shows up what is not one."""

from dataclasses import replace

import numpy as np
import scipy  # loads its optimisers on first use

from scorer.vision.common.arrays import Array, Mask, Points
from scorer.vision.dandelions.classify.pips import DiePredictions
from scorer.vision.dandelions.parameters import DiceParameters


def fit_plane(at: Points, values: Array, trusted: Mask, params: DiceParameters) -> Array:
    """The linear function of place that fits `values` (count, n) at the `trusted` places, taken at all of `at`.

    Robust least squares with the Cauchy loss, started from the ordinary fit, whose errors give the loss its scale.
    """
    terms = np.column_stack([(at - at[trusted].mean(0)) / (at[trusted].std() + 1), np.ones(len(at))])
    design = np.vstack([terms[trusted], np.sqrt(params.slope_ridge) * np.eye(2, 3)])
    targets = np.vstack([values[trusted], np.zeros((2, values.shape[1]))])
    start = np.linalg.lstsq(design, targets)[0]
    errors = np.linalg.norm(terms[trusted] @ start - values[trusted], axis=1)
    jacobian = np.kron(design, np.eye(values.shape[1]))
    fitted = scipy.optimize.least_squares(
        lambda coefficients: jacobian @ coefficients - targets.ravel(),
        start.ravel(),
        jac=lambda _: jacobian.copy(),  # the solver scales it in place
        loss="cauchy",
        f_scale=params.outlier_scale * np.median(errors) + 1e-6,
        ftol=1e-4,
    )
    return np.asarray(terms @ fitted.x.reshape(start.shape))


def of_usual_size(dice: DiePredictions, params: DiceParameters) -> DiePredictions:
    """Even dice from several games differ by less than double, unlike a pip or a plate taken for a die."""
    trusted = dice.objectness > params.trusted
    if trusted.sum() < params.min_for_median:
        return dice
    odd_size = np.abs(np.log(dice.size / np.median(dice.size[trusted])))
    return dice.weighted(np.exp(-params.mixed_size_penalty * np.maximum(odd_size - params.mixed_size_slack, 0)))


def as_one_set(dice: DiePredictions, params: DiceParameters) -> DiePredictions:
    """Uses that a game's dice are of one size and that one camera sees them all.

    What is too small (the dice printed on the start space), too large, or leans the wrong way (a side face) becomes
    unlikely, and each die's drop is taken from its fellows.
    """
    trusted = dice.objectness > params.trusted
    if trusted.sum() < params.min_for_plane:
        return dice
    sizes = np.log(dice.size)[:, None]
    odd_size = np.abs(sizes - fit_plane(dice.at, sizes, trusted, params))[:, 0]
    drop = fit_plane(dice.at, dice.drop, trusted, params)
    odd_drop = np.linalg.norm(dice.drop - drop, axis=1) / dice.size
    penalty = params.size_penalty * np.maximum(odd_size - params.size_slack, 0)
    penalty += params.drop_penalty * np.maximum(odd_drop - params.drop_slack, 0)
    return replace(dice, drop=drop).weighted(np.exp(-penalty))
