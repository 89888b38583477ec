from dataclasses import replace

import numpy as np
import pytest

from scorer.games import DANDELIONS
from scorer.play import Answer, Play, Question, dice
from scorer.play.actions import Counted
from scorer.play.dandelions import MISSED, UNSURE_VALUES
from scorer.play.seat import Seat
from scorer.questions.dandelions.posterior import GARDENS
from scorer.questions.dandelions.rescoring import rescore
from scorer.rules import Die, Flower, score_flower
from scorer.rules.flower import CARD_VALUES, COLOURS
from scorer.vision.dandelions.result import FlowerReading
from tests.readings import flower_seat, seen


def game(*changes, **fields):
    return Play.of(DANDELIONS, (), [flower_seat(*changes, **fields)])


def standing(play):
    return play.assessment.standings[0]


def doubts(play):
    return [(question.about, question.piece) for question in standing(play).questions]


def marked(play):
    return [die["id"] for die in play.readings()[0]["dice"] if die.get("unsure")]


@pytest.mark.parametrize("split", [False, True])
def test_rescoring_agrees_with_the_rules(split):
    dice = np.random.default_rng(0).integers((0, 1, 0, 0), (2, 3, 3, 6), (200, 20, 4))
    for rows, points in zip(dice.tolist(), rescore(dice, np.tile(CARD_VALUES, (200, 1)), 3, split), strict=True):
        flower = Flower(tuple(Die(COLOURS[c], pips, GARDENS[card] or None) for there, pips, c, card in rows if there))
        for player in score_flower(flower, ["split-ties"] * split).players:
            assert [line.points for line in player.lines] == points[COLOURS.index(player.name)].tolist()


def test_only_pips_that_score_are_asked_about():
    play = game({0: {"values": {3: 0.7, 5: 0.3}}, 11: {"values": {2: 0.5, 6: 0.5}}})
    assert doubts(play) == [("die", 0)] and marked(play) == [0]
    assert play.question.likely == (Die("yellow", 3, 8), Die("yellow", 5, 8))
    assert play.confidence == standing(play).lines["yellow", "seed"] == pytest.approx(0.7, abs=0.03)
    assert play.unsure_lines == {("yellow", "seed")} and play.assessment.winner == 1
    assert play.readings()[0]["confidence"] == round(play.confidence, 3)
    assert play.after(Counted("yellow", "seed", 33)).confidence == 1
    answered = play.after(Answer(play.question, Die("yellow", 5, 8)))
    assert (answered.confidence, answered.question) == (1, None)
    assert answered.seats[0].reading is play.seats[0].reading


def test_the_count_settles_one_doubtful_colour_but_not_a_pair():
    torn = {"colours": {"yellow": 0.5, "green": 0.5}}
    assert standing(game({0: torn})).sure
    assert game({0: torn, 12: torn}).confidence == pytest.approx(0.5, abs=0.04)


def test_a_short_colour_is_in_doubt_until_a_person_has_counted():
    short = game(without=[21])
    assert doubts(short) == [("count", "green")] and short.confidence < 0.2
    assert short.after(Answer(short.question, 10)).confidence == 1


def test_a_faint_die_is_asked_about_where_one_is_missing():
    faint = seen(30, "green", 4, 1, there=0.08)
    assert standing(game(faint=(faint,))).sure
    short = game(without=[21], faint=(faint,))
    assert doubts(short)[0] == ("die", 21) and MISSED in short.readings()[0]["warnings"]
    assert short.after(Answer(short.question, None)).question.about == "count"
    assert short.after(Answer(short.question, faint.die)).confidence == 1


def test_doubtful_values_are_one_question_and_mark_every_die_for_programs():
    play = game({0: {"values": {3: 0.7, 5: 0.3}}}, numberings={CARD_VALUES: 0.6, (8, 5, 3, 2, 1): 0.4})
    assert doubts(play) == [("values", None), ("die", 0)]
    assert play.assessment.winner == pytest.approx(0.6, abs=0.04) and play.unfinished == "open"
    assert standing(play).unsure == {0} and len(marked(play)) == 22
    assert all(card["unsure"] for card in play.readings()[0]["gardens"])
    [settled] = play.after(Answer(play.question, (8, 5, 3, 2, 1))).readings()
    assert UNSURE_VALUES not in settled["warnings"] and not any("unsure" in card for card in settled["gardens"])
    assert settled["dice"][0]["garden"] == 1


def test_a_doubtful_name_is_asked_and_settled_by_renaming():
    green = ("green", "green")
    play = game(namings={(("yellow", "yellow"), green): 0.7, (("yellow", "orange"), green): 0.3})
    assert doubts(play) == [("name", "yellow")] and play.question.likely == ("yellow", "orange")
    assert play.is_sure("green") and not play.assessment.winner_sure
    renamed = play.after(Answer(Question(play.seats[0].id, "yellow", "name"), "orange"))
    assert (renamed.confidence, renamed.readings()[0]["warnings"], renamed.winners) == (1, [], ("Orange",))


def test_dice_entered_by_hand_are_certain_and_dice_read_without_cards_are_not():
    blank = Play.of(DANDELIONS, (), [Seat()])
    assert blank.question is None
    assert blank.after(dice.added(blank, blank.seats[0].id, Die("green", 1, 5))).confidence == 1
    loose = FlowerReading(tuple(replace(seen(n, "red", 1, 0), die=Die("red", 1, None)) for n in range(4)))
    assert Play.of(DANDELIONS, (), [Seat(reading=loose)]).confidence < 0.01


def test_values_that_are_nearly_sure_are_asked_about_if_they_are_the_main_doubt():
    doubts_of_dice = {n: {"values": {3: 0.994, 5: 0.006}} for n in range(3)}
    play = game(doubts_of_dice, numberings={CARD_VALUES: 0.972, (8, 5, 3, 2, 1): 0.028})
    assert doubts(play) == [("values", None)] and play.question.likely == (CARD_VALUES,)


def test_a_warning_keeps_the_score_unsure_until_it_is_put_away():
    play = game(warnings=("Poor.",))
    assert play.confidence <= 0.5 and play.unsure_lines and not play.assessment.winner_sure
    assert play.after(play.dismissal(play.seats[0], "Poor.")).confidence == 1
    assert game(without=range(22), warnings=("Poor.",)).confidence <= 0.5


def test_a_retake_comes_before_many_questions():
    blurred = {n: {"gardens": {8 if n < 12 else 1: 0.6, 5: 0.4}} for n in range(22)}
    play = game(blurred, warnings=("Poor.",))
    assert play.question is None and len(marked(play)) > 20
    assert play.after(play.dismissal(play.seats[0], "Poor.")).question.about == "die"
    assert game({0: blurred[0]}, warnings=("Poor.",)).question.piece == 0
