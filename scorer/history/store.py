"""The history as the page uses it."""

import json
import secrets
import threading
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from sqlite3 import Connection
from typing import Any, TypeVar

from scorer.errors import InputError
from scorer.history import queries
from scorer.history.database import BusyError, Database, UnavailableError, Work
from scorer.history.photos import Photos
from scorer.history.queries import DELETED
from scorer.history.records import Record, Summary

T = TypeVar("T")
FILE = "history.sqlite3"


class History:
    """Games, their photos and the page's settings, in one folder. Safe to share between threads.

    What a full or read-only disk refuses is held in memory, so that play goes on, and is saved by the next
    change or `flush` that the disk accepts. `trouble` says so meanwhile.
    """

    def __init__(self, folder: Path) -> None:
        self._database = Database(folder / FILE)
        self._photos = Photos(folder / "photos")
        self._games: dict[str, Record] = {}  # not saved yet
        self._unchecked: set[str] = set()  # of those, the ones begun while the file could not be read
        self._settings: dict[str, str] = {}  # likewise
        self._lock = threading.RLock()
        self.trouble: str | None = None

    @property
    def notices(self) -> list[str]:
        return self._database.notices

    def load(self, id: str) -> Record | None:
        with self._lock:
            return self._games.get(id) or self._read(lambda connection: queries.load(connection, id), None)

    def change(self, id: str, edit: Callable[[Record | None], Record]) -> Record:
        """Apply `edit` to the latest state of a game, so that nobody's change is written over."""
        edited: list[Record] = []

        def apply(connection: Connection) -> None:
            if not edited:  # it runs again if the file turns out to be damaged
                if id not in self._games:
                    self._unchecked.discard(id)  # left by an edit that was refused
                edited.append(edit(self._games.get(id) or queries.load(connection, id)))
            self._games[id] = edited[0]

        with self._lock:
            self._save(apply)
            if not edited:
                edited.append(edit(self._games.get(id) or self._stored(id)))
                self._games[id] = edited[0]
            return edited[0]

    def flush(self) -> None:
        """Try again to save what the disk refused."""
        with self._lock:
            if self._games or self._settings or self._photos.waiting:
                self._save()

    def back_up(self) -> None:
        with self._lock:
            self._database.back_up()

    def delete(self, id: str) -> None:
        """Remove a game and its photos for good."""
        with self._lock:
            # Asked directly, so that a file that cannot be read is not taken for one without the game.
            if id not in self._unchecked and self._database.read(lambda connection: queries.load(connection, id), None):
                self._database.write(lambda connection: queries.delete(connection, id))
                self._database.back_up()  # or a restore would bring it back
            self._unchecked.discard(id)
            self._games.pop(id, None)
            self._photos.delete(id)

    def prune(self, before: datetime, sparing: Collection[str] = ()) -> None:
        """Delete the games that were emptied before then. No list shows them, but they keep photos for Redo."""
        for id in self._read(lambda connection: queries.emptied(connection, before), list[str]()):
            if id not in sparing:
                with suppress(InputError):
                    self.delete(id)

    def recent(
        self, game: str | None = None, limit: int = -1, since: datetime | None = None, before: datetime | None = None
    ) -> list[Summary]:
        """Games with a score, newest first."""
        return self._read(lambda connection: queries.recent(connection, game, limit, since, before), [])

    def unsettled(self) -> list[Summary]:
        """Games that were left with totals in doubt, which nobody has accepted."""
        return self._read(queries.unsettled, [])

    def sizes(self) -> dict[str, int]:
        """The bytes of each game with its photos."""
        return {
            id: size + sum(path.stat().st_size for path in self._photos.files(id))
            for id, size in self._read(queries.lengths, dict[str, int]()).items()
        }

    def add_missing(
        self,
        games: Sequence[tuple[Record, Mapping[str, bytes]]],
        opens: Callable[[Record], bool],
        is_picture: Callable[[bytes], bool],
    ) -> tuple[int, int, int]:
        """Keep those games and photos that are not here, or are damaged here. Counts the new, mended and whole."""

        def has_photo(id: str, digest: str) -> bool:
            with suppress(InputError):
                return is_picture(self._photos.get(id, digest))
            return False

        def work(connection: Connection) -> tuple[int, int, int]:
            added = mended = 0
            for record, photos in games:
                here = queries.load(connection, id := record.summary.id)
                kept = here if here and opens(here) else None
                # A photo that the game here has dropped stays out.
                lost = [one for one in photos if (not kept or one in kept.state) and not has_photo(id, one)]
                for digest in lost:
                    self._photos.write(id, digest, photos[digest])
                if not kept:
                    queries.save(connection, record)
                    queries.forget(connection, DELETED + id)
                added, mended = added + (not here), mended + bool(here and (lost or not kept))
            return added, mended, len(games) - added - mended

        with self._lock:
            self._save()
            counts = self._database.write(work)
            self._database.back_up()
            return counts

    def in_progress(self, since: datetime) -> list[Summary]:
        """Games that were changed since then and are not finished, the latest first."""
        return self._read(lambda connection: queries.in_progress(connection, since), [])

    def bests(self, game: str, before: datetime) -> list[tuple[str, str, int]]:
        return self._read(lambda connection: queries.bests(connection, game, before), [])

    def people(self, games: int = -1, without: str = "") -> list[str]:
        """Everyone named in the latest `games`, leaving out the game with the id `without`; the latest first."""
        return self._read(lambda connection: queries.people(connection, games, without), [])

    def change_games_of(self, name: str, edit: Callable[[Record], Record]) -> set[str]:
        """Apply `edit` to every game of one person, or if it refuses any, to none. Returns their ids."""

        def work(connection: Connection) -> set[str]:
            ids = queries.games_of(connection, name)
            for record in filter(None, (queries.load(connection, id) for id in ids)):
                queries.save(connection, edit(record))
            return ids

        with self._lock:
            self._save()
            return self._database.write(work)

    def setting(self, name: str, default: T) -> T:
        """What was remembered under `name`, if it is of the same type as `default`."""
        with self._lock:
            text = self._settings.get(name) or self._read(lambda connection: queries.setting(connection, name), None)
        return _parsed(text, default)

    def remember(self, name: str, value: Any) -> None:
        with self._lock:
            self._settings[name] = json.dumps(value)
            self._save()

    def remember_with_change(self, name: str, value: Any) -> None:
        """From within an edit, so that both are saved or neither."""
        self._settings[name] = json.dumps(value)

    def add_photo(self, album: str, digest: str, jpeg: bytes) -> None:
        """Keep a photo. An album is a game's id."""
        with self._lock:
            self._photos.add(album, digest, jpeg)
            with suppress(InputError):  # the next save tries again, and reports it
                self._photos.flush()

    def photo(self, album: str, digest: str) -> bytes:
        with self._lock:
            return self._photos.get(album, digest)

    def photos(self, album: str) -> dict[str, bytes]:
        with self._lock:
            return {path.stem: self._photos.get(album, path.stem) for path in self._photos.files(album)}

    def has_photos(self, album: str) -> bool:
        return bool(self._photos.files(album))

    def albums_with(self, digest: str) -> list[str]:
        return self._photos.albums_with(digest)

    def games_with_photo(self, digest: str) -> list[Summary]:
        with self._lock:
            return [record.summary for album in self._photos.albums_with(digest) if (record := self.load(album))]

    def keep_only(self, album: str, digests: Collection[str]) -> None:
        """Delete the other photos of an album."""
        with self._lock:
            self._photos.delete(album, digests)

    def _stored(self, id: str) -> Record | None:
        """The game to be changed. Unlike `load`, it never takes a locked file for one without the game."""
        try:
            return self._database.read(lambda connection: queries.load(connection, id), None)
        except BusyError:
            raise
        except UnavailableError:
            self._unchecked.add(id)
            return None

    def _read(self, work: Work[T], nothing: T) -> T:
        with self._lock:
            try:
                return self._database.read(work, nothing)
            except UnavailableError as error:
                self.trouble = str(error)
                return nothing

    def _save(self, first: Work[None] | None = None) -> None:
        """Run `first`, then write all that is waiting, in one transaction."""

        def work(connection: Connection) -> None:
            if first:
                first(connection)
            for id, record in self._games.items():
                if id in self._unchecked and queries.load(connection, id):  # it was no new game, so keep both
                    record = replace(record, summary=replace(record.summary, id=secrets.token_hex(6)))
                queries.save(connection, record)
            for name, value in self._settings.items():
                queries.remember(connection, name, value)

        try:
            self._database.write(work)
        except UnavailableError as error:
            self.trouble = str(error)
            return
        self._games.clear()
        self._unchecked.clear()
        self._settings.clear()
        try:
            self._photos.flush()
            self.trouble = None
        except InputError as error:
            self.trouble = str(error)


def _parsed(text: str | None, default: T) -> T:
    with suppress(ValueError):
        if text and isinstance(value := json.loads(text), type(default)):
            return value
    return default
