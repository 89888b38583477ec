"""Embeddings of plots and sides, in which similar ones lie close, for learning a deck from a few answers.

These are the plot network's hidden features, and plain colour and grain along each edge and across it.
"""

import cv2
import numpy as np

from scorer.vision.common.arrays import Array, Pixels, as_floats
from scorer.vision.garden.classify.features import PlotFeatures
from scorer.vision.garden.classify.network import KIND_FEATURES, SIDE_FEATURES
from scorer.vision.garden.views import MARGIN, VIEW

_DEEP, _LONG = 6, 44  # pixels of the band just inside an edge
_END = 10  # pixels at each end of it, beside the middle where a vine crosses
_SHRINK = 0.3  # of the mean spread, added to each feature's own so that a flat one is not blown up


def _standardised(*parts: Array) -> Array:
    """Against the rest of the photo, which takes out its light. A row's squared length is then about 1."""
    scaled = []
    for part in parts:
        rows = part.reshape(-1, part.shape[-1])
        spread = rows.std(0)
        scaled.append((part - rows.mean(0)) / (spread + _SHRINK * spread.mean() + 1e-6))
    whole = np.concatenate(scaled, -1)
    return np.asarray(whole / (np.sqrt((whole**2).sum(-1).mean()) + 1e-6))


def _bands(views: Pixels) -> Array:
    """Just inside each edge, in Lab colours against the photo's own: (count, 4, depth, length, 3)."""
    lab = cv2.cvtColor(views.reshape(-1, VIEW, 3), cv2.COLOR_RGB2LAB).reshape(views.shape)
    inner = lab[:, MARGIN:-MARGIN:3, MARGIN:-MARGIN:3].reshape(-1, 1, 3)
    mean, spread = (as_floats(part[:, 0]) for part in cv2.meanStdDev(inner))
    spread[1:] = np.sqrt((spread[1:] ** 2).mean())
    rows, cols = slice(MARGIN + 1, MARGIN + 2 + _DEEP), slice((VIEW - _LONG) // 2, (VIEW + _LONG) // 2)
    bands = np.stack([np.rot90(lab, edge, axes=(1, 2))[:, rows, cols] for edge in range(4)], 1)
    return np.asarray((bands - mean) / (spread + 1))


def _profiles(band: Array) -> list[Array]:
    """Each is (count, 4, 6): three channels at two depths."""

    def by_depth(pixels: Array) -> Array:
        return np.asarray(pixels[:, :, :_DEEP].reshape(len(band), 4, 2, _DEEP // 2, -1, 3).mean(3))

    def middle(values: Array) -> Array:
        return values[:, :, :, _END + 2 : _LONG - _END - 2]

    def ends(values: Array) -> Array:
        return np.concatenate([values[:, :, :, :_END], values[:, :, :, -_END:]], 3)

    tone, along, across = map(by_depth, (band, np.abs(np.diff(band, axis=3)), np.abs(np.diff(band, axis=2))))
    off = tone - np.median(tone, 3, keepdims=True)
    marks = middle(off).max(3), middle(off).min(3), np.abs(ends(off)).mean(3)
    grain = middle(along).mean(3), ends(along).mean(3), across.mean(3)
    parts = tone.mean(3), ends(tone).mean(3), *(np.sign(part) * np.sqrt(np.abs(part)) for part in (*marks, *grain))
    return [part.reshape(len(band), 4, -1) for part in parts]


def embeddings(views: Pixels, features: PlotFeatures) -> tuple[Array, Array]:
    """Of each plot, (count, k), and of each side, (count, 4, s)."""
    sides = _standardised(features.side_features[..., :SIDE_FEATURES]), _standardised(*_profiles(_bands(views)))
    return _standardised(features.kind_features[:, :KIND_FEATURES]), np.concatenate(sides, -1) / np.sqrt(2)
