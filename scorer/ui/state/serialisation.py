"""A table as the history stores it. Every later release must open this format."""

import json
from dataclasses import asdict

from scorer.errors import InputError
from scorer.history import Record, Score, Summary
from scorer.rules import Sheet
from scorer.ui.state.table import Seat, StoredPhoto, Table

FORMAT = 1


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
    seats = [vars(seat) | {"photo": seat.photo and asdict(seat.photo)} for seat in table.seats]
    state = {"format": FORMAT, "names": dict(table.names), "seats": seats}
    return Record(summary, json.dumps(state, separators=(",", ":")))


def from_record(record: Record) -> Table:
    summary = record.summary
    which = f"The game of {summary.played.astimezone():%d %B %Y}"
    try:
        state = json.loads(record.state)
        if state["format"] > FORMAT:
            raise InputError(f"{which} was saved by a newer version; update the program to open it.")
        seats = tuple(
            Seat(
                seat["number"],
                seat["draft"],
                tuple(seat["earlier"]),
                seat["photo"] and StoredPhoto(**seat["photo"]),
                tuple(seat["readings"]),
                seat["trouble"],
                seat["sample"],
            )
            for seat in state["seats"]
        )
        names = dict(state["names"])
    except (ValueError, TypeError, KeyError) as error:
        raise InputError(f"{which} is damaged and cannot be opened; its scores stay in the history.") from error
    return Table(summary.id, summary.game, summary.played, seats, names, frozenset(summary.rules), summary.confirmed)
