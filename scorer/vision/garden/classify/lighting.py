"""Lamps and cameras change a deck's colours. Lessons are shown under other light, and photos under the lessons'."""

import cv2
import numpy as np

from scorer.vision.common.arrays import Array, Pixels, at_most
from scorer.vision.garden.classify.matching import Templates, thumbnails

# Gains for red, green and blue, then saturation, veil and blur.
_LIGHTS = (((1.1, 1, 0.82), 0.75, 0.15, 0.9), ((0.92, 1, 1.14), 1.15, 0, 0.4))
_LIKELY_PLOT = 0.5  # a correlation that two different plots do not often reach
_SAMPLE = 12
_STEADY = 0.035**2 * np.eye(3)  # so that colours which the sample lacks are left much as they are


def _recoloured(views: Pixels, mix: Array) -> Pixels:
    return cv2.transform(views.reshape(-1, *views.shape[2:]), mix).reshape(views.shape)


def under_each_light(views: Pixels) -> list[Pixels]:
    """`views` as they are, under a warm lamp with glare, and in cold daylight."""
    lit = [views]
    for gains, saturation, veil, blur in _LIGHTS:
        mix = np.diag(gains) @ (saturation * np.eye(3) + (1 - saturation) / 3) * (1 - veil)
        strip = _recoloured(views, np.c_[mix, np.full(3, 200 * veil)]).reshape(-1, *views.shape[2:])
        lit.append(cv2.GaussianBlur(strip, (0, 0), blur).reshape(views.shape))
    return lit


def _root(matrix: Array) -> Array:
    values, vectors = np.linalg.eigh(matrix)
    return np.asarray(vectors * np.sqrt(values) @ vectors.T)


def in_taught_light(views: Pixels, templates: Templates) -> Pixels:
    """The plots of one photo, recoloured so that those that match taught ones have their colours too."""
    sample = at_most(_SAMPLE, views)
    matches = templates.match(sample, 3)
    pairs = [(n, scores.argmax()) for n, scores in enumerate(matches.scores) if scores.max() > _LIKELY_PLOT]
    if len(pairs) < 4:
        return views
    seen = thumbnails(sample[[n for n, _ in pairs]]) / 255
    taught = templates.thumbnails[[matches.templates[at] for at in pairs]] / 255
    # Lessons are lit unevenly and each in its own way, which says nothing about this photo.
    brighter = (taught.mean((1, 2, 3), keepdims=True) + 0.02) / (seen.mean((1, 2, 3), keepdims=True) + 0.02)
    seen, taught = seen.reshape(-1, 3), (taught * min(1, np.median(brighter)) / brighter).reshape(-1, 3)
    # The least change that gives these colours the mean and spread of those. A regression would wash them out.
    own = _root(np.cov(seen.T) + _STEADY)
    inverse = np.linalg.inv(own)
    mix = inverse @ _root(own @ (np.cov(taught.T) + _STEADY) @ own) @ inverse
    return _recoloured(views, np.c_[mix, 255 * (taught.mean(0) - mix @ seen.mean(0))])
