import random
import struct

import pytest

from scorer import InputError
from scorer.deck import Deck, archive, export_deck, import_deck
from scorer.deck.format import pack
from tests.deck.lessons import files_in, lesson, members, shades
from tests.sentences import assert_one_sentence, refused


@pytest.fixture
def exported(tmp_path_factory):
    deck = Deck(tmp_path_factory.mktemp("original"))
    deck.name, deck.side_by_side = "Ours", True
    deck.add(lesson("b", 20))
    deck.add(lesson("a", 10))
    return export_deck(deck)


def test_a_deck_survives_export_and_import(exported, tmp_path):
    deck = import_deck(exported, "ours.zip", tmp_path)
    assert (deck.name, deck.side_by_side, shades(deck)) == ("Ours", True, [("b", 20), ("a", 10)])
    assert export_deck(deck) == exported


def test_an_import_replaces_nothing(exported, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with refused("not empty"):
        import_deck(exported, "ours.zip", tmp_path)
    assert files_in(tmp_path) == {tmp_path / "notes.txt": b"mine"}


def adding(name, content=b"x"):
    return lambda data: pack(members(data) | {name: content})


def with_huge_picture(data):
    name, stored = list(members(data).items())[-1]
    picture = bytearray(members(stored)["picture.jpg"])
    struct.pack_into(">HH", picture, picture.index(b"\xff\xc0") + 5, 30_000, 30_000)
    return adding(name, adding("picture.jpg", bytes(picture))(stored))(data)


FAULTS = {
    "not a zip": lambda data: b"hello",
    "cut short": lambda data: data[:-40],
    "holds no deck.json": lambda data: pack({"photo.jpg": b"x"}),
    "'../outside.txt'": adding("../outside.txt"),
    "'lessons/../../outside.zip'": adding("lessons/../../outside.zip"),
    "'/deck.json'": adding("/deck.json"),
    "'cache/model.pickle'": adding("cache/model.pickle"),
    "limit of 4 MB": adding("deck.json", b" " * 4_000_001),
    "limit of 40 megapixels": with_huge_picture,
    "update the program": adding("deck.json", b'{"format": 2}'),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_bad_deck_file_is_refused_and_leaves_nothing(exported, tmp_path, cause):
    with refused("ours.zip", cause):
        import_deck(FAULTS[cause](exported), "ours.zip", tmp_path / "decks" / "new")
    assert files_in(tmp_path) == {}


@pytest.mark.parametrize(("limit", "cause"), [("MAX_LESSONS", "more than 1 lessons"), ("MAX_ARCHIVE_BYTES", "limit")])
def test_an_import_keeps_to_the_limits(exported, tmp_path, monkeypatch, limit, cause):
    monkeypatch.setattr(archive, limit, 1)
    with refused("ours.zip", cause):
        import_deck(exported, "ours.zip", tmp_path)


def test_a_changed_byte_is_refused_or_harmless(exported, tmp_path):
    rng = random.Random(1)
    for trial in range(100):
        spoilt = bytearray(exported)
        spoilt[rng.randrange(len(spoilt))] ^= rng.randrange(1, 256)
        try:
            deck = import_deck(bytes(spoilt), "ours.zip", tmp_path / str(trial))
        except InputError as error:
            assert_one_sentence(str(error), "ours.zip")
        else:
            assert set(shades(deck)) <= {("b", 20), ("a", 10)}
