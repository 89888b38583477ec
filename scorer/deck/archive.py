"""A whole deck as one file: a zip of deck.json and the lesson files."""

import copy
import re
import zipfile
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from scorer.deck.folder import MAX_LESSONS, Deck
from scorer.deck.format import (
    LESSONS,
    MAX_RECORD_BYTES,
    SETTINGS,
    ZIP_FAULTS,
    DamagedError,
    Settings,
    member_info,
    pack,
    unpacking,
)
from scorer.deck.lesson import FILE_NAME, MAX_LESSON_BYTES, StoredLesson, file_name, load_picture
from scorer.errors import InputError
from scorer.files import SET_ASIDE, building, read_limited, too_large, write_atomically, writing

MAX_ARCHIVE_BYTES = 1_000_000_000
_LESSON_NAME = re.compile(rf"{LESSONS}/{FILE_NAME.pattern}")
# What Finder and Explorer add to a folder that they zip, and what a deck in use gathers.
_CLUTTER = re.compile(
    r"(^|/)(__MACOSX/.*|\.DS_Store|\._[^/]*|Thumbs\.db|desktop\.ini|cache/[^/]*\.npz)$"
    r"|(\.damaged(-\d+)?|\.unfinished|/)$"
)


def export_deck(deck: Deck) -> bytes:
    """The deck as one file, without its cache. Damaged lessons are set aside, and `deck.notices` names them."""
    lessons = {f"{LESSONS}/{file_name(id)}": content for id, content in deck.checked_files().items()}
    data = pack({SETTINGS: Settings(deck.name, deck.side_by_side).dump(), **lessons})
    if len(data) > MAX_ARCHIVE_BYTES:
        raise InputError(f"The deck '{deck.name}' is too large for one file; forget some lessons and export it again.")
    return data


def read_export(path: Path) -> bytes:
    """An exported deck, from its file or from the folder that a browser unzipped it into. That is only read."""
    if not path.is_dir():
        return read_limited(path, MAX_ARCHIVE_BYTES, "deck")
    if not (path / SETTINGS).is_file():
        raise InputError(f"{path} holds no {SETTINGS}; name an exported deck, or the folder that it was unzipped into.")
    files = [path / SETTINGS, *(one for one in sorted(path.glob(f"{LESSONS}/*")) if FILE_NAME.fullmatch(one.name))]
    if sum(file.stat().st_size for file in files) > MAX_ARCHIVE_BYTES:
        raise too_large(str(path), MAX_ARCHIVE_BYTES, "deck")
    return repacked({file.name: read_limited(file, MAX_ARCHIVE_BYTES, "deck") for file in files})


def repacked(files: Mapping[str, bytes]) -> bytes:
    """An exported deck again, from its unzipped files by their bare names. Other files are left out."""
    lessons = {f"{LESSONS}/{name}": content for name, content in files.items() if FILE_NAME.fullmatch(name)}
    return pack({SETTINGS: files[SETTINGS], **lessons})


def import_deck(data: bytes, name: str, folder: Path, rename: Callable[[str], str] | None = None) -> Deck:
    """Make the exported deck `data`, from the file called `name`, the deck in `folder`, in one step.

    `folder` must be new or empty. `rename` gives the name to keep it under, from the one it came with.
    Damaged parts are set aside in the new deck, whose `notices` name them.
    """
    folder = folder.absolute()
    if len(data) > MAX_ARCHIVE_BYTES:
        raise too_large(name, MAX_ARCHIVE_BYTES, "deck")
    with writing(folder):
        if folder.exists() and any(folder.iterdir()):
            raise InputError(f"{folder} is not empty; import the deck into a new folder.")
    with building(folder) as staging:
        try:
            with unpacking(data) as container:
                _unpack(container, name, staging)
        except DamagedError as error:
            raise InputError(f"{name} is not a usable deck file, because {error}; export the deck again.") from error
        if rename:
            staged = Deck(staging, default_name="Imported deck")
            staged.name = rename(staged.name)
    return Deck(folder)


def _unpack(container: zipfile.ZipFile, name: str, folder: Path) -> None:
    record, lessons = _members(container)
    faults = []
    for info in lessons:
        content = _unchecked(container, info)
        try:
            lesson = StoredLesson(content, name, partial(load_picture, content))
            load_picture(content)
            target = file_name(lesson.id)  # named afresh, so that no path from the file ever reaches the disk
        except DamagedError as error:
            faults.append(error)
            target = file_name(info.filename) + SET_ASIDE
        write_atomically(folder / LESSONS / target, content)
    if lessons and len(faults) == len(lessons):
        raise DamagedError(f"none of its lessons is whole ({faults[0]})")
    try:
        settings = Settings.load(_checked(container, record), name)
    except DamagedError:
        if not lessons:
            raise
        settings = Settings()
        write_atomically(folder / (SETTINGS + SET_ASIDE), _unchecked(container, record))
    write_atomically(folder / SETTINGS, settings.dump())


def _members(container: zipfile.ZipFile) -> tuple[zipfile.ZipInfo, list[zipfile.ZipInfo]]:
    """The entries of deck.json and of the lessons, which may all lie in one folder."""
    names = [name for name in container.namelist() if not _CLUTTER.search(name)]
    found = min((name for name in names if name.rpartition("/")[2] == SETTINGS), key=len, default=SETTINGS)
    record, top = member_info(container, found, MAX_RECORD_BYTES), found.removesuffix(SETTINGS)
    names.remove(found)
    if len(names) > MAX_LESSONS:
        raise DamagedError(f"it holds more than {MAX_LESSONS} lessons")
    for name in names:
        if not (name.startswith(top) and _LESSON_NAME.fullmatch(name.removeprefix(top))):
            raise DamagedError(f"it holds {name[:60]!r}, which is no part of a deck")
    lessons = [member_info(container, name, MAX_LESSON_BYTES) for name in names]
    if sum(info.file_size for info in lessons) > MAX_ARCHIVE_BYTES:
        raise DamagedError(f"it unpacks to more than {MAX_ARCHIVE_BYTES // 10**6} MB")
    return record, lessons


def _checked(container: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    try:
        with container.open(info) as member:
            return member.read(info.file_size + 1)
    except ZIP_FAULTS as error:
        raise DamagedError(f"its {info.filename} is damaged") from error


def _unchecked(container: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    """What is left of a member. A lesson has checksums of its own, and a damaged one may still show its title."""
    info = copy.copy(info)
    del info.CRC
    try:
        return _checked(container, info)
    except DamagedError:
        return b""
