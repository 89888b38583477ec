"""A play or a teaching as the history stores it. Every later release must open this format."""

import json
import zlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from scorer.errors import InputError
from scorer.games import GAMES, Game
from scorer.history.migration.game_2 import upgraded
from scorer.history.migration.game_3 import as_game_4
from scorer.history.people import person
from scorer.history.records import Record, Score, Summary
from scorer.memo import Memo
from scorer.play import Answer, Play, Question, actions
from scorer.play.log import Entry, Log, SomeLog
from scorer.play.model import Reading, model_of
from scorer.play.play import Final
from scorer.play.seat import Seat, StoredPhoto
from scorer.rules import Die

FORMAT = 4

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
_ODD = (ValueError, TypeError, LookupError, AttributeError, RecursionError, zlib.error)

_readings: Memo[Reading] = Memo(64)  # by seat, since each tap opens the play again


def summary_of(play: Play) -> Summary:
    table = play.table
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
    state: dict[str, Any] = {"format": FORMAT}
    state |= {"entries": list(map(_entry_to_json, log.entries)), "undone": list(map(_entry_to_json, log.undone))}
    if isinstance(log, Play) and (final := log.finalised().final):
        positions = {seat: log.game.to_json(position) for seat, position in final.positions.items()}
        state["final"] = {name: part for name, part in vars(final).items() if part or name != "unsure"}
        state["final"] |= {"positions": positions}
    summary = summary_of(log) if isinstance(log, Play) else Summary(log.id, log.game.name, datetime.now(UTC))
    return Record(summary, json.dumps(state, separators=(",", ":")))


def from_record(record: Record, kind: type[SomeLog]) -> SomeLog:
    summary = record.summary
    which = f"The game of {summary.played.astimezone():%d %B %Y}"
    try:
        state = json.loads(record.state)
        if state["format"] > FORMAT or summary.game not in GAMES:
            raise InputError(f"{which} was saved by a newer version; update the program to open it.")
        game = GAMES[summary.game]
        log = kind(game, summary.id)
        if state["format"] < 3:
            return upgraded(log, summary, state)
        state = as_game_4(state) if state["format"] == 3 else state
        entries, undone = (tuple(_entry(entry, game) for entry in state[part]) for part in ("entries", "undone"))
        log = replace(log, entries=entries, undone=undone)
        if isinstance(log, Play) and (final := state.get("final")):
            positions = {seat: game.from_json(position, which) for seat, position in final["positions"].items()}
            marks = final["evidence"], final["terms"], final.get("unsure", ())
            log = replace(log, final=Final(positions, *map(tuple, marks)))
        _ = log.table
        return log
    except _ODD as error:
        raise InputError(f"{which} is damaged and cannot be opened; its scores stay in the history.") from error


def renamed(record: Record, old: str, new: str) -> Record:
    """With one person under another name, and all else as it was. If the state is damaged, the scores still change."""

    def now(name: str) -> str:
        return new if person(name) == person(old) else name

    scores = tuple(replace(one, player=now(one.player)) if one.named else one for one in record.summary.scores)
    record = replace(record, summary=replace(record.summary, scores=scores))
    with suppress(InputError, *_ODD):
        state = json.loads(record.state)
        if state["format"] != FORMAT:
            state = json.loads(to_record(from_record(record, Play)).state)
        for action in (action for entry in (*state["entries"], *state["undone"]) for action in entry["actions"]):
            if action["do"] == "named":
                action["name"] = now(action["name"])
            elif action.get("about") == "drawn":
                action["text"] = now(action["text"])
        return replace(record, state=json.dumps(state, separators=(",", ":")))
    return record


def frozen(value: Any) -> Any:
    """JSON brings tuples back as lists."""
    return tuple(map(frozen, value)) if isinstance(value, list) else value


def _entry_to_json(entry: Entry) -> dict[str, Any]:
    return vars(entry) | {"actions": [{"do": _NAMES[type(one)]} | _fields(one) for one in entry.actions]}


def _fields(action: actions.Action) -> dict[str, Any]:
    if isinstance(action, Answer):
        guess, value = (
            [vars(one) if isinstance(one, Die) else one for one in values]
            for values in (action.question.likely[:1], [action.value])
        )
        return {"question": vars(action.question) | {"likely": guess}, "value": value[0]}
    if isinstance(action, actions.Skipped):
        return {"question": vars(action.question) | {"likely": ()}}
    if isinstance(action, actions.Seated):
        return {"seats": list(map(_seat_to_json, action.seats)), "replacing": action.replacing}
    return vars(action)


def _seat_to_json(seat: Seat) -> dict[str, Any]:
    seen = {"photo": seat.photo and vars(seat.photo), "reading": seat.reading and seat.reading.to_json()}
    return {"id": seat.id, "number": seat.number, "trouble": seat.trouble, "sample": seat.sample} | seen


def _entry(data: Mapping[str, Any], game: Game[Any]) -> Entry:
    return Entry(**{**data, "actions": tuple(_action(action, game) for action in data["actions"])})


def _action(data: Mapping[str, Any], game: Game[Any]) -> actions.Action:
    kind, fields = _ACTIONS[data["do"]], {name: frozen(value) for name, value in data.items() if name != "do"}
    if kind in (Answer, actions.Skipped):
        question = {name: frozen(part) for name, part in data["question"].items()}
        question["likely"] = tuple(map(_value, data["question"]["likely"]))
        return (
            Answer(Question(**question), _value(data["value"]))
            if kind is Answer
            else actions.Skipped(Question(**question))
        )
    if kind is actions.Seated:
        return actions.Seated(tuple(_seat(seat, game) for seat in data["seats"]), fields["replacing"])
    return kind(**fields)


def _value(data: Any) -> Any:
    return Die(**data) if isinstance(data, dict) else frozen(data)


def _seat(data: Mapping[str, Any], game: Game[Any]) -> Seat:
    reading = data["reading"] and _readings.get(data["id"], lambda: model_of(game).reading_from_json(data["reading"]))
    return Seat(**{**data, "reading": reading, "photo": data["photo"] and StoredPhoto(**data["photo"])})
