"""The photos of each game, as files in a folder of its own."""

import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from scorer.errors import InputError
from scorer.files import read_failure, write_atomically

PLAIN = re.compile(r"[\w-]{1,80}", re.ASCII)


class Photos:
    """A photo that the disk refuses waits in memory until `flush` succeeds."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._unsaved: dict[Path, bytes] = {}

    @property
    def waiting(self) -> bool:
        return bool(self._unsaved)

    def add(self, album: str, digest: str, jpeg: bytes) -> None:
        self._unsaved[self._path(album, digest)] = jpeg

    def flush(self) -> None:
        for path, jpeg in list(self._unsaved.items()):
            write_atomically(path, jpeg)
            del self._unsaved[path]

    def write(self, album: str, digest: str, jpeg: bytes) -> None:
        write_atomically(self._path(album, digest), jpeg)

    def files(self, album: str) -> list[Path]:
        return [path for path in self._path(album, "any").parent.glob("*.jpg") if PLAIN.fullmatch(path.stem)]

    def get(self, album: str, digest: str) -> bytes:
        path = self._path(album, digest)
        try:
            return self._unsaved.get(path) or path.read_bytes()
        except OSError as error:
            raise read_failure(path, error) from error

    def albums_with(self, digest: str) -> list[str]:
        return [path.parent.name for path in self._folder.glob(f"*/{self._path('any', digest).name}")]

    def delete(self, album: str, kept: Collection[str] = ()) -> None:
        folder = self._path(album, "any").parent
        for path in [*self._unsaved, *folder.glob("*.jpg")]:
            if path.parent == folder and path.stem not in kept:
                self._unsaved.pop(path, None)
                with suppress(OSError):
                    path.unlink()
        with suppress(OSError):  # it still holds photos
            folder.rmdir()

    def _path(self, album: str, digest: str) -> Path:
        if not (PLAIN.fullmatch(album) and PLAIN.fullmatch(digest)):
            raise InputError("That is not a photo of a saved game; open the game from the history.")
        return self._folder / album / f"{digest}.jpg"
