"""The user's named decks, and which of them is in use."""

import itertools
import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from scorer.deck.archive import import_deck
from scorer.deck.folder import Deck
from scorer.deck.format import MAX_NAME, clean_name
from scorer.errors import InputError
from scorer.files import building, read_failure, sweep_unfinished, unfinished_beside, write_atomically, writing
from scorer.home import data_folder

DEFAULT_NAME = "My cards"
_DEFAULT_FOLDER = "default"


class Shelf:
    """The decks in the data folder. A deck's identity is its folder's name, which never changes.

    Methods take a deck or its name. Names are compared without regard to letter case.
    """

    def __init__(self, home: Path | None = None) -> None:
        self.folder = (home or data_folder()).absolute() / "decks"
        self._choice = self.folder / "current.txt"
        self._no_default = self.folder / "no-default.txt"  # there once the default deck has been deleted

    def decks(self) -> list[Deck]:
        """Every deck, by name. There is always at least one, though it may have no folder yet."""
        return list(map(self._deck, self.labels()))

    def names(self) -> list[str]:
        return list(self.labels().values())

    def labels(self) -> dict[str, str]:
        """Each deck's name by its identity, in order of name. Decks of the same name are numbered."""
        sweep_unfinished(self.folder)
        own = {folder: _label(self._deck(folder)) for folder in self._folders()}
        labels: dict[str, str] = {}
        for folder, name in own.items():
            repeated = name.casefold() in map(str.casefold, labels.values())
            labels[folder] = _numbered(name, [*own.values(), *labels.values()]) if repeated else name
        return dict(sorted(labels.items(), key=lambda item: item[1].casefold()))

    def current(self) -> Deck:
        folders = self._folders()
        with suppress(OSError):
            chosen = self._choice.read_text(encoding="utf-8", errors="replace").strip()
            if chosen in folders:
                return self._deck(chosen)
        return self._deck(folders[0])

    def with_id(self, id: str) -> Deck:
        if id not in self._folders():
            raise InputError("That deck has been deleted meanwhile; choose another.")
        return self._deck(id)

    def find(self, which: Deck | str) -> Deck:
        if isinstance(which, Deck):
            return self.with_id(which.folder.name)
        for folder, label in self.labels().items():
            if label.casefold() == clean_name(which).casefold():
                return self._deck(folder)
        raise InputError(f"There is no deck called '{clean_name(which)}'; choose one of: {', '.join(self.names())}.")

    def choose(self, which: Deck | str) -> Deck:
        """Make this the current deck."""
        deck = self.find(which)
        write_atomically(self._choice, os.fsencode(deck.folder.name) + b"\n")
        return deck

    def create(self, name: str) -> Deck:
        """A new, empty deck. The current one stays current."""
        name, folder = self._unused(name), self._new_folder()
        with building(folder) as staging:
            Deck(staging).name = name
        return self._deck(folder.name)

    def start(self, name: str) -> Deck:
        """A new, empty deck as the current one, or no new deck at all."""
        deck = self.create(name)
        try:
            return self.choose(deck)
        except InputError:
            self.delete(deck)
            raise

    def free_name(self, name: str) -> str:
        return _numbered(name, self.names())

    def rename(self, which: Deck | str, new_name: str) -> Deck:
        deck = self.find(which)
        same = clean_name(new_name).casefold() == deck.name.casefold()
        deck.name = new_name if same else self._unused(new_name)
        return deck

    def delete(self, which: Deck | str) -> str:
        """Delete a deck for good. Returns the name of the one that is then in use."""
        folder, current = self.find(which).folder, self.current()
        if folder.exists():
            hidden = unfinished_beside(folder)  # renamed first, so that a kill leaves no half of a deck
            with writing(folder):
                folder.rename(hidden)
            shutil.rmtree(hidden, ignore_errors=True)
        if folder.name == _DEFAULT_FOLDER and self._folders()[1:]:
            write_atomically(self._no_default, b"")
        if current.folder == folder:
            with suppress(InputError):  # on a full disk the first deck is current without being chosen
                self.choose(min(self.decks(), key=lambda deck: not deck.folder.exists()))
        return self.labels()[self.current().folder.name]

    def import_deck(self, data: bytes, file_name: str, name: str | None = None) -> Deck:
        """Add the exported deck `data` as a new deck, called `name` or what it calls itself. Replaces nothing."""
        return import_deck(
            data,
            file_name,
            self._new_folder(),
            lambda own: self._unused(name) if name else self.free_name(own),
        )

    def _folders(self) -> list[str]:
        """Folder names, the default deck's first."""
        try:
            found = {entry.name for entry in os.scandir(self.folder) if entry.is_dir() and entry.name[0] != "."}
        except (FileNotFoundError, NotADirectoryError):
            found = set()
        except OSError as error:
            raise read_failure(self.folder, error) from error
        others = sorted(found - {_DEFAULT_FOLDER})
        # With no folder the default deck is only an offer, which must not stand before a real deck of its name.
        taken = any(_label(self._deck(folder)).casefold() == DEFAULT_NAME.casefold() for folder in others)
        if _DEFAULT_FOLDER not in found and others and (taken or self._no_default.exists()):
            return others
        return [_DEFAULT_FOLDER, *others]

    def _deck(self, folder: str) -> Deck:
        return Deck(self.folder / folder, default_name=DEFAULT_NAME if folder == _DEFAULT_FOLDER else "", ours=True)

    def _new_folder(self) -> Path:
        return self.folder / f"deck-{os.urandom(4).hex()}"

    def _unused(self, name: str) -> str:
        name = clean_name(name)
        if name.casefold() in map(str.casefold, self.names()):
            raise InputError(f"There is already a deck called '{name}'; choose another name.")
        return name


def _numbered(name: str, names: Iterable[str]) -> str:
    taken = set(map(str.casefold, names))
    offers = itertools.chain([name], (f"{name[: MAX_NAME - 8]} ({count})" for count in itertools.count(2)))
    return next(free for free in offers if free.casefold() not in taken)


def _label(deck: Deck) -> str:
    """The deck's name; one deck from a newer version must not hide the others."""
    try:
        return deck.name
    except InputError:
        return deck.folder.name
