"""What a player should hear about the photo as a whole."""

import numpy as np

from scorer.vision.dandelions.analysis import Analysis
from scorer.vision.dandelions.parameters import WarningParameters

NO_CARDS = "The five cards were not found; retake the photo with the whole flower in view, or set each die's card."
BLURRED_CARDS = "The edges of the cards are hard to see; check their outlines, or retake the photo in even light."
CUT_OFF = "The flower runs off the picture; if dice are missing, retake the photo from further away."
TOO_SMALL = "The dice are very small in this photo; check their pips, or retake it from closer."
SHAKEN = "The photo is shaken or out of focus; check the pips, or hold the phone still and take it again."
HARD_TO_READ = "Many dice are hard to read; retake the photo from above, in focus and without glare."


def photo_warnings(analysis: Analysis, unsure: int, params: WarningParameters) -> tuple[str, ...]:
    """`unsure` counts the dice that are hard to read."""
    dice, warnings = analysis.dice, []
    if analysis.cards is None or analysis.numbering is None:
        warnings.append(NO_CARDS)
    else:
        points = np.concatenate(analysis.cards.outlines)
        if not analysis.cards.clear:
            warnings.append(BLURRED_CARDS)
        if not dice.complete and ((points < 0) | (points > analysis.size)).any():
            warnings.append(CUT_OFF)
    if len(dice.predictions) and np.median(dice.predictions.size) < params.min_edge:
        warnings.append(TOO_SMALL)
    elif analysis.sharpness < params.min_sharpness:
        warnings.append(SHAKEN)
    elif unsure > max(params.many_unsure, params.many_unsure_share * len(dice.predictions)):
        warnings.append(HARD_TO_READ)
    return tuple(warnings)
