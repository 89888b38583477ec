"""What each stage made of one photo. Positions are pixels of the working picture."""

from dataclasses import dataclass

import numpy as np

from scorer.vision.common.arrays import Array, Ints
from scorer.vision.dandelions.cards.outlines import Cards
from scorer.vision.dandelions.cards.segmentation import CardHeatmaps
from scorer.vision.dandelions.classify.numbers import Numbering
from scorer.vision.dandelions.detect.count_prior import CountedDice
from scorer.vision.dandelions.parameters import PARAMS


@dataclass(frozen=True, eq=False)
class Analysis:
    size: Ints  # of the picture
    maps: CardHeatmaps | None
    cards: Cards | None
    proposals: Array  # of dice
    dice: CountedDice
    numbering: Numbering | None
    sharpness: float

    @property
    def shows_the_game(self) -> bool:
        """Without the cards the dice must be plain, since any busy picture has a few things that look like one."""
        objectness = self.dice.predictions.objectness
        if self.cards or not len(objectness):
            return bool(self.cards)
        best, params = objectness.max(), PARAMS.dice
        return bool(best > (params.alone_best if np.median(objectness) > params.alone_median else params.alone_plain))
