import shutil

import numpy as np
import pytest

from scorer.deck import Deck, Shelf, derived, folder
from tests.deck.lessons import lesson, shades
from tests.sentences import refused


@pytest.fixture
def deck(tmp_path):
    return Deck(tmp_path / "deck")


def test_a_missing_folder_has_learned_nothing_and_is_not_made(deck):
    assert (deck.lessons(), deck.notices, deck.side_by_side, deck.folder.exists()) == ([], [], False, False)


def test_teaching_again_replaces_a_lesson_and_makes_it_the_newest(deck):
    for taught in (lesson("a", 10), lesson("b", 20), lesson("a", 30)):
        deck.add(taught)
    assert shades(Deck(deck.folder)) == [("b", 20), ("a", 30)]


def test_lessons_by_game_and_forgetting(deck):
    deck.add(lesson("a"))
    deck.add(lesson("b", game="strawberry-sunset"))
    assert [kept.id for kept in deck.lessons("dandelions")] == ["a"]
    deck.remove("a")
    assert shades(deck) == [("b", 100)]


def test_an_id_cannot_name_a_path(deck, tmp_path):
    deck.add(lesson("../../outside"))
    assert [path.parent for path in tmp_path.rglob("*.zip")] == [deck.folder / "lessons"]


def test_a_full_deck_refuses_a_new_lesson_but_takes_a_correction(deck, monkeypatch):
    monkeypatch.setattr(folder, "MAX_LESSONS", 1)
    deck.add(lesson("a", 10))
    with refused("limit of 1"):
        deck.add(lesson("b"))
    deck.add(lesson("a", 20))
    assert shades(deck) == [("a", 20)]


def test_a_file_is_no_deck_folder(fixtures):
    with refused("deck-format-1.zip", "scorer deck import"):
        Deck(fixtures / "deck-format-1.zip").lessons()


def test_derived_arrays_are_worked_out_once_for_each_content(deck):
    worked = []

    def compute(taught):
        worked.append(taught.facts["shade"])
        return {"shade": np.array(taught.facts["shade"])}

    def shade():
        derived._remembered.clear()  # as in a new process
        return deck.derived(deck.lessons()[0], "shade-1", compute)["shade"]

    deck.add(lesson("a", 10))
    assert (shade(), shade(), worked) == (10, 10, [10])
    deck.add(lesson("a", 20))
    assert (shade(), worked) == (20, [10, 20])
    (cached,) = (deck.folder / "cache").iterdir()
    cached.write_bytes(b"spoilt")
    assert (shade(), worked) == (20, [10, 20, 20])


def test_a_folder_and_a_file_of_format_1_still_open(fixtures, tmp_path):
    copied = Deck(shutil.copytree(fixtures / "deck-format-1", tmp_path / "deck"))
    imported = Shelf().import_deck((fixtures / "deck-format-1.zip").read_bytes(), "deck.zip")
    for deck in (copied, imported):
        assert (deck.name, deck.side_by_side, deck.notices) == ("Zoë's cards", True, [])
        first, second = deck.lessons()
        assert (first.game, first.title, first.facts) == ("strawberry-sunset", "photo-0.jpg", {"count": 0})
        assert second.taught.day == 2 and np.allclose(second.picture, (40, 40, 200), atol=2)
