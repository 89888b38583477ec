"""Grids from a garden's outline and straight edges alone, for art in which the finder cannot make out single plots."""

from itertools import product

import cv2
import numpy as np

from scorer.vision.common.arrays import Array, Points
from scorer.vision.common.geometry import project, shift
from scorer.vision.garden.detect.heatmaps import CENTRES, COVER, PLOT_PIXELS, SEAMS, Survey, survey
from scorer.vision.garden.grid import Grid
from scorer.vision.garden.straighten import Pyramid

_SIDE = 560  # of the picture in which straight edges are sought
_TRIED = 3  # pitches along each axis
_USUAL_PLOTS = 36


def covered_patch(seen: Survey) -> Array:
    """The largest patch that seems covered by cards, as a mask over the survey's maps."""
    mask = cv2.morphologyEx((seen.maps[..., COVER] > 0.5).astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3)))
    patches = cv2.connectedComponents(mask, connectivity=4)[1]
    return np.asarray((patches == np.bincount(patches.ravel(), mask.ravel()).argmax()) * mask, np.uint8)


def _edges(pyramid: Pyramid, seen: Survey, patch: Array, points: Points) -> tuple[Points, Array]:
    """Straight edges on the patch, (count, 2, 2) in photo pixels, and their weights, highest on its outline."""
    low, span = points.min(0), np.ptp(points, axis=0)
    to_photo = shift(*low - 0.03 * span) @ np.diag([span.max() / _SIDE, span.max() / _SIDE, 1])
    view = pyramid.view(to_photo, *(span * 1.06 * _SIDE / span.max() + 8).astype(int).tolist())
    lines = cv2.createLineSegmentDetector().detect(cv2.cvtColor(view, cv2.COLOR_RGB2GRAY))[0]
    edges = project(to_photo, np.reshape([] if lines is None else lines, (-1, 2, 2)))
    x, y = project(np.linalg.inv(seen.to_photo), edges.mean(1)).clip(0, np.subtract(patch.shape[::-1], 1)).astype(int).T
    within, deep = cv2.dilate(patch, np.ones((3, 3)))[y, x], cv2.erode(patch, np.ones((5, 5)))[y, x]
    return edges, np.linalg.norm(edges[:, 1] - edges[:, 0], axis=1) ** 1.3 * within * (3.0 - 2 * deep)


def _from_above(edges: Points, weights: Array, points: Points) -> Array:
    """A homography to the photo from a plane in which most `edges` run along the axes, a unit to a pixel."""
    middle, unit = points.mean(0), float(np.ptp(points, axis=0).max())
    heaviest = np.argsort(-weights)[:250]
    edges, weights = (edges[heaviest] - middle) / unit, weights[heaviest]
    along = edges[:, 1] - edges[:, 0]
    along /= np.linalg.norm(along, axis=1, keepdims=True)

    def votes(angles: Array, leans: Array, tolerance: float) -> tuple[Array, Array]:
        """Each candidate vanishing point, and the weight of the edges that point at it."""
        angle, lean = (axis.ravel() for axis in np.meshgrid(angles, leans))
        ends = np.c_[np.cos(angle), np.sin(angle), lean].astype(np.float32)
        x, y = (ends[:, axis, None] - ends[:, 2:] * edges.mean(1)[:, axis] for axis in (0, 1))
        off = (x * along[:, 1] - y * along[:, 0]) ** 2 / (x**2 + y**2)
        return ends, (1 / (1 + off / tolerance**2) ** 2) @ weights

    ends, support = votes(np.radians(np.arange(0, 180, 2)), np.linspace(-0.8, 0.8, 17), 0.06)
    first = ends[support.argmax()]
    second = ends[(support * (np.abs(ends[:, :2] @ first[:2]) < 0.55)).argmax()]
    axes = []
    for x, y, lean in (first, second):
        ends, support = votes(
            np.arctan2(y, x) + np.linspace(-0.04, 0.04, 17), lean + np.linspace(-0.12, 0.12, 17), 0.035
        )
        axes.append(ends[support.argmax()])
    axes[1] = axes[1] * np.sign(np.linalg.det(np.array(axes)[:, :2]))  # never a mirror image
    return np.asarray(
        shift(*middle) @ np.diag([unit, unit, 1]) @ np.c_[*axes, (0, 0, 1)] @ np.diag([1 / unit, 1 / unit, 1])
    )


def _pitches(maps: Array) -> list[tuple[float, float]]:
    """The likeliest spacings of upright grid lines in `maps`, each with the place of one line."""
    cover = maps[..., COVER]
    steps = np.abs(np.gradient(cover, axis=1)).sum(0)
    inner = (maps[..., SEAMS] - maps[..., CENTRES]) * cover
    profile = 2.5 * steps + (inner - cover * inner.sum() / (cover.sum() + 1)).sum(0)
    pitches = np.geomspace(6, 40, 240)
    waves = np.exp(2j * np.pi * (np.arange(len(profile)) + 0.5) / pitches[:, None]) @ profile
    height = np.abs(waves)
    peaks = np.flatnonzero((height[1:-1] > height[:-2]) & (height[1:-1] >= height[2:])) + 1
    return [
        (pitches[n], np.angle(waves[n]) / (2 * np.pi) * pitches[n]) for n in peaks[np.argsort(-height[peaks])[:_TRIED]]
    ]


def outline_grids(pyramid: Pyramid, seen: Survey) -> tuple[Survey, list[Grid]]:
    """A look from above at the largest patch of cards, and the grids that it might have."""
    patch = covered_patch(seen)
    if patch.sum() < 150:
        return seen, []
    points = project(seen.to_photo, np.argwhere(patch)[:, ::-1] + 0.5)
    edges, weights = _edges(pyramid, seen, patch, points)
    if np.count_nonzero(weights) < 8:
        return seen, []
    step = np.sqrt(len(points) * abs(np.linalg.det(seen.to_photo[:2, :2])) / _USUAL_PLOTS) / PLOT_PIXELS
    to_photo = _from_above(edges, weights, points) @ np.diag([step, step, 1])
    flat = project(np.linalg.inv(to_photo), points)
    above = survey(pyramid, to_photo, flat.min(0) - PLOT_PIXELS, flat.max(0) + PLOT_PIXELS)
    maps = above.maps * cv2.dilate(covered_patch(above), np.ones((7, 7)))[..., None]
    return above, [
        Grid(above.to_photo @ shift(x, y) @ np.diag([width, height, 1]))
        for (width, x), (height, y) in product(_pitches(maps), _pitches(maps.swapaxes(0, 1)))
        if 0.45 < width / height < 2.2
    ]
