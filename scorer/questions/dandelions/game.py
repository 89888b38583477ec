"""Where a game of Dandelions, or a teaching of its cards, stands after the answers so far."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from scorer.questions.checking import Checklist
from scorer.questions.common import Answer, Assessment, Question
from scorer.questions.dandelions.answers import About, FlowerEstimate, FlowerSubject, corrected
from scorer.questions.dandelions.facts import FlowerFacts


def assess(subject: FlowerSubject, rules: frozenset[str], counting: bool = True) -> Assessment[FlowerEstimate]:
    """Without `counting`, a colour may have any number of dice."""
    now = corrected(subject)
    facts = FlowerFacts(subject, now, rules)
    checklist = Checklist([*facts, *(facts.counts() if counting else ())], [subject])
    estimate = FlowerEstimate(
        position=replace(now.flower, overrides=subject.overrides),
        corrected=now,
        questions=tuple(fact.question for fact in checklist.due),
        miscounts={
            sentence: Answer(Question(subject.id, colour, About.COUNT), now.count(colour))
            for colour, sentence in now.flower.miscounts().items()
        },
    )
    totals = Counter[tuple[str, str]]()
    for (colour, _), points in facts.points.items():
        totals[subject.id, colour] += points
    lines = [(colour, line) for colour, line in facts.points if line not in subject.overrides.get(colour, ())]
    estimates = (checklist.judged(estimate, subject, lines),)
    return Assessment(estimates, checklist.winner_is_sure(totals), checklist.sheet)


def assess_cards(photos: Sequence[FlowerSubject]) -> Assessment[FlowerEstimate]:
    each = [assess(photo, frozenset(), counting=False) for photo in photos]
    group = next((one.group for one in each if one.group), ())
    return Assessment(tuple(one.estimates[0] for one in each), True, group)
