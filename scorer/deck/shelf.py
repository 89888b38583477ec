"""The user's named decks, and which of them is in use."""

import itertools
import os
import shutil
from contextlib import suppress
from pathlib import Path

from scorer.deck.archive import import_deck
from scorer.deck.folder import Deck
from scorer.deck.format import MAX_NAME, clean_name
from scorer.errors import InputError
from scorer.files import read_failure, unfinished_beside, write_atomically, writing
from scorer.home import data_folder

DEFAULT_NAME = "My cards"
_DEFAULT_FOLDER = "default"


class Shelf:
    """The decks in the data folder. Names are compared without regard to letter case."""

    def __init__(self, home: Path | None = None) -> None:
        self.folder = (home or data_folder()).absolute() / "decks"
        self._choice = self.folder / "current.txt"

    def decks(self) -> list[Deck]:
        """Every deck, by name. There is always at least one, though it may have no folder yet."""
        return sorted(map(self._deck, self._folders()), key=lambda deck: _label(deck).casefold())

    def names(self) -> list[str]:
        return [_label(deck) for deck in self.decks()]

    def current(self) -> Deck:
        folders = self._folders()
        with suppress(OSError):
            chosen = self._choice.read_text(encoding="utf-8", errors="replace").strip()
            if chosen in folders:
                return self._deck(chosen)
        return self._deck(folders[0])

    def find(self, name: str) -> Deck:
        for deck in self.decks():
            if _label(deck).casefold() == clean_name(name).casefold():
                return deck
        raise InputError(f"There is no deck called '{clean_name(name)}'; choose one of: {', '.join(self.names())}.")

    def choose(self, name: str) -> Deck:
        """Make this the current deck."""
        deck = self.find(name)
        write_atomically(self._choice, os.fsencode(deck.folder.name) + b"\n")
        return deck

    def create(self, name: str) -> Deck:
        """A new, empty deck. The current one stays current."""
        name = self._unused(name)
        deck = Deck(self._new_folder())
        deck.name = name
        return deck

    def rename(self, name: str, new_name: str) -> Deck:
        deck = self.find(name)
        same = clean_name(new_name).casefold() == deck.name.casefold()
        deck.name = new_name if same else self._unused(new_name)
        return deck

    def delete(self, name: str) -> None:
        folder = self.find(name).folder
        if folder.exists():
            hidden = unfinished_beside(folder)  # renamed first, so that a kill leaves no half of a deck
            with writing(folder):
                folder.rename(hidden)
            shutil.rmtree(hidden, ignore_errors=True)

    def import_deck(self, data: bytes, file_name: str, name: str | None = None) -> Deck:
        """Add the exported deck `data` as a new deck, called `name` or what it calls itself. Replaces nothing."""
        return import_deck(
            data, file_name, self._new_folder(), lambda own: self._unused(name) if name else self._numbered(own)
        )

    def _folders(self) -> list[str]:
        """Folder names, the default deck's first."""
        try:
            found = {entry.name for entry in os.scandir(self.folder) if entry.is_dir() and entry.name[0] != "."}
        except (FileNotFoundError, NotADirectoryError):
            found = set()
        except OSError as error:
            raise read_failure(self.folder, error) from error
        return [_DEFAULT_FOLDER, *sorted(found - {_DEFAULT_FOLDER})]

    def _deck(self, folder: str) -> Deck:
        return Deck(self.folder / folder, default_name=DEFAULT_NAME if folder == _DEFAULT_FOLDER else "")

    def _new_folder(self) -> Path:
        return self.folder / f"deck-{os.urandom(4).hex()}"

    def _unused(self, name: str) -> str:
        name = clean_name(name)
        if name.casefold() in map(str.casefold, self.names()):
            raise InputError(f"There is already a deck called '{name}'; choose another name.")
        return name

    def _numbered(self, name: str) -> str:
        taken = set(map(str.casefold, self.names()))
        names = itertools.chain([name], (f"{name[: MAX_NAME - 8]} ({count})" for count in itertools.count(2)))
        return next(free for free in names if free.casefold() not in taken)


def _label(deck: Deck) -> str:
    """The deck's name; one deck from a newer version must not hide the others."""
    try:
        return deck.name
    except InputError:
        return deck.folder.name
