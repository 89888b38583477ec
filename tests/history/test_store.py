import csv
import io
import json
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from scorer.errors import InputError
from scorer.history import History, Record, Score, Summary, database, to_csv, to_json
from scorer.history.standings import standings
from scorer.history.store import FILE

NOON = datetime(2026, 6, 1, 12, tzinfo=UTC)


def record(id, totals, hours=0, game="dandelions", state="{}", **more):
    scores = tuple(Score(name, {"seed": total}, total, total == max(totals.values())) for name, total in totals.items())
    return Record(Summary(id, game, NOON + timedelta(hours=hours), scores, **more), state)


def put(history, *records):
    for one in records:
        history.change(one.summary.id, lambda _, one=one: one)


def test_a_game_comes_back_as_it_was_saved(tmp_path):
    game = record("a", {"Zoë'); DROP TABLE games;--": 9, "Bo": 4}, rules=("split-ties",), confirmed=True)
    put(History(tmp_path), game)
    assert History(tmp_path).load("a") == game
    assert History(tmp_path).load("b") is None


def test_looking_creates_nothing(tmp_path):
    history = History(tmp_path / "new")
    assert (history.recent(), history.setting("game", "x")) == ([], "x")
    assert not (tmp_path / "new").exists()


def test_games_are_listed_newest_first(tmp_path):
    history = History(tmp_path)
    put(history, *(record(f"g{hour}", {"Al": hour}, hour) for hour in (2, 0, 3, 1)))
    put(history, record("unscored", {}, 9), record("other", {"Al": 1}, 8, game="strawberry-sunset"))
    assert [game.id for game in history.recent("dandelions", limit=2)] == ["g3", "g2"]
    assert [game.id for game in history.recent(since=NOON, before=NOON + timedelta(hours=2))] == ["g1", "g0"]
    assert len(history.recent()) == 5


def test_standings_leave_out_samples(tmp_path):
    history = History(tmp_path)
    put(history, record("a", {"Al": 10, "Bo": 20}), record("b", {"Al": 15, "Bo": 15}))
    put(history, record("c", {"Al": 99}, sample=True))
    assert [(one.player, one.games, one.wins, one.mean) for one in standings(history.recent())] == [
        ("Bo", 2, 2, 17.5),
        ("Al", 2, 1, 12.5),
    ]


def test_deleting_a_game_deletes_its_photos(tmp_path):
    history = History(tmp_path)
    put(history, record("a", {"Al": 1}), record("b", {"Al": 2}))
    history.add_photo("a", "one", b"1")
    history.add_photo("b", "one", b"2")
    history.delete("a")
    assert history.load("a") is None
    assert len(history.recent()) == 1
    assert [path.read_bytes() for path in tmp_path.rglob("*.jpg")] == [b"2"]


def test_a_photo_cannot_name_a_path(tmp_path):
    with pytest.raises(InputError):
        History(tmp_path).photo("..", "one")


def test_writers_at_once_lose_no_change(tmp_path):
    put(History(tmp_path), record("a", {"Al": 1}, state=""))

    def append(letter):
        History(tmp_path).change("a", lambda old: replace(old, state=old.state + letter))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(append, "abcdefgh"))
    assert sorted(History(tmp_path).load("a").state) == list("abcdefgh")


def test_a_refused_edit_changes_nothing(tmp_path):
    history = History(tmp_path)
    put(history, game := record("a", {"Al": 1}))

    def refuse(_):
        raise InputError("No.")

    with pytest.raises(InputError, match="No"):
        history.change("a", refuse)
    assert (history.load("a"), history.trouble) == (game, None)


def test_a_kill_in_the_middle_of_a_save_leaves_the_old_game(tmp_path):
    put(History(tmp_path), game := record("a", {"Al": 1}))
    script = """
import dataclasses, os, pathlib, sys
from scorer.history import History, queries
save = queries.save
queries.save = lambda *args: (save(*args), os._exit(9))
History(pathlib.Path(sys.argv[1])).change("a", lambda old: dataclasses.replace(old, state="x" * 9_000_000))
"""
    assert subprocess.run([sys.executable, "-c", script, tmp_path]).returncode == 9
    assert (tmp_path / FILE).stat().st_size > 1_000_000  # half of the change did reach the file
    assert History(tmp_path).load("a") == game


@pytest.mark.parametrize("spoil", [lambda data: b"not a database" * 99, lambda data: data[:5000]])
def test_a_damaged_file_is_set_aside_whole(tmp_path, spoil):
    put(History(tmp_path), record("a", {"Al": 1}))
    damaged = spoil((tmp_path / FILE).read_bytes())
    (tmp_path / FILE).write_bytes(damaged)
    history = History(tmp_path)
    put(history, game := record("b", {"Bo": 2}))
    assert History(tmp_path).load("b") == game and len(History(tmp_path).recent()) == 2  # "a" from the copy
    assert (tmp_path / f"{FILE}.damaged").read_bytes() == damaged
    assert "set aside" in history.notices[0]


def test_a_newer_file_is_left_alone_and_play_goes_on(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = (tmp_path / FILE).read_bytes()
    history = History(tmp_path)
    put(history, game := record("a", {"Al": 1}))
    assert history.load("a") == game
    assert "format 99" in history.trouble
    assert (tmp_path / FILE).read_bytes() == before


@pytest.mark.parametrize(("limit", "cause"), [("max_page_count = 1", "disk is full"), ("query_only = ON", "read-only")])
def test_what_the_disk_refuses_is_saved_later(tmp_path, monkeypatch, limit, cause):
    history = History(tmp_path)
    put(history, record("a", {"Al": 1}))
    with monkeypatch.context() as patch:
        patch.setattr(database, "upgrade", lambda connection: connection.execute(f"PRAGMA {limit}"))
        history.change("a", lambda old: replace(old, state=old.state + "x" * 50_000))
        assert cause in history.trouble
        assert len(history.load("a").state) == 50_002
    history.remember("game", "dandelions")
    assert history.trouble is None
    assert len(History(tmp_path).load("a").state) == 50_002


def test_play_goes_on_without_a_data_folder(tmp_path):
    (tmp_path / "file").write_text("")
    history = History(tmp_path / "file" / "home")
    history.add_photo("a", "one", b"jpeg")
    put(history, game := record("a", {"Al": 1}))
    history.remember("names", ["Al"])
    assert (history.load("a"), history.photo("a", "one"), history.setting("names", [])) == (game, b"jpeg", ["Al"])
    assert "could not be saved" in history.trouble


def test_a_version_1_file_opens(tmp_path):
    shutil.copy(Path(__file__).with_name("version-1.sqlite3"), tmp_path / FILE)
    history = History(tmp_path)
    assert {game.game: [score.total for score in game.scores] for game in history.recent()} == {
        "strawberry-sunset": [6, 3],
        "dandelions": [12, 4],
    }
    assert (history.notices, history.trouble) == ([], None)


def test_exports_keep_names_as_text(tmp_path):
    games = [record("a", {"=1+1": 3, '<b>Zoë</b>, "Z"': -2}).summary]
    rows = list(csv.DictReader(io.StringIO(to_csv(games).decode("utf-8-sig"))))
    assert [(row["player"], row["seed"], row["won"]) for row in rows] == [
        ("'=1+1", "3", "1"),
        ('<b>Zoë</b>, "Z"', "-2", "0"),
    ]
    assert json.loads(to_json(games, History(tmp_path)))["games"][0]["winners"] == ["=1+1"]


@pytest.mark.parametrize(
    ("old", "new"),
    [(b'{"seed": 1007}', b'{"seed"; 1007}'), (b"1007}", b"10\xff7}"), (b"Al 7", b"Al\xff7"), (b"01T19:", b"01T79:")],
)
def test_one_bad_byte_costs_no_other_game(tmp_path, old, new):
    history = History(tmp_path)
    put(history, *(games := [record(f"g{hour}", {f"Al {hour}": 1000 + hour}, hour) for hour in range(10)]))
    history.remember("game", "dandelions")
    data = (tmp_path / FILE).read_bytes()
    assert old in data
    (tmp_path / FILE).write_bytes(data.replace(old, new))
    assert sorted(game.scores[0].total for game in history.recent()) == list(range(1000, 1010))
    assert [game.summary.id for game in games if history.load(game.summary.id) != game] == ["g7"]
    assert (history.load("g7").state, history.setting("game", ""), history.trouble) == ("{}", "dandelions", None)


@pytest.mark.parametrize("where", [0, 16, 28, 44, 60, 100, 103, 108, b"CREATE TABLE games", b"player TEXT"])
def test_a_bad_byte_in_the_header_or_the_schema_costs_no_game(tmp_path, where):
    put(history := History(tmp_path), *(games := [record(f"g{hour}", {"Al": hour}, hour) for hour in range(10)]))
    history.back_up()  # as after each finished game
    data = bytearray((tmp_path / FILE).read_bytes())
    data[where if isinstance(where, int) else data.index(where)] ^= 0xFF
    (tmp_path / FILE).write_bytes(data)
    assert [History(tmp_path).load(game.summary.id) for game in games] == games


def test_a_locked_file_is_not_taken_for_an_empty_one(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "LOCK_SECONDS", 0)
    history = History(tmp_path)
    put(history, game := record("a", {"Al": 1}))
    history.add_photo("a", "one", b"1")
    history.remember("names", ["Al"])
    with closing(sqlite3.connect(tmp_path / FILE)) as other:
        other.execute("BEGIN EXCLUSIVE")
        for attempt in (
            lambda: put(history, record("a", {})),
            lambda: history.delete("a"),
        ):
            with pytest.raises(InputError, match="in use by another program"):
                attempt()
    history.remember("game", "dandelions")
    assert (history.load("a"), history.photo("a", "one"), history.setting("names", [])) == (game, b"1", ["Al"])


def test_a_game_begun_while_the_file_was_unreadable_replaces_none(tmp_path, monkeypatch):
    history = History(tmp_path)
    put(history, game := record("a", {"Al": 1}))
    with monkeypatch.context() as patch:
        patch.setattr("scorer.history.schema.VERSION", 0)
        put(history, record("a", {"Bo": 2}, 1))
    history.remember("game", "dandelions")
    assert history.load("a") == game
    assert [one.scores[0].player for one in history.recent()] == ["Bo", "Al"]
