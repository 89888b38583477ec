"""Measuring outlines, each (points, 2)."""

import cv2
import numpy as np

from scorer.vision.common.arrays import Array, Mask, Points, as_floats

_DICE_A_CARD = 6.5  # edges of a die in a card's width, in most editions
_BEARINGS = np.arange(5) * 2 * np.pi / 5
PENTAGON = np.column_stack([np.cos(_BEARINGS), np.sin(_BEARINGS)])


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


def bearings(points: Points) -> Array:
    """The clockwise angle of each point about their middle."""
    x, y = (points - points.mean(0)).T
    return np.asarray(np.arctan2(y, x))


def blobs_of(mask: Mask) -> list[Points]:
    """The outlines of the connected parts of `mask`, largest first."""
    contours, _ = cv2.findContours(mask.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return sorted((as_floats(contour[:, 0]) for contour in contours), key=area, reverse=True)


def usual_edges(outlines: tuple[Points, ...], dice: Points) -> Array:
    """The size of a die at each of `dice`, where it was not measured."""
    return np.full(len(dice), card_width(outlines) / _DICE_A_CARD)
