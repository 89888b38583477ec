"""Where a game stands, given the readings of its gardens and the answers so far."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from scorer.questions.garden.answers import Answer, Question
from scorer.questions.garden.choosing import best_question, question_for
from scorer.questions.garden.parameters import PARAMS
from scorer.questions.garden.posterior import ABSENT, Posterior, posteriors
from scorer.questions.garden.rescoring import line_names
from scorer.questions.garden.risk import Risk, risk_of
from scorer.questions.garden.sampling import with_errors
from scorer.rules import GARDEN_SWITCHES, Garden
from scorer.rules.garden import Cell, Plot
from scorer.vision.common.threads import one_blas_thread
from scorer.vision.garden.beliefs import Beliefs
from scorer.vision.garden.labels import to_plot
from scorer.vision.garden.result import GardenReading

ADVANCED = frozenset(switch.name for switch in GARDEN_SWITCHES if switch.advanced)
MISSED = "A plot may have been missed; compare the garden's outline with the photo and add any that is."
Key = TypeVar("Key")


@dataclass(frozen=True, eq=False)
class Standing:
    """One garden after the answers. Each number is the probability of being right."""

    garden: Garden
    confidence: float  # every line at once
    lines: Mapping[str, float]
    total: float
    plots: Mapping[Cell, float]
    # The cells to check, the most important first, each with what may be there instead. A cell may now be empty.
    unsure: Mapping[Cell, Plot | None]
    decided: Mapping[Cell, tuple[bool, ...]]  # whether a person's answers fix a plot's kind and each of its sides

    @property
    def sure(self) -> bool:
        return self.confidence >= PARAMS.sure

    def applied_to(self, reading: GardenReading) -> GardenReading:
        unsure = {cell: other for cell, other in self.unsure.items() if cell in self.garden.plots}
        warnings = [warning for warning in reading.warnings if warning != MISSED]
        return replace(
            reading,
            garden=self.garden,
            confidence=self.plots,
            score_confidence=self.confidence,
            unsure=frozenset(unsure),
            runner_up=unsure,
            warnings=(*warnings, *[MISSED] * (len(unsure) < len(self.unsure))),
        )


@dataclass(frozen=True, eq=False)
class Assessment:
    standings: tuple[Standing, ...]
    winner: float  # the probability that those who lead have won
    question: Question | None  # None once the scores are sure, or too many questions were asked
    questions_left: int  # an estimate, since one answer may settle several

    @property
    def winner_sure(self) -> bool:
        return self.winner >= PARAMS.sure or all(standing.sure for standing in self.standings)


def _enough(blame: Mapping[Key, float], confidence: float) -> list[Key]:
    """The fewest keys, most blamed first, without whose errors the score would be sure."""
    chosen, left = [], sum(blame.values())
    for key in sorted(blame, key=lambda key: -blame[key]) if confidence < PARAMS.sure else ():
        chosen.append(key)
        if (left := left - blame[key]) <= 1 - PARAMS.sure:
            break
    return chosen


def _standing(posterior: Posterior, risk: Risk, rules: frozenset[str], overrides: Mapping[str, int]) -> Standing:
    cells, plots = posterior.beliefs.cells, posterior.plots
    blame: dict[Cell, float] = {}
    others: dict[Cell, Plot | None] = {}
    for error, share in sorted(risk.blame.items(), key=lambda item: item[1]):
        labels = with_errors(posterior, [error])
        for row in np.flatnonzero((labels != posterior.labels).any(1)):
            blame[cells[row]] = blame.get(cells[row], 0) + share
            others[cells[row]] = None if labels[row, 0] == ABSENT else to_plot(labels[row])
    rows = [row for row, cell in enumerate(cells) if cell in plots]
    return Standing(
        garden=Garden(plots, overrides),
        confidence=risk.confidence,
        lines=dict(zip(line_names(rules), (risk.sampled == risk.points).mean(0).tolist(), strict=True)),
        total=float((risk.sampled.sum(1) == risk.points.sum()).mean()),
        plots=dict(zip(plots, posterior.confidence[rows].prod(1).round(3).tolist(), strict=True)),
        unsure={cell: others[cell] for cell in _enough(blame, risk.confidence)},
        decided=dict(zip(plots, map(tuple, posterior.decided[rows].tolist()), strict=True)),
    )


def _winner(risks: Sequence[Risk]) -> float:
    if len(risks) < 2:
        return 1.0
    rng = np.random.default_rng(0)
    totals = np.array([rng.permutation(np.resize(risk.sampled.sum(1), PARAMS.samples[1])) for risk in risks])
    shown = np.array([[risk.points.sum()] for risk in risks])
    return float(((totals == totals.max(0)) == (shown == shown.max())).all(0).mean())


def _beliefs(garden: GardenReading | Garden) -> Beliefs:
    if isinstance(garden, Garden):
        return Beliefs.of_labels(garden.plots, {}, {})
    return garden.beliefs or Beliefs.of_labels(garden.garden.plots, garden.confidence, garden.runner_up)


@one_blas_thread()
def assess(
    gardens: Sequence[GardenReading | Garden], answers: Sequence[Answer] = (), rules: Iterable[str] = ADVANCED
) -> Assessment:
    """A `Garden` was entered by hand, and is certain. `answers` are in the order given. Nothing is random."""
    in_play = frozenset(rules)
    found = posteriors([_beliefs(garden) for garden in gardens], answers)
    overrides = [(garden if isinstance(garden, Garden) else garden.garden).overrides for garden in gardens]
    risks = [risk_of(posterior, in_play, own) for posterior, own in zip(found, overrides, strict=True)]
    answered = {answer.question for answer in answers}
    asked = Counter(question.garden for question in answered)
    doubts: dict[Question, float] = {}
    needed: list[Question] = []
    for n, (posterior, risk) in enumerate(zip(found, risks, strict=True)):
        own: dict[Question, float] = {}
        for error, share in risk.blame.items():
            if (question := question_for(error, n, posterior)) not in answered:
                own[question] = own.get(question, 0) + share
        doubts |= own
        needed += _enough(own, risk.confidence) if asked[n] < PARAMS.max_questions else []
    return Assessment(
        standings=tuple(_standing(found[n], risks[n], in_play, overrides[n]) for n in range(len(found))),
        winner=_winner(risks),
        question=best_question(doubts, found, needed) if needed else None,
        questions_left=len(needed),
    )


def marked(reading: GardenReading) -> GardenReading:
    """`reading` with its confidence in the advanced score, and those plots unsure that could change it."""
    return assess([reading]).standings[0].applied_to(reading)
