"""Doubts about a whole photo, each with how to take a better one."""

import cv2
import numpy as np

from scorer.vision.common.arrays import Array, Pixels, Points, at_most
from scorer.vision.common.sharpness import least_sharpness
from scorer.vision.garden.detect.detection import Detection
from scorer.vision.garden.parameters import QualityParameters
from scorer.vision.garden.views import MARGIN, VIEW

OTHER_EDITION = (
    "These do not look like the cards that this deck was taught, so they were read at first sight; "
    "choose or start a deck for this edition."
)


def sharpness(views: Pixels) -> float:
    """Fine detail over coarse detail in the straightened plots: it falls with blur, whatever the contrast."""
    grey = cv2.cvtColor(views.reshape(-1, VIEW, 3), cv2.COLOR_RGB2GRAY).astype(np.float32)
    soft = cv2.GaussianBlur(grey, (0, 0), 1)
    bands = np.abs([grey - soft, soft - cv2.GaussianBlur(soft, (0, 0), 2.5)]).reshape(2, -1, VIEW, VIEW)
    fine, coarse = (bands[:, :, MARGIN:-MARGIN] ** 2).mean((2, 3))
    return float(np.median(np.sqrt(fine / (coarse + 1e-3))))


def _burnt(views: Pixels, params: QualityParameters) -> Array:
    """The share of each cell that is plain white."""
    red, green, blue = np.moveaxis(views[:, MARGIN:-MARGIN:3, MARGIN:-MARGIN:3], 3, 0) > params.white
    return np.asarray((red & green & blue).mean((1, 2)))


def picture_doubts(
    quads: Points, views: Pixels, p_match: Array, params: QualityParameters, whited_out: bool = False
) -> list[str]:
    """What is wrong with the picture of these plots. Glare does not matter on one that matches a taught plot."""
    doubts = []
    if np.median(np.linalg.norm(quads[:, [1, 3]] - quads[:, :1], axis=2).min(1)) < params.min_plot_side:
        doubts.append("The cards are very small in this photo; move closer, or send the photo at its full size.")
    elif sharpness(views) < params.min_sharpness:
        doubts.append("The photo is blurred; hold the phone still, tap the cards to focus, and take it again.")
    elif least_sharpness(at_most(params.shake_sample, views)) < params.min_steadiness:
        doubts.append("The photo is shaken; hold the phone still, or add light, and take it again.")
    if whited_out or ((_burnt(views, params) > params.glared) & (p_match < params.matched)).any():
        doubts.append("Glare hides part of the cards; move so that no lamp is mirrored in them, and take it again.")
    return doubts


def garden_doubts(detection: Detection, p_match: Array, confidence: Array, params: QualityParameters) -> list[str]:
    gaps = _burnt(detection.gaps, params)
    whited_out = bool(len(gaps) and gaps.max() > params.whited_out and np.median(gaps) < params.white_table)
    doubts = picture_doubts(detection.quads, detection.views, p_match, params, whited_out)
    if detection.cut_off:
        doubts.insert(0, "The garden runs off the picture; step back and take it again with some table all round.")
    if not doubts and np.median(confidence) < params.mostly_unsure:
        doubts.append("Most plots are unsure; take a sharper photo from above, or teach the deck these cards.")
    return doubts
