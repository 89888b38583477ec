"""What a player should hear about the photo as a whole. Each warning has all the dice checked."""

import numpy as np

from scorer.vision.common.colour import has_colour
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.dandelions.cards.outlines import Cards
from scorer.vision.dandelions.cards.shapes import centroid
from scorer.vision.dandelions.detect.count_prior import CountedDice
from scorer.vision.dandelions.parameters import WarningParameters
from scorer.vision.dandelions.sharpness import is_shaken

NO_CARDS = "The five cards were not found; retake the photo with the whole flower in view, or set each die's card."
BLURRED_CARDS = "The edges of the cards are hard to see; check their outlines, or retake the photo in even light."
CUT_OFF = "The flower runs off the picture; if dice are missing, retake the photo from further away."
CUT_SHORT = "Part of the photo is missing and shows as grey; copy or send the photo again."
NO_COLOUR = "The photo has no colour, so the dice may be mixed up; use the original, without a filter."
TOO_BRIGHT = "The photo is too bright, which washes out the dice; retake it with less light, or with a lower exposure."
TOO_SMALL = "The dice are very small in this photo; check their pips, or retake it from closer."
SHAKEN = "The photo is shaken or out of focus; hold the phone still and take it again, or check the pips."
HARD_TO_READ = "Many dice are hard to read; retake the photo from above, in focus and without glare."


def _runs_off(pyramid: Pyramid, cards: Cards, params: WarningParameters) -> bool:
    """An outline stops where the picture does, so it is enough that one comes close."""
    grown = [outline + (outline - centroid(outline)) * params.room for outline in cards.outlines]
    return not pyramid.extent.shows(np.concatenate(grown)).all()


def photo_warnings(
    pyramid: Pyramid, cards: Cards | None, dice: CountedDice, unsure: int, params: WarningParameters
) -> tuple[str, ...]:
    """The cause first. `unsure` counts the dice that are hard to read. Whole sets show that none is out of view."""
    found, warnings = dice.predictions, []
    if not dice.complete and pyramid.extent.cut_short:
        warnings.append(CUT_SHORT)
    elif not dice.complete and cards and _runs_off(pyramid, cards, params):
        warnings.append(CUT_OFF)
    many_unsure = unsure > max(params.many_unsure, params.many_unsure_share * len(found))
    if len(found) and not has_colour(pyramid.pixels):
        warnings.append(NO_COLOUR)
    elif len(found) and np.median(found.size) < params.min_edge:
        warnings.append(TOO_SMALL)
    elif is_shaken(pyramid, cards, found, params):
        warnings.append(SHAKEN)
    elif dice.burnt > params.too_bright and cards and (many_unsure or not dice.complete):
        warnings.append(TOO_BRIGHT)
    elif many_unsure:
        warnings.append(HARD_TO_READ)
    if cards is None:
        warnings.append(NO_CARDS)
    elif not (cards.clear or warnings):
        warnings.append(BLURRED_CARDS)
    return tuple(warnings)
