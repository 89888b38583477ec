"""Lamps and cameras change a deck's colours. So a photo is matched as it would look in the lessons' light."""

import cv2
import numpy as np

from scorer.vision.common.arrays import Array, Pixels, as_pixels, at_most
from scorer.vision.garden.classify.matching import Templates, thumbnails
from scorer.vision.garden.parameters import LightingParameters


def _matrix_root(matrix: Array) -> Array:
    values, vectors = np.linalg.eigh(matrix)
    return np.asarray(vectors * np.sqrt(values) @ vectors.T)


def in_taught_light(views: Pixels, templates: Templates, params: LightingParameters) -> Pixels:
    """The plots of one photo, recoloured so that those that match taught ones have their colours too."""
    sample = at_most(params.sample, views)
    matches = templates.match(sample, params.shortlist)
    pairs = [(n, scores.argmax()) for n, scores in enumerate(matches.scores) if scores.max() > params.same_plot]
    if len(pairs) < params.min_pairs:
        return views
    seen = thumbnails(sample[[n for n, _ in pairs]]) / 255
    taught = templates.thumbnails[[matches.templates[at] for at in pairs]] / 255
    # Lessons are lit unevenly and each in its own way, which says nothing about this photo.
    brighter = (taught.mean((1, 2, 3), keepdims=True) + 0.02) / (seen.mean((1, 2, 3), keepdims=True) + 0.02)
    seen, taught = seen.reshape(-1, 3), (taught * min(1, np.median(brighter)) / brighter).reshape(-1, 3)
    # Monge-Kantorovich colour transfer: the least change that gives these colours the mean and covariance of those.
    # A regression would wash them out.
    ridge = params.colour_ridge**2 * np.eye(3)
    own = _matrix_root(np.cov(seen.T) + ridge)
    inverse = np.linalg.inv(own)
    mix = inverse @ _matrix_root(own @ (np.cov(taught.T) + ridge) @ own) @ inverse
    transform = np.c_[mix, 255 * (taught.mean(0) - mix @ seen.mean(0))]
    return as_pixels(cv2.transform(views.reshape(-1, *views.shape[2:]), transform)).reshape(views.shape)
