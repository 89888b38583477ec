"""Stored crops as the views that the plot network is shown: turned, mirrored, a little off, and under other light."""

import cv2
import numpy as np
from numpy.random import Generator

from scorer.vision.common.arrays import Array, Ints, Pixels, as_pixels
from scorer.vision.common.geometry import SQUARE, homography
from scorer.vision.garden.views import MARGIN, NUDGE, VIEW, VIEW_PLOT
from tools.generator.paint import pick, rotation
from tools.training.garden_scenes import CROP, CROP_CELL, DIAMOND, KIND, MATES, SIDES
from tools.training.relight import relight

_STORED = SQUARE * CROP_CELL + (CROP - CROP_CELL) / 2


def jittered(rng: Generator, crop: Pixels, off: float, source: Array = _STORED) -> tuple[Pixels, Array]:
    """A view that misses the plot by about `off` of its width, and where the plot's corners are in it."""
    corners = (SQUARE - 0.5) * np.exp(rng.normal(0, off / 2, 2)) @ rotation(rng.normal(0, off / 2)) + 0.5
    corners += rng.normal(0, off, 2) + rng.normal(0, off / 8, (4, 2))
    warp = homography(source - 0.5, corners * VIEW_PLOT + MARGIN - 0.5)
    return as_pixels(cv2.warpPerspective(crop, warp, (VIEW, VIEW), borderMode=cv2.BORDER_REPLICATE)), corners


def augmented(rng: Generator, crop: Pixels, label: Ints) -> tuple[Pixels, Ints, Array]:
    """A view, its label, and how far its corners must move."""
    known, label = label[KIND] >= 0, label.copy()
    corners, edges = ([1, 0, 3, 2], [0, 3, 2, 1]) if rng.random() < 0.5 else ([0, 1, 2, 3], [0, 1, 2, 3])
    turns = int(rng.integers(4))
    corners, edges = corners[turns:] + corners[:turns], edges[turns:] + edges[:turns]
    label[SIDES], label[MATES] = label[SIDES][edges], label[MATES][edges]
    if label[DIAMOND] >= 0:
        label[DIAMOND] = corners.index(label[DIAMOND])
    off = pick(rng, [0.012, 0.015, 0.02, 0.035, 0.07] if known else [0.02, 0.04, 0.075])
    view, seen_at = jittered(rng, crop, off, _STORED[corners])
    if rng.random() < (0.02 if known else 0.1):
        view[:MARGIN] = view[MARGIN]  # the photo ends here
    if rng.random() < 0.03:
        view = as_pixels(cv2.blur(view, pick(rng, [(1, 3), (3, 1), (1, 5), (5, 1)])))  # a shaken hand
    return relight(rng, view, 0.85, any_hue=not known), label, (seen_at - SQUARE).ravel() / NUDGE
