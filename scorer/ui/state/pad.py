"""The score pad: a seat for each player, whose draft is just the points that they typed for each line."""

from collections.abc import Sequence

from scorer.rules import Line, Player, Sheet
from scorer.ui.state.result import PlayerSlot, Result, with_names
from scorer.ui.state.table import Table


def score_pad(table: Table, lines: Sequence[str]) -> Result:
    slots = tuple(PlayerSlot(str(seat.number), seat.number, f"Player {seat.number}") for seat in table.seats)
    players = tuple(
        Player("", tuple(Line(name, override=(seat.draft or {}).get(name)) for name in lines)) for seat in table.seats
    )
    return Result(with_names(Sheet(table.game, players), slots, table.names), slots, {slot.seat: () for slot in slots})
