"""Doubts about a whole photo, each with where it lies and how to take a better one."""

from itertools import compress
from typing import NamedTuple

import cv2
import numpy as np

from scorer.rules.garden import Cell
from scorer.vision.common.arrays import Array, Mask, Pixels, Points, at_most
from scorer.vision.common.colour import has_colour
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.common.sharpness import least_sharpness
from scorer.vision.garden.classify.fusion import Classification
from scorer.vision.garden.detect.detection import Detection
from scorer.vision.garden.detect.lattice import around
from scorer.vision.garden.parameters import QualityParameters
from scorer.vision.garden.views import MARGIN, VIEW, VIEW_PLOT

OTHER_EDITION = (
    "These do not look like the cards that this deck was taught, so they were read at first sight; "
    "choose or start a deck for this edition."
)
_GLARE = "Glare hides part of the cards{}; move so that no lamp is mirrored in them, and {}."
_CLOSER = "add a closer photo of that part"
_FROM_MIDDLE = np.hypot(*np.indices((VIEW, VIEW)) - (VIEW - 1) / 2) / VIEW_PLOT  # of each pixel of a view, in plots


class Doubts(NamedTuple):
    warnings: list[str]
    hidden: list[Cell]  # where another photo would help
    everywhere: bool  # whether the whole photo is poor, so that even known cards must be checked again


def detail(views: Pixels) -> Array:
    """How much fine detail each straightened plot has, and that over its coarse detail: (2, count)."""
    grey = cv2.cvtColor(views.reshape(-1, VIEW, 3), cv2.COLOR_RGB2GRAY).astype(np.float32)
    soft = cv2.GaussianBlur(grey, (0, 0), 1)
    bands = np.abs([grey - soft, soft - cv2.GaussianBlur(soft, (0, 0), 2.5)]).reshape(2, -1, VIEW, VIEW)
    fine, coarse = (bands[:, :, MARGIN:-MARGIN] ** 2).mean((2, 3))
    return np.sqrt([fine, fine / (coarse + 1e-3)])


def burnt(views: Pixels, params: QualityParameters) -> Array:
    """The share of each cell that is plain white."""
    red, green, blue = np.moveaxis(views[:, MARGIN:-MARGIN:3, MARGIN:-MARGIN:3], 3, 0) > params.white
    return np.asarray((red & green & blue).mean((1, 2)))


def veiled(views: Pixels, cells: list[Cell], params: QualityParameters) -> Mask:
    """The plots under a soft reflection, by the dark channel prior (He, Sun and Tang, 2009).

    Nothing in such a plot is as dark as in the others, and unlike pale art it brightens towards its middle.
    """
    dark = np.minimum(np.minimum(views[..., 0], views[..., 1]), views[..., 2])  # NumPy is slow along a short axis
    darkest = np.percentile(dark[:, _FROM_MIDDLE < 0.5], 1, axis=1)
    middle, around = (
        np.median(dark[:, ring], axis=1) for ring in (_FROM_MIDDLE < 0.23, abs(_FROM_MIDDLE - 0.37) < 0.07)
    )
    # One reflection can reach the plots beside it, and one other plot may be as pale by chance.
    apart = np.abs(np.array(cells)[:, None] - cells).max(2) > 1
    others = np.sort(np.c_[np.where(apart, darkest, 0), np.zeros(len(cells))], axis=1)[:, -2]
    paler = darkest - others > params.veiled * (256 - others)
    return np.asarray(paler & (middle > params.bright) & (middle >= np.minimum(around + 3, params.white)))


def _glared(views: Pixels, cells: list[Cell], params: QualityParameters) -> Mask:
    return np.asarray((burnt(views, params) > params.glared) | veiled(views, cells, params))


def _of_the_picture(pyramid: Pyramid, quads: Points, views: Pixels, sharpness: Array, params: QualityParameters) -> str:
    if pyramid.extent.cut_short:
        return "Part of the photo is blank grey, as if it had not all arrived; send it again."
    if not has_colour(pyramid.pixels):
        return "The photo has no colour; send it without the filter."
    if np.median(np.linalg.norm(quads[:, [1, 3]] - quads[:, :1], axis=2).min(1)) < params.min_plot_side:
        return "The cards are very small in this photo; move closer, or send the photo at its full size."
    if np.median(sharpness) < params.min_sharpness:
        return "The photo is blurred; hold the phone still, tap the cards to focus, and take it again."
    if least_sharpness(at_most(params.shake_sample, views)) < params.min_steadiness:
        return "The photo is shaken; hold the phone still, or add light, and take it again."
    return ""


def layout_doubts(
    pyramid: Pyramid, quads: Points, views: Pixels, cells: list[Cell], p_match: Array, params: QualityParameters
) -> Doubts:
    glared = list(compress(cells, _glared(views, cells, params) & (p_match < params.matched)))
    whole = _of_the_picture(pyramid, quads, views, detail(views)[1], params)
    warnings = [whole, _GLARE.format("", "take it again") if glared else ""]
    return Doubts(list(filter(None, warnings)), glared, bool(whole))


def _where(cells: list[Cell], detection: Detection) -> str:
    """As the garden lies in the photo."""
    middles, middle = detection.quads.mean(1), detection.grid.quads(cells).mean((0, 1))
    across, down = (3 * (middle - middles.min(0)) / (np.ptp(middles, axis=0) + 1)).clip(0, 2).astype(int)
    place = f"{('top', '', 'bottom')[down]} {('left', '', 'right')[across]}".strip()
    return f" at the {place}" if place else " in the middle"


def _empty_cells(detection: Detection) -> list[Cell]:
    """In the order of its `gaps`."""
    return [cell for cell in detection.occupancy if cell not in detection.cells]


def _objects_on_table(detection: Detection, params: QualityParameters) -> list[Cell]:
    """The empty cells whose colour is not the table's."""
    if not len(detection.gaps):
        return []
    colours = np.median(detection.gaps[:, MARGIN:-MARGIN:6, MARGIN:-MARGIN:6], (1, 2))
    off = np.abs(colours - np.median(colours, 0)).max(1)
    return list(compress(_empty_cells(detection), off > params.off_table_colour))


def _whited_out(detection: Detection, params: QualityParameters) -> list[Cell]:
    """The empty cells beside the garden in which glare could hide a plot."""
    shares = burnt(detection.gaps, params)
    if not len(shares) or np.median(shares) >= params.white_table:
        return []
    beside = set(around(detection.cells))
    return [cell for cell in compress(_empty_cells(detection), shares > params.glared) if cell in beside]


def _covered(detection: Detection, seen: Classification, params: QualityParameters) -> list[Cell]:
    """Where a plot is not whole, a card shows though no plot does, or the rest of a plot's card is gone.

    All three signs rest on seeing the cards, so art that does not show its cards has none.
    """
    cells = detection.cells
    cardless = sorted(set(range(len(cells))).difference(*(card.shown for card in seen.stack)))
    if len(cardless) >= params.cardless * len(cells):
        return []
    taught = (seen.p_match >= params.matched).mean() > 0.5
    partial = 1 - detection.p_whole > (params.partial_taught if taught else params.partial)
    touched = set(around(_objects_on_table(detection, params)))
    return [
        *(cell for cell in compress(cells, partial) if cell in touched),
        *(cell for cell, share in detection.beside.items() if share > params.shows_a_card),
        *(cells[row] for row in cardless),
    ]


def _under_glare(detection: Detection, seen: Classification, params: QualityParameters) -> list[Cell]:
    """But for the plots of a taught card that two other, clear plots identify. One alone may be a repeated drawing."""
    glared = _glared(detection.views, detection.cells, params)
    matched = seen.p_match >= params.matched
    for card in seen.stack:
        if (matched & ~glared)[card.shown].sum() >= 2:
            glared[card.shown] &= ~matched[card.shown]
    return list(compress(detection.cells, glared))


def garden_doubts(pyramid: Pyramid, detection: Detection, seen: Classification, params: QualityParameters) -> Doubts:
    """Blur on a plot does not matter if it still matches a taught one."""
    cells, unmatched, details = detection.cells, seen.p_match < params.matched, detail(detection.views)
    whole = _of_the_picture(pyramid, detection.quads, detection.views, details[1], params)
    smeared = unmatched & (details < np.array(params.smeared)[:, None] * np.median(details, 1)[:, None]).all(0)
    troubles = {
        "The garden runs off the picture{}; step back and take it again, or {}.": detection.cut_off,
        _GLARE: [*_under_glare(detection, seen, params), *_whited_out(detection, params)],
        "The photo is blurred{}; wipe the lens, and {}.": list(compress(cells, smeared)),
        "Something seems to cover part of the garden{}; move it, and {}.": (
            [] if whole else _covered(detection, seen, params)
        ),
    }
    # Only the first is told, since it explains those after it. A file that half arrived explains them all.
    local = [text.format(_where(at, detection), _CLOSER) for text, at in troubles.items() if at][:1]
    warnings = [whole] if pyramid.extent.cut_short else list(filter(None, [whole, *local]))
    return Doubts(warnings, sorted({cell for at in troubles.values() for cell in at}), bool(whole))
