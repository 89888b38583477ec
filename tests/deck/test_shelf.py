import errno
import os

import pytest

from scorer.deck import Shelf, export_deck
from tests.deck.lessons import lesson, shades
from tests.sentences import refused


def test_there_is_a_current_deck_from_the_start(scorer_home):
    assert Shelf().names() == ["My cards"]
    assert Shelf().current().folder.is_relative_to(scorer_home)


def test_the_choice_outlives_a_rename_but_not_a_deletion():
    Shelf().create("../Gran's <b>").add(lesson("a"))
    Shelf().choose("../GRAN'S <b>")
    Shelf().rename("../Gran's <b>", "Gran")
    assert (Shelf().current().name, shades(Shelf().current())) == ("Gran", [("a", 100)])
    Shelf().delete("Gran")
    assert Shelf().names() == [Shelf().current().name] == ["My cards"]


def test_names_must_be_known_unused_and_not_blank():
    with refused("no deck called 'Gran'", "My cards"):
        Shelf().choose("Gran")
    with refused("already"):
        Shelf().create("my CARDS")
    with refused("1 to 80"):
        Shelf().create(" ")


def test_an_import_under_a_taken_name_is_numbered():
    exported = export_deck(Shelf().current())
    assert [Shelf().import_deck(exported, "deck.zip").name for _ in range(2)] == ["My cards (2)", "My cards (3)"]


def test_a_deck_from_a_newer_version_hides_no_other():
    newer = Shelf().create("Newer").folder
    (newer / "deck.json").write_text('{"format": 2}')
    assert Shelf().names() == [newer.name, "My cards"]


def test_an_imported_deck_is_not_hidden_by_an_empty_one_of_its_name():
    shelf = Shelf()
    shelf.current().add(lesson("a"))
    exported = export_deck(shelf.current())
    shelf.rename("My cards", "Old")
    shelf.import_deck(exported, "deck.zip")
    assert shelf.delete("Old") == "My cards"
    assert shelf.names() == ["My cards"]
    shelf.rename("My cards", "New")
    assert (shelf.current().name, shades(shelf.current())) == ("New", [("a", 100)])


def test_decks_of_one_name_are_told_apart():
    shelf = Shelf()
    shelf.current().add(lesson("a"))
    twin = shelf.create("Twin")
    twin.name = "My cards"
    assert shelf.names() == ["My cards", "My cards (2)"]
    assert shelf.choose(twin).folder == shelf.find("My cards (2)").folder == twin.folder
    shelf.delete(twin)
    assert shades(shelf.current()) == [("a", 100)]
    with refused("deleted"):
        shelf.delete(twin)


@pytest.mark.parametrize("writes_left", [0, 1])
def test_a_full_disk_leaves_no_ghost_deck(monkeypatch, writes_left):
    room = [None] * writes_left

    def sync(_):
        if not room:
            raise OSError(errno.ENOSPC, "full")
        room.pop()

    monkeypatch.setattr(os, "fsync", sync)
    with refused("full"):
        Shelf().start("Gran")
    assert list(Shelf().folder.iterdir()) == []


def test_what_a_killed_import_left_is_swept_once_it_is_old():
    old, young, strange = (Shelf().folder / f".{name}.unfinished" for name in ("a" * 16, "b" * 16, "notes"))
    for folder in (old, young, strange):
        (folder / "lessons").mkdir(parents=True)
    for folder in (old, strange):
        os.utime(folder, (0, 0))
    assert Shelf().names() == ["My cards"]
    assert set(Shelf().folder.iterdir()) == {young, strange}
