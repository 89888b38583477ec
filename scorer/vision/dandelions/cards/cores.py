"""Telling the cards apart by their cores: the parts well inside them, which do not touch."""

from itertools import combinations

import cv2
import numpy as np

from scorer.vision.common.arrays import Array, Points, as_floats
from scorer.vision.dandelions.cards.shapes import PENTAGON, area, bearings, blobs_of, centroid
from scorer.vision.dandelions.parameters import CardParameters

_RAYS = 120


def _clockwise(outlines: list[Points]) -> list[Points]:
    return [outlines[index] for index in np.argsort(bearings(np.array([centroid(outline) for outline in outlines])))]


def _misfit(outlines: list[Points]) -> float:
    """How far five clockwise outlines are from equal cards in a ring; about 0.1 for a tilted flower."""
    middles, sizes = np.array([centroid(outline) for outline in outlines]), np.sqrt([area(o) + 1 for o in outlines])
    ring = np.column_stack([PENTAGON, np.ones(5)])
    strays = np.column_stack([middles / sizes.mean(), np.log(sizes)])
    strays -= ring @ np.linalg.lstsq(ring, strays)[0]
    return float(np.sqrt((strays**2).sum(1).mean()) + np.log(sizes).std() / 2)


def separate_cores(core: Array, params: CardParameters) -> list[Points] | None:
    """Five cores that stand apart in the heatmap `core` and make a ring, if there are such."""
    for level in params.core_levels:
        blobs = blobs_of(core > level)[:7]
        blobs = [blob for blob in blobs if area(blob) > area(blobs[0]) / 6]
        rings = [_clockwise(list(five)) for five in combinations(blobs, 5)]
        if rings and _misfit(best := min(rings, key=_misfit)) < params.max_misfit:
            return best
    return None


def cut_cores(core: Array, centre: Array, params: CardParameters) -> list[Points] | None:
    """Cores that run together or fall to bits, cut apart along the five emptiest rays about a fifth of a turn apart."""
    y, x = np.unravel_index(centre.argmax(), centre.shape)
    rows, cols = np.indices(core.shape)
    rays = (np.arctan2(rows - y, cols - x) / (2 * np.pi) * _RAYS).astype(int) % _RAYS
    fullness = np.bincount(rays.ravel(), core.ravel(), _RAYS)
    strays = np.arange(-4, 5)
    options = (np.arange(_RAYS // 5)[:, None, None] + np.arange(5)[:, None] * _RAYS // 5 + strays) % _RAYS
    costs = fullness[options]  # (first ray, cut, stray)
    start = costs.min(2).sum(1).argmin()
    cuts = np.sort(options[start, np.arange(5), costs[start].argmin(1)])
    sector = np.searchsorted(cuts, rays) % 5
    cores = []
    for index in range(5):
        blobs = blobs_of((sector == index) & (core > params.covered))
        if not blobs or area(blobs[0]) < params.min_cut_core:
            return None
        parts = [blob for blob in blobs if area(blob) > area(blobs[0]) / 4]
        cores.append(as_floats(cv2.convexHull(np.concatenate(parts))[:, 0]))
    cores = _clockwise(cores)
    return cores if _misfit(cores) < params.max_cut_misfit else None
