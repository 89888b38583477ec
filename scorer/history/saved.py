"""A play or a teaching as the history stores it. Every later release must open this format."""

import json
import zlib
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from threading import Lock
from typing import Annotated, Any

import msgspec
from cachetools import LRUCache, cached
from msgspec import Meta, Struct

from scorer.errors import InputError
from scorer.games import GAMES, Game
from scorer.history.migration.game_2 import upgraded
from scorer.history.people import person
from scorer.history.records import MAX_PLAYERS, Record, Score, Summary
from scorer.play import Answer, Play, Unfinished, actions
from scorer.play.log import NOBODY, Entry, Log, SomeLog
from scorer.play.model import Reading, model_of
from scorer.play.play import Final
from scorer.play.scoring import score
from scorer.play.seat import Seat, StoredPhoto
from scorer.play.teaching import MAX_PHOTOS

FORMAT = 5  # formats 3 and 4 lack some notes and have other keys in their questions, and are read in the same way
MAX_STATE, _MOST_ENTRIES = 50_000_000, 20_000  # characters and taps; a long game has a hundredth of either
_MOST_SEATS = 1000  # the gardens of an evening's photos are checked as one play

# Under these names, each with its fields.
_ACTIONS: dict[str, type[actions.Action]] = {
    "answer": Answer,
    "skipped": actions.Skipped,
    "seated": actions.Seated,
    "pad": actions.PadSized,
    "named": actions.Named,
    "counted": actions.Counted,
    "switched": actions.Switched,
    "turned": actions.Turned,
    "grown": actions.Grown,
    "dismissed": actions.Dismissed,
    "noted": actions.Noted,
    "confirmed": actions.Confirmed,
}
_NAMES = {kind: name for name, kind in _ACTIONS.items()}
_ODD = (ValueError, TypeError, LookupError, AttributeError, RecursionError, ArithmeticError, zlib.error)


class NewerGameError(InputError):
    """It is not damaged, and must be left as it is."""


class _Seat(Struct):
    id: str
    number: int
    trouble: str
    sample: bool
    photo: StoredPhoto | None
    reading: dict[str, Any] | None


class _Seated(Struct):
    seats: Annotated[list[_Seat], Meta(max_length=_MOST_SEATS)]
    replacing: tuple[str, ...]
    unlike: tuple[int, ...] = ()


class _Entry(Struct):
    number: int
    actions: list[dict[str, Any]]
    words: str
    by: str
    tap: int


class _Final(Struct):
    """A `Final`, under the names by which it is stored."""

    positions: dict[str, Any]
    evidence: tuple[int, ...]
    terms: tuple[int, ...]
    unsure: tuple[str, ...] = ()


class _Version(Struct):
    format: int


class _State(Struct):
    entries: Annotated[list[_Entry], Meta(max_length=_MOST_ENTRIES)]
    undone: Annotated[list[_Entry], Meta(max_length=_MOST_ENTRIES)]
    final: _Final | None = None


def summary_of(play: Play) -> Summary:
    table = play.table
    if play.purpose:  # without scores it is in no list, and as an empty game it is deleted after a day
        return Summary(play.id, play.game.name, play.played, unfinished=Unfinished.EMPTY)
    scores = tuple(
        Score(
            place.player.name,
            place.player.points,
            place.player.total,
            won=place.player.name in play.winners,
            named=table.names.get(place.key) == place.player.name,
            own=tuple(line.name for line in place.player.lines if line.overridden and not table.pad),
            unsure=place.key in play.unsure_players,
            started=place.key == play.starter,
        )
        for place in play.places
    )
    facts = (
        play.sample,
        play.confirmed,
        play.unfinished or "",
        table.notes.get("place", ""),
        table.notes.get("note", ""),
        int(table.notes.get("minutes") or 0),
    )
    return Summary(play.id, play.game.name, play.played, scores, tuple(sorted(play.rules)), *facts)


def to_record(log: Log) -> Record:
    """A teaching has no scores, and so is in no list of games."""
    if isinstance(log, Play):
        return Record(summary_of(log), to_state(log.finalised()))
    return Record(Summary(log.id, log.game.name, datetime.now(UTC)), to_state(log))


def to_state(log: Log) -> str:
    state: dict[str, Any] = {"format": FORMAT}
    state |= {"entries": list(map(_saved_entry, log.entries)), "undone": list(map(_saved_entry, log.undone))}
    if isinstance(log, Play) and (final := log.final):
        positions = {seat: log.game.to_json(position) for seat, position in final.positions.items()}
        state["final"] = _Final(positions, final.position_entries, final.result_entries, final.unsure)
    return json.dumps(msgspec.to_builtins(state, enc_hook=_plain), separators=(",", ":"))


def from_record(record: Record, kind: type[SomeLog]) -> SomeLog:
    summary = record.summary
    which = f"The game of {summary.played.astimezone():%d %B %Y}"
    try:
        version = msgspec.json.decode(record.state, type=_Version).format
        if version > FORMAT or summary.game not in GAMES:
            raise NewerGameError(f"{which} was saved by a newer version; update the program to open it.")
        game = GAMES[summary.game]
        log = kind(game, summary.id)
        if version < 3:
            return _within_limits(upgraded(log, summary, json.loads(record.state)))
        state = msgspec.json.decode(record.state, type=_State)
        entries, undone = (tuple(_entry(one, game) for one in part) for part in (state.entries, state.undone))
        log = replace(log, entries=entries, undone=undone)
        if isinstance(log, Play) and (final := state.final):
            positions = {seat: game.from_json(position, which) for seat, position in final.positions.items()}
            log = replace(log, final=Final(positions, final.evidence, final.terms, final.unsure))
        return _within_limits(log)
    except (*_ODD, msgspec.DecodeError) as error:
        raise InputError(
            f"{which} is damaged ({error}) and cannot be opened; its scores stay, and importing an export mends it."
        ) from error


def checked_totals(play: Play) -> list[int]:
    """Of a play from elsewhere, whose answers and notes are first tried as the page would use them."""
    try:
        for seat in play.seats:
            for answer in seat.answers:
                if play.game.player:  # a die that was answered may have been removed since
                    play.model.check(replace(seat, answers=()), answer)
        _ = play.played, int(play.table.notes.get("minutes") or 0)
        # Weighing the answers again would take minutes for a long history.
        final = play.final and play.final.positions
        if final and play.has_final_positions:
            positions = [(seat, replace(final[seat.id], overrides=seat.overrides)) for seat in play.seats]
            return [player.total for player in score(play.game, play.table, positions).sheet.players]
        return [player.total for player in play.sheet.players]
    except _ODD as error:
        raise InputError(f"its log is damaged ({error!r})") from error


def without_removed(log: SomeLog) -> SomeLog:
    """With no trace of a photo that is off the table. What came before its removal can then not be undone."""
    present = {seat.id for seat in (*log.table.seats, *log.table.waiting)}
    entries, last = list(log.entries), -1
    for place, entry in enumerate(log.entries):
        seatings = [one for one in entry.actions if isinstance(one, actions.Seated)]
        if any(one.replacing or not present.issuperset(seat.id for seat in one.seats) for one in seatings):
            last = place

    def blanked(action: actions.Action) -> actions.Action:
        if not isinstance(action, actions.Seated):
            return action
        seats = (seat if seat.id in present else Seat(seat.id, number=seat.number) for seat in action.seats)
        return replace(action, seats=tuple(seats))

    for place, entry in enumerate(log.entries[: last + 1]):
        entries[place] = Entry(entry.number, tuple(map(blanked, entry.actions)), by=NOBODY)
    return replace(log, entries=tuple(entries), undone=())


def renamed(record: Record, old: str, new: str) -> Record:
    """With one person under another name, and all else as it was. If the state is damaged, the scores still change."""

    def now(name: str) -> str:
        return new if person(name) == person(old) else name

    scores = tuple(replace(one, player=now(one.player)) if one.named else one for one in record.summary.scores)
    record = replace(record, summary=replace(record.summary, scores=scores))
    with suppress(InputError, *_ODD):
        state = json.loads(record.state)
        if state["format"] < 3:
            state = json.loads(to_record(from_record(record, Play)).state)
        for action in (action for entry in (*state["entries"], *state["undone"]) for action in entry["actions"]):
            if action["do"] == "named":
                action["name"] = now(action["name"])
            elif action.get("about") in ("drawn", "party"):
                action["text"] = "\n".join(map(now, action["text"].split("\n")))
        return replace(record, state=json.dumps(state, separators=(",", ":")))
    return record


def frozen(value: Any) -> Any:
    """JSON brings tuples back as lists."""
    return tuple(map(frozen, value)) if isinstance(value, list) else value


def _plain(value: Any) -> Any:
    """A number of NumPy's."""
    return value.item()


def _within_limits(log: SomeLog) -> SomeLog:
    done = (action for entry in (*log.entries, *log.undone) for action in entry.actions)
    if any(isinstance(one, actions.PadSized) and not 0 <= one.players <= MAX_PLAYERS for one in done):
        raise ValueError(f"a score pad has at most {MAX_PLAYERS} players")
    if len(log.table.seats) > (_MOST_SEATS if log.purpose else MAX_PHOTOS):
        raise ValueError(f"it has more than {MAX_PHOTOS} photos")
    return log


def _saved_entry(entry: Entry) -> _Entry:
    done = [{"do": _NAMES[type(one)]} | _fields(one) for one in entry.actions]
    return _Entry(entry.number, done, entry.words, entry.by, entry.tap)


def _fields(action: actions.Action) -> dict[str, Any]:
    if isinstance(action, Answer | actions.Skipped):  # of the answers that were offered, only the guess matters
        action = replace(action, question=replace(action.question, likely=action.question.likely[:1]))
    if isinstance(action, actions.Seated):
        seats = [
            _Seat(one.id, one.number, one.trouble, one.sample, one.photo, one.reading and one.reading.to_json())
            for one in action.seats
        ]
        return vars(action) | {"seats": seats}
    return vars(action)


def _entry(saved: _Entry, game: Game[Any]) -> Entry:
    if not saved.actions and saved.by != NOBODY:
        raise ValueError("an entry is empty")
    return Entry(saved.number, tuple(_action(one, game) for one in saved.actions), saved.words, saved.by, saved.tap)


def _action(saved: dict[str, Any], game: Game[Any]) -> actions.Action:
    if (kind := _ACTIONS[saved["do"]]) is not actions.Seated:
        return msgspec.convert(saved, kind)
    seated = msgspec.convert(saved, _Seated)
    return actions.Seated(tuple(_seat(seat, game) for seat in seated.seats), seated.replacing, seated.unlike)


def _seat(saved: _Seat, game: Game[Any]) -> Seat:
    reading = _reading(saved.id, saved.reading, game) if saved.reading else None
    return Seat(saved.id, reading, number=saved.number, photo=saved.photo, trouble=saved.trouble, sample=saved.sample)


@cached(LRUCache(256), key=lambda seat, saved, _: (seat, hash(msgspec.json.encode(saved))), lock=Lock())
def _reading(seat: str, saved: dict[str, Any], game: Game[Any]) -> Reading:
    """Cached, since each tap opens the play again."""
    return model_of(game).reading_from_json(saved)
