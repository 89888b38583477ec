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
