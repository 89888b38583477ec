"""Lamps and cameras change a deck's colours. Lessons are shown under other light, and photos under the lessons'."""

import cv2
import numpy as np

from scorer.vision.common.arrays import Array, Pixels, as_pixels, at_most
from scorer.vision.garden.classify.matching import Templates, thumbnails
from scorer.vision.garden.parameters import LightingParameters

# Gains for red, green and blue, then saturation, veil and blur.
_LIGHTS = (((1.1, 1, 0.82), 0.75, 0.15, 0.9), ((0.92, 1, 1.14), 1.15, 0, 0.4))


def _recoloured(views: Pixels, mix: Array) -> Pixels:
    return as_pixels(cv2.transform(views.reshape(-1, *views.shape[2:]), mix)).reshape(views.shape)


def under_each_light(views: Pixels) -> list[Pixels]:
    """`views` as they are, under a warm lamp with glare, and in cold daylight."""
    lit = [views]
    for gains, saturation, veil, blur in _LIGHTS:
        mix = np.diag(gains) @ (saturation * np.eye(3) + (1 - saturation) / 3) * (1 - veil)
        strip = _recoloured(views, np.c_[mix, np.full(3, 200 * veil)]).reshape(-1, *views.shape[2:])
        lit.append(as_pixels(cv2.GaussianBlur(strip, (0, 0), blur)).reshape(views.shape))
    return lit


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
    return _recoloured(views, np.c_[mix, 255 * (taught.mean(0) - mix @ seen.mean(0))])
