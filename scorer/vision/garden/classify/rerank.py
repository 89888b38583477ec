"""Which taught plot each plot is, if any: judged from its picture, and then from the plots beside it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from scorer.rules.garden import Cell
from scorer.vision.common.arrays import Array, Pixels
from scorer.vision.common.network import WEIGHTS
from scorer.vision.garden.classify.features import Study
from scorer.vision.garden.classify.matching import Matches
from scorer.vision.garden.labels import TURNED, neighbours, softmax
from scorer.vision.garden.learn.gallery import Memory

JUDGE = WEIGHTS / "garden_judge.npz"
SHORTLIST = 20
SLOPE = 12  # log odds for a unit of correlation, before the judge has its say
_CARD_MATE = 100  # the odds added by finding a template's neighbour beside it again


@dataclass(frozen=True, eq=False)
class Clues:
    """What the judge is told of each plot and each template on its shortlist."""

    matches: Matches
    whole: Array  # (count, shortlist, clues)
    sides: Array  # (count, shortlist, 4, clues)


def gather_clues(
    views: Pixels, cells: Sequence[Cell], seen: Study, kinds: Array, sides: Array, memory: Memory
) -> Clues:
    """`kinds` and `sides` are what the deck's heads believe of each plot."""
    turned = TURNED[:, 1:] - 1
    # A plot may agree with a template's label, or with how the template looks whatever it was called.
    kind_by_label = kinds[:, memory.labels[:, 0]]
    kind_by_look = softmax(seen.kinds) @ softmax(memory.seen.kinds).T
    allowed = memory.allowed_sides[:, turned].reshape(-1, 4, 3)
    looks = softmax(memory.seen.sides)[:, turned].reshape(-1, 4, 3)
    by_label = sides.transpose(1, 0, 2) @ allowed.transpose(1, 2, 0)
    by_look = softmax(seen.sides).transpose(1, 0, 2) @ looks.transpose(1, 2, 0)
    favour = 0.025 * np.log(np.maximum(by_label, by_look) + 0.05).sum(0)
    favour += 0.04 * np.log(np.maximum(kind_by_label, kind_by_look) + 0.01).repeat(4, 1)
    matches = memory.templates.match(views, SHORTLIST, favour)

    rows, chosen = np.arange(len(views))[:, None], 4 * matches.templates + matches.turns
    best, hearts = matches.scores.max(1, keepdims=True), matches.regions[:, :, 0]
    whole = [
        matches.scores,
        best,
        np.median(best),  # high where the deck is known and the photo is clear
        np.median(hearts[..., 0].max(1)),
        np.percentile(best, 15),
        np.percentile(hearts[..., 0].max(1), 15),
        # Other plots with the same drawing, which a deck that repeats its drawings has.
        hearts[..., 0].max(1, keepdims=True),
        np.sort(hearts[..., 0])[:, -2:][:, :1],
        np.median(np.sort(hearts[..., 0])[:, -2:][:, 0]),
        np.sort(matches.scores)[:, -2:][:, :1],
        matches.offsets / 4,
        memory.laid_out[matches.templates],
        *np.log([kind_by_label[rows, matches.templates] + 0.01, kind_by_look[rows, matches.templates] + 0.01]) / 3,
        *hearts.transpose(2, 0, 1),
    ]
    by_side = [
        *np.log([by_label.transpose(1, 2, 0)[rows, chosen] + 0.01, by_look.transpose(1, 2, 0)[rows, chosen] + 0.01])
        / 3,
        *allowed[chosen].transpose(3, 0, 1, 2),
        *sides.transpose(2, 0, 1)[:, :, None],
        neighbours(cells)[:, None] >= 0,  # only a neighbour can hide a side
        memory.laid_out[matches.templates, None],
        matches.scores[..., None],
        hearts[..., :1],
        matches.offsets[..., None] / 4,
        *matches.regions[:, :, 1:].reshape(*chosen.shape, 4, -1).transpose(3, 0, 1, 2),
    ]
    return Clues(matches, *(np.stack(np.broadcast_arrays(*part), -1, dtype=np.float32) for part in (whole, by_side)))


@cache
def _judge() -> dict[str, Array]:
    with np.load(JUDGE) as weights:
        return dict(weights)


def _opinion(weights: Mapping[str, Array], part: str, clues: Array) -> Array:
    """A network of one hidden layer."""
    hidden = np.maximum(clues @ weights[f"{part}.0.weight"].T + weights[f"{part}.0.bias"], 0)
    return np.asarray(hidden @ weights[f"{part}.2.weight"][0] + weights[f"{part}.2.bias"][0])


def _beliefs(odds: Array) -> Array:
    return softmax(np.c_[odds, np.zeros(len(odds))])[:, :-1]


def _with_neighbours(odds: Array, matches: Matches, cells: Sequence[Cell], memory: Memory) -> Array:
    """Plots of one card stay together, and so tell apart those that look alike or are partly hidden."""
    beside = neighbours(cells)
    mates = memory.mates[matches.templates[..., None], TURNED[matches.turns][..., 1:] - 1]
    # Whatever lies on top, a card leaves no bare table where one of its own plots is.
    bare = (mates >= 0) & (beside[:, None] < 0) & memory.laid_out[matches.templates, None]
    odds = odds - 3 * bare.any(2)
    wanted = np.where((mates >= 0) & (beside[:, None] >= 0), 4 * mates + matches.turns[..., None], -1)
    found = wanted[..., None] == (4 * matches.templates + matches.turns)[beside][:, None]
    support = (found * _beliefs(odds)[beside][:, None]).sum(3)
    return np.asarray(odds + np.log1p(_CARD_MATE * support).sum(2))


def recognise(clues: Clues, cells: Sequence[Cell], memory: Memory) -> Array:
    """How likely each plot is to be each template on its shortlist. What is left of one is for a plot never seen."""
    odds = SLOPE * clues.matches.scores + _opinion(_judge(), "whole", clues.whole)
    odds += _opinion(_judge(), "side", clues.sides).sum(2)
    odds = _with_neighbours(odds, clues.matches, cells, memory)
    # Where nearly every plot is known the deck is likely whole, and the rest are known ones in a poor state.
    known = _beliefs(odds).sum(1)
    return _beliefs(odds + max(0, np.log((known.sum() + 1) / ((1 - known).sum() + 1)) - 0.7))
