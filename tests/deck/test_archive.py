import io
import random
import struct
import zipfile

import pytest

from scorer import InputError
from scorer.deck import Deck, archive, export_deck, import_deck
from scorer.deck.format import pack
from tests.deck.lessons import files_in, lesson, members, oldest_file, shades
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
    "limit of 40 megapixels": lambda data: with_huge_picture(pack(dict(list(members(data).items())[:2]))),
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


def spoil_picture(data):
    at = data.index(b"\xff\xda") + 16
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


def test_an_export_leaves_out_a_damaged_picture_and_names_it(exported, tmp_path):
    deck = import_deck(exported, "ours.zip", tmp_path / "old")
    path = oldest_file(deck)
    path.write_bytes(spoil_picture(path.read_bytes()))
    restored = import_deck(export_deck(deck), "backup.zip", tmp_path / "new")
    assert (shades(restored), restored.notices) == ([("a", 10)], [])
    assert_one_sentence(deck.notices[0], "teach b.jpg again")


def test_an_import_saves_what_it_can_and_names_the_rest(exported, tmp_path):
    deck = import_deck(spoil_picture(exported), "ours.zip", tmp_path)
    assert (deck.name, shades(deck)) == ("Ours", [("a", 10)])
    assert_one_sentence(*deck.notices, "teach b.jpg again")


def test_damaged_settings_cost_an_import_no_lesson(exported, tmp_path):
    deck = import_deck(adding("deck.json", b"{")(exported), "ours.zip", tmp_path)
    assert len(deck.lessons()) == 2
    assert_one_sentence(*deck.notices, "deck.json")


@pytest.mark.parametrize("top", ["", "Ours 2/"])
def test_a_deck_zipped_again_by_finder_is_imported(exported, tmp_path, top):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as container:
        for name in (f"{top}lessons/", f"{top}.DS_Store", f"{top}lessons/.DS_Store", f"__MACOSX/{top}._deck.json"):
            container.writestr(name, b"")
        for name, content in members(exported).items():
            container.writestr(top + name, content)
    assert export_deck(import_deck(buffer.getvalue(), "ours.zip", tmp_path)) == exported
