"""Learning a deck from the answers: Gaussian-process classification in which the reader's verdict is one feature.

It is fitted by assumed-density filtering (Opper, 1998; Minka, 2001), which takes each answer once. The answers also
decide how far it replaces the reader, by how much better it foretold them (Bayesian model averaging).
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit, ndtr, ndtri

from scorer.questions.garden.parameters import LearnerParameters
from scorer.vision.common.arrays import Array


class Said(NamedTuple):
    """That a row has a value. With an `other`, that at least one of the two has."""

    row: int
    value: bool
    other: int = -1


class Fit(NamedTuple):
    chances: Array  # (rows,), that each is true
    others: Array  # the same by the answers about the other rows alone
    gain: float  # the log of how much likelier the answers were than by the reader alone


def likeness(looks: Array, others: Array, params: LearnerParameters) -> Array:
    """From 1 for the same picture towards 0: (rows, other rows)."""
    distances = (looks**2).sum(1)[:, None] + (others**2).sum(1) - 2 * looks @ others.T
    return np.asarray(np.exp(-distances.clip(0) / params.reach))


def fit(read: Array, looks: Array, said: Sequence[Said], params: LearnerParameters) -> Fit:
    """`read` is the reader's probability that each row is true."""
    verdict = ndtri(read.clip(params.least, 1 - params.least))
    rows = sorted({row for one in said for row in (one.row, one.other) if row >= 0})
    column = {row: n for n, row in enumerate(rows)}
    kernel = params.local * likeness(looks, looks[rows], params) + params.linear * looks @ looks[rows].T + params.bias
    kernel += params.verdict_spread * verdict[:, None] * verdict[rows]
    mean = params.verdict * verdict
    variance = params.local + params.linear * (looks**2).sum(1) + params.bias + params.verdict_spread * verdict**2
    steps, gain = np.zeros((2 * len(said), len(read))), 0.0
    taken, precisions, shifts = 0, np.zeros(len(read)), np.zeros(len(read))  # what each row's own answers added

    def chance(row: int, value: bool) -> float:
        return float(ndtr((1 if value else -1) * mean[row] / np.sqrt(1 + variance[row]))) if row >= 0 else 0.0

    for one in sorted(said, key=lambda one: one.other >= 0):  # what is plain first, so that it can settle the rest
        by_reader = [(read[row] if one.value else 1 - read[row]) if row >= 0 else 0 for row in (one.row, one.other)]
        for turn, (row, other) in enumerate([(one.row, one.other), (one.other, one.row)][: 1 + (one.other >= 0)]):
            sign, scale, open_share = 1 if one.value else -1, np.sqrt(1 + variance[row]), 1 - chance(other, one.value)
            z, weight = sign * mean[row] / scale, (1 - 2 * params.slip) * open_share
            likelihood = 1 - params.slip - weight * ndtr(-z)
            if not turn:
                gain += np.log(
                    likelihood / (1 - params.slip - (1 - 2 * params.slip) * np.prod(1 - np.array(by_reader)))
                )
            pull = weight * np.exp(-z * z / 2) / np.sqrt(2 * np.pi) / likelihood
            covariance = kernel[:, column[row]] - steps[:taken].T @ steps[:taken, row]
            before = 1 / variance[row], mean[row] / variance[row]
            mean = mean + covariance * sign * pull / scale
            steps[taken] = covariance * np.sqrt(max(0.0, pull * (pull + z))) / scale  # a slip widens nothing
            variance, taken = variance - steps[taken] ** 2, taken + 1
            precisions[row] += 1 / variance[row] - before[0]
            shifts[row] += mean[row] / variance[row] - before[1]
    cavity = 1 / (1 / variance - precisions)
    pairs = (mean, variance), ((mean / variance - shifts) * cavity, cavity)
    chances, others = (ndtr(params.sharpening * middle / np.sqrt(1 + spread)) for middle, spread in pairs)
    return Fit(chances, others, float(gain))


def weight(gain: float, params: LearnerParameters) -> float:
    """How far the fit replaces the reader: not at all until the answers speak for it."""
    return max(0.0, float(expit(logit(params.prior) + gain)) - params.prior) / (1 - params.prior)
