"""Questions, and what the sheet says while they are open."""

import json
import re
from dataclasses import replace
from html import unescape
from urllib.parse import quote

import numpy as np
import pytest

from scorer.bundled import samples_folder
from scorer.deck import Shelf
from scorer.history import to_bgsplay
from scorer.play import Question
from scorer.play.actions import Named, Seated
from scorer.play.dice import numbering
from scorer.play.seat import new_id
from scorer.play.seating import dating
from scorer.rules import Kind, Plot, garden_from_text
from scorer.ui.components import questions
from scorer.ui.games.dandelions import actions as dice
from scorer.ui.games.garden import actions
from scorer.ui.games.garden.asking import plot_spot
from scorer.ui.screens import lessons, steps
from scorer.ui.screens.headline import personal_bests
from scorer.vision.garden.learn.known import lesson_plots
from scorer.vision.photo.decode import open_photo
from tests.readings import flower_seat, garden_seat


def add_garden(ann, text):
    """Its statues may well be water. All else is certain."""
    doubts = dict.fromkeys(garden_from_text(text).cells(Kind.STATUE), (0.4, Plot(Kind.WATER)))
    seat = garden_seat(text, doubts, number=len(ann.play.seats) + 1)
    ann.context.do("a garden", *dating(ann.play), Seated((seat,)))


def answers(view):
    """The taps of the answers on the screen."""
    return [json.loads(unescape(tap)) for tap in re.findall(r'class="answer[^"]*"[^>]*data-tap="([^"]*)"', view)]


@pytest.fixture
def ann(phone):
    ann = phone()
    add_garden(ann, "water statue")
    add_garden(ann, "statue statue statue")
    return ann


def test_an_open_winner_has_no_crown_and_no_win_in_the_history(ann):
    shown = ann.screen
    assert "Gardener 1 leads so far with 3" in ann.words and "The lead may change" in shown and "crown" not in shown
    assert shown.split("<tfoot")[1].split("</tfoot")[0].count("unsure") == 2
    (game,) = ann.history.recent()
    assert game.unfinished == "open" and not any(score.won for score in game.scores)


def test_one_sheet_settles_every_garden_and_undo_asks_it_again(ann):
    ann.tap(questions.begin())
    asked = ann.play.question
    for _ in range(4):
        ann.press("<b>Statue</b>")
    ann.press("Done")
    assert ann.totals == {"Gardener 1": 6, "Gardener 2": 9}
    assert answers(ann.screen) == [] and ann.session.focus.task is None
    shown = ann.screen
    assert "Gardener 2 wins with 9" in ann.words and ", unsure" not in shown
    ann.undo()
    assert ann.totals == {"Gardener 1": 3, "Gardener 2": 0}
    assert answers(ann.screen) != [] and ann.session.focus.group[0] == ann.play.question == asked


def test_a_correction_in_the_editor_is_an_answer_too(ann):
    ann.tap(actions.set_kind(ann.id(), (0, 1), "water"))
    assert ann.position(1).plots[0, 1].kind == Kind.WATER and ann.play.is_sure("1") and not ann.play.is_sure("2")


def test_a_certain_winner_is_crowned_while_a_total_is_open(phone):
    ann = phone()
    add_garden(ann, "water water water")
    add_garden(ann, "statue")
    shown = ann.screen
    assert "The winner is certain. A score with ? has not been checked." in shown and "crown" in shown


@pytest.mark.parametrize("turn", range(4))
def test_the_picture_is_centred_on_the_edge_that_is_asked_however_the_garden_is_turned(phone, turn):
    ann = phone()
    ann.add(open_photo(samples_folder() / "dandelions-1.jpg"))
    quad = np.array([(100.0, 100), (170, 100), (170, 200), (100, 200)])
    drawn = plot_spot(ann.context.picture(ann.seat()), quad, Question("", (0, 0), "right"), turn)
    to_drawing = np.array(re.search(r"matrix\((.*?)\)", drawn)[1].split(), float).reshape(3, 2)
    left, top, span, _ = map(float, re.search(r'viewBox="(.*?)"', drawn)[1].split())
    assert [170, 150, 1] @ to_drawing == pytest.approx([left + span / 2, top + span / 2], abs=0.1)


def test_a_deck_is_asked_about_across_its_photos_and_only_answers_are_decided(phone, scorer_home):
    ann, deck = phone(screen="decks"), Shelf(scorer_home).current()
    for name in ("cards-1.jpg", "cards-2.jpg"):
        ann.add(open_photo(samples_folder() / name))
    assert lessons.waiting_view(ann.context).count("Photo ") == 2
    second = ann.context.teaching.seats[1]
    cell, plot = next(iter(ann.position(second.number).plots.items()))
    ann.tap(actions.set_kind(second.id, cell, plot.kind))
    Shelf(scorer_home).start("Chosen on another phone")
    ann.tap(lessons.teach([seat.id for seat in ann.context.teaching.seats], deck.folder.name))
    assert [sum(any(one.decided) for one in lesson_plots(lesson)) for lesson in deck.lessons()] == [0, 1]


def test_unsure_cards_teach_nothing_until_a_person_has_vouched_for_them(phone, scorer_home):
    ann, deck = phone(game="dandelions"), Shelf(scorer_home).current()
    ann.add(open_photo(samples_folder() / "dandelions-1.jpg"))
    torn = replace(ann.seat().reading, numberings={(1, 2, 3, 5, 8): 0.6, (8, 5, 3, 2, 1): 0.4})
    ann.context.do("doubt", Seated((replace(ann.seat(), id=new_id(), reading=torn),), (ann.id(),)))
    ann.confirm()
    assert deck.lessons() == []
    ann.tap(questions.begin())
    view = ann.screen
    assert "Does each card have the right number?" in view
    ann.tap(answers(view)[0])
    ann.confirm()
    assert len(deck.lessons()) == 1


def test_a_flower_that_goes_against_the_deck_is_queried(phone, scorer_home):
    ann, deck = phone(game="dandelions"), Shelf(scorer_home).current()
    for name, one, two in (("dandelions-1", 1, 2), ("dandelions-1", 8, 5)):
        cards = {
            card["value"]: card["at"] for card in json.loads((samples_folder() / f"{name}.json").read_text())["gardens"]
        }
        ann.tap(steps.new_game())
        ann.add(replace(open_photo(samples_folder() / f"{name}.jpg"), digest=f"photo-{one}"))
        ann.context.do("numbers", numbering(ann.id(), ann.seat().reading.cards, cards[one], cards[two]))
        ann.confirm()
    assert [lesson.id for lesson in deck.lessons()] == ["photo-1"]
    assert "Is this photo right, and the deck wrong?" in ann.words
    ann.tap(steps.teach(deck.folder.name, True))
    assert [lesson.id for lesson in deck.lessons()] == ["photo-8"]


def test_a_missing_die_is_asked_about_until_someone_says_that_is_all(phone):
    ann = phone(game="dandelions")
    ann.add(open_photo(samples_folder() / "dandelions-1.jpg"))
    ann.tap(dice.remove(ann.id(), 0))
    ann.tap(questions.begin())
    asked = []
    while offered := answers(view := ann.screen):
        asked.append(view)
        ann.tap(offered[-1 if "contact-sheet" in view else 0])
        assert len(asked) < 9
    assert any("not 11. Is that right?" in view for view in asked) and not ann.play.unsure_lines


def test_a_question_stays_on_show_when_another_phone_answers_it(phone):
    ann, bo = phone(), phone()
    add_garden(ann, "statue water")
    for one in (ann, bo):
        one.tap(questions.begin())
    offered = answers(bo.screen)
    ann.tap(next(tap for tap in answers(ann.screen) if tap[-1] == "water"))
    assert answers(bo.screen) == offered != answers(ann.screen) and "Answered on another phone" in bo.words
    bo.tap(next(tap for tap in offered if tap[-1] == "statue"))
    assert "answered otherwise" in bo.session.notices[0] and len(bo.seat().answers) == 1
    assert answers(bo.screen) == answers(ann.screen)


def test_no_personal_best_is_announced_for_an_unsure_score(phone):
    ann = phone()
    for best in ("water", "water water water statue"):
        ann.tap(steps.new_game())
        add_garden(ann, best)
        add_garden(ann, "gravel")
        ann.context.do("a name", Named("1", "Ann"))
    assert ann.play.winners == ("Ann",) and personal_bests(ann.context) == []
    ann.tap(actions.set_kind(ann.id(), (0, 3), "statue"))
    assert personal_bests(ann.context) == ["Ann has a new personal best: 9, up from 3."]


@pytest.mark.parametrize("garden", ["water statue", "statue statue statue"])
def test_what_nobody_can_tell_is_not_asked_again_and_stays_unsure(phone, garden):
    ann = phone()
    add_garden(ann, garden)
    totals, unsure = ann.totals, ann.play.unsure_lines
    ann.tap(questions.begin())
    assert "Question 1 Can't tell" in ann.words
    asked = []
    while "Can't tell" in ann.words:
        assert set(asked).isdisjoint(ann.play.assessment.group)
        asked += ann.play.assessment.group
        ann.press("Can't tell")
    assert (ann.play.question, ann.seat().answers, ann.totals, ann.play.unsure_lines) == (None, (), totals, unsure)
    ann.undo()
    assert ann.play.question in asked and "Can't tell" in ann.words


def test_a_die_that_nobody_can_tell_stays_unsure(phone):
    ann = phone(game="dandelions")
    ann.context.do("a flower", Seated((replace(flower_seat({0: {"values": {3: 0.6, 4: 0.4}}}), number=1),)))
    ann.tap(questions.begin())
    ann.press("Can't tell")
    assert (ann.play.question, ann.play.unfinished, ann.play.winners) == (None, "unsure", ("Yellow",))


def test_new_dice_are_shown_by_colour_and_a_whole_colour_can_be_renamed(phone):
    ann = phone(game="dandelions")
    ann.context.do("a flower", Seated((replace(flower_seat(known=False), number=1),)))
    ann.tap(questions.begin())
    for words in ("Yes", "They are not yellow", "Orange", "<b>Orange 3</b>", "Done", "All correct"):
        ann.press(words)
    dice = ann.position().dice
    assert (dice[0].colour, dice[0].value, dice[1].value) == ("orange", 1, 3) and ann.play.winners == ("Orange",)


def test_what_the_photo_hides_is_asked_one_place_at_a_time(phone):
    ann = phone()
    seat = garden_seat("water water", warnings=("Glare.",), hidden=((0, 1),), number=1)
    ann.context.do("a garden", Seated((seat,)))
    assert "Glare." in ann.words and "It really is so" not in ann.screen
    ann.tap(questions.begin())
    assert "look at the table" in ann.words and "contact-sheet" not in ann.screen
    ann.agree()
    assert "Glare." not in ann.words and "The score is sure" in ann.words


def test_an_unsure_total_is_marked_and_neither_counted_nor_exported_until_it_is_accepted(phone):
    ann, log = phone(), phone(screen="history")
    add_garden(ann, "water water water")
    add_garden(ann, "statue")
    ann.context.do("names", Named("1", "Ann"), Named("2", "Bo"))
    assert "Ann 9 Bo 0?" in log.words and "Not counted: a total is not checked" in log.words
    assert "First check or accept 1 game" in log.words and "Export CSV" not in log.words
    ann.press("Share")
    assert "Standings" not in log.words and "bgstatsapp" not in ann.screen
    log.press("Export anyway")
    assert "Export CSV" in log.words and json.loads(to_bgsplay(log.history.recent()))["plays"] == []
    ann.press("Accept as it stands")
    assert "Ann 1 1 9 9.0 Bo 1 0 0.0" in log.words and "Bo 0?" in log.words  # which is no best
    ann.press("Share")
    assert quote("Bo 0 (unsure)") in ann.screen
