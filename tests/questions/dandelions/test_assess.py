from dataclasses import replace

import pytest

from scorer.games import DANDELIONS
from scorer.play import Answer, Play, Question, dice
from scorer.play.actions import Counted
from scorer.play.dandelions import MISSED, UNSURE_VALUES
from scorer.play.seat import Seat
from scorer.rules import Die
from scorer.rules.flower import CARD_VALUES
from scorer.vision.dandelions.result import FlowerReading
from tests.readings import flower_seat, seen


def game(*changes, **fields):
    return Play.of(DANDELIONS, (), [flower_seat(*changes, **fields)])


def estimate(play):
    return play.assessment.estimates[0]


def doubts(play):
    return [(question.about, question.piece) for question in estimate(play).questions]


def marked(play):
    return [die["id"] for die in play.readings()[0]["dice"] if die.get("unsure")]


def test_only_pips_that_score_are_asked_about():
    play = game({0: {"values": {3: 0.7, 5: 0.3}}, 11: {"values": {2: 0.5, 6: 0.5}}})
    assert doubts(play) == [("die", 0)] and marked(play) == [0]
    assert play.question.likely == (Die("yellow", 3, 8), Die("yellow", 5, 8))
    assert play.confidence == pytest.approx(0.7, abs=0.03)
    assert play.unsure_lines == {("yellow", "seed")} and play.assessment.winner_sure
    assert play.readings()[0]["confidence"] == round(play.confidence, 3)
    assert play.after(Counted("yellow", "seed", 33)).question is None
    answered = play.after(Answer(play.question, Die("yellow", 5, 8)))
    assert (answered.confidence, answered.question) == (1, None)
    assert answered.seats[0].reading is play.seats[0].reading


def test_the_count_settles_one_doubtful_colour_but_not_a_pair():
    torn = {"colours": {"yellow": 0.5, "green": 0.5}}
    assert estimate(game({0: torn})).sure
    assert marked(game({0: torn, 12: torn})) == [0, 12]
    assert marked(game({0: {"colours": {"yellow": 0.01, "green": 0.99}}})) == [0]  # it only made up the count


def test_a_short_colour_is_in_doubt_until_a_person_has_counted():
    short = game(without=[21])
    assert doubts(short) == [("count", "green")] and short.confidence < 0.2
    assert short.after(Answer(short.question, 10)).confidence == 1


def test_a_faint_die_is_asked_about_where_one_is_missing():
    faint = seen(30, "green", 4, 1, there=0.08)
    assert estimate(game(faint=(faint,))).sure
    short = game(without=[21], faint=(faint,))
    assert (short.question.about, short.question.piece) == ("die", 21) and MISSED in short.readings()[0]["warnings"]
    assert short.after(Answer(short.question, None)).question.about == "count"
    assert short.after(Answer(short.question, faint.die)).confidence == 1


def test_doubtful_values_are_one_question_and_mark_every_die_for_programs():
    play = game({0: {"values": {3: 0.7, 5: 0.3}}}, numberings={CARD_VALUES: 0.6, (8, 5, 3, 2, 1): 0.4})
    assert doubts(play) == [("values", None), ("die", 0)]
    assert play.unfinished == "open"
    assert estimate(play).unsure == {0} and len(marked(play)) == 22
    assert all(card["unsure"] for card in play.readings()[0]["gardens"])
    [settled] = play.after(Answer(play.question, (8, 5, 3, 2, 1))).readings()
    assert UNSURE_VALUES not in settled["warnings"] and not any("unsure" in card for card in settled["gardens"])
    assert settled["dice"][0]["garden"] == 1


def test_a_doubtful_name_is_asked_and_settled_by_renaming():
    green = ("green", "green")
    play = game(namings={(("yellow", "yellow"), green): 0.7, (("yellow", "orange"), green): 0.3})
    assert doubts(play) == [("name", "yellow")] and play.question.likely == ("yellow", "orange")
    assert not play.assessment.winner_sure
    renamed = play.after(Answer(Question(play.seats[0].id, "yellow", "name"), "orange"))
    assert (renamed.confidence, renamed.readings()[0]["warnings"], renamed.winners) == (1, [], ("Orange",))


def test_dice_entered_by_hand_are_certain_and_dice_read_without_cards_are_not():
    blank = Play.of(DANDELIONS, (), [Seat()])
    assert blank.question is None
    assert blank.after(dice.added(blank, blank.seats[0].id, Die("green", 1, 5))).confidence == 1
    loose = FlowerReading(tuple(replace(seen(n, "red", 1, 0), die=Die("red", 1, None)) for n in range(4)))
    assert Play.of(DANDELIONS, (), [Seat(reading=loose)]).confidence < 0.01


def agreed(play):
    sheets = []
    while group := play.assessment.group:
        play, sheets = play.after(*(Answer(one, one.likely[0]) for one in group)), [*sheets, group]
    return play, sheets


def test_cards_and_dice_that_the_deck_has_not_met_are_each_shown_once():
    first = game(known=False)
    assert first.confidence < 0.9 and not first.winners and marked(first) == []
    play, (values, *colours) = agreed(first)
    assert values[0].about == "values" and play.winners == ("Yellow",)
    assert [[one.likely[0].colour for one in sheet] for sheet in colours] == [["yellow"] * 11, ["green"] * 11]


def test_a_die_whose_card_is_in_doubt_is_asked_by_itself():
    sheets = agreed(game({0: {"gardens": {8: 0.6, 5: 0.4}}, 1: {"values": {3: 0.7, 5: 0.3}}}))[1]
    assert [[one.piece for one in sheet] for sheet in sheets] == [[0], [1]]


def test_a_warning_goes_once_the_dice_are_checked():
    play = game(warnings=("Poor.",))
    assert play.photo_warnings(play.seats[0]) == ["Poor."] and play.unsure_lines and not play.assessment.winner_sure
    play = agreed(play)[0]
    assert play.photo_warnings(play.seats[0]) == [] and play.confidence == 1
