"""Lamps and cameras change a deck's colours. Lessons are shown under other light, and photos under the lessons'."""

import cv2
import numpy as np

from scorer.vision.arrays import Array, Pixels
from scorer.vision.garden.matching import Templates, thumbnails

# Gains for red, green and blue, then saturation, veil and blur.
_LIGHTS = (((1.1, 1, 0.82), 0.75, 0.15, 0.9), ((0.92, 1, 1.14), 1.15, 0, 0.4))
_LIKELY_PLOT = 0.5  # a correlation that two different plots do not often reach
_SAMPLE = 20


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


def in_taught_light(views: Pixels, templates: Templates) -> Pixels:
    """The plots of one photo, recoloured so that those that match taught ones have their colours too."""
    sample = views[:: -(-len(views) // _SAMPLE)]
    matches = templates.match(sample, 3)
    pairs = [(n, scores.argmax()) for n, scores in enumerate(matches.scores) if scores.max() > _LIKELY_PLOT]
    if len(pairs) < 4:
        return views
    seen = thumbnails(sample[[n for n, _ in pairs]]).reshape(-1, 3) / 255
    taught = [np.rot90(templates.thumbnails[matches.templates[at]], -matches.turns[at]) for at in pairs]
    given, weight = np.c_[seen, np.ones(len(seen))], np.ones((len(seen), 1))
    change = np.reshape(taught, (-1, 3)) / 255 - seen
    for _ in range(3):  # what fits badly is hidden or glared, and counts less each time
        mix = np.linalg.solve((given * weight).T @ given + 0.3 * np.eye(4), (given * weight).T @ change)
        weight = 1 / (1 + ((given @ mix - change) ** 2).sum(1, keepdims=True) / 0.02)
    return _recoloured(views, (mix.T + np.eye(3, 4)) * (1, 1, 1, 255))
