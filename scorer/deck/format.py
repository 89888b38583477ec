"""What every file of a deck shares: a version, JSON records and zip containers, all read with suspicion."""

import io
import json
import lzma
import math
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from scorer.errors import InputError

FORMAT = 1
MAX_RECORD_BYTES = 4_000_000
MAX_NAME = 80
SETTINGS = "deck.json"
LESSONS = "lessons"

ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError, OverflowError)


class DamagedError(Exception):
    """A file is not what this format says. The message is the cause, as a clause."""


def _finite(word: str) -> float:
    if not math.isfinite(number := float(word)):
        raise ValueError(word)
    return number


def dump_record(record: Mapping[str, Any]) -> bytes:
    return json.dumps({"format": FORMAT, **record}, allow_nan=False).encode()


def load_record(data: bytes, source: str) -> dict[str, Any]:
    """A JSON object of this format. A newer one is the user's good data, so it is refused and not called damaged."""
    try:
        record = json.loads(data, parse_float=_finite, parse_constant=_finite)
    except (ValueError, RecursionError) as error:
        raise DamagedError("its text is not JSON") from error
    if not isinstance(record, dict) or type(record.get("format")) is not int or not 0 < record["format"] < 1000:
        raise DamagedError("it states no format version")
    if record["format"] > FORMAT:
        raise InputError(
            f"{source} is in deck format {record['format']} and this version reads up to format {FORMAT}; "
            "update the program to use it."
        )
    return record


def text_field(record: Mapping[str, Any], key: str) -> str:
    """The text under `key`, safe to print on a terminal."""
    value = record.get(key)
    if not isinstance(value, str):
        raise DamagedError(f"its {key} is not text")
    return printable(value)


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() or letter == "\u200d" else " " for letter in text)


def clean_name(name: str) -> str:
    cleaned = " ".join(printable(name).split())
    if not 0 < len(cleaned) <= MAX_NAME:
        raise InputError(f"A deck's name must have 1 to {MAX_NAME} characters; choose another name.")
    return cleaned


@dataclass(frozen=True)
class Settings:
    name: str = ""
    side_by_side: bool = False

    def dump(self) -> bytes:
        return dump_record({"name": self.name, "side_by_side": self.side_by_side})

    @classmethod
    def load(cls, data: bytes, source: str) -> "Settings":
        record = {"name": "", "side_by_side": False} | load_record(data, source)
        if not isinstance(record["side_by_side"], bool):
            raise DamagedError("its side_by_side is neither true nor false")
        return cls(" ".join(text_field(record, "name")[:MAX_NAME].split()), record["side_by_side"])


def pack(members: Mapping[str, bytes]) -> bytes:
    """A zip of `members`. Only the text is compressed: pictures already are."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as container:
        for name, data in members.items():
            method = zipfile.ZIP_DEFLATED if name.endswith(".json") else zipfile.ZIP_STORED
            container.writestr(zipfile.ZipInfo(name), data, method)
    return buffer.getvalue()


@contextmanager
def unpacking(source: Path | bytes) -> Iterator[zipfile.ZipFile]:
    """The opened zip. A file that cannot be opened at all raises OSError, because that is not damage."""
    with io.BytesIO(source) if isinstance(source, bytes) else source.open("rb") as file:
        try:
            with zipfile.ZipFile(file) as container:
                # Of a deck cut short, zipfile would open the last whole lesson as if it were the file.
                if min((info.header_offset for info in container.infolist()), default=0) != 0:
                    raise zipfile.BadZipFile
                yield container
        except (*ZIP_FAULTS, OSError) as error:  # a wrong offset surfaces as a failed seek
            raise DamagedError("it is cut short or is not a zip file") from error


def member_info(container: zipfile.ZipFile, name: str, limit: int) -> zipfile.ZipInfo:
    try:
        info = container.getinfo(name)
    except KeyError:
        raise DamagedError(f"it holds no {name}") from None
    if info.file_size > limit:
        raise DamagedError(f"its {name} is over the limit of {limit // 10**6} MB")
    # zipfile inflates the other methods without a bound, whatever size is declared.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise DamagedError(f"its {name} is compressed in an unusual way")
    return info


def read_member(container: zipfile.ZipFile, name: str, limit: int) -> bytes:
    with container.open(member_info(container, name, limit)) as member:
        return member.read(limit + 1)
