"""A game stays in step with what it taught."""

import numpy as np
import pytest

from scorer.bundled import samples_folder
from scorer.deck import Shelf
from scorer.ui import page
from scorer.ui.components import controls
from scorer.ui.screens import fix, listing
from scorer.vision.photo.decode import Photo, open_photo
from tools.generator.garden.edition import Edition


@pytest.fixture
def ann(phone):
    ann = phone()
    ann.add(open_photo(samples_folder() / "garden-1.jpg"))
    ann.confirm()
    return ann


def counts(ann):
    return {deck.name: len(deck.lessons()) for deck in Shelf(ann.home).decks()}


def test_a_game_taught_to_the_wrong_deck_moves_to_the_right_one(ann):
    other = Shelf(ann.home).create("Bo")
    ann.confirm(other)
    assert counts(ann) == {"Bo": 1, "My cards": 0}
    ann.undo()
    assert counts(ann) == {"Bo": 0, "My cards": 1}


def test_a_removed_garden_takes_its_lesson_along(ann):
    ann.tap(fix.remove_seat(ann.id()))
    assert counts(ann) == {"My cards": 0}
    ann.undo()
    assert counts(ann) == {"My cards": 1} and ann.play.confirmed
    ann.undo()
    assert counts(ann) == {"My cards": 0} and not ann.play.confirmed


@pytest.mark.parametrize(("with_lessons", "left", "words"), [(False, 1, "stay in"), (True, 0, "gone from")])
def test_deleting_a_game_says_whether_a_picture_stays(ann, with_lessons, left, words):
    ann.tap(controls.ask(ann.session.play))
    assert "stay in the deck 'My cards'" in listing.deletion(ann.context, ann.session.play)
    ann.tap(listing.delete(ann.session.play, with_lessons))
    assert counts(ann) == {"My cards": left} and words in ann.session.notices[-1]


def test_another_edition_is_offered_a_deck_of_its_own_and_each_photo_then_finds_its_deck(ann):
    edition = Edition(21, cards=16, scale=5)
    ann.add(
        Photo(edition.garden(np.random.default_rng(0), (1280, 960), 0.1, "wood").photo, digest="other"), rematch=True
    )
    ann.confirm()
    assert counts(ann) == {"My cards": 1} and not ann.play.confirmed
    ann.press("Start a new deck")
    assert counts(ann) == {"My cards": 1, "Other cards": 1} and ann.play.confirmed
    ann.add(open_photo(samples_folder() / "garden-2.jpg"))
    assert Shelf(ann.home).current().name == "My cards" and "that deck is now in use" in str(ann.session.notices)


def test_a_second_game_with_other_cards_of_the_same_deck_is_not_called_another_edition(phone):
    ann, edition = phone(), Edition(21, cards=48, scale=5)
    for seed in (0, 1):
        scene = edition.garden(np.random.default_rng(seed), (1280, 960), 0.1, "wood")
        ann.add(Photo(scene.photo, digest=f"game-{seed}"), rematch=bool(seed))
        ann.confirm()
    assert counts(ann) == {"My cards": 2}


def test_laid_out_cards_of_another_edition_are_asked_about(ann):
    ann.tap(page.go_to("decks"))
    ann.add(Photo(Edition(21, cards=16, scale=5).layouts(np.random.default_rng(0), (960, 1280), "wood")[0].photo))
    ann.press("Teach '")
    assert counts(ann) == {"My cards": 1}
    ann.press("Start a new deck")
    assert counts(ann) == {"My cards": 1, "Other cards": 1}
