"""Completing the outlines. A band of another colour, such as a track along the rim, passes for table at first."""

import cv2
import numpy as np

from scorer.vision.common.arrays import Mask, Pixels, Points, as_floats
from scorer.vision.common.geometry import project
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.dandelions.cards.frames import card_frames
from scorer.vision.dandelions.cards.shapes import area, blobs_of
from scorer.vision.dandelions.parameters import CardParameters

_SIDE, _WIDTH = 96, 28  # pixels across the view of a card with its surroundings, and across a square of its area
_TO_CARD = np.array([[1, 0, -_SIDE / 2], [0, 1, -_SIDE / 2], [0, 0, _WIDTH]])
_BINS = 16  # of each channel


def _unlike_table(view: Pixels, table: Mask, params: CardParameters) -> Mask:
    """Which pixels have a colour that is rare on the `table`, by histogram back-projection (Swain and Ballard)."""
    bins = (view // (256 // _BINS)).astype(int) @ (_BINS**2, _BINS, 1)
    counts = np.bincount(bins[table], minlength=_BINS**3).reshape(_BINS, _BINS, _BINS)
    for axis in range(3):  # neighbouring colours count too
        padded = np.moveaxis(counts, axis, 0)
        counts = padded.copy()
        counts[1:] += padded[:-1]
        counts[:-1] += padded[1:]
        counts = np.moveaxis(counts, 0, axis)
    return np.asarray(counts.ravel()[bins] < params.rare_colour * table.sum())


def with_rims(pyramid: Pyramid, outlines: tuple[Points, ...], params: CardParameters) -> tuple[Points, ...]:
    """Each outline takes in what adjoins it and is unlike the table, at places where most of the five cards have such.

    The cards are of one shape, so a shadow or a pen beside one of them is outvoted.
    """
    to_photo, masks = card_frames(outlines) @ _TO_CARD, []
    for index, matrix in enumerate(to_photo):
        view = pyramid.square_view(matrix, np.sqrt(area(outlines[index])) / _WIDTH, _SIDE)
        own, others = np.ones((2, _SIDE, _SIDE), np.uint8)
        for other, outline in enumerate(outlines):
            corners = project(np.linalg.inv(matrix), outline).clip(-9 * _SIDE, 9 * _SIDE).round().astype(np.int32)
            cv2.fillPoly(own if other == index else others, [corners], 0)
        away, apart = (cv2.distanceTransform(mask, cv2.DIST_L2, 3) / _WIDTH for mask in (own, others))
        table = (np.minimum(away, apart) > params.max_band) & view.any(2)
        near = (away < np.minimum(apart, params.max_band)) & view.any(2)
        masks.append((own == 0) | near & _unlike_table(view, table, params))
    usual = cv2.dilate((np.sum(masks, axis=0) >= params.min_votes).astype(np.uint8), np.ones((3, 3), np.uint8))
    grown = []
    for outline, matrix, mask in zip(outlines, to_photo, masks, strict=True):
        solid = cv2.morphologyEx(usual * mask, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
        points = np.concatenate([outline, *(project(matrix, blob) for blob in blobs_of(solid > 0)[:1])])
        hull = as_floats(cv2.convexHull(as_floats(points))[:, 0])
        grown.append(hull if area(hull) > (1 + params.min_band) * area(outline) else outline)
    return tuple(grown)
