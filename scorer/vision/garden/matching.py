"""Recognising a plot as one seen before, by correlating pictures. It assumes nothing about the art."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from scorer.vision.arrays import Array, Pixels
from scorer.vision.garden.inputs import VIEW
from scorer.vision.garden.looks import turn_views

SHORTLIST = 12
_FIRST, _SPAN = 12, 55  # the part of a view that is compared: the plot less a rim that neighbours may hide
_SLACK = 2  # pixels by which a view may lie off
_CHANNELS = np.array([[1 / 3, 1 / 3, 1 / 3], [1.2, -1.2, 0], [0.5, 0.5, -1]], np.float32)


def _detail(views: Pixels) -> Array:
    """Views with the light taken out: what is left is the drawing, its faint parts raised beside its bold ones."""
    strip = cv2.transform(views.reshape(-1, VIEW, 3).astype(np.float32), _CHANNELS)
    detail = cv2.GaussianBlur(strip, (5, 5), 0.9) - cv2.blur(strip, (9, 9))
    energy = cv2.blur(cv2.transform(detail * detail, np.ones((1, 3))), (9, 9)).reshape(len(views), VIEW, VIEW)
    floor = energy[:, 14:66, 14:66].mean((1, 2), keepdims=True) * 0.3 + 2
    return np.asarray(detail.reshape(views.shape) / np.sqrt(energy + floor)[..., None])


def _unit(patches: Array, axes: int) -> Array:
    rows = patches.reshape(*patches.shape[:axes], -1).astype(np.float32)
    return np.asarray(rows / (np.sqrt(np.einsum("...i,...i", rows, rows))[..., None] + 1e-6))


def _outline(detail: Array) -> Array:
    """A small version, for drawing up a shortlist."""
    strip = np.ascontiguousarray(detail[:, 12:68, 12:68]).reshape(-1, 56, 3)
    return cv2.resize(strip, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA).reshape(-1, 14, 14, 3)


@dataclass(frozen=True, eq=False)
class Matches:
    """For each view, its likeliest templates: (count, shortlist) each."""

    templates: Array
    turns: Array  # quarter turns clockwise that bring the template to the view
    scores: Array  # correlation, up to 1


class Templates:
    def __init__(self, views: Pixels) -> None:
        detail = _detail(views)
        inner = slice(_FIRST, _FIRST + _SPAN, 2)
        turned = np.stack([turn_views(detail, turns)[:, inner, inner] for turns in range(4)], 1)
        self._fine = _unit(turned, 2).reshape(4 * len(views), -1)
        small = _outline(detail)
        self._coarse = _unit(np.stack([turn_views(small, turns) for turns in range(4)], 1), 2).reshape(
            4 * len(views), -1
        )

    def rough(self, views: Pixels) -> Array:
        """A quick correlation of each view with each template at each turn: (count, 4 * templates)."""
        return np.asarray(_unit(_outline(_detail(views)), 1) @ self._coarse.T)

    def match(self, views: Pixels, shortlist: int = SHORTLIST) -> Matches:
        detail = _detail(views)
        rough = _unit(_outline(detail), 1) @ self._coarse.T
        shortlist = min(shortlist, rough.shape[1])
        chosen = np.argpartition(-rough, shortlist - 1, axis=1)[:, :shortlist]
        reach = slice(_FIRST - _SLACK, _FIRST + _SPAN + _SLACK)
        scores = np.empty(chosen.shape)
        for n, view in enumerate(detail[:, reach, reach]):
            shifted = sliding_window_view(view, (_SPAN, _SPAN, 3))[:, :, 0, ::2, ::2]
            scores[n] = (_unit(shifted, 2) @ self._fine[chosen[n]].T).max((0, 1))
        return Matches(chosen // 4, chosen % 4, scores)
