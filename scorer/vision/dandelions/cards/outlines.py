"""The five cards' outlines, and which of them a die stands on."""

from dataclasses import dataclass

import cv2
import numpy as np
from skimage.segmentation import expand_labels

from scorer.vision.common.arrays import Array, Points, as_floats
from scorer.vision.common.probability import sigmoid, softmax
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.dandelions.cards.cores import cut_cores, separate_cores
from scorer.vision.dandelions.cards.rims import with_rims
from scorer.vision.dandelions.cards.segmentation import CardHeatmaps
from scorer.vision.dandelions.cards.shapes import blobs_of, depths
from scorer.vision.dandelions.parameters import CardParameters


@dataclass(frozen=True, eq=False)
class Cards:
    outlines: tuple[Points, ...]  # five, clockwise
    clear: bool  # whether they showed as five separate, similar shapes
    plain: bool = False  # whether the network was sure of the flower's centre too


def _grow(maps: CardHeatmaps, cores: list[Points], params: CardParameters) -> tuple[Points, ...]:
    """Gives each core the rim of card that is nearest to it."""
    labels = np.zeros(maps.core.shape, np.uint8)
    for label, core in reversed(list(enumerate(cores, 1))):  # where two overlap, the earlier keeps its pixels
        cv2.fillPoly(labels, [core.astype(np.int32)], label)
    card = (labels > 0) | (maps.cover > params.covered)
    grown = expand_labels(labels, params.max_rim * params.flower_width) * card
    hulls = (cv2.convexHull(blobs_of(grown == label)[0]) for label in range(1, 6))
    return tuple(
        maps.to_photo(as_floats(cv2.approxPolyDP(hull, params.outline_tolerance, True)[:, 0])) for hull in hulls
    )


def find_cards(pyramid: Pyramid, maps: CardHeatmaps | None, params: CardParameters) -> Cards | None:
    if maps is None:
        return None
    if cores := separate_cores(maps.core, params):
        plain = bool(maps.centre.max() > params.plain_flower)
        return Cards(with_rims(pyramid, _grow(maps, cores, params), params), clear=True, plain=plain)
    if cores := cut_cores(maps.core, maps.centre, params):
        return Cards(outlines=with_rims(pyramid, _grow(maps, cores, params), params), clear=False)
    return None


def card_probabilities(outlines: tuple[Points, ...], feet: Points, sizes: Array, params: CardParameters) -> Array:
    """The probability (dice, 6) that each die stands on each of the five cards, then on none."""
    inside = depths(outlines, feet) / sizes[:, None]
    off = sigmoid((-inside.max(1, keepdims=True) - params.max_overhang) / params.rim_error)
    return np.column_stack([softmax(inside / params.foot_error) * (1 - off), off])
