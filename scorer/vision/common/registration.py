"""Laying one photo of a table on another, by SIFT features and RANSAC (Lowe, 2004)."""

import cv2
import numpy as np

from scorer.vision.common.arrays import Array, Pixels
from scorer.vision.common.geometry import SQUARE, project

_SIDE = 1100  # pixels at which features are found
_FEATURES = 4000
_RATIO = 0.85  # of the best match's distance to the next; lenient, since a deck repeats its drawings
_NEAR = 3  # pixels
_FEWEST = 12  # matches that agree


def _features(pixels: Pixels) -> tuple[Array, Array]:
    scale = min(1, _SIDE / max(pixels.shape[:2]))
    grey = cv2.resize(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    points, descriptors = cv2.SIFT.create(_FEATURES, contrastThreshold=0.015).detectAndCompute(grey, None)
    return (np.array([point.pt for point in points]).reshape(-1, 2) + 0.5) / scale, np.asarray(descriptors)


def homographies(base: Pixels, other: Pixels, most: int = 3) -> list[Array]:
    """Ways of taking the pixels of `base` to those of `other`, the best supported first. A repeated drawing gives one
    too, so each has still to be checked.
    """
    (here, own), (there, others) = _features(base), _features(other)
    if min(len(here), len(there)) < _FEWEST:
        return []
    nearest = cv2.BFMatcher().knnMatch(others, own, 2)
    pairs = np.array([(a.trainIdx, a.queryIdx) for a, b in nearest if a.distance < _RATIO * b.distance], int)
    found: list[Array] = []
    while len(pairs) >= _FEWEST and len(found) < most:
        to_base, agree = cv2.findHomography(there[pairs[:, 1]], here[pairs[:, 0]], cv2.USAC_MAGSAC, _NEAR, None, 9999)
        if to_base is None or agree.sum() < _FEWEST:
            break
        a, b, _, d = project(to_base, there[pairs[agree.ravel() > 0, 1]].mean(0) + SQUARE)
        found += [np.linalg.inv(to_base)] * bool(np.linalg.det([b - a, d - a]) > 0)  # else it is a mirror image
        pairs = pairs[agree.ravel() == 0]
    return found
