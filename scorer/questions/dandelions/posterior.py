"""The reader's beliefs as arrays, given what a person has decided.

A die is a row of four indexes: 1 if it is there, its pips, its colour, and its card, where 0 is none.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from scorer.questions.dandelions.doubts import About, Decided, Doubt
from scorer.questions.dandelions.parameters import PARAMS
from scorer.rules.flower import CARD_VALUES
from scorer.vision.common.arrays import Array, Ints
from scorer.vision.dandelions.beliefs import NO_CARD, Choice, DieBeliefs, Namings, Numberings
from scorer.vision.dandelions.result import FlowerReading, SeenDie

THERE, PIPS, COLOUR, CARD = range(4)
GARDENS = (NO_CARD, *CARD_VALUES)
FACES = range(1, 7)


@dataclass(frozen=True, eq=False)
class Posterior:
    doubts: tuple[Doubt, ...]  # one for each row: the dice, then the faint ones
    shown: Ints  # (rows, 4), as read
    there: Array  # (rows,)
    pips: Array  # (rows, 7)
    colours: Array  # (rows, players)
    cards: Array  # (rows, 6)
    players: tuple[str, ...]
    uncounted: tuple[int, ...]  # the players whose number of dice no person has vouched for
    numberings: Numberings
    namings: Namings

    @property
    def counts(self) -> Ints:
        """Of each player's dice, as read."""
        return np.bincount(self.shown[self.shown[:, THERE] == 1, COLOUR], minlength=len(self.players))


def _spread(read: Choice, choices: Sequence[Choice], sure: float) -> dict[Choice, float]:
    return {choice: sure if choice == read else (1 - sure) / (len(choices) - 1) for choice in choices}


def _beliefs(seen: SeenDie, players: Sequence[str], cardless: bool) -> DieBeliefs:
    die, sure = seen.die, PARAMS.marked if seen.unsure else 1
    beliefs = seen.beliefs or DieBeliefs(
        there=sure,
        values=_spread(die.value, FACES, sure),
        colours=_spread(die.colour, players, sure),
        gardens=_spread(die.garden or NO_CARD, GARDENS, sure),
    )
    if cardless and seen.beliefs:
        return DieBeliefs(beliefs.there, beliefs.values, beliefs.colours, dict.fromkeys(GARDENS, 1))
    return beliefs


def _table(rows: Sequence[Mapping[Choice, float]], choices: Sequence[Choice], shown: Ints) -> Array:
    """Normalised. What is shown stays possible, whatever else has been ruled out."""
    table = np.array([[row.get(choice, 0) for choice in choices] for row in rows], float)
    table = table.reshape(len(rows), len(choices))
    table[np.arange(len(rows)), shown] += 1e-9
    return np.asarray(table / table.sum(1, keepdims=True))


def _normalised(choices: Mapping[Choice, float], otherwise: Choice) -> dict[Choice, float]:
    total = sum(choices.values())
    return {choice: weight / total for choice, weight in choices.items()} if total else {otherwise: 1.0}


def _numberings(reading: FlowerReading, decided: Decided) -> Numberings:
    if decided.values:
        return {CARD_VALUES: 1.0}
    if not reading.numberings and any(card.unsure for card in reading.cards):
        rising = [order[start:] + order[:start] for order in (CARD_VALUES, CARD_VALUES[::-1]) for start in range(5)]
        return _spread(rising[0], rising, PARAMS.marked_values)
    return _normalised(reading.numberings, CARD_VALUES)


def _namings(reading: FlowerReading, decided: Decided) -> Namings:
    def agrees(pairs: tuple[tuple[str, str], ...]) -> bool:
        return all(read == true or decided.names.isdisjoint((read, true)) for read, true in pairs)

    return _normalised({pairs: weight for pairs, weight in reading.namings.items() if agrees(pairs)}, ())


def _open_faint(reading: FlowerReading, decided: Decided) -> dict[int, SeenDie]:
    """Those that a person has neither added nor ruled out."""
    uncounted = set(reading.flower.colours) - decided.counts
    return {
        index: faint
        for index, faint in enumerate(reading.faint)
        if index not in decided.absent
        and faint.die.colour in uncounted
        and all(math.dist(faint.at, seen.at) > PARAMS.same_place * faint.size for seen in reading.dice)
    }


def posterior_of(reading: FlowerReading, decided: Decided) -> Posterior:
    players, faint = tuple(reading.flower.colours), _open_faint(reading, decided)
    rows = [*reading.dice, *faint.values()]
    shown = np.array(
        [
            (
                row < len(reading.dice),
                seen.die.value,
                players.index(seen.die.colour),
                GARDENS.index(seen.die.garden or 0),
            )
            for row, seen in enumerate(rows)
        ],
        int,
    ).reshape(-1, 4)
    beliefs = [_beliefs(seen, players, not reading.cards) for seen in rows]
    return Posterior(
        doubts=(*(Doubt(About.DIE, n) for n in range(len(reading.dice))), *(Doubt(About.FAINT, n) for n in faint)),
        shown=shown,
        there=np.array([one.there for one in beliefs], float),
        pips=_table([one.values for one in beliefs], range(7), shown[:, PIPS]),
        colours=_table([one.colours for one in beliefs], players, shown[:, COLOUR]),
        cards=_table([one.gardens for one in beliefs], GARDENS, shown[:, CARD]),
        players=players,
        # Without a flower, the dice are no finished game or were entered by hand.
        uncounted=tuple(n for n, player in enumerate(players) if reading.cards and player not in decided.counts),
        numberings=_numberings(reading, decided),
        namings=_namings(reading, decided),
    )
