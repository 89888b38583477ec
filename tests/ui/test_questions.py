"""Questions, and what the sheet says while they are open."""

import json
import re
from dataclasses import replace
from functools import partial
from html import unescape

import numpy as np
import pytest

from scorer.bundled import samples_folder
from scorer.deck import Shelf
from scorer.rules import Kind, garden_from_text
from scorer.ui.components import questions
from scorer.ui.components.photo_input import add_photo
from scorer.ui.components.seating import add_seat
from scorer.ui.games.dandelions import actions as dice
from scorer.ui.games.garden import actions, layout_editor
from scorer.ui.games.garden.asking import plot_spot
from scorer.ui.games.garden.layout_draft import card_assessment
from scorer.ui.games.garden.readings import draft_of, starting_from
from scorer.ui.screens import finish, lessons, seats, sheet
from scorer.ui.state.table import Seat
from scorer.vision.garden import pipeline
from scorer.vision.garden.beliefs import Beliefs
from scorer.vision.garden.grid import Grid
from scorer.vision.garden.labels import KINDS
from scorer.vision.garden.result import GardenReading
from scorer.vision.photo.decode import open_photo


def add_garden(ann, text):
    """Its statues look alike and may well be water. All else is certain."""
    garden = garden_from_text(text)
    beliefs = Beliefs.of_labels(garden.plots, {}, {})
    statues = np.array([plot.kind == Kind.STATUE for plot in garden.plots.values()])
    beliefs.kinds[statues, KINDS.index(Kind.STATUE)], beliefs.kinds[statues, KINDS.index(Kind.WATER)] = 0.6, 0.4
    beliefs = Beliefs(**vars(beliefs) | {"kind_embeddings": np.c_[statues, ~statues].astype(float)})
    reading = GardenReading(garden, Grid(np.diag([99.0, 99, 1])), beliefs=beliefs)
    add_seat(ann.context, starting_from(Seat(0, readings=(reading.to_json(with_beliefs=True),)), 0))


def answers(view):
    """The taps of the answers on the screen."""
    return [json.loads(unescape(tap)) for tap in re.findall(r'class="answer"[^>]*data-tap="([^"]*)"', view)]


@pytest.fixture
def ann(phone, no_server):
    ann = phone()
    add_garden(ann, "water statue")
    add_garden(ann, "statue statue statue")
    return ann


def test_an_open_winner_has_no_crown_and_no_win_in_the_history(ann):
    shown = sheet.score_sheet(ann.context)
    assert "Gardener 1 leads so far with 3" in shown and "The winner is open" in shown and "crown" not in shown
    assert shown.split("<tfoot")[1].count("unsure") == 2
    (game,) = ann.history.recent()
    assert game.unfinished == "open" and not any(score.won for score in game.scores)


def test_one_answer_settles_every_garden_and_undo_asks_it_again(ann):
    ann.tap(questions.begin())
    offered = answers(seats.asking_view(ann.context))
    ann.tap(next(tap for tap in offered if tap[-1] == "water"))
    assert ann.totals == {"Gardener 1": 6, "Gardener 2": 9}
    assert answers(seats.asking_view(ann.context)) == [] and ann.session.focus.task is None
    shown = sheet.score_sheet(ann.context)
    assert "Gardener 2 wins with 9" in shown and "unsure" not in shown
    ann.undo()
    assert ann.totals == {"Gardener 1": 3, "Gardener 2": 0}
    assert answers(seats.asking_view(ann.context)) == offered


def test_a_correction_in_the_editor_is_an_answer_too(ann):
    ann.tap(actions.set_kind(1, (0, 1), "water"))
    assert ann.session.notices == ["3 plots like it changed too."]
    ann.tap(actions.set_kind(2, (0, 0), "gravel"))
    assert draft_of(ann.context.table.seat(1)).garden.plots[0, 1].kind == Kind.WATER


def test_a_certain_winner_is_crowned_while_a_total_is_open(phone, no_server):
    ann = phone()
    add_garden(ann, "water water water")
    add_garden(ann, "statue")
    shown = sheet.score_sheet(ann.context)
    assert "The winner is certain; 1 question could move a total." in shown and "crown" in shown


@pytest.mark.parametrize("turn", range(4))
def test_the_arrows_point_along_the_edge_that_is_asked_however_the_garden_is_turned(phone, no_server, turn):
    from scorer.questions.garden import Question

    ann = phone()
    seat = add_photo(ann.context, open_photo(samples_folder() / "dandelions-1.jpg"))
    quad = np.array([(100.0, 100), (170, 100), (170, 200), (100, 200)])
    drawn = plot_spot(ann.context.picture(seat), quad, Question(0, (0, 0), "right"), turn)
    to_drawing = np.array(re.search(r"matrix\((.*?)\)", drawn)[1].split(), float).reshape(3, 2)
    left, top, span, _ = map(float, re.search(r'viewBox="(.*?)"', drawn)[1].split())
    assert [170, 150, 1] @ to_drawing == pytest.approx([left + span / 2, top + span / 2], abs=0.1)


def test_a_deck_is_asked_about_across_its_photos_and_only_answers_are_decided(
    phone, no_server, scorer_home, monkeypatch
):
    ann, deck = phone(screen="decks"), Shelf(scorer_home).current()
    for name in ("cards-1.jpg", "cards-2.jpg"):
        add_photo(ann.context, open_photo(samples_folder() / name))
    assert lessons.waiting_view(ann.context, deck).count("Photo ") == 2
    cell, plot = next(iter(card_assessment(ann.context.table).photos[1].plots.items()))
    ann.tap(layout_editor.decide(2, cell, "kind", False, plot.kind))
    teach, decided = pipeline.teach_layout, []

    def watched(photo, plots, deck):
        decided.append(sum(sum(one.decided) for one in plots))
        teach(photo, plots, deck)

    monkeypatch.setattr(pipeline, "teach_layout", watched)
    Shelf(scorer_home).start("Chosen on another phone")
    ann.tap(lessons.teach([seat.edition for seat in ann.context.table.seats], deck.folder.name))
    assert (decided, len(deck.lessons())) == ([0, 1], 2)


def test_unsure_cards_teach_nothing_until_a_person_has_vouched_for_them(phone, no_server, scorer_home):
    ann, deck = phone(game="dandelions"), Shelf(scorer_home).current()
    add_photo(ann.context, open_photo(samples_folder() / "dandelions-1.jpg"))
    dice.edit(ann.context, 1, lambda old: replace(old, numberings={(1, 2, 3, 5, 8): 0.6, (8, 5, 3, 2, 1): 0.4}))
    ann.confirm()
    assert deck.lessons() == []
    ann.tap(questions.begin())
    view = seats.asking_view(ann.context)
    assert "Are the cards numbered right?" in view
    ann.tap(answers(view)[0])
    ann.confirm()
    assert len(deck.lessons()) == 1


def test_a_flower_that_goes_against_the_deck_is_queried(phone, no_server, scorer_home):
    ann, deck = phone(game="dandelions"), Shelf(scorer_home).current()
    for name, one, two in (("dandelions-1", 1, 2), ("dandelions-1", 8, 5)):
        cards = {
            card["value"]: card["at"] for card in json.loads((samples_folder() / f"{name}.json").read_text())["gardens"]
        }
        ann.tap(finish.new_game())
        add_photo(ann.context, replace(open_photo(samples_folder() / f"{name}.jpg"), digest=f"photo-{one}"))
        dice.edit(ann.context, 1, partial(dice.edits.numbered, one=cards[one], two=cards[two]))
        ann.confirm()
    assert [lesson.id for lesson in deck.lessons()] == ["photo-1"]
    assert "Is this photo right, and the deck wrong?" in finish.closing(ann.context)
    ann.tap(finish.confirm(deck.folder.name, True))
    assert [lesson.id for lesson in deck.lessons()] == ["photo-8"]


def test_a_missing_die_is_asked_about_until_someone_says_that_is_all(phone, no_server):
    ann = phone(game="dandelions")
    add_photo(ann.context, open_photo(samples_folder() / "dandelions-1.jpg"))
    ann.tap(dice.remove(1, 0))
    ann.tap(questions.begin())
    asked = []
    while offered := answers(view := seats.asking_view(ann.context)):
        asked.append(view)
        ann.tap(offered[0])
        assert len(asked) < 9
    assert any("not 11. Is that right?" in view for view in asked) and ann.context.doubt.settled
