"""The reader's beliefs as arrays, given what a person has decided.

A die is a row of four indexes: 1 if it is there, its pips, its colour, and its card, where 0 is none.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from scorer.questions.common import Question
from scorer.questions.dandelions.answers import About, Corrected
from scorer.questions.dandelions.parameters import PARAMS
from scorer.rules.flower import CARD_VALUES
from scorer.vision.common.arrays import Array, Ints
from scorer.vision.dandelions.beliefs import NO_CARD, Choice, DieBeliefs, Namings, Numberings
from scorer.vision.dandelions.result import SeenDie

THERE, PIPS, COLOUR, CARD = range(4)
GARDENS = (NO_CARD, *CARD_VALUES)


@dataclass(frozen=True, eq=False)
class Posterior:
    seat: str
    questions: tuple[Question, ...]  # one for each row: the dice, then the faint ones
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


def _beliefs(seen: SeenDie, cardless: bool) -> DieBeliefs:
    if seen.beliefs is None:
        return DieBeliefs(1, {seen.die.value: 1}, {seen.die.colour: 1}, {seen.die.garden or NO_CARD: 1})
    return replace(seen.beliefs, gardens=dict.fromkeys(GARDENS, 1)) if cardless else seen.beliefs


def _table(rows: Sequence[Mapping[Choice, float]], choices: Sequence[Choice], shown: Ints) -> Array:
    """Normalised. What is shown stays possible, whatever else has been ruled out."""
    table = np.array([[row.get(choice, 0) for choice in choices] for row in rows], float)
    table = table.reshape(len(rows), len(choices))
    table[np.arange(len(rows)), shown] += 1e-9
    return np.asarray(table / table.sum(1, keepdims=True))


def _normalised(choices: Mapping[Choice, float], otherwise: Choice) -> dict[Choice, float]:
    total = sum(choices.values())
    return {choice: weight / total for choice, weight in choices.items()} if total else {otherwise: 1.0}


def _namings(now: Corrected) -> Namings:
    def agrees(pairs: tuple[tuple[str, str], ...]) -> bool:
        return all(read == true or now.names.isdisjoint((read, true)) for read, true in pairs)

    return _normalised({pairs: weight for pairs, weight in now.namings.items() if agrees(pairs)}, ())


def posterior_of(seat: str, now: Corrected) -> Posterior:
    players = tuple(now.flower.colours)
    uncounted = [player for player in players if not now.is_counted(player)]
    rows = now.dice | {
        number: faint
        for number, faint in now.faint.items()
        if faint.die.colour in uncounted
        and all(math.dist(faint.at, seen.at) > PARAMS.same_place * faint.size for seen in now.dice.values())
    }
    facts = [
        (number in now.dice, seen.die.value, players.index(seen.die.colour), GARDENS.index(seen.die.garden or NO_CARD))
        for number, seen in rows.items()
    ]
    shown, beliefs = np.array(facts, int).reshape(-1, 4), [_beliefs(seen, not now.cards) for seen in rows.values()]
    return Posterior(
        seat=seat,
        questions=tuple(Question(seat, number, About.DIE) for number in rows),
        shown=shown,
        there=np.array([one.there for one in beliefs], float),
        pips=_table([one.values for one in beliefs], range(7), shown[:, PIPS]),
        colours=_table([one.colours for one in beliefs], players, shown[:, COLOUR]),
        cards=_table([one.gardens for one in beliefs], GARDENS, shown[:, CARD]),
        players=players,
        # Without a flower, the dice are no finished game or were entered by hand.
        uncounted=tuple(map(players.index, uncounted)) if now.cards else (),
        numberings=_normalised(now.numberings, CARD_VALUES),
        namings=_namings(now),
    )
