"""Beliefs after the answers: what was answered is certain, and what looks like it, in any garden, follows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from scorer.questions.common import Answer, Question
from scorer.questions.garden.answers import (
    EDGE_ANSWERS,
    KIND,
    KIND_ANSWERS,
    OWN_ANSWERS,
    GardenStanding,
    cell_of,
    choices,
)
from scorer.questions.garden.learning import learned_kinds, learned_sides
from scorer.questions.garden.parameters import PARAMS, LookAlike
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
    # What the answers about the others make of each kind (count, 9) and side (count, 4, 3).
    fitted_kinds: Array
    fitted_sides: Array

    def row(self, cell: Cell) -> int:
        return self.beliefs.cells.index(cell)

    def chances(self, question: Question) -> Array:
        """Of each of its `choices`."""
        row = self.row(cell_of(question))
        if question.about == KIND:
            return np.asarray(self.kinds[row])
        edge = EDGES.index(question.about)
        return np.asarray(self.edges[row, edge].sum(1) if question.own else self.edge_answers[row, edge])

    def guess(self, question: Question) -> tuple[str, float]:
        chances = self.chances(question)
        return choices(question)[chances.argmax()], float(chances.max())

    def is_answered(self, question: Question) -> bool:
        row, part = self.row(cell_of(question)), (KIND, *EDGES).index(question.about)
        return bool(self.settled[row, part - 1] if part and not question.own else self.decided[row, part])

    def fits(self, answer: Answer) -> float:
        """How likely the answer is by those about like pictures."""
        question, value = answer.question, choices(answer.question).index(str(answer.value))
        row = self.row(cell_of(question))
        if question.about == KIND:
            return float(self.fitted_kinds[row, value]) if value != ABSENT else 1.0
        edge = EDGES.index(question.about)
        own, other = self.fitted_sides[row, edge], self.beside[row, edge]
        if question.own:
            return float(own[value] if _CAN_CLOSE[self.labels[row, 0]] or value == PATH else 1 - own[PATH])
        facing = self.fitted_sides[other, FACING[edge]] if other >= 0 else np.eye(3)[OPEN]
        return float(np.outer(own, facing)[self.values[row, edge] == value].sum())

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
    def standing(self) -> GardenStanding:
        """The likeliest plots, with nothing yet said of their score."""
        rows = {cell: row for row, cell in enumerate(self.beliefs.cells) if self.labels[row, 0] != ABSENT}
        parts, decided = self.confidence.tolist(), self.decided.tolist()
        return GardenStanding(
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


def _joint(sides: Array, coupling: Array, beside: Ints) -> Array:
    facing = np.where(beside[..., None] >= 0, sides[beside, FACING], np.eye(3)[OPEN])
    together = np.exp(coupling * (beside >= 0)[..., None, None])
    return _normalised(sides[..., None] * facing[:, :, None] * together + _TINY, (2, 3))


def _kind_mask(cells: Sequence[Cell], answers: Sequence[Answer]) -> Mask:
    allowed = np.ones((len(cells), len(KIND_ANSWERS)), bool)
    for answer in answers:
        if answer.question.about == KIND:
            allowed[cells.index(cell_of(answer.question))] = np.array(KIND_ANSWERS) == answer.value
    return allowed


def _edge_mask(cells: Sequence[Cell], answers: Sequence[Answer], kinds: Ints, beside: Ints) -> Mask:
    """The pairs that the answers allow. Of two that clash, the later counts."""
    allowed, joinable = np.ones((len(cells), 4, 3, 3), bool), _joinable(kinds, beside)
    allowed[beside < 0] = _OTHER == OPEN
    for answer in (answer for answer in reversed(answers) if answer.question.about != KIND):
        row, edge = cells.index(cell_of(answer.question)), EDGES.index(answer.question.about)
        if answer.question.own:
            side = OWN_ANSWERS.index(answer.value)
            # Of a plot that joins nothing, "open" says only that it is unpaved, and so must not open its look-alikes.
            said = side == _OWN if _CAN_CLOSE[kinds[row]] or side == PATH else _OWN != PATH
        else:
            value = EDGE_ANSWERS.index(answer.value)
            said = edge_values(joinable[row, edge] | (value == JOINED)) == value
        if (both := allowed[row, edge] & said).any():
            allowed[row, edge] = both
            if beside[row, edge] >= 0:
                allowed[beside[row, edge], FACING[edge]] = both.T
    return allowed


def look_alike_odds(embeddings: Array, others: Array, scale: LookAlike) -> Array:
    """(rows, other rows). Readings that were made without embeddings, or with other ones, look like nothing."""
    if not 0 < embeddings.shape[1] == others.shape[1]:
        return np.zeros((len(embeddings), len(others)))
    cosines = embeddings @ others.T
    return np.asarray(np.exp(scale.steepness * (cosines - scale.even)) * (cosines != 0))


def _spread(before: list[Array], after: list[Array], embeddings: list[Array], scale: LookAlike) -> list[Array]:
    """For each garden, the factors (rows, classes) by which the answered rows of all gardens sway its rows.

    It is a mixture: either a row is of its own class, or it shares that of a look-alike, whose answer then has the
    likelihood ratio after / before.
    """
    factors = [np.ones_like(rows) for rows in before]
    for prior, posterior, looks in zip(before, after, embeddings, strict=True):
        told = ~np.isclose(prior, posterior, rtol=1e-4, atol=1e-9).all(1)
        ratio = posterior[told] / (prior[told] + PARAMS.negligible)
        for factor, own in zip(factors, embeddings, strict=True):
            factor += look_alike_odds(own, looks[told], scale) @ ratio
    return factors


def posteriors(gardens: Sequence[Beliefs], said: Sequence[Sequence[Answer]], apart: bool = False) -> list[Posterior]:
    """Of all the gardens of a game, or of photos of cards that lie `apart`, with what was `said` of each."""
    gardens = [
        one.including([cell_of(answer.question) for answer in own]) for one, own in zip(gardens, said, strict=True)
    ]
    kind_masks = [_kind_mask(one.cells, own) for one, own in zip(gardens, said, strict=True)]
    priors = [one.kinds + _TINY for one in gardens]
    told = [
        _normalised(prior * mask[:, :ABSENT] + _TINY**2 * prior) for prior, mask in zip(priors, kind_masks, strict=True)
    ]
    factors = _spread(priors, told, [one.kind_embeddings for one in gardens], PARAMS.kinds)
    starts = np.cumsum([0, *(len(one.cells) for one in gardens)])
    known = np.array([cell in one.known for one in gardens for cell in one.cells])[:, None]
    learned = learned_kinds(
        np.concatenate(priors),
        swayed := _normalised(np.concatenate(priors) * np.concatenate(factors)),
        _pooled([one.kind_looks for one in gardens]),
        np.concatenate(kind_masks)[:, :ABSENT],
        PARAMS.kind_learner,
    )
    # What a person has labelled before is not overturned by what is learned from a few answers now.
    chances, fitted_kinds = (np.split(np.where(known, swayed, rows), starts[1:-1]) for rows in learned)
    kinds = [
        _normalised((np.c_[one.present[:, None] * chance, 1 - one.present] + _TINY) * mask)
        for one, chance, mask in zip(gardens, chances, kind_masks, strict=True)
    ]

    besides = [_beside(one.cells, kind.argmax(1), apart) for one, kind in zip(gardens, kinds, strict=True)]
    masks = [
        _edge_mask(one.cells, own, kind.argmax(1), beside)
        for one, own, kind, beside in zip(gardens, said, kinds, besides, strict=True)
    ]
    joints = [_joint(one.sides, one.coupling, beside) for one, beside in zip(gardens, besides, strict=True)]
    factors = _spread(
        [joint.sum(3).reshape(-1, 3) for joint in joints],
        [_normalised(joint * mask, (2, 3)).sum(3).reshape(-1, 3) for joint, mask in zip(joints, masks, strict=True)],
        [_rows(one.side_embeddings) for one in gardens],
        PARAMS.sides,
    )
    read = np.concatenate([one.sides for one in gardens]).reshape(-1, 3) + _TINY
    facing = [
        np.where(beside >= 0, 4 * (start + beside) + FACING, -1) for start, beside in zip(starts, besides, strict=False)
    ]
    learned = learned_sides(
        read,
        swayed := _normalised(read * np.concatenate(factors)),
        _pooled([_rows(one.side_looks) for one in gardens]),
        np.concatenate(masks).reshape(-1, 3, 3),
        np.concatenate(facing).ravel(),
        FAMILY[np.concatenate(kinds).argmax(1)].repeat(4),
        PARAMS.side_learner,
    )
    kept = (np.where(known.repeat(4, 0), swayed, rows) for rows in learned)
    sides, fitted_sides = (np.split(rows.reshape(-1, 4, 3), starts[1:-1]) for rows in kept)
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
        found.append(
            Posterior(one, kinds[n], edges, besides[n], decided, np.asarray(settled), fitted_kinds[n], fitted_sides[n])
        )
    return found


def _rows(sides: Array) -> Array:
    """Four rows to a plot."""
    return sides.reshape(4 * len(sides), sides.shape[2])


def _pooled(looks: Sequence[Array]) -> Array:
    """A garden without looks, such as one entered by hand, gets those of an average picture."""
    width = max(rows.shape[1] for rows in looks)
    return np.concatenate([rows if rows.shape[1] == width else np.zeros((len(rows), width)) for rows in looks])
