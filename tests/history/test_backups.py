"""The dated copies, and a history that is rebuilt with their help."""

import json
import os
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime

import pytest

from scorer.history import History, Record, Score, Summary, backups
from scorer.history.store import FILE

PAGE = 4096
TREES = ["games", "scores", "states", "sqlite_autoindex_games_1", "sqlite_autoindex_states_1", "settings"]


def game(id, total=1):
    scores = (Score("Al", {"seed": total}, total, True), Score("Green", {"seed": 0}, 0, False, named=False))
    return Record(Summary(id, "dandelions", datetime(2026, 6, 1, tzinfo=UTC), scores, place="Home"), f'["{id}{total}"]')


def save(history, *games):
    for one in games:
        history.change(one.summary.id, lambda _, one=one: one)


def copied(folder):
    """Opens the history as a restart does, which brings today's copy up to date."""
    for copy in folder.glob("backups/*"):
        os.utime(copy, (0, 0))
    (history := History(folder)).recent()
    return history


def spoil(path, *trees):
    """Ten bytes at the head of each."""
    with closing(sqlite3.connect(path)) as connection:
        roots = dict(connection.execute("SELECT name, rootpage FROM sqlite_master"))
    with path.open("r+b") as file:
        for tree in trees:
            file.seek((roots[tree] - 1) * PAGE)
            file.write(b"\xff" * 10)


def stored(folder):
    history = History(folder)
    ids = [one.id for one in history.recent()]
    return {id: history.load(id) for id in ids}


@pytest.fixture
def games(tmp_path, monkeypatch):
    """Sixty games and a setting, all in today's copy. Later changes are not copied."""
    monkeypatch.setattr(backups, "BYTES_A_SECOND", 1)
    games = {f"g{number}": game(f"g{number}") for number in range(60)}
    save(history := History(tmp_path), *games.values())
    history.remember("game", "dandelions")
    return games, copied(tmp_path)


@pytest.mark.parametrize("trees", [["games"], ["scores"], ["states"], TREES], ids=" ".join)
def test_damage_at_the_head_of_the_tables_costs_no_game(tmp_path, games, trees):
    spoil(tmp_path / FILE, *trees)
    damaged = (tmp_path / FILE).read_bytes()
    assert stored(tmp_path) == games[0] and History(tmp_path).setting("game", "") == "dandelions"
    assert (tmp_path / f"{FILE}.damaged").read_bytes() == damaged
    assert str(tmp_path / "backups") in History(tmp_path).notices[0]


@pytest.mark.parametrize("left", [b"", b"not a database" * 999], ids=["emptied", "overwritten"])
def test_a_file_of_which_nothing_is_left_comes_back_whole(tmp_path, games, left):
    (tmp_path / FILE).write_bytes(left)
    assert stored(tmp_path) == games[0]


def test_the_copy_undoes_nothing_that_can_still_be_read(tmp_path, games):
    games, history = games
    save(history, changed := game("g1", 7), new := game("new"))
    history.delete("g2")
    spoil(tmp_path / FILE, "sqlite_autoindex_states_1")
    assert stored(tmp_path) == {id: one for id, one in games.items() if id != "g2"} | {"g1": changed, "new": new}


def test_a_game_whose_own_row_is_lost_keeps_its_latest_scores_and_state(tmp_path, games):
    games, history = games
    save(history, changed := game("g1", 7))
    history.delete("g2")
    spoil(tmp_path / FILE, "games")
    assert stored(tmp_path) == {id: one for id, one in games.items() if id != "g2"} | {"g1": changed}


def test_a_garbled_state_gives_way_to_the_copys(tmp_path, games):
    (tmp_path / FILE).write_bytes((tmp_path / FILE).read_bytes().replace(b'["g71"]', bytes(7)))
    spoil(tmp_path / FILE, "scores")
    assert stored(tmp_path) == games[0]


def test_a_damaged_copy_is_passed_over(tmp_path, games):
    (today,) = (tmp_path / "backups").iterdir()
    shutil.copy(today, today.with_name("history-2020-01-01.sqlite3"))
    for path in (today, tmp_path / FILE):
        spoil(path, "games")
    assert stored(tmp_path) == games[0]


def test_damage_that_no_query_would_meet_is_mended_at_the_start(tmp_path, games):
    spoil(tmp_path / FILE, "settings")
    assert "was damaged" in copied(tmp_path).notices[0]
    (tmp_path / FILE).unlink()
    assert stored(tmp_path) == games[0]


def test_only_the_last_few_days_are_kept(tmp_path, games):
    for day in range(1, 9):
        (tmp_path / "backups" / f"history-2020-01-0{day}.sqlite3").touch()
    copied(tmp_path)
    days = sorted(path.stem.removeprefix("history-") for path in (tmp_path / "backups").iterdir())
    assert days == ["2020-01-05", "2020-01-06", "2020-01-07", "2020-01-08", str(date.today())]


def test_todays_copy_follows_the_play(tmp_path, monkeypatch):
    monkeypatch.setattr(backups, "BYTES_A_SECOND", float("inf"))
    save(history := History(tmp_path), game("a"))
    os.utime(next(tmp_path.glob("backups/*")), (0, 0))  # a file's time is coarse
    save(history, game("b"))
    (tmp_path / FILE).write_bytes(b"")
    assert stored(tmp_path).keys() == {"a", "b"}


def test_play_goes_on_when_no_copy_can_be_made(tmp_path):
    (tmp_path / "backups").touch()
    save(history := History(tmp_path), game("a"))
    assert (history.trouble, stored(tmp_path)) == (None, {"a": game("a")})


def test_a_deleted_file_is_restored_and_the_page_says_so(tmp_path, games):
    (tmp_path / FILE).unlink()
    history = History(tmp_path)
    assert len(history.recent()) == 60 and "restored" in history.notices[0] and stored(tmp_path) == games[0]


def test_any_zeroed_page_is_found_at_the_start_and_costs_no_game(tmp_path):
    long = {f"g{n}": Record(game(f"g{n}").summary, json.dumps([str(n) * 6000])) for n in range(3)}
    save(history := History(tmp_path / "whole"), *long.values())
    history.back_up()
    for page in range((tmp_path / "whole" / FILE).stat().st_size // PAGE):
        folder = shutil.copytree(tmp_path / "whole", tmp_path / str(page))
        with (folder / FILE).open("r+b") as file:
            file.seek(page * PAGE)
            file.write(bytes(PAGE))
        assert stored(folder) == long, page


def test_a_copy_with_a_game_that_the_history_has_lost_is_never_written_over(tmp_path, games):
    with closing(sqlite3.connect(tmp_path / FILE)) as connection, connection:
        connection.execute("DELETE FROM games WHERE id = 'g7'")
    History(tmp_path).back_up()
    [kept] = tmp_path.glob("backups/kept-*")
    kept.replace(tmp_path / FILE)
    assert stored(tmp_path) == games[0]


def test_a_game_that_was_deleted_on_purpose_is_not_restored(tmp_path, games):
    games[1].delete("g7")
    (tmp_path / FILE).unlink()
    assert "g7" not in stored(tmp_path) and list(tmp_path.glob("backups/kept-*")) == []
