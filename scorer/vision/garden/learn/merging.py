"""Adding a lesson to the catalogue: cards that it already has are found by correlation, and merged."""

from collections.abc import Sequence

import numpy as np

from scorer.vision.common.arrays import Array, Ints
from scorer.vision.garden.cards.identity import at_each_turn
from scorer.vision.garden.cards.stacking import Placement
from scorer.vision.garden.classify.catalogue import Catalogue
from scorer.vision.garden.classify.matching import Matches
from scorer.vision.garden.labels import TURNED, as_scored, to_labels
from scorer.vision.garden.learn.lessons import LessonLabels
from scorer.vision.garden.parameters import CatalogueParameters


def lesson_catalogue(number: int, taught: LessonLabels, predicted: Ints, stack: Sequence[Placement]) -> Catalogue:
    count, cards = len(taught.plots), np.array([card.rows for card in stack], int).reshape(-1, 4)
    clearness = np.zeros(count, int)
    for card in stack:
        clearness[card.shown] = len(card.shown) + taught.laid_out
    return Catalogue(
        sources=np.c_[np.full(count, number), np.arange(count)],
        labels=to_labels(taught.plots.values()),
        predicted=predicted,
        strong=taught.strong,
        confidence=np.zeros((count, 5)) if taught.confidence is None else taught.confidence,
        laid_out=np.full(count, taught.laid_out),
        checked=np.full(count, taught.checked),
        clearness=clearness,
        cards=np.where(cards < 0, -1, 4 * cards),
    )


def _similarities(old: Catalogue, new: Catalogue, matches: Matches, params: CatalogueParameters) -> Array:
    """Each new picture's correlation with each old one at each turn, less a penalty for each part that differs.

    One drawing may be printed with different sides. A part differs if both its label and its look do, since a label
    may have been corrected and a side may have been hidden.
    """
    where = matches.templates[..., None], TURNED[matches.turns]
    labels, predicted = (
        as_scored(mine[:, None].repeat(where[1].shape[1], 1)) != as_scored(theirs[where])
        for mine, theirs in ((new.labels, old.labels), (new.predicted, old.predicted))
    )
    dense = np.zeros((len(new.labels), 4 * len(old.labels)))
    scores = matches.scores - (labels & predicted) @ (1, *[params.side_penalty] * 4)
    rows, places = np.nonzero(matches.scores)
    dense[rows, (4 * matches.templates + matches.turns)[rows, places]] = scores[rows, places]
    return dense


def _same_cards(card: Ints, turned: Ints, similarities: Array, params: CatalogueParameters) -> list[int]:
    """The rows of `turned` that show the same as `card` wherever both are known, the likeliest first."""
    shared = (turned >= 0) & (card >= 0)
    scores, count = np.where(shared, similarities[card // 4, turned], 1), shared.sum(1)
    margin = (scores * shared).sum(1) / count.clip(1) - np.array([np.inf, *params.same_card])[count]
    margin[scores.min(1) < params.min_similarity] = -1
    return [int(row) for row in np.argsort(-margin * count.clip(1)) if margin[row] > 0]


def _fuse(whole: Catalogue, first: int, second: int, params: CatalogueParameters) -> int:
    """Two templates of one plot as one: the clearer picture, with the surer labels, or of two decided the later.

    A checked game was read with the earlier label in mind, so where it was sure of another, that one wins.
    """
    older, newer = sorted((first, second))
    kept, lost = (older, newer) if whole.clearness[older // 4] > whole.clearness[newer // 4] else (newer, older)
    own, other = (kept // 4, TURNED[kept % 4]), (lost // 4, TURNED[lost % 4])
    revised = whole.checked[newer // 4] & (as_scored(whole.labels[own]) != as_scored(whole.labels[other]))
    revised &= whole.confidence[own if kept == newer else other] > params.revises
    rank, other_rank = (
        np.where(whole.strong[at], 2 + later, np.where(revised, later, whole.confidence[at]))
        for at, later in ((own, kept == newer), (other, lost == newer))
    )
    for array in (whole.labels, whole.strong, whole.confidence):
        array[own] = np.where(other_rank > rank, array[other], array[own])
    whole.checked[kept // 4] |= whole.checked[lost // 4]
    return kept


def merged(old: Catalogue, new: Catalogue, matches: Matches, params: CatalogueParameters) -> Catalogue:
    """`old` with one more lesson. `matches` are of the new pictures against the old; a score of nought is none."""
    rows = {name: np.concatenate([array, getattr(new, name)]) for name, array in vars(old).items()}
    rows["cards"][len(old.cards) :] += 4 * len(old.labels) * (new.cards >= 0)
    whole, similarities, turned = Catalogue(**rows), _similarities(old, new, matches, params), at_each_turn(old.cards)
    kept, taken = np.ones(len(whole.labels), bool), set()
    for number, card in enumerate(new.cards, len(old.cards)):
        home = number
        for row in _same_cards(card, turned, similarities, params):
            # Where one view links two partial cards, they must not both hold a quadrant that it does not show.
            other, turns = divmod(row, 4)
            mine = whole.cards[number]
            if other in taken or ((turned[row] >= 0) & (mine >= 0) & (card < 0)).any():
                continue
            taken.add(other)
            for quadrant, (a, b) in enumerate(zip(mine.tolist(), turned[row].tolist(), strict=True)):
                mine[quadrant] = _fuse(whole, a, b, params) if min(a, b) >= 0 else max(a, b)
                if min(a, b) >= 0:
                    kept[(a + b - mine[quadrant]) // 4] = False
            whole.cards[other] = -1
            if home == number:
                home, back = other, -turns % 4
        if home != number:  # a card keeps its place in the list, and its way up
            whole.cards[home], whole.cards[number] = at_each_turn(whole.cards[number, None])[back], -1
    return _within_limit(whole.take(kept), params)


def _within_limit(catalogue: Catalogue, params: CatalogueParameters) -> Catalogue:
    """Tiles, or lessons of several editions, never add up to 48 cards. Then the oldest accepted plots give way."""
    worth = 2 * catalogue.laid_out + catalogue.strong.any(1)
    return catalogue.take(np.argsort(np.argsort(worth, kind="stable")) >= len(worth) - params.max_plots)
