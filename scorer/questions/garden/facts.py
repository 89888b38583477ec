"""The facts about a garden that nobody has answered, each with its doubt and with what it could change."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import numpy as np

from scorer.questions.checking import DOUBTFUL, NEGLIGIBLE, Fact, Line
from scorer.questions.common import Question
from scorer.questions.garden.answers import EDGE_ANSWERS, HIDDEN, KIND, KIND_ANSWERS, OWN_ANSWERS, sided, with_edge
from scorer.questions.garden.posterior import ABSENT, APART, FAMILY, JOINED, PAVED, Posterior
from scorer.rules.garden import EDGES, Cell, Kind, Side
from scorer.rules.rescoring import Edit, Rescorer
from scorer.vision.common.arrays import Array
from scorer.vision.garden.labels import CLOSED, FACING, PATH, to_plot

_FAMILY_NAMES = "other", "plant", "water"
_PLAUSIBLE = 0.01  # probability; no clean sheet vouches for a kind or a decisive edge in more doubt
# Two wrong facts can move a line that neither moves alone, so one in this much doubt is asked in any case.
_ASKED_ANYWAY = 0.2


def _by_likelihood(answers: Sequence[str], chances: Array, guess: int, among: Collection[int]) -> tuple[str, ...]:
    return tuple(answers[n] for n in sorted(among, key=lambda n: (n != guess, -chances[n])))


def _lines_of_edge(values: Collection[int], join_line: str) -> set[str]:
    """The lines that can tell these answers about an edge apart."""
    return {line for value, line in ((PAVED, "path"), (JOINED, join_line)) if value in values}


def _unseen(fact: Fact) -> Fact:
    """The photo does not show it, so it is asked whatever the reader thinks, and counts towards no clean sheet."""
    question = replace(fact.question, topic=f"{HIDDEN} {fact.question.topic}", doubt=max(fact.question.doubt, 0.5))
    return replace(fact, question=question, known=True)


class Facts:
    def __init__(self, seat: str, posterior: Posterior, hidden: Collection[Cell]) -> None:
        self._seat, self._posterior, self._hidden = seat, posterior, hidden
        self._cells, self._known = posterior.beliefs.cells, posterior.beliefs.known
        self._plots = posterior.estimate.position.plots

    def _kind(self, row: int) -> Fact:
        chances, cell = self._posterior.kinds[row], self._cells[row]
        ranked = enumerate(np.argsort(-chances)[:3])
        likely = tuple(KIND_ANSWERS[kind] for place, kind in ranked if place < 2 or chances[kind] > _PLAUSIBLE)
        question = Question(self._seat, cell, KIND, likely=likely, topic=KIND, doubt=float(1 - chances.max()))
        known = cell in self._known or cell not in self._plots
        # A whole kind can be misread with little doubt, and so lie behind a clean sheet. Any grainy ground, bare table
        # too, may be taken for gravel with no doubt at all, and any blue ground for water with hardly any.
        gravel, water = (not known and likely[0] == kind for kind in (Kind.GRAVEL, Kind.WATER))
        tolerance = NEGLIGIBLE if water else _PLAUSIBLE if cell in self._plots else DOUBTFUL
        # Kinds come first, since a wrong one would put its edges on the wrong sheets.
        return Fact(question, known, pieces=(cell,), rank=-1, tolerance=tolerance, always=gravel)

    def _own_side(self, row: int, edge: int) -> Fact:
        chances, (kind, *sides) = self._posterior.edges[row, edge].sum(1), self._posterior.labels[row]
        cell, guess, joins = self._cells[row], sides[edge], FAMILY[kind] > 0
        likely = _by_likelihood(OWN_ANSWERS, chances, guess, [side for side in range(3) if joins or side != CLOSED])
        # Vines and shores are drawn in different ways, so a clean sheet of one says nothing of the other.
        topic = "own path" if guess == PATH else f"own {likely[0]} {_FAMILY_NAMES[FAMILY[kind]]}"
        doubt = float(1 - chances[guess])
        question = Question(self._seat, cell, EDGES[edge], own=True, likely=likely, topic=topic, doubt=doubt)
        return Fact(question, cell in self._known, pieces=(cell,))


class CardFacts(Facts):
    """Of cards laid out for teaching, or of a garden that will grow. Any kind or side may come to matter."""

    def __iter__(self) -> Iterator[Fact]:
        for row, part in np.argwhere(~self._posterior.decided).tolist():
            if (cell := self._cells[row]) in self._plots or not part:
                fact = self._own_side(row, part - 1) if part else self._kind(row)
                yield _unseen(fact) if cell in self._hidden else fact


class GardenFacts(Facts):
    """A fact is decisive if changing it alone changes a line. The others are left out unless they are very doubtful."""

    def __init__(
        self, seat: str, posterior: Posterior, hidden: Collection[Cell], rescorer: Rescorer, lines: Collection[str]
    ) -> None:
        super().__init__(seat, posterior, hidden)
        self._rescorer, self._lines = rescorer, set(lines)

    def __iter__(self) -> Iterator[Fact]:
        posterior = self._posterior
        for row, cell in enumerate(self._cells):
            if not posterior.decided[row, 0]:
                yield _unseen(self._kind(row)) if cell in self._hidden else self._scored_kind(row)
            for edge in range(4) if cell in self._plots else ():
                inner = posterior.beside[row, edge] >= 0
                if not posterior.settled[row, edge] and (not inner or edge < FACING[edge]):
                    yield from self._edge(row, edge)
                if inner and not posterior.decided[row, 1 + edge]:
                    yield from self._whose_paving(row, edge)

    def _gains(self, edit: Edit, path: bool = True, others: bool = True) -> dict[Line, int]:
        gains = self._rescorer.gains(edit, path=path, others=others)
        return {("", line): gain for line, gain in gains.items() if line in self._lines}

    def _scored_kind(self, row: int) -> Fact:
        """Any plot would change a line if it were water or gravel, so other kinds are tried only for a doubtful one."""
        fact, chances, (guess, *sides) = self._kind(row), self._posterior.kinds[row], self._posterior.labels[row]
        if (doubt := fact.question.doubt) <= fact.tolerance or fact.always:
            return fact
        changes = {
            kind: self._gains(((self._cells[row], None if kind == ABSENT else to_plot(np.array([kind, *sides]))),))
            for kind in np.flatnonzero(chances > min(_PLAUSIBLE, doubt / len(chances)))
            if kind != guess
        }
        if doubt < _ASKED_ANYWAY:
            doubt -= float(sum(chances[kind] for kind, gains in changes.items() if not gains))
        return replace(fact, question=replace(fact.question, doubt=doubt), changes=list(filter(None, changes.values())))

    def _edge(self, row: int, edge: int) -> Iterator[Fact]:
        posterior, other = self._posterior, self._posterior.beside[row, edge]
        halves = {self._cells[one]: (one, own) for one, own in ((row, edge), (other, FACING[edge])) if one >= 0}
        chances = posterior.edge_answers[row, edge]
        guess = int(chances.argmax())
        known, hidden = halves.keys() <= self._known, not halves.keys().isdisjoint(self._hidden)
        if known and not hidden and 1 - chances[guess] < NEGLIGIBLE:
            return
        joinable = (posterior.values[row, edge] == JOINED).any()
        possible = [value for value in range(3) if joinable or value != JOINED]
        changes = {value: self._edge_gains(row, edge, guess, value) for value in possible if value != guess}
        decisive = [value for value, gains in changes.items() if gains]
        # A plant needs two joins and may have more, so where the reader sees no vines, or sees them everywhere,
        # none of its errors is decisive alone.
        kinds = {self._plots[cell].kind for cell in halves}
        if guess != PAVED and joinable and Kind.FLOWER in kinds and not known and "plants" in self._lines:
            decisive = list({*decisive, JOINED if guess == APART else APART})
        join_line = "pools" if Kind.WATER in kinds else "plants"
        in_play = [value for value in changes if self._lines & _lines_of_edge({guess, value}, join_line)]
        if (doubt := float(chances[in_play].sum())) < _ASKED_ANYWAY and not (hidden and in_play):
            if not decisive:
                return
            doubt = float(chances[decisive].sum())
        likely = _by_likelihood(EDGE_ANSWERS, chances, guess, possible)
        topic = likely[0] if joinable or guess == PAVED else "unpaved"
        question = Question(self._seat, self._cells[row], EDGES[edge], likely=likely, topic=topic, doubt=doubt)
        doubts = {cell: 1 - posterior.confidence[one, 1 + own] for cell, (one, own) in halves.items()}
        marked = tuple(cell for cell, own in doubts.items() if own >= min(DOUBTFUL, max(doubts.values())))
        plausible = [gains for value, gains in changes.items() if hidden or not known or chances[value] > NEGLIGIBLE]
        fact = Fact(question, known, list(filter(None, plausible)), marked, tolerance=_PLAUSIBLE)
        yield _unseen(fact) if hidden else fact

    def _edge_gains(self, row: int, edge: int, guess: int, value: int) -> dict[Line, int]:
        garden = self._posterior.estimate.position
        edit = tuple(with_edge(garden, self._cells[row], edge, EDGE_ANSWERS[value]).items())
        return self._gains(edit, path=PAVED in (value, guess), others=JOINED in (value, guess))

    def _whose_paving(self, row: int, edge: int) -> Iterator[Fact]:
        """It matters only where paving touches other paving diagonally."""
        posterior, cell = self._posterior, self._cells[row]
        paved = posterior.labels[row, 1 + edge] == PATH
        doubt = abs(paved - float(posterior.edges[row, edge, PATH].sum()))
        beyond = self._cells[posterior.beside[row, edge]]
        hidden = cell in self._hidden or beyond in self._hidden
        if posterior.edge_answers[row, edge].argmax() != PAVED or (doubt < NEGLIGIBLE and not hidden):
            return
        edit = (
            (cell, sided(self._plots[cell], edge, Side.CLOSED if paved else Side.PATH)),
            (beyond, sided(self._plots[beyond], FACING[edge], Side.PATH)),
        )
        gains = self._gains(edit, others=False)
        # Beside a plot that the photo hides it is a guess, and two wrong guesses can part a path together.
        if gains or (hidden and "path" in self._lines and "path-diagonal" not in self._rescorer.rules):
            question = replace(self._own_side(row, edge).question, doubt=doubt)
            tolerance = _PLAUSIBLE if {cell, beyond} <= self._known else NEGLIGIBLE
            fact = Fact(question, True, [gains] if gains else None, (cell,), rank=1, tolerance=tolerance)
            yield _unseen(fact) if hidden else fact
