"""Beliefs after the answers: what was answered is certain, and similar plots in any garden follow it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from scorer.questions.common import Answer
from scorer.questions.garden.answers import (
    EDGE_ANSWERS,
    KIND,
    KIND_ANSWERS,
    OWN_ANSWERS,
    GardenEstimate,
    cell_of,
)
from scorer.questions.garden.learning import GAME_L2, TEACHING_L2, learned_kinds, learned_sides
from scorer.rules.garden import EDGES, Cell, Garden, Kind
from scorer.vision.common.arrays import Array, Ints, Mask
from scorer.vision.garden.beliefs import Beliefs
from scorer.vision.garden.labels import CLOSED, FACING, IS_PLANT, JOINS, KINDS, OPEN, PATH, neighbours, to_plot

ABSENT = len(KINDS)  # one more class of kind: no plot
PAVED, JOINED, APART = range(len(EDGE_ANSWERS))
# Plots join within a family: 1 for plants, 2 for water, and 0 for what joins nothing.
FAMILY = np.append(IS_PLANT + 2 * (np.array(KINDS) == Kind.WATER), 0)
_CAN_CLOSE = np.append(JOINS, False)
_TINY = 1e-12
_OWN, _OTHER = np.indices((3, 3))
_MERGE = np.eye(3)[[OPEN if side == CLOSED else side for side in range(3)]]


def edge_values(joinable: Mask) -> Ints:
    """Which of EDGE_ANSWERS each pair of a side and the side facing it amounts to: (..., 3, 3)."""
    joined = joinable[..., None, None] & (_OWN == OPEN) & (_OTHER == OPEN)
    return np.where((_OWN == PATH) | (_OTHER == PATH), PAVED, np.where(joined, JOINED, APART))


def _normalised(weights: Array, axes: int | tuple[int, ...] = -1) -> Array:
    return np.asarray(weights / weights.sum(axes, keepdims=True))


@dataclass(frozen=True, eq=False)
class Posterior:
    beliefs: Beliefs
    kinds: Array  # (count, 10), the last for no plot
    edges: Array  # (count, 4, 3, 3): each side jointly with the one facing it, which is open where no plot lies
    beside: Ints  # (count, 4): the row of the plot beyond each side, or -1
    decided: Mask  # (count, 5): the kinds and sides that the answers leave no doubt of
    settled: Mask  # (count, 4): the edges that they leave no doubt of

    @cached_property
    def values(self) -> Ints:
        """`edge_values` under the likeliest kinds, (count, 4, 3, 3)."""
        return edge_values(_joinable(self.kinds.argmax(1), self.beside))

    @cached_property
    def edge_answers(self) -> Array:
        """How likely each of EDGE_ANSWERS is, (count, 4, 3)."""
        return np.stack([(self.edges * (self.values == value)).sum((2, 3)) for value in range(3)], -1)

    @cached_property
    def states(self) -> Ints:
        """For each side the likeliest pair of its edge's likeliest value, as 3 * own + facing: (count, 4)."""
        best = self.edges * (self.values == self.edge_answers.argmax(2)[..., None, None])
        states = best.reshape(-1, 4, 9).argmax(2)
        # Where two pairs tie, both plots must still tell of the same one.
        second = (self.beside >= 0) & (np.arange(4) > FACING)
        other = states[self.beside, FACING]
        return np.asarray(np.where(second, other % 3 * 3 + other // 3, states))

    @cached_property
    def labels(self) -> Ints:
        return np.asarray(np.c_[self.kinds.argmax(1), self.states // 3])

    @cached_property
    def estimate(self) -> GardenEstimate:
        """The likeliest plots, with nothing yet said of their score."""
        rows = {cell: row for row, cell in enumerate(self.beliefs.cells) if self.labels[row, 0] != ABSENT}
        parts, decided = self.confidence.tolist(), self.decided.tolist()
        return GardenEstimate(
            position=Garden({cell: to_plot(self.labels[row]) for cell, row in rows.items()}),
            parts={cell: tuple(parts[row]) for cell, row in rows.items()},
            decided={cell: tuple(decided[row]) for cell, row in rows.items()},
        )

    @cached_property
    def confidence(self) -> Array:
        """Of each plot's kind and sides, (count, 5)."""
        sides = np.take_along_axis(self.edges.sum(3), self.labels[:, 1:, None], 2)[..., 0]
        return np.asarray(np.c_[self.kinds.max(1), sides])


def _joinable(kinds: Ints, beside: Ints) -> Mask:
    family = FAMILY[kinds]
    return np.asarray((beside >= 0) & (family[:, None] > 0) & (family[:, None] == family[beside]))


def _beside(cells: Sequence[Cell], kinds: Ints, apart: bool) -> Ints:
    beside, there = neighbours(cells, apart), kinds != ABSENT
    return np.where((beside >= 0) & there[beside] & there[:, None], beside, -1)


def _facing(sides: Array, beside: Ints) -> Array:
    return np.asarray(np.where(beside[..., None] >= 0, sides[beside, FACING], np.eye(3)[OPEN]))


def _joint(sides: Array, coupling: Array, beside: Ints) -> Array:
    together = np.exp(coupling * (beside >= 0)[..., None, None])
    return _normalised(sides[..., None] * _facing(sides, beside)[:, :, None] * together + _TINY, (2, 3))


def _kind_mask(cells: Sequence[Cell], answers: Sequence[Answer]) -> Mask:
    allowed = np.ones((len(cells), len(KIND_ANSWERS)), bool)
    for answer in answers:
        if answer.question.about == KIND:
            allowed[cells.index(cell_of(answer.question))] = np.array(KIND_ANSWERS) == answer.value
    return allowed


def _edge_mask(cells: Sequence[Cell], answers: Sequence[Answer], kinds: Ints, beside: Ints) -> Mask:
    """The pairs that the answers allow. Of two that clash, one that was set counts, or else the later."""
    allowed, joinable = np.ones((len(cells), 4, 3, 3), bool), _joinable(kinds, beside)
    allowed[beside < 0] = _OTHER == OPEN
    sides = (answer for answer in reversed(answers) if answer.question.about != KIND)
    for answer in sorted(sides, key=lambda answer: not answer.is_set):
        row, edge = cells.index(cell_of(answer.question)), EDGES.index(answer.question.about)
        if answer.question.own:
            side = OWN_ANSWERS.index(answer.value)
            # Of a plot that joins nothing, "open" says only that it is unpaved, and so must not open similar sides.
            said = side == _OWN if _CAN_CLOSE[kinds[row]] or side == PATH else _OWN != PATH
        else:
            value = EDGE_ANSWERS.index(answer.value)
            said = edge_values(joinable[row, edge] | (value == JOINED)) == value
        if (both := allowed[row, edge] & said).any():
            allowed[row, edge] = both
            if beside[row, edge] >= 0:
                allowed[beside[row, edge], FACING[edge]] = both.T
    return allowed


def posteriors(gardens: Sequence[Beliefs], said: Sequence[Sequence[Answer]], apart: bool = False) -> list[Posterior]:
    """Of all the gardens of a game, or of photos of cards that lie `apart`, with what was `said` of each."""
    gardens = [
        one.including([cell_of(answer.question) for answer in own]) for one, own in zip(gardens, said, strict=True)
    ]
    kind_masks = [_kind_mask(one.cells, own) for one, own in zip(gardens, said, strict=True)]
    starts = np.cumsum([len(one.cells) for one in gardens])[:-1]
    # What was checked on a card before is not overturned by what a few answers teach now.
    known = np.array([cell in one.known for one in gardens for cell in one.cells], bool)
    read = np.concatenate([one.kinds for one in gardens])
    embeddings = _pooled([one.kind_embeddings for one in gardens])
    l2 = TEACHING_L2 if apart else GAME_L2
    learned = learned_kinds(read, embeddings, np.concatenate(kind_masks)[:, :ABSENT], l2)
    chances = np.split(np.where(known[:, None], read, learned), starts)
    kinds = [
        _normalised((np.c_[one.present[:, None] * chance, 1 - one.present] + _TINY) * mask)
        for one, chance, mask in zip(gardens, chances, kind_masks, strict=True)
    ]

    besides = [_beside(one.cells, kind.argmax(1), apart) for one, kind in zip(gardens, kinds, strict=True)]
    masks = [
        _edge_mask(one.cells, own, kind.argmax(1), beside)
        for one, own, kind, beside in zip(gardens, said, kinds, besides, strict=True)
    ]
    read = np.concatenate([one.sides for one in gardens])
    facing = np.concatenate([_facing(one.sides, beside) for one, beside in zip(gardens, besides, strict=True)])
    embeddings, family = _pooled([one.side_embeddings for one in gardens]), FAMILY[np.concatenate(kinds).argmax(1)]
    learned = learned_sides(read, embeddings, np.concatenate(masks), facing, family, l2)
    sides = np.split(np.where(known[:, None, None], read, learned), starts)
    found = []
    for n, one in enumerate(gardens):
        joint = _joint(sides[n], one.coupling, besides[n]) * masks[n]
        # Open and closed are one for a plot that joins nothing.
        merge = np.where(_CAN_CLOSE[kinds[n].argmax(1), None, None], np.eye(3), _MERGE)
        edges = merge.swapaxes(1, 2)[:, None] @ _normalised(joint, (2, 3)) @ merge[besides[n]]
        own_sides = masks[n].any(3) @ merge > 0
        decided = np.c_[kind_masks[n].sum(1) == 1, own_sides.sum(2) == 1]
        values = edge_values(_joinable(kinds[n].argmax(1), besides[n]))
        settled = sum((masks[n] & (values == value)).any((2, 3)) for value in range(3)) == 1
        found.append(Posterior(one, kinds[n], edges, besides[n], decided, np.asarray(settled)))
    return found


def _pooled(embeddings: Sequence[Array]) -> Array:
    """A garden without any, such as one entered by hand, gets those of an average picture."""
    width = max(rows.shape[-1] for rows in embeddings)
    return np.concatenate(
        [rows if rows.shape[-1] == width else np.zeros((*rows.shape[:-1], width)) for rows in embeddings]
    )
