"""A deck as a folder: deck.json, one file for each lesson in lessons/, and a disposable cache/."""

import os
from collections.abc import Callable, Collection, Hashable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from scorer.bundled import templates_folder
from scorer.deck import derived
from scorer.deck.format import LESSONS, MAX_RECORD_BYTES, SETTINGS, DamagedError, Settings, clean_name, printable
from scorer.deck.lesson import (
    FILE_NAME,
    MAX_LESSON_BYTES,
    Lesson,
    StoredLesson,
    dump_lesson,
    file_name,
    load_picture,
    title_of,
)
from scorer.errors import InputError
from scorer.files import SET_ASIDE, read_failure, read_limited, set_aside, sweep_unfinished, write_atomically, writing
from scorer.home import data_folder

MAX_LESSONS = 5000

_Stamp = tuple[int, int, int, int]
# By folder and file name, shared by all Deck objects, so that listing a deck again costs one stat a lesson.
_opened: dict[Path, dict[str, tuple[_Stamp, StoredLesson]]] = {}


class Deck:
    """What has been learned about one copy of a game. An empty or missing folder means nothing yet.

    Every change replaces or deletes one file, so a kill leaves the old state or the new.
    """

    def __init__(self, folder: Path | str, *, default_name: str = "", ours: bool = False) -> None:
        """`ours` says that this program made the folder, so that no file in it can be someone else's."""
        self._ours = ours
        self.folder = Path(folder).absolute()
        self._default_name = default_name or self.folder.name
        self._stuck: set[Path] = set()  # damaged, on a disk that would not let them be renamed
        bundled = self.folder == templates_folder()
        self._cache = data_folder() / "cache" if bundled else self.folder / "cache"

    def __repr__(self) -> str:
        return f"Deck({str(self.folder)!r})"

    @property
    def name(self) -> str:
        return self._settings().name or self._default_name

    @name.setter
    def name(self, name: str) -> None:
        self._save(replace(self._settings(), name=clean_name(name)))

    @property
    def side_by_side(self) -> bool:
        """Whether plants on these cards join by lying side by side, with no vines to mark."""
        return self._settings().side_by_side

    @side_by_side.setter
    def side_by_side(self, on: bool) -> None:
        self._save(replace(self._settings(), side_by_side=bool(on)))

    @property
    def revision(self) -> Hashable:
        """A value that changes whenever the content does."""
        lessons = tuple((lesson.id, lesson.title, lesson.fingerprint) for lesson in self._stored().values())
        return str(self.folder), self._settings(), lessons

    @property
    def notices(self) -> list[str]:
        """A sentence for each damaged file, for as long as it lies in the folder."""
        self._stored()
        aside = [*self.folder.glob(f"{SETTINGS}{SET_ASIDE}*"), *self.folder.glob(f"{LESSONS}/*.zip{SET_ASIDE}*")]
        return [_notice(path, "was damaged and has been set aside") for path in sorted(aside)] + [
            _notice(path, "is damaged and is left out") for path in sorted(self._stuck) if path.exists()
        ]

    def lessons(self, game: str | None = None) -> list[Lesson]:
        """The lessons, of one game or of all, oldest first."""
        return [lesson for lesson in self._stored().values() if game in (None, lesson.game)]

    def add(self, lesson: Lesson) -> None:
        """Keep `lesson` as the newest, in place of any with the same id."""
        stored = self._stored()
        path = self.folder / LESSONS / file_name(lesson.id)
        if len(stored) >= MAX_LESSONS and path.name not in stored:
            raise InputError(f"{self.folder} has reached the limit of {MAX_LESSONS} lessons; forget some first.")
        data = dump_lesson(lesson, max((other.order for other in stored.values()), default=0) + 1)
        if not (self.folder / SETTINGS).exists():
            self._save(Settings())
        self._write(path, data)
        self._tidy()

    def remove(self, id: str) -> None:
        """Forget the lesson with this id, if there is one."""
        for name, (_, lesson) in self._scan().items():
            if lesson.id == printable(id):
                with writing(self.folder):
                    (self.folder / LESSONS / name).unlink(missing_ok=True)
        self._tidy()

    def derived(
        self, lesson: Lesson, key: str, compute: Callable[[Lesson], Mapping[str, NDArray[Any]]], again: bool = False
    ) -> dict[str, NDArray[Any]]:
        """The arrays that `compute(lesson)` returns, worked out once for each content of the lesson, or else `again`.

        Change `key` whenever `compute` would give other arrays. They are shared, so do not write to them.
        """
        if not isinstance(lesson, StoredLesson):
            return dict(compute(lesson))
        return derived.cached(self._cache, lesson.fingerprint, key, partial(compute, lesson), again)

    def keep_derived(self, game: str, keys: Collection[str]) -> None:
        """Of what was worked out from one game's lessons, keep only what lies under these keys."""
        derived.prune(self._cache, {one.fingerprint for one in self._stored().values() if one.game != game}, keys)

    def checked_files(self) -> dict[str, bytes]:
        """The content of each lesson's file by the lesson's id, oldest first. Damaged ones are set aside instead."""
        whole = {}
        for name, lesson in self._stored().items():
            path = self.folder / LESSONS / name
            content = read_limited(path, MAX_LESSON_BYTES, "lesson")
            try:
                load_picture(content)
                whole[lesson.id] = content
            except DamagedError:
                self._set_aside(path)
        return whole

    def _stored(self) -> dict[str, StoredLesson]:
        """Lessons by file name, oldest first. Of copies of one lesson, the newest counts."""
        found = sorted(self._scan().items(), key=lambda item: (item[1][1].order, item[1][1].taught, item[0]))
        newest = {lesson.id: name for name, (_, lesson) in found}
        return {name: lesson for name, (_, lesson) in found if newest[lesson.id] == name}

    def _scan(self) -> dict[str, tuple[_Stamp, StoredLesson]]:
        self._settings()  # refuses a newer format
        folder = self.folder / LESSONS
        try:
            entries = [entry for entry in os.scandir(folder) if entry.name.endswith(".zip") and entry.name[0] != "."]
        except FileNotFoundError:
            entries = []
        except OSError as error:
            raise self._unusable(folder, error) from error
        known, found = _opened.get(folder, {}), {}
        for entry in entries:
            try:
                stat = entry.stat()
                stamp = stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns
                if entry.name in known and known[entry.name][0] == stamp:
                    found[entry.name] = known[entry.name]
                else:
                    path = Path(entry)
                    found[entry.name] = stamp, StoredLesson(path, entry.path, partial(self._picture, path))
            except FileNotFoundError:
                continue  # forgotten by another process just now
            except OSError as error:
                raise read_failure(Path(entry), error) from error
            except DamagedError:
                if self._ours or FILE_NAME.fullmatch(entry.name):  # else it is someone's own zip
                    self._set_aside(Path(entry))
        _opened[folder] = found
        return found

    def _picture(self, path: Path) -> NDArray[Any]:
        try:
            return load_picture(path)
        except OSError as error:
            raise read_failure(path, error) from error
        except DamagedError as error:
            self._set_aside(path)
            way_on = "move it out of the deck" if path in self._stuck else "it has been set aside, so try again"
            raise InputError(f"{path} is damaged ({error}); {way_on}.") from error

    def _settings(self) -> Settings:
        path = self.folder / SETTINGS
        try:
            with path.open("rb") as file:
                return Settings.load(file.read(min(os.fstat(file.fileno()).st_size, MAX_RECORD_BYTES)), str(path))
        except FileNotFoundError:
            return Settings()
        except OSError as error:
            raise self._unusable(path, error) from error
        except DamagedError as error:
            if not (self._ours or any(FILE_NAME.match(one.name) for one in self.folder.glob(f"{LESSONS}/*"))):
                raise InputError(
                    f"{path} is not a deck of this program ({error}) and has been left alone; name another folder."
                ) from error
            self._set_aside(path)
            return Settings()

    def _unusable(self, path: Path, error: OSError) -> InputError:
        if isinstance(error, NotADirectoryError):
            return InputError(
                f"{self.folder} is not a deck folder; name a folder, or bring in a deck file with 'scorer deck import'."
            )
        return read_failure(path, error)

    def _set_aside(self, path: Path) -> None:
        try:
            set_aside(path)
        except InputError:
            self._stuck.add(path)

    def _save(self, settings: Settings) -> None:
        self._write(self.folder / SETTINGS, settings.dump())

    def _write(self, path: Path, data: bytes) -> None:
        if path in self._stuck and path.exists():
            set_aside(path)
        self._stuck.discard(path)
        write_atomically(path, data)

    def _tidy(self) -> None:
        sweep_unfinished(self.folder / LESSONS)
        derived.prune(self._cache, {lesson.fingerprint for lesson in self._stored().values()})


def _notice(path: Path, state: str) -> str:
    if path.name.startswith(SETTINGS):
        return f"{path} {state}; set the deck's name and switch again, then delete that file."
    return f"{path} {state}; teach {title_of(path) or 'its photo'} again, then delete that file."
