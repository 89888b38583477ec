"""From the doubts that matter to the next contact sheet: up to a dozen questions that all have the same guess."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np

from scorer.questions.common import Answer, Question
from scorer.questions.garden.answers import KIND, cell_of, choices, latest
from scorer.questions.garden.learner import likeness
from scorer.questions.garden.parameters import PARAMS
from scorer.questions.garden.posterior import JOINED, Posterior, look_alike_odds
from scorer.questions.garden.sampling import Error
from scorer.rules.garden import EDGES
from scorer.vision.common.arrays import Array
from scorer.vision.garden.labels import FACING

Gardens = Mapping[str, Posterior]  # by seat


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


def _pictures(question: Question, gardens: Gardens) -> tuple[Array, Array]:
    """The embedding and the looks of what is asked about. An edge goes by its more doubtful side."""
    posterior = gardens[question.seat]
    beliefs, row = posterior.beliefs, posterior.row(cell_of(question))
    if question.about == KIND:
        return beliefs.kind_embeddings[row], beliefs.kind_looks[row]
    edge = EDGES.index(question.about)
    other, confidence = posterior.beside[row, edge], posterior.confidence[:, 1:]
    if other >= 0 and not question.own and confidence[other, FACING[edge]] < confidence[row, edge]:
        row, edge = other, FACING[edge]
    return beliefs.side_embeddings[row, edge], beliefs.side_looks[row, edge]


def _stacked(rows: Sequence[Array]) -> Array:
    """Those that are too short, being of a reading without any, look like nothing."""
    width = max(map(len, rows))
    return np.array([row if len(row) == width else np.zeros(width) for row in rows])


def _heading(question: Question, gardens: Gardens) -> tuple[bool, str]:
    return question.own, gardens[question.seat].guess(question)[0]


def doubt_sheet(doubts: Mapping[Question, float], needed: Collection[Question], gardens: Gardens) -> list[Question]:
    """It starts with that one of `needed` which, with the look-alikes that follow its answer, carries most doubt."""
    worth: dict[Question, float] = {}
    follows: dict[Question, Array] = {}
    places: dict[Question, int] = {}
    for of_kinds in (True, False):
        if group := [question for question in doubts if (question.about == KIND) == of_kinds]:
            embeddings = _stacked([_pictures(question, gardens)[0] for question in group])
            odds = look_alike_odds(embeddings, embeddings, PARAMS.kinds if of_kinds else PARAMS.sides)
            own, shares = (
                np.array([doubts[question] for question in group]),
                np.maximum(odds / (1 + odds), np.eye(len(group))),
            )
            # A look-alike that is in more doubt should be asked about itself.
            worth |= zip(group, (shares * np.minimum(own, own[:, None])).sum(1).tolist(), strict=True)
            follows |= zip(group, shares, strict=True)
            places |= zip(group, range(len(group)), strict=True)
    sheet = [max(needed, key=worth.__getitem__)]
    heading, mends = _heading(sheet[0], gardens), 1 - gardens[sheet[0].seat].guess(sheet[0])[1]
    for question in sorted(doubts, key=lambda question: -doubts[question]):
        if len(sheet) == PARAMS.sheet or (doubts[question] < PARAMS.worth_a_look and question not in needed):
            continue
        if question not in sheet and _heading(question, gardens) == heading:
            # Each wrong guess costs a tap, which is wasted if a look-alike's answer would have mended it.
            wrong = 1 - gardens[question.seat].guess(question)[1]
            wasted = wrong * max(follows[question][places[other]] for other in sheet)
            if wasted < PARAMS.wasted_tap and mends + wrong < PARAMS.mends:
                sheet, mends = [*sheet, question], mends + wrong
    return sheet


def audit_sheet(sorts: Mapping[str, Sequence[Question]], gardens: Gardens, each: int) -> list[Question]:
    """Of the first sort, and any others with its guess: a typical member, then in turn the least like those shown.

    So a sort that is wrong as a whole shows at once, and so does a part of it that looks different.
    """
    heading = _heading(next(iter(sorts.values()))[0], gardens)
    sheet: list[Question] = []
    for members in sorts.values():
        if not (alike := [one for one in members if one not in sheet and _heading(one, gardens) == heading]):
            continue
        looks = _stacked([_pictures(question, gardens)[1] for question in alike])
        near, covered = likeness(looks, looks, PARAMS.side_learner), np.zeros(len(alike))
        wrong = np.array([1 - gardens[question.seat].guess(question)[1] for question in alike])
        for count in range(min(each, len(alike))):
            gains = (near - covered).clip(0).sum(1) if count % 2 == 0 else (1 - covered) * (PARAMS.doubt_floor + wrong)
            best = int(np.where([one in sheet for one in alike], -1, gains).argmax())
            sheet, covered = [*sheet, alike[best]], np.maximum(covered, near[best])
    return sheet[: PARAMS.sheet]


def queried(answers: Sequence[Answer], gardens: Gardens) -> list[Answer]:
    """The answers that go against those about like pictures, until they have been given twice."""
    once = (one for one in latest(answers) if one.asked and answers.count(one) == 1)
    return [one for one in once if gardens[one.question.seat].fits(one) < PARAMS.slip_below]


def slip_sheet(slip: Answer, answers: Sequence[Answer], gardens: Gardens) -> tuple[Question, ...]:
    """Side by side with the likest pictures that got another answer, and under their heading."""
    question = slip.question
    peers = [
        one
        for one in answers
        if one.value != slip.value
        and one.value in choices(question)
        and (one.question.own, one.question.about == KIND) == (question.own, question.about == KIND)
    ]
    looks = _stacked([_pictures(one.question, gardens)[1] for one in (slip, *peers)])
    peers = [peers[n] for n in np.argsort(-likeness(looks[:1], looks[1:], PARAMS.side_learner)[0])]
    guess = (peers or [slip])[0].value
    sheet = [question, *(one.question for one in peers if one.value == guess)][: 1 + PARAMS.shown_examples]
    shown = offered([replace(one, drawn=False) for one in sheet], gardens)
    return tuple(replace(one, likely=tuple(dict.fromkeys((guess, *one.likely)))) for one in shown)


def offered(sheet: Sequence[Question], gardens: Gardens) -> tuple[Question, ...]:
    """Each with its likely answers, the guess first."""
    return tuple(replace(question, likely=_likely(question, gardens[question.seat])) for question in sheet)


def _likely(question: Question, posterior: Posterior) -> tuple[str, ...]:
    chances, guess = posterior.chances(question), posterior.guess(question)[0]
    order = sorted(range(len(chances)), key=lambda n: (choices(question)[n] != guess, -chances[n]))
    if question.about == KIND:
        order = [n for place, n in enumerate(order) if place < 2 or chances[n] > PARAMS.offered]
    elif not question.own:
        joinable = (posterior.values[posterior.row(cell_of(question)), EDGES.index(question.about)] == JOINED).any()
        order = [n for n in order if joinable or n != JOINED]
    return tuple(choices(question)[n] for n in order[: PARAMS.likely_kinds])
