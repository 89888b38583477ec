"""Taking in a JSON export. The whole file is checked before any game is kept, and no game here is ever replaced."""

import base64
import json
import re
from datetime import datetime
from typing import Any, TypeVar

from scorer.errors import InputError
from scorer.games import GAMES
from scorer.history.export import FORMAT
from scorer.history.migration.export_1 import state_of
from scorer.history.people import clean_text
from scorer.history.photos import PLAIN
from scorer.history.records import MAX_MINUTES, MAX_NOTE, Record, Score, Summary
from scorer.history.store import History
from scorer.play import Unfinished
from scorer.rules.documents import shown

T = TypeVar("T")
_ODD = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)
_MOST_PLAYERS, _MOST_POINTS = 16, 1_000_000


def import_json(data: bytes, name: str, history: History) -> tuple[int, int]:
    """Returns how many games were added, and how many were here already."""
    try:
        document = json.loads(data)
        version, listed = _typed(document["format"], int), _typed(document["games"], list)
    except _ODD as error:
        raise InputError(f"{name} is not a whole export of a history; choose a file that Export JSON made.") from error
    if version > FORMAT:
        raise InputError(f"{name} was exported by a newer version; update the program to import it.")
    games = []
    for count, entry in enumerate(listed, 1):
        try:
            games.append(_game(entry))
        except _ODD as error:
            raise InputError(f"Game {count} of {name} is damaged, so nothing was imported; export it again.") from error
        except InputError as error:
            raise InputError(f"Game {count} of {name} {error}, so nothing was imported; update the program.") from error
    added = history.add_missing(games)
    return added, len(games) - added


def _game(entry: dict[str, Any]) -> tuple[Record, dict[str, bytes]]:
    if (game := GAMES.get(entry["game"])) is None:
        raise InputError(f"is of the unknown game {shown(entry['game'])}")
    rules, played = tuple(_typed(entry["rules"], list)), datetime.fromisoformat(entry["played"]).astimezone()
    if unknown := set(rules) - {switch.name for switch in game.switches}:
        raise InputError(f"has the unknown rule {shown(unknown.pop())}")
    photos = {digest: base64.b64decode(text, validate=True) for digest, text in entry.get("photos", {}).items()}
    summary = Summary(
        entry["id"],
        game.name,
        played,
        tuple(_score(player, entry["winners"]) for player in entry["players"]),
        rules,
        bool(entry.get("sample")),
        bool(entry.get("confirmed")),
        Unfinished(entry["unfinished"]) if entry.get("unfinished") else "",
        clean_text(entry.get("place", "")),
        clean_text(entry.get("note", ""), MAX_NOTE),
        _number(entry.get("minutes") or 0),
        saved=played,
    )
    plain = re.fullmatch("[0-9a-f]{12}", summary.id) and all(map(PLAIN.fullmatch, photos)) and 1900 < played.year < 3000
    if not (plain and 0 < len(summary.scores) <= _MOST_PLAYERS and 0 <= summary.minutes <= MAX_MINUTES):
        raise ValueError
    state = _typed(entry.get("saved") or state_of(summary), str)
    return Record(summary, state.encode().decode()), photos  # which refuses half a character


def _score(player: dict[str, Any], winners: list[str]) -> Score:
    lines = {clean_text(line): _number(points) for line, points in player["lines"].items()}
    return Score(
        clean_text(player["name"]),
        lines,
        _number(player["total"]),
        won=player["name"] in _typed(winners, list),
        named=not player.get("unnamed"),
        own=tuple(line for line in player.get("overridden", ()) if line in lines),
        unsure=bool(player.get("unsure")),
        started=bool(player.get("started")),
    )


def _number(value: object) -> int:
    if abs(number := _typed(value, int)) > _MOST_POINTS:
        raise ValueError
    return number


def _typed(value: object, kind: type[T]) -> T:
    if type(value) is not kind:
        raise TypeError
    return value
