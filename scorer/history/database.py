"""The SQLite file: one transaction at a time, a damaged file rebuilt, every failure one sentence."""

import errno
import sqlite3
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

from scorer.errors import InputError
from scorer.files import SET_ASIDE, set_aside, unfinished_beside, write_failure, writing
from scorer.history.backups import Backups, is_whole
from scorer.history.salvage import salvage
from scorer.history.schema import VERSION, DamagedError, NewerError, upgrade

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]

LOCK_SECONDS = 5.0
_QUICK_COPY = 3_000_000  # bytes

# Plain SQLITE_ERROR means a missing table or column here, since the statements themselves are fixed.
_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR}
_AS_ERRNO = {
    sqlite3.SQLITE_FULL: errno.ENOSPC,
    sqlite3.SQLITE_READONLY: errno.EROFS,
    sqlite3.SQLITE_CANTOPEN: errno.EACCES,
    sqlite3.SQLITE_PERM: errno.EACCES,
}


class UnavailableError(InputError):
    """The file cannot be used just now, through no fault of its content."""


class BusyError(UnavailableError):
    """Another program holds the file's lock."""


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._backups = Backups(path)
        self._checked, self._restored = False, False

    @property
    def notices(self) -> list[str]:
        """A sentence for each damaged file, for as long as it lies in the folder."""
        restored = [f"The history was missing, so it was restored from the newest copy in {self._backups.folder}."]
        return (restored if self._restored else []) + [
            f"The history was damaged, so it was rebuilt from what could be read and any copy in "
            f"{self._backups.folder}, and the old file set aside as {path}; "
            "check your latest games, then delete that file."
            for path in sorted(self.path.parent.glob(f"{self.path.name}{SET_ASIDE}*"))
        ]

    def read(self, work: Work[T], nothing: T) -> T:
        """The result of `work`, or `nothing` if no game was ever saved."""
        try:
            exists = self.path.is_file()
        except OSError as error:
            raise UnavailableError(write_failure(self.path, error)) from error
        return self._run(work, "BEGIN") if exists or self._backups.copies() else nothing

    def write(self, work: Work[T]) -> T:
        """Run `work` with every other writer shut out. All of it is saved, or none."""
        try:
            with writing(self.path):
                self.path.parent.mkdir(parents=True, exist_ok=True)
        except InputError as error:
            raise UnavailableError(error) from error
        return self._run(work, "BEGIN IMMEDIATE")

    def back_up(self) -> None:
        """Now. A long history is copied in the background, so that the tap which ends a game does not wait."""

        def copy() -> None:
            with suppress(sqlite3.Error), closing(_connect(self.path)) as connection:
                self._backups.refresh(connection, now=True)

        with suppress(OSError):
            if self.path.stat().st_size < _QUICK_COPY:
                copy()
            else:
                threading.Thread(target=copy).start()

    def _run(self, work: Work[T], begin: str, *, fresh: bool = False) -> T:
        try:
            if not fresh and self._is_lost():
                raise DamagedError
            # A connection each time costs well under a millisecond, and suits any thread.
            with closing(_connect(self.path)) as connection:
                upgrade(connection)
                # Once at the start, since damage can lie where no query looks for a long time.
                if not self._checked and not is_whole(connection):
                    raise DamagedError
                self._checked = True
                connection.execute(begin)
                result = work(connection)
                connection.execute("COMMIT")
                self._backups.refresh(connection)
                return result
        except NewerError as error:
            raise UnavailableError(
                f"{self.path} is in history format {error} and this version reads up to format {VERSION}; "
                "update the program to use it."
            ) from error
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise  # a fault of the program, for which no file may be set aside
        except (sqlite3.DatabaseError, DamagedError, UnicodeDecodeError) as error:
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
            if code == sqlite3.SQLITE_BUSY:
                raise BusyError(f"{self.path} is in use by another program; close that and try again.") from error
            if fresh or code not in _DAMAGE:
                cause = OSError(_AS_ERRNO.get(code, errno.EIO), str(error))
                raise UnavailableError(write_failure(self.path, cause)) from error
        self._rebuild()
        return self._run(work, begin, fresh=True)

    def _is_lost(self) -> bool:
        """SQLite takes a missing or empty file for a new history."""
        with suppress(OSError):
            return not (self.path.exists() and self.path.stat().st_size) and bool(self._backups.copies())
        return False

    def _rebuild(self) -> None:
        """Put what is left into a new file. The old one is set aside whole, once the new one is complete."""
        rebuilt, missing = unfinished_beside(self.path), not self.path.exists()
        try:
            with (
                closing(_connect(":memory:" if missing else self.path)) as damaged,
                closing(_connect(self._backups.newest_sound() or ":memory:")) as copy,
                closing(_connect(rebuilt)) as fresh,
            ):
                upgrade(fresh)
                fresh.execute("BEGIN")
                salvage(damaged, copy, fresh)
                fresh.execute("COMMIT")
            if not missing:
                set_aside(self.path)
            self._restored |= missing
            rebuilt.replace(self.path)
        except (InputError, OSError, sqlite3.Error) as error:
            raise UnavailableError(
                f"{self.path} is damaged and no mended copy can be saved; free some space or allow writing there."
            ) from error
        finally:
            with suppress(OSError):
                rebuilt.unlink()


def _connect(path: Path | str) -> sqlite3.Connection:
    connection = sqlite3.connect(path, LOCK_SECONDS, isolation_level=None)
    connection.text_factory = lambda text: text.decode(errors="replace")  # a bad byte spoils one letter
    connection.execute("PRAGMA foreign_keys = ON")
    return connection
