"""A table as the history stores it. Every later release must open this format."""

import json
from collections import Counter
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

from scorer.errors import InputError
from scorer.history import Record, Score, Summary
from scorer.history.people import person
from scorer.ui.state.model import DraftModel
from scorer.ui.state.result import Result
from scorer.ui.state.table import Change, Document, Seat, Step, StoredPhoto, Table, frozen
from scorer.ui.state.undo import recorded

FORMAT = 2


def to_summary(table: Table, result: Result | None, unfinished: str = "") -> Summary:
    """Without a result, the table is kept but not listed as a game."""
    players = list(zip(result.slots, result.sheet.players, strict=True)) if result else []
    winners = result.sheet.winners if result and players[1:] and not unfinished else ()
    scores = tuple(
        Score(
            player.name,
            player.points,
            player.total,
            won=player.name in winners,
            named=table.names.get(slot.key) == player.name,
            own=tuple(line.name for line in player.lines if line.overridden and not table.pad),
        )
        for slot, player in players
    )
    return Summary(
        table.id,
        table.game,
        table.played,
        scores,
        tuple(sorted(table.rules)),
        sample=any(seat.sample for seat in table.seats),
        confirmed=table.confirmed,
        unfinished=unfinished,
        place=table.place,
        note=table.note,
    )


def to_record(table: Table, summary: Summary | None = None) -> Record:
    state = {
        "format": FORMAT,
        "pad": table.pad,
        "names": dict(table.names),
        "seats": [_seat_to_json(seat) for seat in table.seats],
        "steps": [vars(step) | {"seats": [_seat_to_json(seat) for seat in step.seats]} for step in table.steps],
    }
    return Record(summary or to_summary(table, None), json.dumps(state, separators=(",", ":")))


def from_record(record: Record, model: DraftModel) -> Table:
    summary = record.summary
    which = f"The game of {summary.played.astimezone():%d %B %Y}"
    table = Table(summary.id, summary.game, summary.played, rules=frozenset(summary.rules), confirmed=summary.confirmed)
    try:
        state = json.loads(record.state)
        if state["format"] > FORMAT:
            raise InputError(f"{which} was saved by a newer version; update the program to open it.")
        if state["format"] == 1:
            table = _from_format_1(table, state["seats"], model)
        else:
            table = replace(table, seats=tuple(map(_seat, state["seats"])), steps=tuple(map(_step, state["steps"])))
        names, pad = dict(state["names"]), state.get("pad", False)
        return replace(table, names=names, pad=pad, confirmed=summary.confirmed, place=summary.place, note=summary.note)
    except (ValueError, TypeError, KeyError) as error:
        raise InputError(f"{which} is damaged and cannot be opened; its scores stay in the history.") from error


def renamed(record: Record, old: str, new: str) -> Record:
    """A game of any format with one person under another name. If its state is damaged, its scores still change."""

    def now(name: str) -> str:
        return new if person(name) == person(old) else name

    scores = tuple(replace(one, player=now(one.player)) if one.named else one for one in record.summary.scores)
    record = replace(record, summary=replace(record.summary, scores=scores))
    with suppress(ValueError, TypeError, KeyError, AttributeError):
        state = json.loads(record.state)
        state["names"] = {key: now(name) for key, name in state["names"].items()}
        return replace(record, state=json.dumps(state, separators=(",", ":")))
    return record


def _seat_to_json(seat: Seat) -> Document:
    return vars(seat) | {"photo": seat.photo and asdict(seat.photo)}


def _seat(data: Document) -> Seat:
    return Seat(
        data["number"],
        data["draft"],
        data["photo"] and StoredPhoto(**data["photo"]),
        tuple(data["readings"]),
        data["trouble"],
        data["sample"],
        data["edition"],
        data["lesson"],
        tuple(data["dismissed"]),
    )


def _step(data: Document) -> Step:
    changes = tuple(Change(*change) for change in data["changes"])
    seats = tuple(map(_seat, data["seats"]))
    return Step(data["number"], data["phone"], changes, seats, tuple(data["replacing"]), frozen(data["focus"]))


def _from_format_1(table: Table, seats: list[Any], model: DraftModel) -> Table:
    """Each seat kept its earlier drafts, which become steps, and its lesson went by its photo."""
    uses, confirmed = Counter[str](), table.confirmed
    for data in seats:
        seat = _seat(data | {"edition": f"seat-{data['number']}", "lesson": "", "dismissed": ()})
        if confirmed and seat.photo and seat.draft is not None and not seat.sample:
            digest = seat.photo.digest
            seat = replace(seat, lesson=f"{digest}-{uses[digest]}" if uses[digest] else digest)
            uses[digest] += 1
        drafts = *data["earlier"], seat.draft
        for old in drafts:
            draft = old and model.from_format_1(replace(seat, draft=old), drafts[0] or old)
            table = recorded(table, table.with_seat(replace(seat, draft=draft)), model, "", (seat.number,))
    return table
