"""Whether the photo is smeared, at the scale of the pips."""

import numpy as np

from scorer.rules.flower import DICE_PER_COLOUR
from scorer.vision.common.arrays import at_most
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.common.sharpness import sharpness_by_direction
from scorer.vision.dandelions.cards.outlines import Cards
from scorer.vision.dandelions.cards.shapes import usual_edges
from scorer.vision.dandelions.classify.pips import DiePredictions
from scorer.vision.dandelions.parameters import WarningParameters
from scorer.vision.dandelions.views import crops


def is_shaken(pyramid: Pyramid, cards: Cards | None, dice: DiePredictions, params: WarningParameters) -> bool:
    """By the dice, or else by the cards' corners, since the blur may have hidden the dice."""
    if cards and len(dice) < DICE_PER_COLOUR:
        at = at_most(3 * DICE_PER_COLOUR, np.concatenate(cards.outlines))
        corners = crops(pyramid, at, usual_edges(cards.outlines, at))
        return bool(sharpness_by_direction(corners).min() < params.min_card_sharpness)
    if not len(dice):
        return False
    sharpness = sharpness_by_direction(crops(pyramid, dice.at, dice.size))
    one_way = sharpness.min() < min(params.steady, params.min_evenness * sharpness.max())
    return bool(one_way or sharpness.min() < params.min_sharpness)
