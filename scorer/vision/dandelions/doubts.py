"""What a player should hear about the photo as a whole."""

import numpy as np

from scorer.vision.dandelions.result import UNSURE_VALUES
from scorer.vision.dandelions.survey import Survey

SMALLEST = 15  # pixels along a die's edge, below which pips run together
NO_CARDS = "The five cards were not found; retake the photo with the whole flower in view, or set each die's card."
BLURRED_CARDS = "The edges of the cards are hard to see; check their outlines, or retake the photo in even light."
CUT_OFF = "The flower runs off the picture; if dice are missing, retake the photo from further away."
TOO_SMALL = "The dice are very small in this photo; check their pips, or retake it from closer."
HARD_TO_READ = "Many dice are hard to read; retake the photo from above, in focus and without glare."


def photo_warnings(seen: Survey) -> tuple[str, ...]:
    dice, warnings = seen.dice, []
    if seen.cards is None or seen.numbering is None:
        warnings.append(NO_CARDS)
    else:
        points = np.concatenate(seen.cards.outlines)
        if not seen.numbering.sure:
            warnings.append(UNSURE_VALUES)
        if not seen.cards.clear:
            warnings.append(BLURRED_CARDS)
        if not dice.complete and ((points < 0) | (points > seen.size)).any():
            warnings.append(CUT_OFF)
    if len(dice.looks) and np.median(dice.looks.size) < SMALLEST:
        warnings.append(TOO_SMALL)
    elif dice.unsure.sum() > max(4, len(dice.looks) / 4):
        warnings.append(HARD_TO_READ)
    return tuple(warnings)
