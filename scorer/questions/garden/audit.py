"""Earning confidence. On a deck that nobody has confirmed, the reader's certainty is no evidence.

A score rests on what vines, shores, paving and each kind look like. Each such sort is confirmed once a person has
agreed with the guesses about its members, in this game or in a lesson of the deck.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from scorer.questions.common import Answer, Question
from scorer.questions.garden.answers import KIND, NO_PLOT, cell_of
from scorer.questions.garden.posterior import ABSENT, FAMILY, JOINED, Posterior
from scorer.rules.garden import EDGES
from scorer.vision.garden.labels import FACING, KINDS, PAVED, UNPAVED, VINES, WATERS

_JOINS = {1: VINES, 2: WATERS}  # by family
# The line that rests on each sort of side. A wrong kind may move any line.
LINES = {PAVED: "path", UNPAVED: "path"} | dict.fromkeys(VINES, "plants") | dict.fromkeys(WATERS, "pools")


def sorts_of(question: Question, value: str, posterior: Posterior) -> list[str]:
    """What that answer would be an example of, the narrowest first."""
    if question.about == KIND:
        return [value] * (value != NO_PLOT)
    if value == "path":
        return [PAVED]
    row, edge = posterior.row(cell_of(question)), EDGES.index(question.about)
    joinable = question.own or (posterior.values[row, edge] == JOINED).any()
    family = FAMILY[posterior.labels[row, 0]] * joinable
    return [_JOINS[family][value in ("apart", "closed")], UNPAVED] if family else [UNPAVED]


def _questions(seat: str, posterior: Posterior, teaching: bool) -> Iterator[Question]:
    """Each disputed kind and each edge once, or in teaching each kind and own side."""
    for row in np.flatnonzero(posterior.labels[:, 0] != ABSENT):
        cell = posterior.beliefs.cells[row]
        if teaching or KINDS[posterior.labels[row, 0]] in posterior.beliefs.disputed:
            yield Question(seat, cell, KIND)
        for edge, about in enumerate(EDGES):
            if teaching or posterior.beside[row, edge] < 0 or edge < FACING[edge]:
                yield Question(seat, cell, about, own=teaching)


def confirmed(gardens: Mapping[str, Posterior], answers: Sequence[Answer]) -> set[str]:
    """The sorts of which a guess was put to a person, and found right."""
    agreed = (one for one in answers if one.asked and not one.mends)
    return {sort for one in agreed for sort in sorts_of(one.question, str(one.value), gardens[one.question.seat])}


def unconfirmed(
    gardens: Mapping[str, Posterior], answers: Sequence[Answer], teaching: bool
) -> dict[str, list[Question]]:
    """For each sort that still lacks examples, the questions that are now guessed to be of it and could give one."""
    done, members = confirmed(gardens, answers), defaultdict(list)
    for seat, posterior in gardens.items():
        if not (teaching or posterior.beliefs.disputed) and posterior.beliefs.confirmed.issuperset(LINES):
            continue
        # A position that was entered has no looks, nor has a reading from before there were any.
        for question in _questions(seat, posterior, teaching) if posterior.beliefs.side_looks.shape[2] else ():
            for sort in (
                sorts_of(question, posterior.guess(question)[0], posterior)
                if not posterior.is_answered(question)
                else ()
            ):
                if sort not in done and sort not in posterior.beliefs.confirmed:
                    members[sort].append(question)
    # Kinds come first, since a wrong one would put its edges on the wrong sheets.
    return dict(sorted(members.items(), key=lambda item: item[0] in LINES))
