"""What each tap on a garden does."""

from collections.abc import Callable, Mapping

from scorer.rules import Kind, Side
from scorer.rules.garden import Cell
from scorer.rules.words import counted
from scorer.ui.games.garden import draft as edits
from scorer.ui.games.garden.decisions import Decision
from scorer.ui.games.garden.draft import GardenDraft
from scorer.ui.games.garden.readings import draft_of
from scorer.ui.games.garden.window import turn_cell
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import Focus
from scorer.ui.state.table import Table
from scorer.ui.state.taps import tap, tap_with_input


def edit(
    context: PageContext, seat: int, change: Callable[[GardenDraft], GardenDraft], cell: Cell | None = None
) -> None:
    """If it is about one `cell`, the player hears of any others whose kind or paving has followed."""
    before = _appearances(context.table)
    context.edit_draft(seat, lambda draft: change(GardenDraft.from_json(draft)).to_json())
    after = _appearances(context.table)
    if cell and (
        others := sum(place != (seat, cell) and before.get(place, looks) != looks for place, looks in after.items())
    ):
        context.session.notices.append(f"{counted(others, 'plot')} like it changed too.")


def _appearances(table: Table) -> dict[tuple[int, Cell], object]:
    return {
        (seat.number, cell): (plot.kind, [side == Side.PATH for side in plot.sides])
        for seat in table.filled
        for cell, plot in draft_of(seat).garden.plots.items()
    }


@tap
def answer(context: PageContext, seat: int, cell: Cell, about: str, own: bool, value: str) -> None:
    edit(context, seat, lambda draft: edits.with_decisions(draft, Decision(cell, about, own, value)))


@tap
def toggle_outlines(context: PageContext) -> None:
    context.session.outlines = not context.session.outlines


@tap
def pick(context: PageContext, seat: int, cell: Cell) -> None:
    context.set_focus(Focus(seat, cell))


@tap
def set_kind(context: PageContext, seat: int, cell: Cell, kind: str) -> None:
    edit(context, seat, lambda draft: edits.with_kind(draft, cell, Kind(kind)), cell)


@tap
def set_side(context: PageContext, seat: int, cell: Cell, edge: int, side: str) -> None:
    edit(context, seat, lambda draft: edits.with_side(draft, cell, edge, Side(side)), cell)


@tap
def remove(context: PageContext, seat: int, cell: Cell) -> None:
    edit(context, seat, lambda draft: edits.without_plot(draft, cell))


@tap
def accept(context: PageContext, seat: int, cell: Cell) -> None:
    edit(context, seat, lambda draft: edits.accepted(draft, cell))
    context.set_focus(Focus(seat))


@tap
def grow(context: PageContext, seat: int, edge: int) -> None:
    edit(context, seat, lambda draft: edits.grown(draft, edge))


@tap
def join_plants(context: PageContext, seat: int) -> None:
    edit(context, seat, edits.side_by_side)


@tap
def turn(context: PageContext, seat: int) -> None:
    edit(context, seat, edits.turned)


@tap_with_input
def choose_kind(context: PageContext, kind: str, seat: int, cell: Cell) -> None:
    edit(context, seat, lambda draft: edits.with_kind(draft, cell, Kind(kind)), cell)


@tap_with_input
def choose_side(context: PageContext, side: str, seat: int, cell: Cell, edge: int) -> None:
    edit(context, seat, lambda draft: edits.with_side(draft, cell, edge, Side(side)), cell)


@tap_with_input
def add_plot(context: PageContext, fields: Mapping[str, str], seat: int, turn: int) -> None:
    cell = turn_cell((int(fields["row"]), int(fields["col"])), -turn)
    edit(context, seat, lambda draft: edits.with_kind(draft, cell, Kind(fields["kind"])))
    place = draft_of(context.table.seat(seat)).view.place(cell)
    context.session.notices.append(f"{place} is now {fields['kind']}.")
