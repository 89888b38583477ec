"""Damage, kills and failing disks lose nothing."""

import errno
import os
import subprocess
import sys

import pytest

from scorer.deck import Deck
from scorer.deck.format import pack
from tests.deck.lessons import files_in, lesson, members, oldest_file, shades
from tests.sentences import assert_one_sentence, refused


@pytest.fixture
def deck(tmp_path):
    deck = Deck(tmp_path / "deck")
    deck.add(lesson("a", 10))
    deck.add(lesson("b", 20))
    return deck


def retyped(old, new):
    return lambda data: pack(members(data) | {"lesson.json": members(data)["lesson.json"].replace(old, new)})


def failing(code):
    def fail(*_, **__):
        raise OSError(code, os.strerror(code))

    return fail


DAMAGE = {
    "empty": lambda data: b"",
    "cut short": lambda data: data[: len(data) // 2],
    "no picture": lambda data: pack({"lesson.json": members(data)["lesson.json"]}),
    "not JSON": retyped(b"{", b"["),
    "no date": retyped(b'"taught": "', b'"taught": "x'),
    "an endless number": retyped(b'"shade": 10', b'"shade": 1e999'),
    "an endless version": retyped(b'"format": 1', b'"format": 1' + b"0" * 900),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_lesson_is_set_aside_and_never_overwritten(deck, damage):
    path = oldest_file(deck)
    spoilt = DAMAGE[damage](path.read_bytes())
    for _ in range(2):
        path.write_bytes(spoilt)
        assert shades(deck) == [("b", 20)]
        deck.add(lesson("a", 30))
    assert [aside.read_bytes() for aside in path.parent.glob("*.damaged*")] == [spoilt, spoilt]
    assert_one_sentence(deck.notices[0], path.name, "set aside")


def test_a_damaged_picture_is_set_aside_when_it_is_first_needed(deck):
    path = oldest_file(deck)
    path.write_bytes(pack(members(path.read_bytes()) | {"picture.jpg": b"\xff\xd8\xff"}))
    with refused(path.name, "set aside"):
        shades(deck)
    assert shades(deck) == [("b", 20)]


def test_damaged_settings_are_set_aside_and_the_lessons_kept(deck):
    (deck.folder / "deck.json").write_text("{")
    deck.name = "Ours"
    assert (deck.folder / "deck.json.damaged").read_text() == "{"
    assert (deck.name, len(deck.lessons()), len(deck.notices)) == ("Ours", 2, 1)


def test_a_newer_format_is_refused_and_left_alone(deck):
    (deck.folder / "deck.json").write_text('{"format": 2}')
    before = files_in(deck.folder)
    with refused("format 2", "update"):
        deck.add(lesson("c"))
    assert files_in(deck.folder) == before


@pytest.mark.parametrize(
    ("call", "code", "cause"), [("fsync", errno.ENOSPC, "full"), ("replace", errno.EROFS, "read-only")]
)
def test_a_failing_disk_leaves_the_deck_as_it_was(deck, monkeypatch, call, code, cause):
    before = files_in(deck.folder)
    monkeypatch.setattr(os, call, failing(code))
    with refused(str(deck.folder), cause):
        deck.add(lesson("a", 30))
    assert files_in(deck.folder) == before


def test_a_read_only_deck_still_reads_despite_damage(deck, monkeypatch):
    oldest_file(deck).write_bytes(b"spoilt")
    for call in ("mkdir", "rename", "replace"):
        monkeypatch.setattr(os, call, failing(errno.EROFS))
    (kept,) = deck.lessons()
    assert deck.derived(kept, "mean", lambda taught: {"mean": taught.picture.mean()})["mean"] == 20
    assert_one_sentence(deck.notices[0], "left out")


KILLED = """
import os, sys
from scorer.deck import Deck
from tests.deck.lessons import lesson

setattr(os, sys.argv[2], lambda *_: os._exit(9))
Deck(sys.argv[1]).add(lesson("a", 30))
"""


@pytest.mark.parametrize(
    ("dying_at", "left"),
    [("fsync", [("a", 10), ("b", 20)]), ("replace", [("a", 10), ("b", 20)]), ("unlink", [("b", 20), ("a", 30)])],
)
def test_a_kill_while_teaching_leaves_the_old_state_or_the_new(deck, pytestconfig, dying_at, left):
    killed = subprocess.run([sys.executable, "-c", KILLED, deck.folder, dying_at], cwd=pytestconfig.rootpath)
    assert (killed.returncode, shades(deck), deck.notices) == (9, left, [])


@pytest.mark.parametrize("content", ['{"cards": ["ace"]}', "ace, king"])
def test_someone_elses_deck_json_is_left_alone(tmp_path, content):
    (tmp_path / "deck.json").write_text(content)
    with refused("deck.json", "another folder"):
        Deck(tmp_path).add(lesson("a"))
    assert files_in(tmp_path) == {tmp_path / "deck.json": content.encode()}


def test_someone_elses_zip_is_left_alone(deck):
    (deck.folder / "lessons" / "french.zip").write_bytes(pack({"verbs.txt": b"aller"}))
    assert (len(deck.lessons()), deck.notices) == (2, [])
    assert (deck.folder / "lessons" / "french.zip").exists()
