"""Doubts about a whole photo, each with how to take a better one."""

import cv2
import numpy as np

from scorer.vision.arrays import Array, Pixels, Points
from scorer.vision.garden.inputs import MARGIN, VIEW

SMALLEST_PLOT = 34  # pixels across
_NEAR_THE_EDGE = 0.06  # of a plot
_BLURRED = 0.2
_GLARED = 0.6  # of one plot, burnt out

CUT_OFF = "The garden runs off the picture, so plots may be missing; step back and take it again with table all round."


def runs_off(quads: Points, size: Array) -> bool:
    """Whether plots reach the edge of a picture of `size` (width, height), so that more may lie beyond it."""
    plot = np.linalg.norm(quads[:, 2] - quads[:, 0], axis=1) / np.sqrt(2)
    room = np.minimum(quads, size - quads).min((1, 2))
    return bool((room < _NEAR_THE_EDGE * plot).any())


def sharpness(views: Pixels) -> float:
    """Fine detail over coarse detail in the straightened plots: it falls with blur, whatever the contrast."""
    grey = cv2.cvtColor(views.reshape(-1, VIEW, 3), cv2.COLOR_RGB2GRAY).astype(np.float32)
    soft = cv2.GaussianBlur(grey, (0, 0), 1)
    bands = np.abs([grey - soft, soft - cv2.GaussianBlur(soft, (0, 0), 2.5)]).reshape(2, -1, VIEW, VIEW)
    fine, coarse = (bands[:, :, MARGIN:-MARGIN] ** 2).mean((2, 3))
    return float(np.median(np.sqrt(fine / (coarse + 1e-3))))


def photo_doubts(quads: Points, views: Pixels) -> list[str]:
    """What is wrong with the picture of these plots."""
    doubts = []
    if np.median(np.linalg.norm(quads[:, [1, 3]] - quads[:, :1], axis=2).min(1)) < SMALLEST_PLOT:
        doubts.append("The cards are very small in this photo; move closer, or send the photo at its full size.")
    elif sharpness(views) < _BLURRED:
        doubts.append("The photo is blurred; hold the phone still, tap the cards to focus, and take it again.")
    inner = views[:, MARGIN:-MARGIN:3, MARGIN:-MARGIN:3]
    if (inner.min(3) > 240).mean((1, 2)).max() > _GLARED:
        doubts.append("Glare hides part of the cards; move so that no lamp is mirrored in them, and take it again.")
    return doubts
