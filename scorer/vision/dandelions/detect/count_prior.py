"""Settling which possible dice count, with the rules as a prior: each colour has eleven."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from scorer.rules.flower import DICE_PER_COLOUR
from scorer.vision.common.arrays import Array, Mask
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.dandelions.cards.outlines import Cards
from scorer.vision.dandelions.cards.shapes import card_width
from scorer.vision.dandelions.classify.bodies import measure_bodies
from scorer.vision.dandelions.classify.colours import Colouring, name_colours
from scorer.vision.dandelions.classify.lighting import apparent_light, find_whites
from scorer.vision.dandelions.classify.palette import Taught
from scorer.vision.dandelions.classify.pips import DiePredictions
from scorer.vision.dandelions.detect.size_prior import as_one_set
from scorer.vision.dandelions.parameters import CountParameters, DandelionsParameters

_NEARLY = 3  # dice


@dataclass(frozen=True, eq=False)
class CountedDice:
    predictions: DiePredictions
    colouring: Colouring
    faint: DiePredictions  # those left out
    faint_colouring: Colouring
    burnt: float  # the share of their surroundings that is too bright for the camera

    @property
    def complete(self) -> bool:
        """Whether these are the dice of a finished game."""
        counts = Counter(self.colouring.names)
        return len(counts) > 1 and set(counts.values()) == {DICE_PER_COLOUR}

    @property
    def playing(self) -> bool:
        """Whether they are nearly that, with a few hidden or misread."""
        counts = np.array(list(Counter(self.colouring.names).values()))
        return bool((np.abs(counts - DICE_PER_COLOUR) <= _NEARLY).sum() > 1)


def towards_eleven(objectness: Array, colours: NDArray[np.str_], params: CountParameters) -> Mask:
    """Which to keep: the likely ones, less a doubtful one or two beyond a colour's best eleven.

    It adds none. A colour may be short because a die is hidden, and only a person can make up the count.
    """
    kept = objectness > params.likely
    for colour in set(colours[kept]):
        own = np.flatnonzero(kept & (colours == colour))
        rest = own[np.argsort(-objectness[own])][DICE_PER_COLOUR:]
        if len(rest) <= params.max_tipped and (objectness[rest] < params.plain).all():
            kept[rest] = False
    # Beside two whole sets, a doubtful die in a colour of its own is part of the art.
    counts = Counter(colours[kept])
    if sum(count >= DICE_PER_COLOUR - 1 for count in counts.values()) > 1:
        kept &= (objectness > params.plain) | np.array([counts[colour] > params.max_stray for colour in colours])
    return kept


def _unless_printed(dice: DiePredictions, cards: Cards, params: CountParameters) -> DiePredictions:
    """Empty cards have no real dice to compare with, so the few that are found there are likely printed ones."""
    if (dice.objectness > params.likely).sum() > params.max_printed:
        return dice
    small = card_width(cards.outlines) / dice.size > params.small_printed
    return dice.weighted(np.where(small, 0, params.printed_odds))


def count_dice(
    pyramid: Pyramid, dice: DiePredictions, cards: Cards | None, taught: Taught, params: DandelionsParameters
) -> CountedDice:
    """Those of `dice` that are there, with their colours."""
    dice = _unless_printed(as_one_set(dice, params.dice), cards, params.count) if cards else dice
    whites = find_whites(pyramid, cards.outlines, params.lighting) if cards else None
    gains = apparent_light(whites, params.lighting).gains(dice.at)[0] if whites else np.ones((len(dice), 3))
    bodies, likely = measure_bodies(pyramid, dice, gains, params.colours), dice.objectness > params.count.likely
    colouring = name_colours(bodies, likely, taught, whites, params)
    kept = likely
    if cards and likely.any():
        kept = towards_eleven(dice.objectness, np.array(colouring.names), params.count)
    if (kept != likely).any():
        colouring = name_colours(bodies, kept, taught, whites, params)
    faint = ~kept & (dice.objectness > params.count.negligible) & kept.any()
    burnt = float(bodies.burnt[kept].mean()) if kept.any() else 0
    return CountedDice(dice[kept], colouring[kept], dice[faint], colouring[faint], burnt)
