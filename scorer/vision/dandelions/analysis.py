"""What each stage made of one photo. Positions are pixels of the working picture."""

from dataclasses import dataclass

from scorer.vision.common.arrays import Array
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.dandelions.cards.outlines import Cards
from scorer.vision.dandelions.cards.segmentation import CardHeatmaps
from scorer.vision.dandelions.classify.numbers import Numbering
from scorer.vision.dandelions.detect.count_prior import CountedDice


@dataclass(frozen=True, eq=False)
class Analysis:
    pyramid: Pyramid
    maps: CardHeatmaps | None
    cards: Cards | None
    proposals: Array  # of dice
    dice: CountedDice
    numbering: Numbering | None
