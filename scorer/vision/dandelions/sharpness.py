"""How sharp the photo is, at the scale of the pips."""

import math

import numpy as np

from scorer.rules.flower import DICE_PER_COLOUR
from scorer.vision.common.arrays import at_most
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.common.sharpness import least_sharpness
from scorer.vision.dandelions.cards.outlines import Cards
from scorer.vision.dandelions.cards.shapes import usual_edges
from scorer.vision.dandelions.classify.pips import DiePredictions
from scorer.vision.dandelions.views import crops


def sharpness(pyramid: Pyramid, cards: Cards | None, dice: DiePredictions) -> float:
    """`least_sharpness` on the dice, or else on the cards' corners."""
    at, edges = dice.at, dice.size
    if cards and len(dice) < DICE_PER_COLOUR:  # the blur may have hidden them
        at = at_most(3 * DICE_PER_COLOUR, np.concatenate(cards.outlines))
        edges = usual_edges(cards.outlines, at)
    if not len(at):
        return math.inf
    return least_sharpness(crops(pyramid, at, edges))
