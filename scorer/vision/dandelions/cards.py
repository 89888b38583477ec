"""Finding the five cards: their outlines, clockwise, whatever their shape."""

from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np

from scorer.vision.common.arrays import Array, Points
from scorer.vision.common.network import run_network
from scorer.vision.dandelions.crops import STRIDE, Pyramid, standardised

CARDS = "dandelions-cards"
WHOLE_SIDE = 288  # the photo's longer side for the first look
CLOSE_SIDE, FLOWER_WIDTH = 224, 190  # the second look, and the flower in it
BEARINGS = np.arange(5) * 2 * np.pi / 5
PENTAGON = np.column_stack([np.cos(BEARINGS), np.sin(BEARINGS)])
_RAYS = 120


@dataclass(frozen=True, eq=False)
class Cards:
    outlines: tuple[Points, ...]  # five, clockwise
    clear: bool  # whether they showed as five separate, similar shapes


@dataclass(frozen=True, eq=False)
class CardMaps:
    """For each pixel of a view of the photo, the chances that it is card, well inside a card, or the flower's hub."""

    cover: Array
    core: Array
    hub: Array
    corner: Points
    scale: float

    def to_photo(self, points: Array) -> Points:
        return np.asarray(self.corner + (points + 0.5) * self.scale)


def centroid(outline: Points) -> Points:
    moments = cv2.moments(outline.astype(np.float32))
    mass = moments["m00"]
    return np.array((moments["m10"] / mass, moments["m01"] / mass) if mass else outline.mean(0))


def area(outline: Points) -> float:
    return cv2.contourArea(outline.astype(np.float32))


def card_width(outlines: tuple[Points, ...]) -> float:
    """The side of a square as large as a card."""
    return float(np.sqrt(np.mean([area(outline) for outline in outlines])))


def depths(outlines: tuple[Points, ...], points: Points) -> Array:
    """How far inside each outline each point lies, (points, outlines); negative outside."""
    shapes = [outline.astype(np.float32) for outline in outlines]
    inside = [[cv2.pointPolygonTest(shape, (x, y), True) for shape in shapes] for x, y in points.tolist()]
    return np.reshape(inside, (len(points), len(outlines)))


def standing_on(cards: Cards, feet: Points, sizes: Array) -> tuple[Array, Array]:
    """The index of the card under each die (-1 for none), and whether that is a near thing."""
    inside = depths(cards.outlines, feet) / sizes[:, None]
    second, best = np.sort(inside, axis=1)[:, -2:].T
    return np.where(best > -0.6, inside.argmax(1), -1), (best - second < 0.3) | (np.abs(best + 0.6) < 0.4)


def _map(pyramid: Pyramid, middle: Points, scale: float, extent: Array, turns: tuple[int, ...]) -> CardMaps:
    picture = pyramid.view(middle, np.eye(2) * scale, *extent.tolist())
    answers = run_network(CARDS, standardised(np.array([np.rot90(picture, turn) for turn in turns])))
    logits = np.mean([np.rot90(answer, -turn, (1, 2)) for answer, turn in zip(answers, turns, strict=True)], axis=0)
    cover, core, hub = (
        cv2.resize(chance, None, fx=STRIDE, fy=STRIDE) for chance in 1 / (1 + np.exp(-np.clip(logits, -30, 30)))
    )
    return CardMaps(cover, core, hub, middle - extent / 2 * scale, scale)


def _blobs(mask: Array) -> list[Points]:
    """The outlines of the connected parts of `mask`, largest first."""
    contours, _ = cv2.findContours(mask.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return sorted((contour[:, 0] for contour in contours), key=area, reverse=True)


def bearings(points: Points) -> Array:
    """The clockwise angle of each point about their middle."""
    x, y = (points - points.mean(0)).T
    return np.asarray(np.arctan2(y, x))


def _clockwise(outlines: list[Points]) -> list[Points]:
    return [outlines[index] for index in np.argsort(bearings(np.array([centroid(outline) for outline in outlines])))]


def _misfit(outlines: list[Points]) -> float:
    """How far five clockwise outlines are from equal cards in a ring; about 0.1 for a tilted flower."""
    middles, sizes = np.array([centroid(outline) for outline in outlines]), np.sqrt([area(o) + 1 for o in outlines])
    ring = np.column_stack([PENTAGON, np.ones(5)])
    strays = np.column_stack([middles / sizes.mean(), np.log(sizes)])
    strays -= ring @ np.linalg.lstsq(ring, strays)[0]
    return float(np.sqrt((strays**2).sum(1).mean()) + np.log(sizes).std() / 2)


def _separate_cores(maps: CardMaps) -> list[Points] | None:
    """Five cores that stand apart and make a ring, if there are such."""
    for level in (0.5, 0.7, 0.85, 0.3):
        blobs = _blobs(maps.core > level)[:7]
        blobs = [blob for blob in blobs if area(blob) > max(60, area(blobs[0]) / 6)]
        rings = [_clockwise(list(five)) for five in combinations(blobs, 5)]
        if rings and _misfit(best := min(rings, key=_misfit)) < 0.25:
            return best
    return None


def _cut_cores(maps: CardMaps) -> list[Points] | None:
    """Cores that run together or fall to bits, cut apart along the five emptiest rays about a fifth of a turn apart."""
    y, x = np.unravel_index(maps.hub.argmax(), maps.hub.shape)
    rows, cols = np.indices(maps.core.shape)
    rays = (np.arctan2(rows - y, cols - x) / (2 * np.pi) * _RAYS).astype(int) % _RAYS
    near = np.hypot(rows - y, cols - x) < 0.62 * FLOWER_WIDTH
    fullness = np.bincount(rays[near], maps.core[near], _RAYS) * _RAYS / (maps.core[near].sum() + 1e-6)
    strays = np.arange(-4, 5)
    options = (np.arange(_RAYS // 5)[:, None, None] + np.arange(5)[:, None] * _RAYS // 5 + strays) % _RAYS
    costs = fullness[options] + 0.015 * strays**2
    start = costs.min(2).sum(1).argmin()
    cuts = np.sort(options[start, np.arange(5), costs[start].argmin(1)])
    sector = np.searchsorted(cuts, rays) % 5
    cores = []
    for index in range(5):
        blobs = _blobs((sector == index) & near & (maps.core > 0.4))
        if not blobs or area(blobs[0]) < 150:
            return None
        parts = [blob for blob in blobs if area(blob) > area(blobs[0]) / 4]
        cores.append(cv2.convexHull(np.concatenate(parts))[:, 0])
    cores = _clockwise(cores)
    return cores if _misfit(cores) < 0.4 else None


def _grow(maps: CardMaps, cores: list[Points]) -> tuple[Points, ...]:
    """Gives each core the rim of card that is nearest to it."""
    distances = []
    for core in cores:
        outside = np.ones(maps.core.shape, np.uint8)
        cv2.fillPoly(outside, [core], 0)
        distances.append(cv2.distanceTransform(outside, cv2.DIST_L2, 3))
    nearest, distance = np.argmin(distances, axis=0), np.min(distances, axis=0)
    card = (distance < 2) | ((distance < 0.045 * FLOWER_WIDTH) & (maps.cover > 0.5))
    hulls = (cv2.convexHull(_blobs(card & (nearest == index))[0]) for index in range(5))
    return tuple(maps.to_photo(cv2.approxPolyDP(hull, 0.6, True)[:, 0]) for hull in hulls)


def _bounds(maps: CardMaps) -> Points | None:
    """The box around what looks like the flower."""
    blobs = _separate_cores(maps) or _blobs(maps.cover > 0.5)[:8]
    if not blobs or sum(map(area, blobs)) < 400:
        return None
    points = maps.to_photo(np.concatenate([blob for blob in blobs if area(blob) >= max(map(area, blobs)) / 8]))
    return np.array([points.min(0) - 2 * maps.scale, points.max(0) + 2 * maps.scale])


def map_cards(pyramid: Pyramid, around: Points | None = None) -> CardMaps | None:
    """A first look at the whole photo, or `around` a point on each card, then closer until the flower fits."""
    middle, extent = pyramid.size / 2, pyramid.size
    if around is not None:
        middle, extent = around.mean(0), np.full(2, 2.5 * np.ptp(around, axis=0).max() + 1)
    scale = float(extent.max()) / WHOLE_SIDE
    maps = _map(pyramid, middle, scale, np.ceil(extent / scale / 32).astype(int) * 32, (0,))
    for attempt in range(2):
        if (box := _bounds(maps)) is None:
            return None
        scale = float(np.ptp(box, axis=0).max()) / FLOWER_WIDTH
        if attempt and abs(np.log(scale / maps.scale)) < 0.12 and _separate_cores(maps):
            break
        maps = _map(pyramid, box.mean(0), scale, np.full(2, CLOSE_SIDE), (0, 1, 2, 3) if attempt else (0, 2))
    return maps


def find_cards(maps: CardMaps | None) -> Cards | None:
    if maps is None:
        return None
    if cores := _separate_cores(maps):
        return Cards(_grow(maps, cores), clear=True)
    if cores := _cut_cores(maps):
        return Cards(_grow(maps, cores), clear=False)
    return None
