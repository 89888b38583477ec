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
_COLLAPSED = 1e-3  # of a pixel's area; less is no view of the same table, and below nought a mirror image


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
    # Each point is matched once, by its best, or all of them agree on shrinking the photo to that point.
    clear = sorted((a for a, b in nearest if a.distance < _RATIO * b.distance), key=lambda match: -match.distance)
    pairs = np.array(list({match.trainIdx: match.queryIdx for match in clear}.items()), int)
    found: list[Array] = []
    while len(pairs) >= _FEWEST and len(found) < most:
        to_base, agree = cv2.findHomography(there[pairs[:, 1]], here[pairs[:, 0]], cv2.USAC_MAGSAC, _NEAR, None, 9999)
        if to_base is None or agree.sum() < _FEWEST:
            break
        a, b, _, d = project(to_base, there[pairs[agree.ravel() > 0, 1]].mean(0) + SQUARE)
        if np.linalg.det([b - a, d - a]) > _COLLAPSED:
            found.append(np.linalg.pinv(to_base))
        pairs = pairs[agree.ravel() == 0]
    return found
