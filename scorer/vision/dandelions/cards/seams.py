"""Cards that touch and bear one picture show only as hairlines, too fine for the card network: five that meet."""

import cv2
import numpy as np
from scipy import ndimage

from scorer.vision.common.arrays import Array, Ints, Pixels, Points, as_floats
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.dandelions.parameters import SeamParameters

_FIFTHS = np.arange(72)[:, None] + np.arange(5) * 72  # degrees


def _stars(params: SeamParameters) -> Ints:
    """(count, 5): the bearings, in degrees, that five seams can have in a tilted photo."""
    tilts = [(0, 0)] + [(skew, axis) for skew in params.skews for axis in range(0, 180, 15)]
    stars = [_FIFTHS + skew * np.sin(2 * np.radians(_FIFTHS - axis)) for skew, axis in tilts]
    return np.asarray(np.concatenate(stars).round().astype(int) % 360)


def _segments(view: Pixels, params: SeamParameters) -> tuple[Points, Array, Array]:
    """The middles, lengths and lines (a, b, c) of the straight edges that point roughly at the middle of the `view`,
    the longest first, by von Gioi and others' line segment detector.
    """
    found = cv2.createLineSegmentDetector(quant=params.noise).detect(cv2.cvtColor(view, cv2.COLOR_RGB2GRAY))[0]
    ends = np.zeros((0, 2, 2)) if found is None else found.reshape(-1, 2, 2) - (len(view) - 1) / 2
    lines = np.cross(*np.dstack([ends, np.ones((len(ends), 2))]).swapaxes(0, 1))
    lengths = np.linalg.norm(lines[:, :2], axis=1)
    kept = np.flatnonzero((lengths > params.min_length) & (np.abs(lines[:, 2]) < params.off_centre * lengths))
    kept = kept[np.argsort(-lengths[kept])[: params.max_segments]]
    return ends[kept].mean(1), lengths[kept], lines[kept] / lengths[kept, None]


def find_seams(pyramid: Pyramid, box: Points, params: SeamParameters) -> tuple[Points, ...] | None:
    """The five sectors between the seams, clockwise, as far out as those run. The flower is roughly in `box`."""
    scale = max(0.5, float(np.ptp(box, axis=0).max()) * params.margin / params.side)
    view = pyramid.affine_view(box.mean(0), np.eye(2) * scale, params.side, params.side)
    middles, lengths, lines = _segments(view, params)
    longest = lines[: params.crossed]
    crossings = np.cross(longest[:, None], longest)[np.triu_indices(len(longest), 1)]
    crossings = crossings[np.abs(crossings[:, 2]) > 0.4]  # the sine of their angle; seams make 36 degrees or 72
    hubs = crossings[:, :2] / crossings[:, 2:]
    hubs = as_floats(hubs[np.linalg.norm(hubs, axis=1) < params.off_centre])
    if not len(hubs):
        return None

    # For each hub, how much edge points at it from each bearing.
    x, y = (as_floats(middles[:, axis]) - hubs[:, axis, None] for axis in (0, 1))
    distances, misses = np.hypot(x, y), np.abs(hubs @ lines[:, :2].T + lines[:, 2])
    hub, segment = np.nonzero((misses < params.miss + params.aim * distances) & (distances > 0.45 * lengths))
    bearings = np.degrees(np.arctan2(y[hub, segment], x[hub, segment])).round().astype(int) % 360
    edges = np.bincount(hub * 360 + bearings, lengths[segment], len(hubs) * 360).reshape(-1, 360)
    rays = ndimage.convolve1d(edges.astype(float), (0.5, 0.75, 1, 0.75, 0.5), mode="wrap")
    strengths, stars = np.log1p(rays / params.min_seam), _stars(params)
    likely = np.argsort(-np.sort(strengths.reshape(-1, 10, 36).max(2))[:, -5:].sum(1))[: params.max_hubs]
    scores = strengths[likely][:, stars].sum(2)
    row, column = np.unravel_index(scores.argmax(), scores.shape)
    best, star = likely[row], stars[column]
    if (np.sort(rays[best, star])[:2] < (params.min_seam / 3, params.min_seam)).any():  # dice may hide most of one
        return None

    own, off = segment[hub == best], np.abs((bearings[hub == best] - star[:, None] + 180) % 360 - 180)
    reaches = distances[best, own] + lengths[own] / 2
    ends = np.array([_end_of(reaches[near], lengths[own][near], params) for near in off <= 2])
    ends, turns = ends.clip(*np.median(ends) * np.array(params.end_range)), np.unwrap(np.radians([*star, star[0]]))
    arcs, radii = np.linspace(turns[:-1], turns[1:], 7, axis=1), np.linspace(ends, np.roll(ends, -1), 7, axis=1)
    rims = np.stack([np.cos(arcs), np.sin(arcs)], -1) * radii[..., None]
    return tuple((np.vstack([np.zeros(2), rim]) + hubs[best]) * scale + box.mean(0) for rim in rims)


def _end_of(reaches: Array, lengths: Array, params: SeamParameters) -> float:
    """How far out a seam runs: to where it has most line for its length, since the table may have lines in its way."""
    order = np.argsort(reaches)
    gains = np.cumsum(lengths[order]) - params.min_shown * reaches[order]
    return float(reaches[order][gains.argmax()]) if len(order) else 0
