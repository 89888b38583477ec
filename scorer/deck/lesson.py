"""One thing taught, and its file: a zip of lesson.json and picture.jpg."""

import hashlib
import io
import json
import re
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, JpegImagePlugin

from scorer.deck.format import (
    MAX_RECORD_BYTES,
    DamagedError,
    dump_record,
    load_record,
    member_info,
    pack,
    read_member,
    text_field,
    unpacking,
)
from scorer.errors import InputError

MAX_PICTURE_PIXELS = 40_000_000
MAX_PICTURE_BYTES = 60_000_000
MAX_LESSON_BYTES = MAX_PICTURE_BYTES + MAX_RECORD_BYTES
FILE_NAME = re.compile(r"[0-9a-f]{24}\.zip")
_RECORD = "lesson.json"
_PICTURE = "picture.jpg"


class Lesson:
    """A picture, (height, width, 3) uint8 RGB, and the JSON facts that a game's reader knows about it."""

    def __init__(self, id: str, game: str, title: str, picture: NDArray[Any], facts: Mapping[str, Any]) -> None:
        self.id = id
        self.game = game
        self.title = title
        self.facts = facts
        self.taught = datetime.now(UTC)
        self._picture = picture

    @property
    def picture(self) -> NDArray[Any]:
        return self._picture

    def __repr__(self) -> str:
        return f"Lesson({self.id!r}, {self.game!r}, {self.title!r})"


class StoredLesson(Lesson):
    """A lesson in a file. Its picture is decoded on each use, so that a large deck stays small in memory."""

    def __init__(self, source: Path | bytes, name: str, load_picture: Callable[[], NDArray[Any]]) -> None:
        with unpacking(source) as container:
            record = load_record(read_member(container, _RECORD, MAX_RECORD_BYTES), name)
            picture = member_info(container, _PICTURE, MAX_PICTURE_BYTES)
        self.id, self.game, self.title = (text_field(record, key) for key in ("id", "game", "title"))
        if not isinstance(record.get("facts"), dict) or type(record.get("order")) is not int:
            raise DamagedError("its facts or its place in the teaching order are missing")
        try:
            self.taught = datetime.fromisoformat(text_field(record, "taught")).astimezone(UTC)
        except (ValueError, OverflowError, OSError) as error:
            raise DamagedError("the time it was taught is not a date") from error
        self.facts = record["facts"]
        self.order: int = record["order"]
        content = json.dumps([self.game, self.facts, picture.CRC, picture.file_size])
        self.fingerprint = hashlib.sha256(content.encode()).hexdigest()[:24]
        self._load_picture = load_picture

    @property
    def picture(self) -> NDArray[Any]:
        return self._load_picture()


def file_name(lesson_id: str) -> str:
    # Hashed, so that no id can name a path or clash on a disk that ignores letter case.
    return hashlib.sha256(lesson_id.encode(errors="replace")).hexdigest()[:24] + ".zip"


def title_of(path: Path) -> str:
    """The title in a damaged lesson's file, or "" if that is lost too."""
    try:
        with unpacking(path) as container:
            return text_field(load_record(read_member(container, _RECORD, MAX_RECORD_BYTES), path.name), "title")
    except (OSError, DamagedError, InputError):
        return ""


def dump_lesson(lesson: Lesson, order: int) -> bytes:
    pixels = np.ascontiguousarray(lesson.picture)
    if pixels.dtype != np.uint8 or pixels.ndim != 3 or pixels.shape[2] != 3 or not pixels.size:
        raise ValueError(f"a lesson's picture is (height, width, 3) uint8, not {pixels.shape} {pixels.dtype}")
    picture = io.BytesIO()
    Image.fromarray(pixels).save(picture, "JPEG", quality=95, subsampling=0)
    record = dump_record(
        {
            "id": lesson.id,
            "game": lesson.game,
            "title": lesson.title,
            "taught": lesson.taught.isoformat(),
            "order": order,
            "facts": dict(lesson.facts),
        }
    )
    if pixels.size > 3 * MAX_PICTURE_PIXELS or picture.tell() > MAX_PICTURE_BYTES or len(record) > MAX_RECORD_BYTES:
        raise InputError(f"{lesson.title} is too large for one lesson; teach fewer cards in each photo.")
    return pack({_RECORD: record, _PICTURE: picture.getvalue()})


def load_picture(source: Path | bytes) -> NDArray[Any]:
    with unpacking(source) as container:
        data = read_member(container, _PICTURE, MAX_PICTURE_BYTES)
    try:
        with JpegImagePlugin.JpegImageFile(io.BytesIO(data)) as picture:
            if picture.width * picture.height > MAX_PICTURE_PIXELS:
                raise DamagedError(f"its picture is over the limit of {MAX_PICTURE_PIXELS // 10**6} megapixels")
            return np.array(picture.convert("RGB"))
    except (OSError, SyntaxError, ValueError) as error:
        raise DamagedError("its picture is not a whole JPEG") from error
