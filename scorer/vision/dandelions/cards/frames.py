"""Undoing the camera's tilt and each card's turn, so that the same point of a card always has the same place."""

import cv2
import numpy as np

from scorer.vision.common.arrays import Array, Points
from scorer.vision.common.geometry import project
from scorer.vision.dandelions.cards.shapes import PENTAGON, area, bearings, centroid


def card_frames(outlines: tuple[Points, ...]) -> Array:
    """For five outlines in any order, the homographies (5, 3, 3) from each card to the photo.

    On a card the origin is its middle, x points away from the flower's centre, and its area is 1.
    """
    table, middles = np.eye(3), np.array([centroid(outline) for outline in outlines])
    corners = PENTAGON[np.argsort(np.argsort(bearings(middles)))]
    for _ in range(2):  # the middle of a tilted card is not the middle of its picture
        fitted, _ = cv2.findHomography(corners, middles)
        table = table if fitted is None else fitted.astype(float)
        flat = [project(np.linalg.inv(table), outline) for outline in outlines]
        places = np.array([centroid(outline) for outline in flat])
        middles = project(table, places)
    size = np.sqrt(np.median([area(outline) for outline in flat]))
    placings = [
        [[cos * size, -sin * size, x], [sin * size, cos * size, y], [0, 0, 1]]
        for (cos, sin), (x, y) in zip(corners, places, strict=True)
    ]
    return np.asarray(table @ np.array(placings))
