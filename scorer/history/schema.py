"""The tables. SQLite's user_version says how many of the steps a file has been through."""

import sqlite3
from collections.abc import Callable

from scorer.history.migration.database_1 import inferred


def _fill_in_version_2(connection: sqlite3.Connection) -> None:
    for (id,) in connection.execute("SELECT id FROM games").fetchall():
        state = connection.execute("SELECT CAST(state AS TEXT) FROM states WHERE game_id = ?", (id,)).fetchone()
        rows = connection.execute("SELECT seat, player FROM scores WHERE game_id = ? ORDER BY seat", (id,)).fetchall()
        game = inferred(state[0] if state else "", [str(player) for _, player in rows])
        connection.execute("UPDATE games SET saved = played, unfinished = ? WHERE id = ?", (game.unfinished, id))
        connection.executemany(
            "UPDATE scores SET named = ?, own = ?, won = won AND ? WHERE game_id = ? AND seat = ?",
            [
                (named, " ".join(own), not game.unfinished, id, seat)
                for (seat, _), named, own in zip(rows, game.named, game.own, strict=True)
            ],
        )


# Add a step to change the schema; never edit one that has been released.
STEPS: tuple[tuple[str | Callable[[sqlite3.Connection], None], ...], ...] = (
    (
        """CREATE TABLE games (
            id TEXT PRIMARY KEY, game TEXT NOT NULL, played TEXT NOT NULL, rules TEXT NOT NULL,
            sample INTEGER NOT NULL, confirmed INTEGER NOT NULL
        )""",
        "CREATE INDEX games_by_time ON games (game, played)",
        """CREATE TABLE scores (
            game_id TEXT NOT NULL REFERENCES games ON DELETE CASCADE, seat INTEGER NOT NULL,
            player TEXT NOT NULL, lines TEXT NOT NULL, total INTEGER NOT NULL, won INTEGER NOT NULL,
            PRIMARY KEY (game_id, seat)
        ) WITHOUT ROWID""",
        # Apart from the games, so that listing thousands of them reads none of these long texts.
        "CREATE TABLE states (game_id TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE, state TEXT NOT NULL)",
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    ),
    (
        "ALTER TABLE games ADD unfinished TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE games ADD place TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE games ADD note TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE games ADD saved TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE scores ADD named INTEGER NOT NULL DEFAULT 1",
        "ALTER TABLE scores ADD own TEXT NOT NULL DEFAULT ''",
        _fill_in_version_2,
        "CREATE INDEX games_by_saving ON games (saved)",
    ),
    (  # games that counted before still do, and as sure
        "ALTER TABLE games ADD minutes INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE scores ADD unsure INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE scores ADD started INTEGER NOT NULL DEFAULT 0",
        "UPDATE scores SET unsure = 1 WHERE game_id IN (SELECT id FROM games WHERE unfinished = 'open')",
    ),
)
VERSION = len(STEPS)


class NewerError(Exception):
    """The file was written by a later release: good data that must not be touched."""


class DamagedError(Exception):
    """A row holds what no version wrote."""


def upgrade(connection: sqlite3.Connection) -> None:
    """Bring the file to VERSION in one transaction."""
    if _version(connection) == VERSION:
        return
    connection.execute("BEGIN IMMEDIATE")
    for step in STEPS[_version(connection) :]:  # asked again, since another process may just have done it
        for statement in step:
            if callable(statement):
                statement(connection)
            else:
                connection.execute(statement)
    connection.execute(f"PRAGMA user_version = {VERSION}")
    connection.execute("COMMIT")


def _version(connection: sqlite3.Connection) -> int:
    version = int(connection.execute("PRAGMA user_version").fetchone()[0])
    if not 0 <= version < 100:
        raise DamagedError
    if version > VERSION:
        raise NewerError(version)
    return version
