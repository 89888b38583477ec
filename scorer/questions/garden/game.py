"""Where a game stands, given the readings of its gardens and the answers so far."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from scorer.questions.common import SURE, WARNED, Assessment, Question
from scorer.questions.garden.answers import KIND, GardenStanding, GardenSubject, entered, latest
from scorer.questions.garden.audit import LINES, confirmed, unconfirmed
from scorer.questions.garden.choosing import audit_sheet, doubt_sheet, offered, queried, question_for, slip_sheet
from scorer.questions.garden.parameters import PARAMS
from scorer.questions.garden.posterior import Posterior, posteriors
from scorer.questions.garden.risk import Risk, risk_of
from scorer.questions.garden.sampling import with_errors
from scorer.rules.garden import Cell
from scorer.rules.garden_score import line_names
from scorer.vision.common.threads import one_blas_thread
from scorer.vision.garden.beliefs import Beliefs

Key = TypeVar("Key")


def _enough(blame: Mapping[Key, float], confidence: float) -> list[Key]:
    """The fewest keys, most blamed first, without whose errors the score would be sure."""
    chosen, left = [], sum(blame.values())
    for key in sorted(blame, key=lambda key: -blame[key]) if confidence < SURE else ():
        chosen.append(key)
        if (left := left - blame[key]) <= 1 - SURE:
            break
    return chosen


def _standing(garden: GardenSubject, posterior: Posterior, risk: Risk, rules: frozenset[str]) -> GardenStanding:
    if garden.reading is None:
        return GardenStanding(position=entered(garden))
    cells = posterior.beliefs.cells
    blame: dict[Cell, float] = {}
    for error, share in sorted(risk.blame.items(), key=lambda item: item[1]):
        for row in np.flatnonzero((with_errors(posterior, [error]) != posterior.labels).any(1)):
            blame[cells[row]] = blame.get(cells[row], 0) + share
    standing, right = posterior.standing, (risk.sampled == risk.points).mean(0).tolist()
    return replace(
        standing,
        position=replace(standing.position, overrides=garden.overrides),
        confidence=risk.confidence,
        lines={("", line): chance for line, chance in zip(line_names(rules), right, strict=True)},
        unsure=_enough(blame, risk.confidence),
    )


def _winner(risks: Sequence[Risk]) -> float:
    if len(risks) < 2:
        return 1.0
    rng = np.random.default_rng(0)
    totals = np.array([rng.permutation(np.resize(risk.sampled.sum(1), PARAMS.samples[1])) for risk in risks])
    shown = np.array([[risk.points.sum()] for risk in risks])
    return float(((totals == totals.max(0)) == (shown == shown.max())).all(0).mean())


@one_blas_thread()
def assess(gardens: Sequence[GardenSubject], rules: frozenset[str]) -> Assessment[GardenStanding]:
    """Nothing is random: the same call gives the same result."""
    if not any(garden.reading for garden in gardens):
        return Assessment(tuple(GardenStanding(position=entered(garden)) for garden in gardens))
    said = [latest(garden.answers) if garden.reading else [] for garden in gardens]
    beliefs = [one.reading.beliefs if one.reading else Beliefs.of_labels(entered(one).plots) for one in gardens]
    found = posteriors(beliefs, said)
    counts = [garden.overrides if garden.reading else entered(garden).overrides for garden in gardens]
    risks = [risk_of(posterior, rules, own) for posterior, own in zip(found, counts, strict=True)]
    doubts: dict[Question, float] = {}
    needed: list[Question] = []
    for garden, answers, posterior, risk in zip(gardens, said, found, risks, strict=True):
        answered = {answer.question for answer in answers}
        own: dict[Question, float] = {}
        for error, share in risk.blame.items():
            if (question := question_for(error, garden.id, posterior)) not in answered:
                own[question] = own.get(question, 0) + share
        doubts |= own
        needed += _enough(own, risk.confidence)
    by_seat = {garden.id: posterior for garden, posterior in zip(gardens, found, strict=True)}
    answers = [answer for own in said for answer in own]
    at_stake = {seat: set(line_names(rules)).difference(own) for seat, own in zip(by_seat, counts, strict=True)}

    def resting(sort: str, seat: str) -> set[str]:
        return at_stake[seat] & {LINES[sort]} if sort in LINES else at_stake[seat]

    sorts = {
        sort: kept
        for sort, members in unconfirmed(by_seat, answers, teaching=False).items()
        if (kept := [question for question in members if resting(sort, question.seat)])
    }
    slips = queried([answer for garden in gardens if garden.reading for answer in garden.answers], by_seat)
    unearned = {(one.seat, line) for sort in sorts for one in sorts[sort] for line in resting(sort, one.seat)}
    unearned |= {(slip.question.seat, line) for slip in slips for line in at_stake[slip.question.seat]}
    trusts = [
        {
            line: (PARAMS.unearned if (one.id, line) in unearned else 1) * (WARNED if one.warned else 1)
            for line in at_stake[one.id]
        }
        for one in gardens
    ]
    vouched = frozenset(confirmed(by_seat, answers))
    standings = tuple(
        replace(
            _discounted(_standing(garden, posterior, risk, rules), trust),
            confirmed=vouched | posterior.beliefs.confirmed,
        )
        for garden, posterior, risk, trust in zip(gardens, found, risks, trusts, strict=True)
    )
    if skipped := {question for garden in gardens for question in garden.skipped}:  # the doubts above still stand
        doubts = {question: doubt for question, doubt in doubts.items() if question not in skipped}
        needed = [question for question in needed if question not in skipped]
        sorts = {sort: members for sort, members in sorts.items() if skipped.isdisjoint(members)}
        slips = [slip for slip in slips if slip.question not in skipped]
    # A wrong kind would put its edges on the wrong sheets, so kinds come first.
    first = [question for question in needed if question.about == KIND]
    if first or (needed and not sorts):
        sheet = doubt_sheet(doubts, first or needed, by_seat)
    else:
        sheet = audit_sheet(sorts, by_seat, PARAMS.shown_examples) if sorts else []
    waiting = [*needed, *(members[0] for members in sorts.values())]
    return Assessment(
        standings=standings,
        winner=_winner(risks) * min((one for trust in trusts for one in trust.values() if gardens[1:]), default=1),
        group=slip_sheet(slips[0], answers, by_seat) if slips and not sheet else offered(sheet, by_seat),
        questions_left=len({by_seat[question.seat].guess(question)[0] for question in waiting}) + len(slips),
    )


def _discounted(standing: GardenStanding, trust: Mapping[str, float]) -> GardenStanding:
    """`trust` is by line: low where it rests on something that nobody has confirmed, or on a poor photo."""
    chances = {key: chance * trust.get(key[1], 1) for key, chance in standing.lines.items()}
    return replace(standing, confidence=standing.confidence * min(trust.values(), default=1), lines=chances)
