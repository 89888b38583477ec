"""The result with its points drawn on, the reasons behind a tap, and one next step."""

import json
import re

import numpy as np
import pytest

from scorer.bundled import samples_folder
from scorer.deck import Shelf
from scorer.games import STRAWBERRY_SUNSET
from scorer.play import Teaching
from scorer.play.actions import Seated, Skipped, Switched, Turned
from scorer.play.seat import Seat
from scorer.play.seating import dating
from scorer.questions.garden.answers import plot_is
from scorer.rules import Kind, Plot, garden_from_json, garden_from_text
from scorer.rules.documents import whole_number
from scorer.ui.components import controls
from scorer.ui.components.photo_input import by_hand
from scorer.ui.games.dandelions import drawing
from scorer.ui.games.garden import actions, close_up
from scorer.ui.games.garden.drawing import Drawing
from scorer.ui.screens import chooser, pad, players
from scorer.vision.garden.beliefs import Beliefs
from scorer.vision.garden.result import LayoutReading
from scorer.vision.photo.decode import Photo, open_photo
from tests.readings import garden_seat
from tools.generator.garden.edition import Edition

PLANT = "root flower|r fruit"


def sample(name):
    return open_photo(samples_folder() / f"{name}.jpg")


def seat_gardens(ann, *gardens, **reading):
    seats = tuple(garden_seat(text, number=number, **reading) for number, text in enumerate(gardens, 1))
    ann.context.do("gardens", *dating(ann.play), Seated(seats))


def main_buttons(ann):
    found = re.findall(r'<button class="primary"[^>]*>(.*?)</button>', ann.screen)
    return [re.sub(r"<[^>]+>", "", one) for one in found]


@pytest.mark.parametrize("rules", [(), ("sculpture", "wildlife", "pools", "statues-score")])
@pytest.mark.parametrize("number", range(1, 5))
def test_the_labels_on_a_garden_add_up_to_its_total(phone, number, rules):
    ann = phone()
    ann.context.do("rules", *(Switched(rule, True) for rule in rules))
    seat_gardens(ann, garden_from_json(json.loads((samples_folder() / f"garden-{number}.json").read_text())))
    labels = re.findall(r"<text[^>]*>(.*?)</text>", ann.screen)
    assert len(labels) > 3 and sum(map(whole_number, labels)) == ann.totals["Gardener 1"]


@pytest.mark.parametrize("turn", range(4))
@pytest.mark.parametrize("garden", [PLANT, "root|r flower fruit"])
def test_a_tap_on_a_fruit_that_did_not_score_shows_the_edge_and_its_mend(phone, garden, turn):
    ann = phone()
    seat_gardens(ann, garden)
    ann.context.do("a turn", Turned(ann.id(), turn))
    ann.tap(close_up.touch(ann.id(), "1"), [*Drawing(ann.context, ann.seat()).at((0.5, 2.5)), 1])
    assert "Plants: 0 for" in ann.words and "This fruit" in ann.words
    ann.press("They do join")
    assert ann.totals == {"Gardener 1": 5} and "These two plots join. They do not join" in ann.words
    ann.undo()
    assert ann.totals == {"Gardener 1": 0} and "Plants: 0 for" in ann.words


def test_a_path_that_falls_short_shows_the_gap_and_a_garden_built_by_hand_takes_the_mend(phone):
    ann = phone()
    ann.tap(by_hand())
    for cell, plot in garden_from_text("other=t other=t other other=t").plots.items():
        ann.context.do("a plot", *plot_is(ann.id(), cell, plot))
    ann.tap(controls.show_line(ann.id(), "1", "path"))
    ann.press("A path runs here")
    assert ann.totals == {"Gardener 1": 4}


def test_a_tap_on_a_card_says_who_took_it(phone):
    ann = phone(game="dandelions")
    ann.add(sample("dandelions-1"))
    for card in ann.seat().reading.cards:
        ann.tap(controls.show_view(""))
        ann.tap(drawing.touch(ann.id()), [*card.at, 1])
        colour, line = ann.session.focus.line
        reason = ann.play.scores.player(colour).line(line).evidence[ann.session.focus.page]
        assert (line, reason.card, reason.near_miss) == ("seed", card.value, False) and reason.text in ann.words


def test_the_one_main_button_leads_through_check_names_and_the_next_game(phone):
    ann = phone()
    assert main_buttons(ann) == ["Take a photo"]
    seat_gardens(ann, "water statue", "gravel", known=False)
    assert main_buttons(ann) == ["Check the score"] and "Three photos" in ann.words
    ann.agree()
    assert main_buttons(ann) == ["Name the players"] and "Three photos" in ann.words
    ann.press("Name the players")
    for name in ("Ann", "Bo"):
        ann.tap(players.name_next("1"), name)
    assert main_buttons(ann) == ["Next game"] and "New name" not in ann.screen


def test_a_checked_game_teaches_the_deck_once_its_corrections_are_done_and_undo_takes_that_back(phone):
    ann, deck = phone(), Shelf().current()
    for name in ("garden-1", "garden-2"):
        ann.add(sample(name), follows=True)
    cell = ann.position().cells(Kind.WATER)[0]
    ann.tap(actions.pick(ann.id(), cell))
    ann.tap(actions.set_kind(ann.id(), cell, "other"))
    ann.agree()
    assert deck.lessons() == []
    ann.tap(controls.show_view(""))
    assert len(deck.lessons()) == 2 and ann.play.confirmed
    while ann.seat().answers:
        ann.undo()
        assert deck.lessons() == []


def test_teaching_leads_through_three_photos_and_then_reads_the_waiting_game_again(phone):
    ann, edition, rng = phone(), Edition(21, cards=48, scale=5), np.random.default_rng(0)
    ann.add(Photo(edition.garden(rng, (1280, 960), 0.1, "wood").photo, digest="garden"))
    assert ann.play.question and not ann.seat().reading.beliefs.known
    ann.press("Teach it your cards")
    for count, scene in enumerate(edition.layouts(rng, (960, 1280), "wood"), 1):
        assert main_buttons(ann) == [f"Take photo {count} of 3"]
        ann.add(Photo(scene.photo, digest=f"cards-{count}"))
    assert main_buttons(ann) == ["Check the cards"]
    ann.press("Check the cards")
    ann.press("Can't tell")
    ann.agree()
    ann.press("Teach '")
    assert "48 of 48 cards checked" in ann.words
    ann.press("Back to the game")
    assert len(ann.seat().reading.beliefs.known) == len(ann.position().plots) and "Three photos" not in ann.words
    ann.press("Rules")
    assert ann.screen.count("<img") >= 10  # the scoring card has this deck's plots


def test_what_nobody_could_tell_while_teaching_is_taught_as_doubtful():
    seat = Seat(reading=LayoutReading(np.zeros((1, 4, 2)), Beliefs.of_labels({(0, 0): Plot(Kind.ROOT)})), number=1)
    teaching = Teaching(STRAWBERRY_SUNSET).after(Seated((seat,)))
    teaching = teaching.after(Skipped(teaching.question))
    assert teaching.estimate(seat).parts[0, 0] == pytest.approx((0.5, 1, 1, 1, 1))


def test_cards_that_were_only_accepted_do_not_count_as_checked(phone):
    ann = phone()
    ann.add(
        Photo(
            Edition(21, cards=16, scale=5).garden(np.random.default_rng(0), (1280, 960), 0.1, "wood").photo, digest="a"
        )
    )
    ann.confirm()
    assert Shelf().current().lessons() and "0 of 48 cards checked" in phone(screen="decks").words


def test_a_hidden_score_is_revealed_line_by_line(phone):
    ann = phone(game="dandelions")
    ann.press("Keep the score hidden")
    ann.add(sample("dandelions-1"))
    best, shown = f"with {max(ann.totals.values())}", []
    for words in ("Reveal the score", "Next", "Next"):
        shown.append(best in ann.words)
        ann.press(words)
    assert shown == [False] * 3 and best in ann.words and "yellow dice" in ann.words


def test_tonight_keeps_the_points_of_the_two_games_apart_and_the_pad_shows_sprout_and_seed(phone):
    ann = phone()
    ann.pad_game(Ann=9, Bo=3)
    ann.tap(chooser.choose_game("dandelions"))
    ann.tap(pad.start())
    for key, card in (("1", 1), ("2", 2)):
        for tally in ("dice", "pips"):
            ann.tap(pad.enter(key, f"#{tally}-{card}"), "11")
    assert "Sprout 11 22 Seed 11 11 Total 22 33" in ann.words
    assert "Strawberry Sunset Dandelions Bo 2 1 3 33 Ann 2 1 9 22" in ann.words
