"""Moving a history to another computer. Each fixtures/export-format-*.json is as a release wrote it."""

import json
import shutil
import tracemalloc
from dataclasses import replace

import pytest

from scorer.errors import InputError
from scorer.history import History, export, to_json
from scorer.history.importing import import_json
from scorer.history.saved import from_record
from scorer.play import Play
from scorer.ui.runtime import uploads
from scorer.ui.screens import listing, share, transfer

A_MILLION_PLAYERS = {"number": 1, "actions": [{"do": "pad", "players": 10**6}], "words": "", "by": "", "tap": 0}


def exported(history):
    return to_json(history.recent(), history)


def contents(history):
    """Why an unfinished game is so is worked out afresh on import."""
    return {
        game["id"]: game | {"saved": json.loads(game["saved"]), "unfinished": bool(game["unfinished"])}
        for game in json.loads(exported(history))["games"]
    }


@pytest.mark.parametrize("version", ["1", "2", "3"])
def test_a_history_arrives_whole_in_parts_and_only_once(tmp_path, fixtures, monkeypatch, version):
    old, new = History(shutil.copytree(fixtures / f"history-format-{version}", tmp_path / "old")), History(tmp_path)
    monkeypatch.setattr(export, "PART_BYTES", 1000)
    parts = export.in_parts(old)
    assert parts[1:] and [import_json(to_json(part, old), "a", new) for part in parts] == [
        (len(one), 0, 0) for one in parts
    ]
    assert import_json(exported(old), "a", new) == (0, 0, len(old.recent()))
    assert contents(new) == contents(old)
    assert any(new.photos(game.id) for game in new.recent())


@pytest.mark.parametrize("version", ["1", "2"])
def test_the_games_of_every_export_reopen_with_their_scores(phone, fixtures, version):
    ann, data = phone(screen="history"), (fixtures / f"export-format-{version}.json").read_bytes()
    ann.tap(transfer.take_exports(), [uploads.put("history.json", data)])
    games = json.loads(data)["games"]
    assert ann.session.notices == [f"Imported {len(games)} games from history.json."]
    for game in games:
        bo, before = phone(play=game["id"]), ann.history.load(game["id"]).summary
        assert list(bo.totals.values()) == [one["total"] for one in game["players"]] and "Total" in bo.words
        bo.tap(share.set_note(), "Moved")
        after = ann.history.load(game["id"]).summary
        assert [one.player for one in after.scores if one.named] == [one.player for one in before.scores if one.named]
        assert (after.place, after.rules, after.minutes) == (before.place, before.rules, before.minutes)


def test_a_game_that_is_here_is_kept_as_it_is_and_a_deleted_one_comes_back(phone):
    ann = phone()
    for total in (9, 5):
        ann.pad_game(Ann=total, Bo=3)
    data, (kept, deleted) = exported(ann.history), ann.history.recent()
    ann.tap(share.set_note(), "Later")
    ann.tap(listing.delete(deleted.id))
    assert import_json(data, "a", ann.history) == (1, 0, 1)
    assert (ann.history.load(kept.id).summary.note, phone(play=deleted.id).totals) == ("Later", {"Ann": 9, "Bo": 3})


@pytest.mark.parametrize(
    "spoilt",
    [
        {"id": "../../x"},
        {"photos": {"../x": ""}},
        {"photos": {"a": "?"}},
        {"played": "soon"},
        {"game": "chess"},
        {"rules": ["wild"]},
        {"players": []},
        {"players": [{"name": "A", "lines": {}, "total": 10**30}]},
        {"note": 5},
        {"saved": "garbage"},
        {"saved": '{"format": 4, "entries": [{"number": 1, "actions": [{"do": "pad", "pla'},
        {"saved": json.dumps({"format": 4, "entries": [A_MILLION_PLAYERS], "undone": []})},
        {"photos": {"a": "bm8gcGljdHVyZQ=="}},
        {"unfinished": None, "players": [{"name": "A", "lines": {"path": 999}, "total": 999}]},
    ],
)
def test_one_bad_game_keeps_the_whole_file_out(tmp_path, fixtures, spoilt):
    document = json.loads((fixtures / "export-format-2.json").read_bytes())
    document["games"][1] |= spoilt
    with pytest.raises(InputError, match=r"a\.json is (damaged \(.+\)|refused), so nothing was imported; .{10}"):
        import_json(json.dumps(document).encode(), "a.json", History(tmp_path))
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"\xff\xd8",
        b'{"format": 2, "games": "\\ud800"}',
        b"[]",
        b'{"plots": []}',
        b"[" * 9999,
        b'{"format": 3, "games": []}',
    ],
)
def test_a_file_that_is_no_export_gets_a_sentence(tmp_path, data):
    with pytest.raises(InputError, match=r"a\.json (is not a whole export|was exported by a newer)"):
        import_json(data, "a.json", History(tmp_path))


def test_a_file_of_empty_objects_is_refused_without_being_built(tmp_path):
    data = b'{"format": 2, "games": [' + b"{}," * 1_000_000 + b"{}]}"
    tracemalloc.start()
    with pytest.raises(InputError, match="missing required field"):
        import_json(data, "a.json", History(tmp_path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < len(data)


def test_an_import_mends_a_game_that_cannot_be_opened_and_a_photo_that_is_missing(tmp_path, fixtures):
    history = History(shutil.copytree(fixtures / "history-format-3", tmp_path / "home"))
    data = exported(history)
    history.change("bbbbbbbbbbbb", lambda record: replace(record, state="[1, "))
    (photo := next(tmp_path.glob("home/photos/dddddddddddd/*.jpg"))).unlink()
    assert import_json(data, "a", history)[:2] == (0, 2)
    assert photo.exists() and from_record(history.load("bbbbbbbbbbbb"), Play).places
