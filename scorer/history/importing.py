"""Taking in a JSON export. The whole file is checked before any game is kept, and no sound game here is replaced."""

import io
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from PIL import Image

from scorer.errors import InputError
from scorer.games import GAMES
from scorer.history.export import FORMAT
from scorer.history.migration.export_1 import state_of
from scorer.history.people import clean_text
from scorer.history.records import MAX_MINUTES, MAX_NOTE, MAX_PLAYERS, Record, Score, Summary
from scorer.history.saved import MAX_STATE, NewerGameError, checked_totals, from_record, summary_of
from scorer.history.store import History
from scorer.play import Play, Unfinished
from scorer.rules.documents import shown

MAX_GAMES, _MOST_PHOTOS = 20_000, 64  # in one file, and in one game
_Points = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
_Digest = Annotated[str, Meta(pattern=r"^[\w-]{1,80}\Z")]


class _Header(Struct):
    format: int
    games: msgspec.Raw


class _Player(Struct):
    name: str
    lines: Annotated[dict[str, _Points], Meta(max_length=20)]
    total: _Points
    overridden: tuple[str, ...] = ()
    unnamed: bool = False
    unsure: bool = False
    started: bool = False


class _Game(Struct):
    id: Annotated[str, Meta(pattern=r"^[0-9a-f]{12}\Z")]
    played: datetime
    game: str
    rules: tuple[str, ...]
    players: Annotated[list[_Player], Meta(min_length=1, max_length=MAX_PLAYERS)]
    winners: list[str]
    sample: bool = False
    confirmed: bool = False
    unfinished: Unfinished | None = None
    place: str = ""
    note: str = ""
    minutes: Annotated[int, Meta(ge=0, le=MAX_MINUTES)] | None = None
    saved: Annotated[str, Meta(max_length=MAX_STATE)] | None = None
    photos: Annotated[dict[_Digest, bytes], Meta(max_length=_MOST_PHOTOS)] = {}


def import_json(data: bytes, name: str, history: History) -> tuple[int, int, int]:
    """Returns how many games were added, how many were mended, and how many were here already."""
    try:
        header = msgspec.json.decode(data, type=_Header)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise InputError(f"{name} is not a whole export of a history; choose a file that Export JSON made.") from error
    if header.format > FORMAT:
        raise InputError(f"{name} was exported by a newer version; update the program to import it.")
    try:
        listed = msgspec.json.decode(header.games, type=Annotated[list[_Game], Meta(max_length=MAX_GAMES)])
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise InputError(f"{name} is damaged ({error}), so nothing was imported; export it again.") from error
    games = []
    for count, entry in enumerate(listed, 1):
        try:
            games.append((_record(entry), entry.photos))
        except InputError as error:
            cause = str(error).partition(";")[0].removesuffix(".")
            raise InputError(f"Game {count} of {name} is refused, so nothing was imported; {cause}.") from error
    return history.add_missing(games, _opens, _is_picture)


def _record(entry: _Game) -> Record:
    if (game := GAMES.get(entry.game)) is None:
        raise InputError(f"it is of the unknown game {shown(entry.game)}")
    if unknown := set(entry.rules) - {switch.name for switch in game.switches}:
        raise InputError(f"it has the unknown rule {shown(unknown.pop())}")
    if not 1900 < entry.played.year < 3000:
        raise InputError(f"it is dated {entry.played.year}")
    if not all(map(_is_picture, entry.photos.values())):
        raise InputError("one of its photos is no picture")
    played, scores = entry.played.astimezone(), tuple(_score(player, entry.winners) for player in entry.players)
    about = clean_text(entry.place), clean_text(entry.note, MAX_NOTE), entry.minutes or 0
    states = entry.sample, entry.confirmed, entry.unfinished or ""
    summary = Summary(entry.id, game.name, played, scores, entry.rules, *states, *about, saved=played)
    record = Record(summary, entry.saved or state_of(summary))
    play = from_record(record, Play)
    if not play.final and summary.unfinished:  # its totals were guesses, which this release may make otherwise
        checked_totals(play)
        return replace(record, summary=replace(summary_of(play), saved=played))
    if checked_totals(play) != [score.total for score in scores]:
        raise InputError("its totals are not those that its log gives")
    return record


def _score(player: _Player, winners: list[str]) -> Score:
    lines = {clean_text(line): points for line, points in player.lines.items()}
    own = tuple(line for line in player.overridden if line in lines)
    won, named = player.name in winners, not player.unnamed
    return Score(clean_text(player.name), lines, player.total, won, named, own, player.unsure, player.started)


def _opens(record: Record) -> bool:
    try:
        from_record(record, Play)
    except InputError as error:
        return isinstance(error, NewerGameError)
    return True


def _is_picture(jpeg: bytes) -> bool:
    with suppress(OSError, Image.DecompressionBombError), Image.open(io.BytesIO(jpeg), formats=["JPEG"]) as picture:
        picture.thumbnail((64, 64))  # which reads it to its end, quickly
        return True
    return False
