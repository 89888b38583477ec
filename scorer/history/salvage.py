"""Copying what can still be read out of a damaged history, so that a bad row costs no other.

What cannot be read comes from the newest sound copy.
"""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from typing import Any

from scorer.history import queries
from scorer.history.migration.database_1 import inferred
from scorer.history.records import Record, Score, Summary
from scorer.history.schema import DamagedError


def salvage(damaged: sqlite3.Connection, copy: sqlite3.Connection, fresh: sqlite3.Connection) -> None:
    """Copy every game and setting of which enough is left. The copy is older, so it only fills the gaps."""
    played = datetime.fromtimestamp(0, UTC)
    games = {row[0]: row for row in _scanned(copy, _GAMES) if not _was_deleted(damaged, row[0])}
    games |= {row[0]: row for row in _scanned(damaged, _GAMES)}
    states = dict(_scanned(damaged, _STATES))  # without their index, which may be what is damaged
    for id, game, when, rules, sample, confirmed in games.values():
        with suppress(DamagedError):  # then it is dated like the game saved before it
            played = queries.moment(when)
        rows = partial(_rows_of_game, damaged, copy, id)
        found = (text for source in (damaged, copy) for _, text in _rows(source, f"{_STATES} WHERE game_id = ?", id))
        state = max(filter(None, [states.get(id), *found]), key=_is_json, default="")  # the first that is whole
        if id and game:
            kept = tuple(filter(None, (_score(*row) for row in rows(f"{_SCORES} WHERE game_id = ? ORDER BY seat"))))
            summary = Summary(id, game, played, kept, tuple((rules or "").split()), bool(sample), bool(confirmed))
            queries.save(fresh, Record(_completed(rows, summary, state), state))
    for source in (copy, damaged):
        for name, value in _scanned(source, "SELECT name, value FROM settings"):
            if name and value:
                queries.remember(fresh, name, value)


def _scanned(connection: sqlite3.Connection, query: str) -> Iterator[Any]:
    """Forwards and backwards, since a scan ends at the first broken page."""
    for order in ("", "DESC"):
        yield from _rows(connection, f"{query} ORDER BY rowid {order}")


def _rows_of_game(damaged: sqlite3.Connection, copy: sqlite3.Connection, id: str, query: str) -> list[Any]:
    """Those of the damaged file if it gives them all, and otherwise whichever has more."""
    with suppress(*_UNREADABLE):
        if (rows := damaged.execute(query, (id,)).fetchall()) or query.startswith(_SCORES):  # a game may have none
            return rows
    return max((list(_rows(source, query, id)) for source in (damaged, copy)), key=len)


def _is_json(text: str) -> bool:
    with suppress(ValueError, RecursionError):
        return json.loads(text) is not None
    return False


def _was_deleted(damaged: sqlite3.Connection, id: str) -> bool:
    """Since the copy was made. One table's word is not enough, because damage can make a table look empty."""
    found = []
    for table, column in (("games", "id"), ("states", "game_id"), ("scores", "game_id")):
        with suppress(*_UNREADABLE):
            found.append(damaged.execute(f"SELECT 1 FROM {table} WHERE {column} = ?", (id,)).fetchone())
    return len(found) > 1 and not any(found)


_GAMES = "SELECT CAST(id AS TEXT), CAST(game AS TEXT), played, CAST(rules AS TEXT), sample, confirmed FROM games"
_STATES = "SELECT CAST(game_id AS TEXT), CAST(state AS TEXT) FROM states"
_UNREADABLE = sqlite3.DatabaseError, UnicodeDecodeError
_SCORES = "SELECT CAST(player AS TEXT), lines, total, won FROM scores"


def _completed(rows: Callable[[str], list[Any]], game: Summary, state: str) -> Summary:
    """With the later columns where the file has them, and otherwise as a migration would fill them."""
    guess = inferred(state, [one.player for one in game.scores])
    later = "SELECT CAST(unfinished AS TEXT), CAST(place AS TEXT), CAST(note AS TEXT) FROM games WHERE id = ?"
    unfinished, place, note = (text or "" for text in next(iter(rows(later)), [guess.unfinished, "", ""]))
    stored = "SELECT CAST(player AS TEXT), named, CAST(own AS TEXT) FROM scores WHERE game_id = ?"
    known = {player: (bool(named), tuple((own or "").split())) for player, named, own in rows(stored)}
    marks = (
        known.get(one.player, guessed) for one, guessed in zip(game.scores, zip(*guess[1:], strict=True), strict=True)
    )
    flags = "SELECT CAST(player AS TEXT), unsure, started FROM scores WHERE game_id = ?"
    flagged: dict[str, Any] = {
        player: {"unsure": bool(unsure), "started": bool(started)} for player, unsure, started in rows(flags)
    }
    won = unfinished in ("", "unsure")
    [minutes] = next(iter(rows("SELECT CAST(minutes AS INTEGER) FROM games WHERE id = ?")), [0])
    game = replace(game, minutes=minutes or 0)
    scores = tuple(
        replace(one, won=one.won and won, named=named, own=own, **flagged.get(one.player, {}))
        for one, (named, own) in zip(game.scores, marks, strict=True)
    )
    return replace(game, scores=scores, unfinished=unfinished, place=place, note=note, saved=game.played)


def _rows(connection: sqlite3.Connection, query: str, *values: object) -> Iterator[Any]:
    """The rows up to the first that SQLite cannot read."""
    with suppress(*_UNREADABLE):
        yield from connection.execute(query, values)


def _score(player: Any, lines: Any, total: Any, won: Any) -> Score | None:
    """Without its lines if need be: the next change to the game counts them again from its positions."""
    for attempt in (lines, "{}"):
        with suppress(DamagedError):
            return queries.score(player, attempt, total, won)
    return None
