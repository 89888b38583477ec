import json
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from scorer.history import History
from scorer.history.schema import STEPS
from scorer.history.standings import standings
from scorer.history.store import FILE

GARDEN = {"position": {"plots": [{"row": 0, "col": 0, "kind": "water"}]}}
COUNTED = {"position": {"plots": [], "overrides": {"path": 9}}}
GAMES = {  # the players, the names as typed, and each seat's draft
    "whole": (["Sam", "Sam (Gardener 2)", "Gardener 3"], {"1": "Sam", "2": "Sam"}, [GARDEN, COUNTED, GARDEN]),
    "spelt": (["sam", "Green"], {"1": "sam", "2": "Green"}, [GARDEN, GARDEN]),
    "unread": (["Sam", "Bo"], {"1": "Sam", "2": "Bo"}, [GARDEN, GARDEN, None]),
    "empty": (["Sam", "Bo"], {"1": "Sam", "2": "Bo"}, [GARDEN, {"position": {"plots": []}}]),
}


@pytest.fixture(params=["whole", "damaged"])
def history(request, tmp_path):
    """Of version 1. If it is damaged, salvage has to do what the migration does."""
    with closing(sqlite3.connect(tmp_path / FILE)) as old, old:
        for statement in (*STEPS[0], "PRAGMA user_version = 1"):
            old.execute(statement)
        for day, (id, (players, names, drafts)) in enumerate(GAMES.items(), 1):
            old.execute("INSERT INTO games VALUES (?, 'g', ?, '', 0, 0)", (id, f"2026-01-0{9 - day}T12:00:00+00:00"))
            state = {"format": 1, "names": names, "seats": [{"draft": draft} for draft in drafts]}
            old.execute("INSERT INTO states VALUES (?, ?)", (id, json.dumps(state)))
            rows = [(id, seat, player, 9 - seat, seat == 0) for seat, player in enumerate(players)]
            old.executemany("INSERT INTO scores VALUES (?, ?, ?, '{}', ?, ?)", rows)
        if request.param == "damaged":
            old.execute("ALTER TABLE games ADD place")  # which the migration stumbles over
    return History(tmp_path)


def test_every_game_and_score_is_kept(history):
    assert {game.id: [one.player for one in game.scores] for game in history.recent()} == {
        id: players for id, (players, _, _) in GAMES.items()
    }
    assert [one.own for one in history.load("whole").summary.scores] == [(), ("path",), ()]


def test_only_typed_names_are_people_and_only_finished_games_count(history):
    assert [(one.player, one.games, one.wins) for one in standings(history.recent())] == [
        ("Sam", 2, 2),
        ("Green", 1, 0),
    ]
    assert [game.unfinished for game in history.recent()] == ["", "", "unread", "empty"]


@pytest.mark.parametrize("history", ["whole"], indirect=True)
def test_an_earlier_history_takes_the_newest_columns(history):
    history.change("whole", lambda old: replace(old, summary=replace(old.summary, minutes=20)))
    assert [game.minutes for game in history.recent()] == [20, 0, 0, 0]


@pytest.mark.parametrize("damaged", [False, True])
def test_a_version_3_file_opens_with_its_marks(tmp_path, fixtures, damaged):
    data = (fixtures / "history-database-3.sqlite3").read_bytes()
    (tmp_path / FILE).write_bytes(b"rot" * damaged + data[3 * damaged :])
    if damaged:
        (tmp_path / "backups").mkdir()
        (tmp_path / "backups/history-2026-12-30.sqlite3").write_bytes(data)
    garden, pad = History(tmp_path).recent()
    assert [(one.player, one.won, one.unsure) for one in garden.scores] == [("Ann", True, False), ("Bo", False, True)]
    assert (pad.minutes, [one.started for one in pad.scores]) == (25, [False, True])
