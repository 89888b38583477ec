"""Off the cards, most things that look a little like a die are keys, caps and print."""

import numpy as np
from scipy import special

from scorer.vision.common.arrays import Mask
from scorer.vision.dandelions.classify.pips import DiePredictions
from scorer.vision.dandelions.detect.size_prior import of_usual_size
from scorer.vision.dandelions.parameters import CountParameters, DandelionsParameters


def discount_clutter(dice: DiePredictions, loose: Mask, params: CountParameters) -> DiePredictions:
    """`dice` with those that are `loose`, on no card, made less likely; more so where their pips are unclear.

    Any square with one mark passes for a 1, so where the ones are too many to have been thrown, only the plainest stay.
    """
    factors = params.loose_odds * (dice.confidence / dice.objectness) ** params.loose_pips_power
    ones, likely = dice.values == 1, loose & (dice.objectness > params.likely)
    if special.bdtrc((ones & likely).sum() - 1, likely.sum(), 1 / 6) < params.too_many_ones:  # the binomial tail
        factors[ones] *= params.key_odds
    return dice.weighted(np.where(loose, factors, 1))


def without_cards(dice: DiePredictions, params: DandelionsParameters) -> DiePredictions:
    """`dice` that are all loose. Among many plain ones, what has their size is not taken for clutter."""
    dice = of_usual_size(discount_clutter(dice, np.ones(len(dice), bool), params.count), params.dice)
    plain = dice.objectness > params.dice.trusted
    if plain.sum() < params.count.min_fellows:
        return dice
    fellows = np.abs(np.log(dice.size / np.median(dice.size[plain]))) < params.count.fellow_size
    return dice.weighted(np.where(fellows, 1 / params.count.loose_odds, 1))
