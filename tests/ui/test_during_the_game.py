"""Who is ahead, and where a card would score most. Neither is a game."""

import re
import shutil
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import numpy as np
import pytest
from PIL import Image

from scorer.bundled import samples_folder, templates_folder
from scorer.deck import Shelf
from scorer.history.evening import note_draw
from scorer.home import data_folder
from scorer.play.actions import Seated
from scorer.play.advice import best_places
from scorer.play.seat import Seat
from scorer.questions.garden.answers import kind_is
from scorer.rules import Garden, Kind, garden_from_json
from scorer.rules.placing import placements
from scorer.ui.components import controls
from scorer.ui.components.photo_input import take_photos
from scorer.ui.games.garden import advice
from scorer.ui.runtime import uploads
from scorer.ui.screens import steps
from scorer.vision.dandelions.result import FlowerReading
from tests.photo_forms import saved
from tests.readings import CARDS, seen
from tests.ui.test_result import main_buttons
from tools.benchmark.midgame import with_spare_card
from tools.generator.garden.edition import Edition
from tools.generator.garden.samples import EDITION


def sample(name):
    return f"{name}.jpg", (samples_folder() / f"{name}.jpg").read_bytes()


def ask_who_is_ahead(ann, *files):
    ann.tap(take_photos("score", ann.context.game.name, None, "", False, True), [uploads.put(*one) for one in files])


def short_flower(ann, **placed):
    """Each colour has so many dice on card 8, and its others wait."""
    dice = [(colour, 8 if count < own else None) for colour, own in placed.items() for count in range(11)]
    reading = FlowerReading(tuple(seen(n, colour, 1, card) for n, (colour, card) in enumerate(dice)), CARDS)
    ann.context.do(
        "a flower", Seated((Seat(reading=replace(reading, known_cards=True, known_colours=tuple(placed)), number=1),))
    )


def test_a_standing_enters_no_history_and_teaches_nothing_unless_it_was_the_end(phone):
    ann = phone()
    note_draw(ann.history, "strawberry-sunset", "Ann")
    ask_who_is_ahead(ann, sample("garden-1"), sample("garden-2"))
    cell = ann.position().cells(Kind.WATER)[0]
    ann.context.do("a plot", kind_is(ann.id(), cell, "other"))
    ann.agree()
    ann.tap(controls.show_view(""))
    assert "leads so far" in ann.words and "crown" not in ann.screen and main_buttons(ann) == ["Back to the game"]
    assert (ann.history.recent(), Shelf().current().lessons(), ann.play.can_confirm) == ([], [], False)
    assert ann.history.setting("draw", []) and "Carry on" not in phone(play="ffffffffffff").words
    ann.press("That was the end")
    assert [game.counts for game in ann.history.recent()] == [True]
    ann.undo()
    ann.history.prune(datetime.now(UTC) + timedelta(seconds=1))
    assert ann.history.load(ann.session.play) is None and not list(ann.home.glob("photos/*/*"))


@pytest.mark.parametrize(("green", "warned"), [(4, False), (3, False), (2, True)])
def test_dice_that_wait_are_no_fault_during_a_game_but_unequal_turns_are(phone, green, warned):
    ann = phone(game="dandelions")
    short_flower(ann, yellow=4, green=green)
    assert "on no card" in ann.words and ("not over yet" in ann.words) != warned
    ann.tap(steps.set_midgame(True))
    assert "on no card" not in ann.words and ("no turn of a game" in ann.words) == warned
    assert ann.totals["Yellow"] == 4 * 8 + 4 and ann.play.question is None and ann.history.recent() == []


def test_a_table_whose_dice_are_all_short_is_not_crowned(phone):
    ann = phone(game="dandelions")
    short_flower(ann, yellow=5, green=4)
    assert ann.play.winners == () and main_buttons(ann) == ["The game is not over yet"]


def test_the_best_three_places_are_pictured_and_any_other_can_be_tried(phone):
    ann = phone()
    scene, garden, card = with_spare_card(Edition(EDITION), np.random.default_rng(0), 0.1)
    ann.tap(advice.take_photo(), [uploads.put("table.jpg", saved(Image.fromarray(scene.photo), quality=92))])
    true = [one.total - ann.totals["Gardener 1"] for one in placements(garden, card, frozenset())]
    assert re.findall(r"(?:Best|Second|Third): ([+-]\d+)", ann.words) == [f"{gain:+}" for gain in true[:3]]
    assert "one card ahead" in ann.words and ann.history.recent() == []
    worst = best_places(ann.play)[-1]
    middle = advice._drawing(ann.context).at((worst.row + 1.2, worst.col + 0.9))
    ann.tap(advice.try_at(worst.turned), [*middle, 1])
    assert re.findall(r"<figcaption[^>]*><b>([+-]\d+)", ann.screen) == [f"{true[-1]:+}"]


def test_advice_is_unsure_until_the_cards_are_checked(phone):
    ann = phone()
    scene, _, _ = with_spare_card(Edition(21, cards=16, scale=5), np.random.default_rng(0), 0.1)
    ann.tap(advice.take_photo(), [uploads.put("table.jpg", saved(Image.fromarray(scene.photo)))])
    assert "this advice is unsure" in ann.words
    ann.agree()
    ann.tap(controls.show_view(""))
    assert "unsure" not in ann.words and Shelf().current().lessons() == []


@pytest.mark.parametrize("turns", [0, 1])
def test_a_known_card_is_turned_to_stand_like_the_gardens(phone, turns):
    deck = shutil.copytree(templates_folder(), Shelf().current().folder)
    with suppress(OSError):  # what the run has worked out from the same lessons
        shutil.copytree(data_folder() / "cache", deck / "cache")
    ann, edition = phone(), Edition(EDITION)
    scene = edition.garden(np.random.default_rng(3), (1600, 1200), 0.1, "wood")
    ann.tap(
        advice.take_photo(), [uploads.put("a.jpg", saved(Image.fromarray(np.rot90(scene.photo, turns)), quality=92))]
    )
    assert "Which card?" in ann.words and ann.screen.count('<button class="tiles"') == 48
    ann.tap(advice.choose(5))
    garden = garden_from_json(scene.label())
    faces = (Garden(dict(card.plots)) for card in edition.cards)
    possible = [[one.total for one in placements(garden, face, frozenset())] for face in faces]
    assert [one.total for one in best_places(ann.play)] in possible
