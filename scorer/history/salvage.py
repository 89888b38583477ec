"""Copying what can still be read out of a damaged history, so that a bad row costs no other."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from scorer.history import queries
from scorer.history.records import Record, Score, Summary
from scorer.history.schema import DamagedError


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
            queries.save(fresh, Record(summary, state or ""))
    for name, value in _rows(damaged, "SELECT name, value FROM settings"):
        if name and value:
            queries.remember(fresh, name, value)


_GAMES = "SELECT CAST(id AS TEXT), CAST(game AS TEXT), played, CAST(rules AS TEXT), sample, confirmed FROM games"
_SCORES = "SELECT CAST(player AS TEXT), lines, total, won FROM scores"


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
