"""Grids from a garden's outline and straight edges alone, for art in which the finder cannot make out single plots."""

from itertools import product

import cv2
import numpy as np

from scorer.vision.common.arrays import Array, Pixels, Points
from scorer.vision.common.geometry import project, shift
from scorer.vision.common.peaks import find_peaks
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.garden.detect.heatmaps import CENTRES, COVER, PLOT_PIXELS, SEAMS, Heatmaps, predict_heatmaps
from scorer.vision.garden.grid import Grid
from scorer.vision.garden.parameters import OutlineParameters


def covered_patch(heatmaps: Heatmaps) -> Pixels:
    """The largest patch that seems covered by cards, as ones and noughts over the maps."""
    mask = cv2.morphologyEx(heatmaps.covered.astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3)))
    patches = cv2.connectedComponents(mask, connectivity=4)[1]
    return np.asarray((patches == np.bincount(patches.ravel(), mask.ravel()).argmax()) * mask, np.uint8)


def _edges(
    pyramid: Pyramid, heatmaps: Heatmaps, patch: Pixels, points: Points, params: OutlineParameters
) -> tuple[Points, Array]:
    """Straight edges on the patch, (count, 2, 2) in photo pixels, and their weights, highest on its outline."""
    low, span, side = points.min(0), np.ptp(points, axis=0), params.edge_view_side
    to_photo = shift(*low - 0.03 * span) @ np.diag([span.max() / side, span.max() / side, 1])
    view = pyramid.view(to_photo, *(span * 1.06 * side / span.max() + 8).astype(int).tolist())
    lines = cv2.createLineSegmentDetector().detect(cv2.cvtColor(view, cv2.COLOR_RGB2GRAY))[0]
    edges = project(to_photo, np.reshape([] if lines is None else lines, (-1, 2, 2)))
    x, y = (
        project(np.linalg.inv(heatmaps.to_photo), edges.mean(1))
        .clip(0, np.subtract(patch.shape[::-1], 1))
        .astype(int)
        .T
    )
    within, deep = cv2.dilate(patch, np.ones((3, 3)))[y, x], cv2.erode(patch, np.ones((5, 5)))[y, x]
    lengths = np.linalg.norm(edges[:, 1] - edges[:, 0], axis=1)
    return edges, lengths**params.length_power * within * np.where(deep, 1, params.outline_weight)


def _vote(edges: Points, weights: Array, angles: Array, leans: Array, tolerance: float) -> tuple[Array, Array]:
    """Candidate vanishing points (candidates, 3), and the weight of the `edges` (count, 2, 2) that point at each.

    A candidate is (cos angle, sin angle, lean) in homogeneous coordinates, so a lean of nought is a point at infinity.
    An edge's vote falls off with the sine of the angle by which it misses (the Geman-McClure weight).
    """
    angle, lean = (axis.ravel() for axis in np.meshgrid(angles, leans))
    candidates = np.c_[np.cos(angle), np.sin(angle), lean].astype(np.float32)
    along = edges[:, 1] - edges[:, 0]
    along /= np.linalg.norm(along, axis=1, keepdims=True)
    # From the middle of each edge towards each candidate: (candidates, count).
    x, y = (candidates[:, axis, None] - candidates[:, 2:] * edges.mean(1)[:, axis] for axis in (0, 1))
    sine_squared = (x * along[:, 1] - y * along[:, 0]) ** 2 / (x**2 + y**2)
    return candidates, (1 / (1 + sine_squared / tolerance**2) ** 2) @ weights


def _vanishing_points(edges: Points, weights: Array, params: OutlineParameters) -> Array:
    """The two that most `edges` point at, (2, 3), by Hough voting on a coarse grid and then on a fine one."""
    angles, leans = np.radians(np.arange(0, 180, 2)), np.linspace(-params.max_lean, params.max_lean, 17)
    candidates, votes = _vote(edges, weights, angles, leans, params.coarse_tolerance)
    first = candidates[votes.argmax()]
    across = np.abs(candidates[:, :2] @ first[:2]) < params.max_axis_cosine
    found = []
    for x, y, lean in (first, candidates[(votes * across).argmax()]):
        # A little more than one coarse step either way.
        angles, leans = np.arctan2(y, x) + np.linspace(-0.04, 0.04, 17), lean + np.linspace(-0.12, 0.12, 17)
        nearby, votes = _vote(edges, weights, angles, leans, params.fine_tolerance)
        found.append(nearby[votes.argmax()])
    return np.array(found)


def _rectify(edges: Points, weights: Array, points: Points, params: OutlineParameters) -> Array:
    """A homography to the photo from a plane in which most `edges` run along the axes, a unit to a pixel.

    Its first two columns are the edges' vanishing points, and its origin is the middle of the patch's `points`.
    """
    middle, unit = points.mean(0), float(np.ptp(points, axis=0).max())
    heaviest = np.argsort(-weights)[: params.max_edges]
    axes = _vanishing_points((edges[heaviest] - middle) / unit, weights[heaviest], params)
    axes[1] *= np.sign(np.linalg.det(axes[:, :2]))  # never a mirror image
    return np.asarray(
        shift(*middle) @ np.diag([unit, unit, 1]) @ np.c_[axes.T, (0, 0, 1)] @ np.diag([1 / unit, 1 / unit, 1])
    )


def _pitches(maps: Array, params: OutlineParameters) -> list[tuple[float, float]]:
    """The likeliest spacings of upright grid lines in `maps`, each with the place of one line, by a periodogram."""
    cover = maps[..., COVER]
    steps = np.abs(np.gradient(cover, axis=1)).sum(0)
    inner = (maps[..., SEAMS] - maps[..., CENTRES]) * cover
    profile = params.step_weight * steps + (inner - cover * inner.sum() / (cover.sum() + 1)).sum(0)
    pitches = np.geomspace(*params.pitch_range, 240)
    waves = np.exp(2j * np.pi * (np.arange(len(profile)) + 0.5) / pitches[:, None]) @ profile
    peaks = [n for n in find_peaks(np.abs(waves), 1)[:, 0] if 0 < n < len(pitches) - 1]
    return [(pitches[n], np.angle(waves[n]) / (2 * np.pi) * pitches[n]) for n in peaks[: params.pitches]]


def outline_grids(pyramid: Pyramid, heatmaps: Heatmaps, params: OutlineParameters) -> tuple[Heatmaps, list[Grid]]:
    """Heatmaps from above of the largest patch of cards, and the grids that it might have."""
    patch = covered_patch(heatmaps)
    if patch.sum() < params.min_patch:
        return heatmaps, []
    points = project(heatmaps.to_photo, np.argwhere(patch)[:, ::-1] + 0.5)
    edges, weights = _edges(pyramid, heatmaps, patch, points, params)
    if np.count_nonzero(weights) < params.min_edges:
        return heatmaps, []
    step = np.sqrt(len(points) * abs(np.linalg.det(heatmaps.to_photo[:2, :2])) / params.usual_plots) / PLOT_PIXELS
    to_photo = _rectify(edges, weights, points, params) @ np.diag([step, step, 1])
    flat = project(np.linalg.inv(to_photo), points)
    above = predict_heatmaps(pyramid, to_photo, flat.min(0) - PLOT_PIXELS, flat.max(0) + PLOT_PIXELS)
    maps = above.maps * cv2.dilate(covered_patch(above), np.ones((7, 7)))[..., None]
    return above, [
        Grid(above.to_photo @ shift(x, y) @ np.diag([width, height, 1]))
        for (width, x), (height, y) in product(_pitches(maps, params), _pitches(maps.swapaxes(0, 1), params))
        if params.aspect_range[0] < width / height < params.aspect_range[1]
    ]
