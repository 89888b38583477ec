"""A whole deck as one file: a zip of deck.json and the lesson files."""

import re
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

from scorer.deck.folder import MAX_LESSONS, Deck
from scorer.deck.format import (
    LESSONS,
    MAX_RECORD_BYTES,
    SETTINGS,
    DamagedError,
    Settings,
    pack,
    read_member,
    unpacking,
)
from scorer.deck.lesson import MAX_LESSON_BYTES, StoredLesson, file_name, load_picture
from scorer.errors import InputError
from scorer.files import read_limited, too_large, unfinished_beside, write_atomically, writing

MAX_ARCHIVE_BYTES = 1_000_000_000
_LESSON_NAME = re.compile(rf"{LESSONS}/[0-9a-f]{{24}}\.zip")


def export_deck(deck: Deck) -> bytes:
    """The deck as one file, without its cache or damaged files."""
    members = {SETTINGS: Settings(deck.name, deck.side_by_side).dump()}
    for lesson, path in zip(deck.lessons(), deck.lesson_files(), strict=False):
        members[f"{LESSONS}/{file_name(lesson.id)}"] = read_limited(path, MAX_LESSON_BYTES, "lesson")
    data = pack(members)
    if len(data) > MAX_ARCHIVE_BYTES:
        raise InputError(f"The deck '{deck.name}' is too large for one file; forget some lessons and export it again.")
    return data


def import_deck(data: bytes, name: str, folder: Path, rename: Callable[[str], str] | None = None) -> Deck:
    """Make the exported deck `data`, from the file called `name`, the deck in `folder`: whole or not at all.

    `folder` must be new or empty. `rename` gives the name to keep it under, from the one it came with.
    """
    folder = folder.absolute()
    staging = unfinished_beside(folder)
    try:
        with writing(folder):
            if folder.exists() and any(folder.iterdir()):
                raise InputError(f"{folder} is not empty; import the deck into a new folder.")
            _unpack(data, name, staging)
            if rename:
                staged = Deck(staging, default_name="Imported deck")
                staged.name = rename(staged.name)
            if folder.exists():
                folder.rmdir()
            staging.rename(folder)
    finally:
        shutil.rmtree(staging, ignore_errors=True)
    return Deck(folder)


def _unpack(data: bytes, name: str, folder: Path) -> None:
    if len(data) > MAX_ARCHIVE_BYTES:
        raise too_large(name, MAX_ARCHIVE_BYTES, "deck")
    try:
        with unpacking(data) as container:
            settings = Settings.load(read_member(container, SETTINGS, MAX_RECORD_BYTES), name)
            members = [info for info in container.infolist() if info.filename not in (SETTINGS, f"{LESSONS}/")]
            if len(members) > MAX_LESSONS:
                raise DamagedError(f"it holds more than {MAX_LESSONS} lessons")
            if sum(info.file_size for info in members) > MAX_ARCHIVE_BYTES:
                raise DamagedError(f"it unpacks to more than {MAX_ARCHIVE_BYTES // 10**6} MB")
            for info in members:
                if not _LESSON_NAME.fullmatch(info.filename):
                    raise DamagedError(f"it holds {info.filename[:60]!r}, which is no part of a deck")
            for info in members:
                content = read_member(container, info.filename, MAX_LESSON_BYTES)
                lesson = StoredLesson(content, name, partial(load_picture, content))
                load_picture(content)
                # Named afresh, so that no path from the file ever reaches the disk.
                write_atomically(folder / LESSONS / file_name(lesson.id), content)
    except DamagedError as error:
        raise InputError(f"{name} is not a usable deck file, because {error}; export the deck again.") from error
    write_atomically(folder / SETTINGS, settings.dump())
