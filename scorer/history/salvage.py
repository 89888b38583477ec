"""Copying what can still be read out of a damaged history, so that a bad row costs no other."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from scorer.history import queries
from scorer.history.migration.database_1 import inferred
from scorer.history.records import Record, Score, Summary
from scorer.history.schema import DamagedError, upgrade

_PAGE_SIZE, _PAGE_COUNT = slice(16, 18), slice(28, 32)  # in the header of an SQLite file


def with_new_first_page(path: Path) -> bytes:
    """The file with the header and schema of a new one. Damage there would hide every table, whole as they are.

    Every history makes its tables in the same order, so they begin on the same pages.
    """
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as new:
        upgrade(new)
        whole = new.serialize()
    size, mended = int.from_bytes(whole[_PAGE_SIZE]), bytearray(path.read_bytes())
    mended[:size] = whole[:size]
    mended += bytes(-len(mended) % size)
    mended[_PAGE_COUNT] = (len(mended) // size).to_bytes(4)
    return bytes(mended)


def is_hidden(damaged: sqlite3.Connection, mended: sqlite3.Connection) -> bool:
    """Whether a new first page brings more to light. It would not suit a file that another program has repacked."""
    tables = _GAMES, _SCORES, "SELECT game_id FROM states", "SELECT name, value FROM settings"
    before, after = (sum(1 for query in tables for _ in _rows(one, query)) for one in (damaged, mended))
    return after > before


def salvage(damaged: sqlite3.Connection, fresh: sqlite3.Connection) -> None:
    """Copy every game and setting of which enough is left."""
    played = datetime.fromtimestamp(0, UTC)
    # Read forwards and backwards, since a scan ends at the first broken page.
    games = {row[0]: row for order in ("", "DESC") for row in _rows(damaged, f"{_GAMES} ORDER BY rowid {order}")}
    for id, game, when, rules, sample, confirmed in games.values():
        with suppress(DamagedError):  # then it is dated like the game saved before it
            played = queries.moment(when)
        scores = _rows(damaged, f"{_SCORES} WHERE game_id = ? ORDER BY seat", id)
        (state,) = next(_rows(damaged, "SELECT CAST(state AS TEXT) FROM states WHERE game_id = ?", id), [""])
        if id and game:
            kept = tuple(filter(None, (_score(*row) for row in scores)))
            summary = Summary(id, game, played, kept, tuple((rules or "").split()), bool(sample), bool(confirmed))
            queries.save(fresh, Record(_completed(damaged, summary, state or ""), state or ""))
    for name, value in _rows(damaged, "SELECT name, value FROM settings"):
        if name and value:
            queries.remember(fresh, name, value)


_GAMES = "SELECT CAST(id AS TEXT), CAST(game AS TEXT), played, CAST(rules AS TEXT), sample, confirmed FROM games"
_SCORES = "SELECT CAST(player AS TEXT), lines, total, won FROM scores"


def _completed(damaged: sqlite3.Connection, game: Summary, state: str) -> Summary:
    """With the columns of version 2 where the file has them, and otherwise as a migration would fill them."""
    guess = inferred(state, [one.player for one in game.scores])
    later = "SELECT CAST(unfinished AS TEXT), CAST(place AS TEXT), CAST(note AS TEXT) FROM games WHERE id = ?"
    unfinished, place, note = (text or "" for text in next(_rows(damaged, later, game.id), [guess.unfinished, "", ""]))
    stored = "SELECT CAST(player AS TEXT), named, CAST(own AS TEXT) FROM scores WHERE game_id = ?"
    known = {
        player: (bool(named), tuple((own or "").split())) for player, named, own in _rows(damaged, stored, game.id)
    }
    marks = (
        known.get(one.player, guessed) for one, guessed in zip(game.scores, zip(*guess[1:], strict=True), strict=True)
    )
    scores = tuple(
        replace(one, won=one.won and not unfinished, named=named, own=own)
        for one, (named, own) in zip(game.scores, marks, strict=True)
    )
    return replace(game, scores=scores, unfinished=unfinished, place=place, note=note, saved=game.played)


def _rows(connection: sqlite3.Connection, query: str, *values: object) -> Iterator[Any]:
    """The rows up to the first that SQLite cannot read."""
    with suppress(sqlite3.DatabaseError, UnicodeDecodeError):
        yield from connection.execute(query, values)


def _score(player: Any, lines: Any, total: Any, won: Any) -> Score | None:
    """Without its lines if need be: the next change to the game counts them again from its positions."""
    for attempt in (lines, "{}"):
        with suppress(DamagedError):
            return queries.score(player, attempt, total, won)
    return None
