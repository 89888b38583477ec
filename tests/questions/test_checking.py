"""The rule for when checking may stop, on made-up facts."""

from dataclasses import replace

import pytest

from scorer.questions.checking import SHEET, Checklist, Fact
from scorer.questions.common import Answer, Question, Subject


def fact(number, doubt, known=False, topic="edges", changes=None, seat="ann"):
    return Fact(Question(seat, number, "top", likely=("apart",), topic=topic, doubt=doubt), known, changes)


def ranked(count, **how):
    return [fact(number, 0.04 / (1 + number), **how) for number in range(count)]


def checked(facts, wrong=(), most=SHEET, answers=()):
    """The answers, once nothing is left to ask."""
    while True:
        left = [one for one in facts if one.question not in {answer.question for answer in answers}]
        if not (sheet := Checklist(left, [Subject("ann", answers=answers)]).sheet[:most]):
            return answers
        answers += tuple(Answer(one, "path" if one.piece in wrong else "apart") for one in sheet)


def pieces(answers):
    return [answer.question.piece for answer in answers]


@pytest.mark.parametrize("most", [1, 5, SHEET])
def test_checking_goes_from_the_most_doubtful_down_and_stops_at_a_clean_sheet(most):
    asked = pieces(checked(ranked(60)[::-1], most=most))
    assert asked == list(range(len(asked))) and SHEET <= len(asked) < SHEET + most


def test_each_sheet_that_needed_mending_brings_another():
    assert len(checked(ranked(60), wrong={3})) == 2 * SHEET
    assert len(checked(ranked(60), wrong={3, 20})) == 3 * SHEET


def test_a_clean_sheet_of_one_topic_says_nothing_of_another():
    assert 99 in pieces(checked([*ranked(30), fact(99, 0, topic="kinds")]))


def test_a_fact_that_turns_up_after_the_clean_sheet_is_asked_if_it_would_have_been_on_it():
    first = checked(facts := ranked(30))
    assert pieces(checked([*facts, fact(99, 0.0001)], answers=first)) == pieces(first)
    assert pieces(checked([*facts, fact(99, 0.02)], answers=first))[SHEET] == 99


def test_facts_that_are_always_asked_bring_no_others_with_them():
    always = [replace(fact(100 + number, 0), tolerance=-1) for number in range(SHEET)]
    assert pieces(checked([*ranked(60), *always])) == [*range(SHEET), *range(100, 100 + SHEET)]


def test_on_known_cards_only_a_doubt_starts_a_sheet_and_only_a_mend_brings_another():
    facts = ranked(18, known=True)
    assert checked(facts) == ()
    assert len(checked([fact(99, 0.3, known=True), *facts])) == SHEET
    assert len(checked([fact(99, 0.3, known=True), *facts], wrong={99})) == 19


@pytest.mark.parametrize(
    ("gains", "sure"), [([], True), ([2], True), ([-9, -9], True), ([3], False), ([2, 2], False), ([None], False)]
)
def test_the_winner_is_sure_if_all_that_is_due_together_cannot_close_the_gap(gains, sure):
    facts = [fact(n, 0.3, changes=gain and [{("", "path"): gain}], seat="bo") for n, gain in enumerate(gains)]
    assert Checklist(facts, []).winner_is_sure({("ann", ""): 10, ("bo", ""): 7}) == sure


def test_a_tie_is_not_sure_while_either_total_can_move():
    facts = [fact(0, 0.3, changes=[{("", "path"): -1}])]
    assert not Checklist(facts, []).winner_is_sure({("ann", ""): 10, ("bo", ""): 10})
