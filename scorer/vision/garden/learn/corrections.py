"""Settling what lessons disagree on: what was set beats what was accepted, and the later beats the earlier."""

import numpy as np

from scorer.vision.common.arrays import Ints, Mask
from scorer.vision.garden.classify.matching import Matches
from scorer.vision.garden.labels import TURNED
from scorer.vision.garden.parameters import PARAMS

_PARAMS = PARAMS.gallery


def propagate_labels(
    labels: Ints, strong: Mask, lesson: Ints, laid_out: Mask, predicted: Ints, matches: Matches
) -> Ints:
    """The labels and their strength, (2, plots, 5), once each strong one has reached other pictures of its plot.

    `predicted` are the sides as the network sees them, and `matches` are of each plot with a strong part, in order.
    """
    settled = np.array([labels, strong], int)
    setters = np.flatnonzero(strong.any(1))
    # A corrected plot may well be one that was taught wrongly, so its best match is believed a little sooner.
    nearly_best = (matches.scores.max(1) - _PARAMS.near_best).clip(_PARAMS.corrected_plot, _PARAMS.same_plot)
    least = np.where(laid_out[setters], _PARAMS.same_plot, nearly_best)
    for row, place in zip(*np.nonzero(matches.scores > least[:, None]), strict=True):
        setter, other, parts = setters[row], matches.templates[row, place], TURNED[matches.turns[row, place]]
        passed = strong[setter] & (lesson[other] != lesson[setter])
        passed &= (lesson[other] < lesson[setter]) | ~strong[other, parts]
        # One drawing may be printed with different sides, so these pass only where they look the same all round.
        passed[1:] &= (predicted[setter] == predicted[other, parts[1:] - 1]).all()
        settled[0, other, parts[passed]], settled[1, other, parts[passed]] = labels[setter, passed], True
    return settled
