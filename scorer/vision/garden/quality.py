"""Doubts about a whole photo, each with how to take a better one."""

import cv2
import numpy as np

from scorer.vision.common.arrays import Array, Pixels, Points
from scorer.vision.garden.detect.detection import Sighting
from scorer.vision.garden.inputs import MARGIN, VIEW

_SMALLEST_PLOT = 34  # pixels across
_BLURRED = 0.4
_GLARED = 0.6  # of one plot, burnt out
_DOUBTFUL_GAP = -2  # the logit above which an empty cell may yet hold a plot
_MOSTLY_UNSURE = 0.5


def sharpness(views: Pixels) -> float:
    """Fine detail over coarse detail in the straightened plots: it falls with blur, whatever the contrast."""
    grey = cv2.cvtColor(views.reshape(-1, VIEW, 3), cv2.COLOR_RGB2GRAY).astype(np.float32)
    soft = cv2.GaussianBlur(grey, (0, 0), 1)
    bands = np.abs([grey - soft, soft - cv2.GaussianBlur(soft, (0, 0), 2.5)]).reshape(2, -1, VIEW, VIEW)
    fine, coarse = (bands[:, :, MARGIN:-MARGIN] ** 2).mean((2, 3))
    return float(np.median(np.sqrt(fine / (coarse + 1e-3))))


def _burnt(views: Pixels) -> Array:
    """The share of each cell that is plain white."""
    return np.asarray((views[:, MARGIN:-MARGIN:3, MARGIN:-MARGIN:3].min(3) > 240).mean((1, 2)))


def picture_doubts(quads: Points, views: Pixels, recognised: Array, whited_out: bool = False) -> list[str]:
    """What is wrong with the picture of these plots. Glare does not matter on one that is `recognised` anyway."""
    doubts = []
    if np.median(np.linalg.norm(quads[:, [1, 3]] - quads[:, :1], axis=2).min(1)) < _SMALLEST_PLOT:
        doubts.append("The cards are very small in this photo; move closer, or send the photo at its full size.")
    elif sharpness(views) < _BLURRED:
        doubts.append("The photo is blurred; hold the phone still, tap the cards to focus, and take it again.")
    if whited_out or ((_burnt(views) > _GLARED) & (recognised < 0.99)).any():
        doubts.append("Glare hides part of the cards; move so that no lamp is mirrored in them, and take it again.")
    return doubts


def garden_doubts(sighting: Sighting, recognised: Array, unsure: Array) -> list[str]:
    gaps = _burnt(sighting.gaps)
    whited_out = bool(len(gaps) and gaps.max() > 0.95 and np.median(gaps) < 0.5)  # and not a white table
    doubts = picture_doubts(sighting.quads, sighting.views, recognised, whited_out)
    if sighting.cut_off:
        doubts.insert(0, "The garden runs off the picture; step back and take it again with some table all round.")
    elif any(logit > _DOUBTFUL_GAP for cell, logit in sighting.presence.items() if cell not in sighting.cells):
        doubts.append("A plot may have been missed; compare the garden's outline with the photo and add any that is.")
    if not doubts and unsure.mean() > _MOSTLY_UNSURE:
        doubts.append("Most plots are unsure; take a sharper photo from above, or teach the deck these cards.")
    return doubts
