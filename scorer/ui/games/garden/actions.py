"""What each tap on a garden does."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from scorer.rules import Kind, Side
from scorer.rules.garden import Cell
from scorer.ui.components.controls import review_next
from scorer.ui.components.photo_input import add_seat
from scorer.ui.games.garden import draft as edits
from scorer.ui.games.garden.draft import GardenDraft
from scorer.ui.games.garden.readings import draft_of, starting_from
from scorer.ui.games.garden.window import turn_cell
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import Focus
from scorer.ui.state.taps import tap, tap_with_input


def edit(context: PageContext, seat: int, change: Callable[[GardenDraft], GardenDraft]) -> None:
    context.edit_draft(seat, lambda draft: change(GardenDraft.from_json(draft)).to_json())


@tap
def pick(context: PageContext, seat: int, cell: Cell) -> None:
    context.set_focus(Focus(seat, cell))


@tap
def set_kind(context: PageContext, seat: int, cell: Cell, kind: str) -> None:
    edit(context, seat, lambda draft: edits.with_kind(draft, cell, Kind(kind)))


@tap
def set_side(context: PageContext, seat: int, cell: Cell, edge: int, side: str) -> None:
    edit(context, seat, lambda draft: edits.with_side(draft, cell, edge, Side(side)))


@tap
def remove(context: PageContext, seat: int, cell: Cell) -> None:
    edit(context, seat, lambda draft: edits.with_plots(draft, {cell: None}))


@tap
def accept(context: PageContext, seat: int, cell: Cell, go_on: bool) -> None:
    edit(context, seat, lambda draft: edits.accepted(draft, cell))
    if go_on:
        review_next(context)
    else:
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


@tap
def use_garden(context: PageContext, seat: int, index: int) -> None:
    context.change_seat(seat, lambda old: starting_from(old, index))
    context.set_focus(Focus(seat))


@tap
def add_garden(context: PageContext, seat: int, index: int) -> None:
    """Another garden in the same photo, as a gardener of its own."""
    add_seat(context, starting_from(replace(context.table.seat(seat), draft=None, lesson=""), index))


@tap_with_input
def choose_kind(context: PageContext, kind: str, seat: int, cell: Cell) -> None:
    edit(context, seat, lambda draft: edits.with_kind(draft, cell, Kind(kind)))


@tap_with_input
def choose_side(context: PageContext, side: str, seat: int, cell: Cell, edge: int) -> None:
    edit(context, seat, lambda draft: edits.with_side(draft, cell, edge, Side(side)))


@tap_with_input
def add_plot(context: PageContext, fields: Mapping[str, str], seat: int, turn: int) -> None:
    cell = turn_cell((int(fields["row"]), int(fields["col"])), -turn)
    edit(context, seat, lambda draft: edits.with_kind(draft, cell, Kind(fields["kind"])))
    place = draft_of(context.table.seat(seat)).view.place(cell)
    context.session.notices.append(f"{place} is now {fields['kind']}.")
