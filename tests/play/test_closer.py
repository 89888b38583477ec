"""Poor photos of a sample garden, and the second photo that settles each."""

import json
from collections import Counter
from functools import cache

import cv2
import numpy as np
import pytest

from scorer.bundled import samples_folder
from scorer.deck import Deck
from scorer.errors import InputError
from scorer.games import STRAWBERRY_SUNSET
from scorer.play import Answer, Play, Question
from scorer.play.actions import Dismissed, Named
from scorer.play.closer import closer
from scorer.questions.garden.answers import kind_is, side_is
from scorer.rules import ADVANCED, Die, Kind, Side, garden_from_json, score_gardens
from scorer.vision.photo.decode import Photo, open_photo
from tools.benchmark.spoils import SPOILS, from_elsewhere
from tools.benchmark.trial import Labelled, answered, play_out
from tools.generator.garden.edition import Edition

LABEL = json.loads((samples_folder() / "garden-1.json").read_text())
TRUE = score_gardens([("", garden_from_json(LABEL))], ADVANCED).players[0].points
CAUSES = {
    "half arrived": "as if it had not all arrived",
    "cropped": "runs off the picture at the",
    "black bars": "runs off the picture at the",
    "white bars": "runs off the picture at the",
    "glare": "Glare hides part of the cards",
    "smear": "The photo is blurred",
    "hand": "Something seems to cover",
    "black and white": "no colour",
    "sepia": "no colour",
}


@pytest.fixture(scope="module")
def deck(tmp_path_factory):
    return Deck(tmp_path_factory.mktemp("deck"))


@pytest.fixture(scope="module")
def spoiled(deck):
    """The photo with that trouble, by default on the right, and its play."""
    photo = open_photo(samples_folder() / "garden-1.jpg")
    reading = played(photo, deck).seats[0].reading
    middles = reading.grid.quads(reading.garden.plots).mean(1) / photo.scale
    return cache(lambda name, where=0.72: Photo(SPOILS[name](photo.pixels, middles, where), name=f"{name}.jpg"))


@cache
def played(photo, deck):
    return Play.from_photos([photo], deck, ADVANCED, game=STRAWBERRY_SUNSET)


def added(play, first, second, deck):
    return play.after(*closer(play.model, play.seats, lambda _: first, second, deck).actions(play.seats[0]))


@pytest.mark.parametrize("name", CAUSES)
def test_a_spoiled_photo_names_its_trouble_and_is_not_sure(spoiled, deck, name):
    [reading] = played(spoiled(name), deck).readings()
    assert CAUSES[name] in reading["warnings"][0] and reading["confidence"] < 0.9


def test_bars_round_a_whole_garden_do_no_harm(deck):
    pixels = open_photo(samples_folder() / "garden-1.jpg").pixels
    play = played(Photo(np.pad(pixels, ((200, 200), (0, 0), (0, 0)))), deck)
    assert play.sheet.players[0].points == TRUE and play.confidence > 0.97


@pytest.mark.parametrize("name", ["glare", "hand", "sepia"])
def test_a_warning_goes_when_what_it_puts_in_doubt_is_answered_and_not_by_a_tick(spoiled, deck, name):
    play = played(spoiled(name), deck)
    seat = play.seats[0]
    ticked = play.after(*(Dismissed(seat.id, warning) for warning in seat.reading.warnings))
    assert ticked.unsure_lines and ticked.photo_warnings(seat)
    play = answered(play, [LABEL])[0]
    assert play.sheet.players[0].points == TRUE and not play.unsure_lines and play.readings()[0]["warnings"] == []


@pytest.mark.parametrize("name", ["reflection", "flash"])
def test_a_reflection_matters_only_on_a_card_that_is_not_recognised(spoiled, deck, name):
    known = played(spoiled(name), deck)
    assert known.sheet.players[0].points == TRUE and not known.unsure_lines
    scene = Edition(11, cards=13).garden(np.random.default_rng(0), (900, 900), 0)
    photo = Photo(SPOILS[name](scene.photo, scene.grid.quads(scene.plots).mean(1), 0.72))
    assert "Glare hides part of the cards" in played(photo, deck).readings()[0]["warnings"][0]
    [outcome] = play_out([Labelled(photo, scene.label(with_corners=False))], deck)[1]
    assert outcome.settled


def test_a_cell_that_a_card_needs_is_asked_about_even_if_it_looks_like_the_table(deck):
    photo = open_photo(samples_folder() / "garden-1.jpg")
    reading = played(photo, deck).seats[0].reading
    others = Counter(cell for card in reading.cards for cell in card.shows for _ in card.shows)
    cell = min(cell for cell, shown in others.items() if shown == 4 and len(reading.garden.beside(cell, *Kind)) == 2)
    corners, pixels = reading.quad(cell) / photo.scale, photo.pixels.copy()
    grown = corners + 0.08 * (corners - corners.mean(0))
    cv2.fillPoly(pixels, [grown.astype(np.int32)], np.median(pixels[:40, :40], (0, 1)).tolist())
    play = played(Photo(pixels), deck)
    assert len(play.seats[0].reading.garden.plots) == len(reading.garden.plots) - 1 and play.confidence < 0.9
    assert answered(play, [LABEL])[0].sheet.players[0].points == TRUE


@pytest.mark.parametrize("name", ["cropped", "black bars", "glare", "smear", "hand"])
def test_two_poor_photos_make_one_sure_garden(spoiled, deck, name):
    first, second = spoiled(name), Photo(from_elsewhere(spoiled(name, 0.2).pixels))
    assert played(first, deck).seats[0].reading.hidden
    play = added(played(first, deck), first, second, deck)
    assert play.sheet.players[0].points == TRUE and play.confidence > 0.9 and not play.warnings(play.seats[0])


def test_answers_and_the_name_stay_with_their_plots_and_undo_takes_the_photo_back(spoiled, deck):
    first = spoiled("cropped", 0.3)  # so the second photo brings cells before the first one's
    play = played(first, deck)
    seat = play.seats[0]
    cell = max(seat.reading.garden.plots)
    before = play.after(kind_is(seat.id, cell, "other"), side_is(seat.id, cell, 1, "path"), Named("1", "Ann"))
    after = added(before, first, Photo(from_elsewhere(spoiled("cropped", 0.8).pixels, 1)), deck)
    plots = after.estimate(after.seats[0]).position.plots
    [now] = {answer.question.piece for answer in after.seats[0].answers}
    assert now == max(plots) and plots[now].kind is Kind.OTHER and plots[now].sides[1] is Side.PATH
    assert len(plots) == len(LABEL["plots"]) and after.sheet.players[0].name == "Ann"
    assert after.undo().table == before.table


@pytest.mark.parametrize("other", ["garden-2.jpg", "cards-1.jpg", "dandelions-1.jpg"])
def test_a_photo_of_something_else_fits_nowhere(spoiled, deck, other):
    with pytest.raises(InputError, match=f"{other} fits nowhere"):
        added(played(spoiled("glare"), deck), spoiled("glare"), open_photo(samples_folder() / other), deck)


def test_a_hidden_die_comes_with_a_closer_photo_and_one_added_by_hand_stays(deck):
    photo = open_photo(samples_folder() / "dandelions-3.jpg")
    whole = Play.from_photos([photo], deck)
    hidden, pixels = whole.seats[0].reading.dice[0], photo.pixels.copy()
    cv2.circle(pixels, np.int32(np.divide(hidden.at, photo.scale)).tolist(), round(hidden.size), (255,) * 3, -1)
    play = Play.from_photos([first := Photo(pixels, photo.scale)], deck)
    seat, extra = play.seats[0], Die("blue", 2, 8)
    assert len(seat.reading.dice) < len(whole.seats[0].reading.dice)
    play = play.after(Answer(Question(seat.id, len(seat.reading.dice) + len(seat.reading.faint), "die"), extra))
    play = added(play, first, Photo(from_elsewhere(photo.pixels)), deck)
    assert Counter(play.estimate(play.seats[0]).position.dice) == Counter(
        [*whole.seats[0].reading.position.dice, extra]
    )
