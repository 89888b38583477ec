"""JSON as people type and save it, read with limits and refused with the place and the cause."""

import json
import re
import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NoReturn

from scorer.errors import InputError
from scorer.files import read_limited, too_large
from scorer.rules.words import listed

MAX_DOCUMENT_BYTES = 2_000_000
MAX_NESTING = 32

_KEY_SPELLINGS = {"color": "colour", "column": "col"}
_WHOLE_NUMBER = re.compile(r"([+-]?\d{1,18})(?:[.,]0{1,2})?")
_STRING = r'"(?:\\.|[^"\\])*+"?'
_COMMENT = re.compile(rf"{_STRING}|((?://|#|```).*)")  # or the fence that a chat app puts around pasted text
_LAST_COMMA = re.compile(rf"{_STRING}|(,)(?=\s*[]}}])")


class _Pairs(list[tuple[str, Any]]):
    """A JSON object before its repeated keys have been looked at."""


def load_document(path: Path | str) -> dict[str, Any]:
    return parse_document(read_limited(Path(path), MAX_DOCUMENT_BYTES, "position file"), str(path))


def parse_document(data: bytes, source: str) -> dict[str, Any]:
    """The JSON object in `data`, from the file called `source`, with its keys in their standard spelling."""
    if len(data) > MAX_DOCUMENT_BYTES:
        raise too_large(source, MAX_DOCUMENT_BYTES, "position file")
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")  # as older Windows editors save
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if "\0" in text:
        raise InputError(f"{source} is not text; give a position as JSON, or a photo as JPEG or HEIC.")
    for extra in (_COMMENT, _LAST_COMMA):  # blanked, so that lines and columns stay true
        text = extra.sub(lambda match: " " * len(match[1]) if match[1] else match[0], text)
    if not text.strip():
        raise InputError(f"{source} is empty; save the position in it again.")
    try:
        return standardise(json.loads(text, object_pairs_hook=_Pairs), source)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        way_on = "give one position in each file" if cause == "Extra data" else "correct it there"
        if error.pos >= len(text.rstrip()):
            cause, way_on = "it stops short", "save the whole position again"
        raise InputError(
            f"{source} is not valid JSON at line {error.lineno}, column {error.colno} "
            f"({cause[0].lower()}{cause[1:]}); {way_on}."
        ) from error
    except RecursionError:
        _too_deep(source)
    except ValueError as error:
        raise InputError(f"{source} holds a number with thousands of digits; shorten it.") from error


def standardise(document: object, source: str) -> dict[str, Any]:
    """A copy of the JSON object `document` with every key in lower case and its standard spelling."""

    def copy(value: object, depth: int) -> Any:
        if depth > MAX_NESTING:
            _too_deep(source)
        if isinstance(value, Mapping | _Pairs):
            record: dict[str, Any] = {}
            for typed, item in value.items() if isinstance(value, Mapping) else value:
                key, copied = plain(str(typed)), copy(item, depth + 1)
                key = _KEY_SPELLINGS.get(key, key)
                if record.setdefault(key, copied) is not copied and record[key] != copied:
                    raise InputError(
                        f"{source} gives {shown(key)} twice in one place, as {shown(record[key])} and "
                        f"{shown(copied)}; keep one of them."
                    )
            return record
        return [copy(item, depth + 1) for item in value] if isinstance(value, list | tuple) else value

    copied = copy(document, 1)
    if not isinstance(copied, dict):
        raise InputError(f'{source} holds {shown(copied)} and not a position; write {{"game": ..., "plots": [...]}}.')
    return copied


@lru_cache(maxsize=256)  # a position repeats a few dozen words
def plain(text: str) -> str:
    """Lower case, with no stray spaces or control characters."""
    spaced = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    return "".join(filter(str.isprintable, spaced)).strip()


def shown(value: object) -> str:
    """A value as a short, printable part of a sentence."""
    if isinstance(value, dict | list):
        return "an object" if isinstance(value, dict) else "a list"
    text = repr(value) if isinstance(value, str) else json.dumps(value, default=str)
    return text if len(text) <= 40 else text[:37] + "..."


class Record:
    """One JSON object and where it stands in its file, such as "plot 3"."""

    def __init__(self, value: object, source: str, place: str) -> None:
        self.source, self.place = source, place
        if not isinstance(value, dict):
            self.refuse(f"is {shown(value)} and not an object", 'write it as {"name": value, ...}')
        self.fields: dict[str, Any] = value

    def refuse(self, cause: str, way_on: str) -> NoReturn:
        raise InputError(f"{self.source}: {self.place} {cause}; {way_on}.")

    def refuse_field(self, key: str, wanted: str) -> NoReturn:
        cause = f"has {shown(self.fields[key])} for {shown(key)}" if key in self.fields else f"has no {shown(key)}"
        self.refuse(cause, f"give {wanted}")

    def blank(self, key: str) -> bool:
        value = self.fields.get(key)
        return value is None or (isinstance(value, str) and plain(value) in ("", "null"))

    def within(self, key: str, place: str) -> "Record":
        """The object under `key`, which may be left out."""
        return Record({} if self.blank(key) else self.fields[key], self.source, place)

    def items(self, key: str, noun: str, limit: int) -> list["Record"]:
        values = self.fields.get(key)
        if not isinstance(values, list):
            self.refuse_field(key, f"a list of {key}")
        if len(values) > limit:
            self.refuse(f"has {len(values)} {key}, over the limit of {limit}", "give one game's worth")
        return [Record(value, self.source, f"{noun} {count}") for count, value in enumerate(values, 1)]

    def number(self, key: str, allowed: range | tuple[int, ...] | None = None, wanted: str = "a whole number") -> int:
        number = whole_number(self.fields.get(key))
        if number is None or (allowed is not None and number not in allowed):
            self.refuse_field(key, wanted)
        return number

    def word(self, key: str, words: Iterable[str]) -> str:
        """One of `words`, whatever its letter case, spaces, stops, hyphens and underscores."""
        known = {_squeezed(word): word for word in words}
        value = self.fields.get(key)
        if not isinstance(value, str) or _squeezed(value) not in known:
            self.refuse_field(key, listed(known.values(), "or"))
        return known[_squeezed(value)]


def whole_number(value: object) -> int | None:
    """3, 3.0 and "3" are all 3; anything else is None."""
    if isinstance(value, bool):
        return None
    with suppress(ValueError):  # an integer too long even to print
        if match := _WHOLE_NUMBER.fullmatch(plain(str(value)).replace("\N{MINUS SIGN}", "-")):
            return int(match[1])
    return None


@lru_cache(maxsize=256)
def _squeezed(word: str) -> str:
    return re.sub(r"[ _.\u2010-\u2015-]", "", plain(word))


def _too_deep(source: str) -> NoReturn:
    raise InputError(f"{source} is nested deeper than the limit of {MAX_NESTING} levels; give a plain position.")
