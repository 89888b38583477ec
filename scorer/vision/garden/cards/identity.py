"""Which taught card each card in a photo is. All the plots that a card shows are matched as one."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scorer.vision.common.arrays import Array, Ints
from scorer.vision.common.probability import softmax
from scorer.vision.garden.cards.stacking import SHOWN, Placement
from scorer.vision.garden.parameters import IdentityParameters


def at_each_turn(cards: Ints) -> Ints:
    """(cards, 4) templates by quadrant, each 4 * picture + turn or -1, to (4 * cards, 4): row 4 * card + turn."""
    turned = [np.roll(np.where(cards < 0, -1, cards // 4 * 4 + (cards + turns) % 4), turns, 1) for turns in range(4)]
    return np.stack(turned, 1).reshape(-1, 4)


@dataclass(frozen=True, eq=False)
class Identities:
    templates: Array  # (plots, 4 * pictures): how likely each plot is to be each; what is left is for one never seen
    cards: list[int | None]  # for each placement, the taught card that it surely is


class CardMatcher:
    """A placed card is a taught card at some turn, or none; and then its plots may still match one by one.

    All scores are logs of odds against "never seen". `logits` (plots, 4 * pictures) are those of single plots.
    """

    def __init__(self, logits: Array, cards: Ints, params: IdentityParameters) -> None:
        self._params = params
        self._logits, self._turned = logits, at_each_turn(cards)
        on_a_card = np.isin(np.arange(logits.shape[1]) // 4, cards // 4)
        self._lone = np.c_[logits + params.stray_logit * on_a_card, np.zeros(len(logits))]
        self._alone = np.logaddexp.reduce(self._lone, axis=1)

    def _by_quadrant(self, rows: Ints) -> tuple[Array, Array]:
        """For each turned card and quadrant, the score of the plot there, and the share of it that is a match."""
        matched = np.where(self._turned >= 0, self._logits[rows, self._turned] + self._params.mate_logit, -np.inf)
        # A quadrant that was never taught may be anything, and now and then a taught one is wrong or hidden.
        otherwise = self._alone[rows] + np.where(self._turned >= 0, self._params.outlier_logit, 0)
        scores = np.logaddexp(matched, otherwise)
        return scores, np.exp(matched - scores)

    def evidence(self, rows: Ints) -> Array:
        """For `likeliest_stack`."""
        by_card = self._by_quadrant(rows)[0] @ SHOWN.T - self._params.mate_logit
        return np.asarray(np.logaddexp.reduce(np.vstack([by_card, SHOWN @ self._alone[rows]]), axis=0))

    def identify(self, stack: Sequence[Placement]) -> Identities:
        weights = softmax(self._lone)[:, :-1]
        if not stack:
            return Identities(templates=softmax(np.c_[self._logits, self._lone[:, -1]])[:, :-1], cards=[])
        parts = [self._by_quadrant(np.array(card.rows)) for card in stack]
        scores = np.array(
            [
                np.append(
                    by_quadrant @ np.greater_equal(card.rows, 0) - self._params.mate_logit,
                    self._alone[card.shown].sum(),
                )
                for card, (by_quadrant, _) in zip(stack, parts, strict=True)
            ]
        )
        chances, found = softmax(scores), []
        for card, (_, shares), chance in zip(stack, parts, chances[:, :-1], strict=True):
            for quadrant, row in enumerate(card.rows):
                if row >= 0:
                    matched = chance * shares[:, quadrant]
                    weights[row] *= 1 - matched.sum()
                    np.add.at(weights[row], self._turned[:, quadrant], matched)
            by_card = (chance * shares[:, np.greater_equal(card.rows, 0)].max(1)).reshape(-1, 4).sum(1)
            found.append(int(by_card.argmax()) if by_card.max(initial=0) > self._params.sure else None)
        return Identities(templates=weights, cards=found)
