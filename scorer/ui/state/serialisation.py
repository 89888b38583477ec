"""A table as the history stores it. Every later release must open this format."""

import json
from collections import Counter
from dataclasses import asdict, replace
from typing import Any

from scorer.errors import InputError
from scorer.history import Record, Score, Summary
from scorer.rules import Sheet
from scorer.ui.state.model import DraftModel
from scorer.ui.state.table import Change, Document, Seat, Step, StoredPhoto, Table, frozen
from scorer.ui.state.undo import recorded

FORMAT = 2


def to_record(table: Table, sheet: Sheet | None) -> Record:
    """Without a sheet, the table is kept but not listed as a game."""
    players = sheet.players if sheet else ()
    winners = sheet.winners if sheet and len(players) > 1 else ()
    summary = Summary(
        table.id,
        table.game,
        table.played,
        tuple(Score(player.name, player.points, player.total, player.name in winners) for player in players),
        tuple(sorted(table.rules)),
        any(seat.sample for seat in table.seats),
        table.confirmed,
    )
    state = {
        "format": FORMAT,
        "names": dict(table.names),
        "seats": [_seat_to_json(seat) for seat in table.seats],
        "steps": [vars(step) | {"seats": [_seat_to_json(seat) for seat in step.seats]} for step in table.steps],
    }
    return Record(summary, json.dumps(state, separators=(",", ":")))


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
        return replace(table, names=dict(state["names"]), confirmed=summary.confirmed)
    except (ValueError, TypeError, KeyError) as error:
        raise InputError(f"{which} is damaged and cannot be opened; its scores stay in the history.") from error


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
        for draft in (*data["earlier"], seat.draft):
            table = recorded(table, table.with_seat(replace(seat, draft=draft)), model, "", (seat.number,))
    return table
