"""Which lines are wrong in each sampled flower, and which doubts are to blame."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from scorer.questions.common import SURE, Question
from scorer.questions.dandelions.answers import About
from scorer.questions.dandelions.posterior import CARD, COLOUR, GARDENS, PIPS, THERE, Posterior
from scorer.questions.dandelions.rescoring import rescore
from scorer.questions.dandelions.sampling import Samples
from scorer.rules.flower import CARD_VALUES, DICE_PER_COLOUR, FLOWER_LINES
from scorer.vision.common.arrays import Ints, Mask

Overrides = Mapping[str, Mapping[str, int]]


@dataclass(frozen=True, eq=False)
class Risk:
    lines: Mask  # (samples, players, lines): whether each is wrong
    winner: Mask  # (samples,)
    blame: Mapping[Question, Mask]  # (samples,): where each doubt makes a line wrong

    def to_settle(self, first: Sequence[Question]) -> list[Question]:
        """A few questions besides `first` that would make the score sure, the most blamed first (greedy set cover)."""
        chosen: list[Question] = []
        left = {doubt: blamed for doubt, blamed in self.blame.items() if doubt not in first}
        while left and np.any(list(left.values()), axis=0).mean() > 1 - SURE:
            chosen.append(max(left, key=lambda doubt: int(left[doubt].sum())))
            del left[chosen[-1]]
        return chosen


def _recounted(samples: Samples) -> Ints:
    """The dice, where a miscounted colour has gained a die at random or lost one."""
    rng, (count, rows, _), players = np.random.default_rng(1), samples.dice.shape, samples.miscounted.shape[1]
    dice = np.concatenate([samples.dice, np.zeros((count, players, 4), int)], axis=1)
    for player in np.flatnonzero(samples.miscounted.any(0)):
        own = (dice[..., COLOUR] == player) & (dice[..., THERE] == 1)
        short, odd = own.sum(1) < DICE_PER_COLOUR, samples.miscounted[:, player]
        added = dice[:, rows + player]
        added[:, THERE], added[:, COLOUR] = odd & short, player
        added[:, PIPS], added[:, CARD] = rng.integers(1, 7, count), rng.integers(1, len(GARDENS), count)
        dice[odd & ~short, (own * rng.random(own.shape)).argmax(1)[odd & ~short], THERE] = 0
    return dice


def risk_of(posterior: Posterior, samples: Samples, split_ties: bool, overrides: Overrides) -> Risk:
    """A line in `overrides` was counted by the player, and so cannot be wrong."""
    players = posterior.players
    counted = np.array([[overrides.get(player, {}).get(line, np.nan) for line in FLOWER_LINES] for player in players])

    def points(dice: Ints, values: Ints | None = None) -> Ints:
        values = np.tile(CARD_VALUES, (len(dice), 1)) if values is None else values
        return np.where(np.isnan(counted), rescore(dice, values, len(players), split_ties), counted).astype(int)

    shown = points(posterior.shown[None])

    def differs(found: Ints) -> Mask:
        return np.asarray((found != shown).any((1, 2)))

    dice = _recounted(samples)
    sampled = points(dice, samples.values)
    wrong, blame = differs(sampled), {}

    # A die that is misread is to blame if that alone changes a line. If none does, they do so together.
    misread = (samples.dice != posterior.shown).any(2) & wrong[:, None]
    where, rows = np.nonzero(misread)
    errors, which = np.unique(np.column_stack([rows, samples.dice[where, rows]]), axis=0, return_inverse=True)
    singles = np.tile(posterior.shown, (len(errors), 1, 1))
    singles[np.arange(len(errors)), errors[:, 0]] = errors[:, 1:]
    harmful = np.zeros_like(misread)
    harmful[where, rows] = differs(points(singles))[which.ravel()]
    about_values = Question(posterior.seat, None, About.VALUES)
    blame[about_values] = wrong & (samples.values != CARD_VALUES).any(1)
    miscounted = samples.miscounted & (posterior.counts != DICE_PER_COLOUR)  # else some die is the cause
    together = ~(harmful.any(1) | blame[about_values] | miscounted.any(1))
    harmful[together] = misread[together]

    for index, player in enumerate(players):
        blame[Question(posterior.seat, player, About.NAME)] = samples.misnamed[:, index]
        blame[Question(posterior.seat, player, About.COUNT)] = miscounted[:, index] & wrong
    blame |= dict(zip(posterior.questions, harmful.T, strict=True))
    totals, shown_totals = sampled.sum(2), shown.sum(2)
    leading, shown_leading = totals == totals.max(1, keepdims=True), shown_totals == shown_totals.max()
    return Risk(
        lines=(sampled != shown) | samples.misnamed[..., None],
        winner=((leading != shown_leading) | (samples.misnamed & shown_leading)).any(1),
        blame={doubt: blamed for doubt, blamed in blame.items() if blamed.any()},
    )
