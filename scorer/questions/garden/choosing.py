"""From the errors that matter to the question that removes most of them."""

from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np

from scorer.questions.common import Question
from scorer.questions.garden.answers import KIND, cell_of, choices
from scorer.questions.garden.parameters import PARAMS
from scorer.questions.garden.posterior import JOINED, Posterior, look_alike_odds
from scorer.questions.garden.sampling import Error
from scorer.rules.garden import EDGES
from scorer.vision.common.arrays import Array
from scorer.vision.garden.labels import FACING


def question_for(error: Error, seat: str, posterior: Posterior) -> Question:
    """The question whose answer would show `error`."""
    cells, row, edge = posterior.beliefs.cells, error.row, error.part - 1
    if not error.part:
        return Question(seat, cells[row], KIND)
    values, state = posterior.values[row, edge].ravel(), posterior.states[row, edge]
    if values[error.state] != values[state]:
        return Question(seat, cells[row], EDGES[edge])
    if error.state // 3 == state // 3:
        row, edge = int(posterior.beside[row, edge]), int(FACING[edge])
    return Question(seat, cells[row], EDGES[edge], own=True)


def _embedding(question: Question, posterior: Posterior) -> Array:
    beliefs = posterior.beliefs
    row = beliefs.cells.index(cell_of(question))
    if question.about == KIND:
        return np.asarray(beliefs.kind_embeddings[row])
    edge = EDGES.index(question.about)
    other, confidence = posterior.beside[row, edge], posterior.confidence[:, 1:]
    if other >= 0 and not question.own and confidence[other, FACING[edge]] < confidence[row, edge]:
        row, edge = other, FACING[edge]
    return np.asarray(beliefs.side_embeddings[row, edge])


def best_question(
    doubts: Mapping[Question, float], gardens: Mapping[str, Posterior], among: Collection[Question]
) -> Question:
    """That one of `among` which, with the look-alikes that follow its answer, carries most of `doubts`."""
    groups: dict[tuple[bool, int], dict[Question, Array]] = {}
    for question in doubts:
        looks = _embedding(question, gardens[question.seat])
        groups.setdefault((question.about == KIND, len(looks)), {})[question] = looks
    worth: dict[Question, float] = {}
    for (of_kinds, _), group in groups.items():
        looks = np.array(list(group.values()))
        odds = look_alike_odds(looks, looks, PARAMS.kinds if of_kinds else PARAMS.sides)
        own = np.array([doubts[question] for question in group])
        # A look-alike that is in more doubt should be asked about itself.
        settled = np.maximum(odds / (1 + odds), np.eye(len(group))) * np.minimum(own, own[:, None])
        worth |= zip(group, settled.sum(1).tolist(), strict=True)
    question = max(among, key=worth.__getitem__)
    return replace(question, likely=_likely(question, gardens[question.seat]))


def _likely(question: Question, posterior: Posterior) -> tuple[str, ...]:
    row = posterior.beliefs.cells.index(cell_of(question))
    if question.about == KIND:
        chances = posterior.kinds[row]
        order = [n for place, n in enumerate(np.argsort(-chances)) if place < 2 or chances[n] > PARAMS.offered]
    elif question.own:
        order = list(np.argsort(-posterior.edges[row, EDGES.index(question.about)].sum(1)))
    else:
        joinable = (posterior.values[row, EDGES.index(question.about)] == JOINED).any()
        order = [
            n for n in np.argsort(-posterior.edge_answers[row, EDGES.index(question.about)]) if joinable or n != JOINED
        ]
    return tuple(choices(question)[n] for n in order[: PARAMS.likely_kinds])
