"""The card network's heatmaps of the flower, coarse to fine."""

from dataclasses import dataclass

import cv2
import numpy as np

from scorer.vision.common.arrays import Array, Ints, Points, as_floats
from scorer.vision.common.network import run_network
from scorer.vision.common.probability import sigmoid
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.dandelions.cards.cores import cut_cores, separate_cores
from scorer.vision.dandelions.cards.shapes import area, blobs_of
from scorer.vision.dandelions.parameters import CardParameters
from scorer.vision.dandelions.views import STRIDE, standardise

CARDS = "dandelions-cards"


@dataclass(frozen=True, eq=False)
class CardHeatmaps:
    """For each pixel of a view, how likely it is to be card, well inside a card, or the flower's centre."""

    cover: Array
    core: Array
    centre: Array
    corner: Points  # the view's top left in the photo
    scale: float  # photo pixels to one of the view's

    def to_photo(self, points: Array) -> Points:
        return np.asarray(self.corner + (points + 0.5) * self.scale)


def _predict(pyramid: Pyramid, middle: Points, scale: float, extent: Ints, turns: tuple[int, ...]) -> CardHeatmaps:
    """Averaged over the quarter `turns` of a view of `extent` pixels."""
    picture = pyramid.affine_view(middle, np.eye(2) * scale, *extent.tolist())
    outputs = run_network(CARDS, standardise(np.array([np.rot90(picture, turn) for turn in turns])))
    logits = np.mean([np.rot90(output, -turn, (1, 2)) for output, turn in zip(outputs, turns, strict=True)], axis=0)
    cover, core, centre = (as_floats(cv2.resize(heat, None, fx=STRIDE, fy=STRIDE)) for heat in sigmoid(logits))
    return CardHeatmaps(cover=cover, core=core, centre=centre, corner=middle - extent / 2 * scale, scale=scale)


def _bounds(maps: CardHeatmaps, params: CardParameters) -> Points | None:
    """The box around what looks like the flower."""
    blobs = separate_cores(maps.core, params) or blobs_of(maps.cover > params.covered)[:8]
    if not blobs or sum(map(area, blobs)) < params.min_flower:
        return None
    points = maps.to_photo(np.concatenate([blob for blob in blobs if area(blob) >= max(map(area, blobs)) / 8]))
    return np.array([points.min(0) - 2 * maps.scale, points.max(0) + 2 * maps.scale])


def _overview(pyramid: Pyramid, params: CardParameters, around: Points | None = None) -> CardHeatmaps:
    middle, extent = pyramid.size / 2, pyramid.size
    if around is not None:
        middle, extent = around.mean(0), np.full(2, 2.5 * np.ptp(around, axis=0).max() + 1)
    scale = float(extent.max()) / params.whole_side
    return _predict(pyramid, middle, scale, np.ceil(extent / scale / 32).astype(int) * 32, (0,))


def segment_cards(pyramid: Pyramid, params: CardParameters, around: Points | None = None) -> CardHeatmaps | None:
    """Of the whole photo, or `around` a point on each card, then closer, and once more if the cards run together."""
    maps = _overview(pyramid, params, around)
    for attempt in range(2):
        if (box := _bounds(maps, params)) is None:
            return None
        if attempt and separate_cores(maps.core, params):
            break
        scale = float(np.ptp(box, axis=0).max()) / params.flower_width
        maps = _predict(pyramid, box.mean(0), scale, np.full(2, params.close_side), (0, 1, 2, 3) if attempt else (0, 2))
    return maps


def quick_segmentation(pyramid: Pyramid, params: CardParameters) -> CardHeatmaps:
    """Of the whole photo, and of one close-up if that shows something, but no plain flower."""
    maps = _overview(pyramid, params)
    if flower_score(maps, params) > params.plain_flower or (box := _bounds(maps, params)) is None:
        return maps
    scale = float(np.ptp(box, axis=0).max()) / params.flower_width
    return _predict(pyramid, box.mean(0), scale, np.full(2, params.close_side), (0,))


def flower_score(maps: CardHeatmaps, params: CardParameters) -> float:
    """From 0 to 1: the peak at the flower's centre, discounted unless five cards stand apart around it."""
    peak = float(maps.centre.max())
    if separate_cores(maps.core, params):
        return peak
    return peak * (params.cut_ring if cut_cores(maps.core, maps.centre, params) else params.no_ring)
