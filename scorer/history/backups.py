"""Dated copies of the history, one for each of the last few days on which it changed."""

import sqlite3
import threading
from contextlib import closing, suppress
from datetime import date, datetime
from pathlib import Path
from time import monotonic

from scorer.files import sweep_unfinished, unfinished_beside
from scorer.history import queries

KEPT = 5
BYTES_A_SECOND = 100_000  # so a short history is copied every few seconds, and a long one too seldom to delay the taps


class Backups:
    def __init__(self, history: Path) -> None:
        self._history, self.folder = history, history.with_name("backups")
        self._due, self._copying = 0.0, threading.Lock()

    def copies(self) -> list[Path]:
        """The newest first."""
        with suppress(OSError):
            return sorted(self.folder.glob("history-????-??-??.sqlite3"), reverse=True)
        return []

    def newest_sound(self) -> Path | None:
        return next(filter(_is_sound, self.copies()), None)

    def refresh(self, connection: sqlite3.Connection, now: bool = False) -> None:
        """Bring today's copy up to date, if it is time. A copy that cannot be made must not stop the game."""
        if monotonic() < self._due and not now:
            return
        with suppress(OSError, sqlite3.Error), self._copying:
            file = self._history.stat()
            if now or all(copy.stat().st_mtime < file.st_mtime for copy in self.copies()[:1]):
                self._due = monotonic() + file.st_size / BYTES_A_SECOND
                self._copy(connection)

    def _copy(self, connection: sqlite3.Connection) -> None:
        self.folder.mkdir(exist_ok=True)
        sweep_unfinished(self.folder)
        unfinished = unfinished_beside(self.folder / "copy")
        try:
            with closing(sqlite3.connect(unfinished)) as copy:
                connection.backup(copy, progress=_give_up_if_locked)
            if _is_sound(unfinished):  # damage that no query has met yet must not push out a good copy
                today, accounted = self.folder / f"history-{date.today()}.sqlite3", queries.accounted_for(connection)
                for old in [today, *[copy for copy in self.copies() if copy != today][KEPT - 1 :]]:
                    if old.exists() and _games_in(old) - accounted:  # it holds a game that the history has lost
                        old.rename(self.folder / f"kept-{datetime.now():%Y%m%d-%H%M%S}-{old.name}")
                    elif old != today:
                        old.unlink()
                unfinished.replace(today)
        finally:
            unfinished.unlink(missing_ok=True)


def _give_up_if_locked(status: int, *_: int) -> None:
    """Left to itself, the backup would wait for ever."""
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise sqlite3.OperationalError("locked")


def _games_in(path: Path) -> set[str]:
    with suppress(sqlite3.Error, UnicodeDecodeError), closing(sqlite3.connect(path)) as connection:
        return queries.scored(connection)
    return set()


def is_whole(connection: sqlite3.Connection) -> bool:
    """SQLite's own check does not look inside a long text, so a zeroed page of one is looked for too."""
    zeroed = connection.execute("SELECT 1 FROM states WHERE instr(CAST(state AS BLOB), x'00')").fetchone()
    return not zeroed and connection.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok"


def _is_sound(path: Path) -> bool:
    with suppress(sqlite3.Error, UnicodeDecodeError), closing(sqlite3.connect(path)) as connection:
        return is_whole(connection)
    return False
