"""Questions about cards laid out for teaching. No score is at stake yet, so every kind and side counts alike."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from scorer.questions.garden.answers import Answer, Question
from scorer.questions.garden.choosing import best_question
from scorer.questions.garden.parameters import PARAMS
from scorer.questions.garden.posterior import ABSENT, posteriors
from scorer.rules.garden import EDGES, Cell, Plot
from scorer.vision.common.threads import one_blas_thread
from scorer.vision.garden.beliefs import Beliefs


@dataclass(frozen=True, eq=False)
class CardLabels:
    """The plots of one photo, less those that the player left out. Five values are for the kind and the sides."""

    plots: Mapping[Cell, Plot]
    confidence: Mapping[Cell, tuple[float, ...]]
    decided: Mapping[Cell, tuple[bool, ...]]  # by a person


@dataclass(frozen=True, eq=False)
class CardAssessment:
    photos: tuple[CardLabels, ...]
    question: Question | None  # about a kind, or a plot's own side
    questions_left: int  # an estimate


@one_blas_thread()
def assess_cards(photos: Sequence[Beliefs], answers: Sequence[Answer] = ()) -> CardAssessment:
    """Of all the photos of one deck together."""
    found, labels = posteriors(photos, answers, apart=True), []
    doubts: dict[Question, float] = {}
    for n, posterior in enumerate(found):
        cells, confidence, there = posterior.beliefs.cells, posterior.confidence, posterior.labels[:, 0] != ABSENT
        for row, part in np.argwhere((1 - confidence > PARAMS.card_doubt) & there[:, None]).tolist():
            doubts[Question(n, cells[row], ("kind", *EDGES)[part], own=part > 0)] = 1 - confidence[row, part]
        plots = posterior.plots
        labels.append(
            CardLabels(
                plots=plots,
                confidence=dict(zip(plots, map(tuple, confidence[there].tolist()), strict=True)),
                decided=dict(zip(plots, map(tuple, posterior.decided[there].tolist()), strict=True)),
            )
        )
    left = max(0, min(len(doubts), PARAMS.card_questions - len({answer.question for answer in answers})))
    return CardAssessment(
        photos=tuple(labels), question=best_question(doubts, found, doubts) if left else None, questions_left=left
    )
