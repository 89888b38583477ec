"""Settling which possible dice count, with the rules as a check: each colour has eleven."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from scorer.rules.flower import DICE_PER_COLOUR
from scorer.vision.common.arrays import Array
from scorer.vision.dandelions.cards import Cards, card_width, standing_on
from scorer.vision.dandelions.colours import body_colours, name_colours, nearest_names
from scorer.vision.dandelions.crops import Pyramid
from scorer.vision.dandelions.dice import as_one_set, of_usual_size
from scorer.vision.dandelions.pips import Looks

LIKELY = 0.5
# The count may tip a die only between these chances, so that none is invented and no plain one is dropped.
FAINT, PLAIN = 0.1, 0.93
ACROSS = (3.3, 12)  # how many dice span a card; what is larger or smaller is likely to be print
SURE_DIE, SURE_PIPS = 0.8, 0.85


@dataclass(frozen=True, eq=False)
class Tally:
    looks: Looks
    colours: list[str]
    unsure: Array

    @property
    def complete(self) -> bool:
        """Whether these are the dice of a finished game."""
        counts = Counter(self.colours)
        return len(counts) > 1 and set(counts.values()) == {DICE_PER_COLOUR}

    @property
    def playing(self) -> bool:
        """Whether there are too many dice to be chance."""
        return len(self.looks) >= DICE_PER_COLOUR


def towards_eleven(chances: Array, colours: Array) -> Array:
    """Which to keep: the likely ones, or a colour's best eleven where that changes only doubtful ones."""
    kept = chances > LIKELY
    for colour in set(colours[kept]):
        ranked = np.flatnonzero(colours == colour)[np.argsort(-chances[colours == colour])]
        best, rest = ranked[:DICE_PER_COLOUR], ranked[DICE_PER_COLOUR:]
        possible = len(best) == DICE_PER_COLOUR and chances[best].min() > FAINT and (chances[rest] < PLAIN).all()
        if possible and abs(kept[ranked].sum() - DICE_PER_COLOUR) <= 2:
            kept[best], kept[rest] = True, False
    # Beside two whole sets, a doubtful die in a colour of its own is part of the art.
    counts = Counter(colours[kept])
    if sum(count >= DICE_PER_COLOUR - 1 for count in counts.values()) > 1:
        kept &= (chances > PLAIN) | np.array([counts[colour] > 2 for colour in colours])
    return kept


def tally(pyramid: Pyramid, looks: Looks, cards: Cards | None, hues: Mapping[str, float]) -> Tally:
    if cards:
        places, _ = standing_on(cards, looks.feet, looks.size)
        across = card_width(cards.outlines) / looks.size
        misfit = (across < ACROSS[0]) | (across > ACROSS[1])
        looks = as_one_set(looks.weighted(np.where(places < 0, 0.05, 1) * np.where(misfit, 0.01, 1)))
        if (looks.being > LIKELY).sum() <= 3:  # the empty cards, with no real dice to show up the two printed ones
            looks = looks.weighted(np.where(across > 8, 1e-5, 0.003))
    else:
        looks = of_usual_size(looks)
    bodies, kept = body_colours(pyramid, looks), looks.being > LIKELY
    if cards and kept.any():
        names, _ = name_colours(bodies[kept], hues)
        sets = nearest_names(bodies, bodies[kept], names)
        kept = towards_eleven(looks.being, sets)
    looks = looks[kept]
    names, between = name_colours(bodies[kept], hues, in_game=cards is not None)
    unclear = looks.chances[:, 1:].max(1) < SURE_PIPS * looks.being
    return Tally(looks, names, between | unclear | (looks.being < SURE_DIE))
