import shutil
from pathlib import Path

import pytest

from scorer.deck import Deck, Shelf
from tests.deck.lessons import files_in, lesson, shades
from tests.sentences import assert_one_sentence


@pytest.fixture(autouse=True)
def two_lessons(scorer_home):
    for name in "ab":
        Shelf().current().add(lesson(name))


def test_a_wrong_lesson_is_seen_and_forgotten(command):
    rows = [row.split() for row in command("deck", "lessons").out.splitlines()]
    assert [(row[0], row[-1]) for row in rows] == [("1", "a.jpg"), ("2", "b.jpg")]
    assert_one_sentence(command("deck", "forget", 1, 3).err, "no lesson 3")
    assert command("deck", "forget", 1) == (0, "Forgot a.jpg.\n", "")
    assert shades(Shelf().current()) == [("b", 100)]


def test_a_deck_is_shared_as_one_file(command):
    command("deck", "side-by-side", "on")
    command("deck", "export", "ours.zip")
    command("deck", "import", "ours.zip", "--name", "Gran's")
    command("deck", "import", "ours.zip", "--deck", "folder")
    for deck, name in ((Shelf().current(), "Gran's"), (Deck("folder"), "My cards")):
        assert (deck.name, deck.side_by_side, len(deck.lessons())) == (name, True, 2)


def test_an_export_overwrites_nothing(command):
    Path("ours.zip").write_text("mine")
    assert_one_sentence(command("deck", "export", "ours.zip").err, "ours.zip", "exists")
    assert Path("ours.zip").read_text() == "mine"


def test_decks_are_made_chosen_renamed_and_deleted(command):
    def listing():
        return [row.split()[:3] for row in command("deck").out.splitlines()]

    command("deck", "new", "Gran")
    command("deck", "rename", "My cards", "Ours")
    assert listing() == [["*", "Gran", "0"], ["Ours", "2", "lessons"]]
    command("deck", "use", "ours")
    assert "current deck is 'Ours'" in command("deck", "delete", "Gran").out
    assert listing() == [["*", "Ours", "2"]]


def test_a_deck_that_safari_unzipped_is_imported_and_left_as_it_was(command):
    command("deck", "export", "ours.zip")
    shutil.unpack_archive("ours.zip", "ours")
    Path("ours/lessons/.DS_Store").write_text("")
    min(Path("ours/lessons").glob("*.zip")).write_text("rot")
    before = files_in(Path("ours"))
    status, out, err = command("deck", "import", "ours")
    assert (status, files_in(Path("ours"))) == (0, before)
    assert "'My cards (2)', with 1 lesson" in out
    assert_one_sentence(err, "damaged")
    assert_one_sentence(command("deck", "import", "ours/lessons").err, "holds no deck.json")
