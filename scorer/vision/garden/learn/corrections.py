"""Settling what lessons disagree on: what was set beats what was accepted, and the later beats the earlier."""

import numpy as np

from scorer.vision.common.arrays import Ints, Pixels
from scorer.vision.garden.classify.catalogue import Catalogue
from scorer.vision.garden.classify.matching import Templates
from scorer.vision.garden.labels import TURNED
from scorer.vision.garden.parameters import GalleryParameters


def propagate_labels(catalogue: Catalogue, views: Pixels, params: GalleryParameters) -> Ints:
    """The labels and their strength, (2, plots, 5), once each strong one has reached other pictures of its plot."""
    labels, strong, laid_out = catalogue.labels, catalogue.strong, catalogue.laid_out
    lesson, predicted = catalogue.sources[:, 0], catalogue.predicted[:, 1:]
    settled, setters = np.array([labels, strong], int), np.flatnonzero(strong.any(1))
    same_lesson = (lesson[setters, None] == lesson).repeat(4, 1)
    matches = Templates(views).match(views[setters], params.correction_shortlist, -2.0 * same_lesson)
    # A corrected plot may well be one that was taught wrongly, so its best match is believed a little sooner.
    nearly_best = (matches.scores.max(1) - params.near_best).clip(params.corrected_plot, params.same_plot)
    least = np.where(laid_out[setters], params.same_plot, nearly_best)
    for row, place in zip(*np.nonzero(matches.scores > least[:, None]), strict=True):
        setter, other, parts = setters[row], matches.templates[row, place], TURNED[matches.turns[row, place]]
        passed = strong[setter] & (lesson[other] != lesson[setter])
        passed &= (lesson[other] < lesson[setter]) | ~strong[other, parts]
        # One drawing may be printed with different sides, so these pass only where they look the same all round.
        passed[1:] &= (predicted[setter] == predicted[other, parts[1:] - 1]).all()
        settled[0, other, parts[passed]], settled[1, other, parts[passed]] = labels[setter, passed], True
    return settled
