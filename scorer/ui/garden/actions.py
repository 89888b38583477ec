"""What each tap on a garden does."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from scorer.rules import Kind, Side
from scorer.rules.garden import Cell
from scorer.rules.words import counted
from scorer.ui.controls import review_next
from scorer.ui.garden import draft as edits
from scorer.ui.garden.alike import same_fix
from scorer.ui.garden.draft import GardenDraft
from scorer.ui.garden.readings import draft_of, reading_of, starting_from
from scorer.ui.intake import add_seat
from scorer.ui.sitting import Sitting
from scorer.ui.taps import entry, tap
from scorer.ui.visit import Focus


def edit(sitting: Sitting, seat: int, change: Callable[[GardenDraft], GardenDraft]) -> None:
    sitting.redraft(seat, lambda draft: change(GardenDraft.from_json(draft)).to_json())


@tap
def pick(sitting: Sitting, seat: int, cell: Cell) -> None:
    sitting.look(Focus(seat, cell))


@tap
def set_kind(sitting: Sitting, seat: int, cell: Cell, kind: str) -> None:
    edit(sitting, seat, lambda draft: edits.with_kind(draft, cell, Kind(kind)))


@tap
def set_side(sitting: Sitting, seat: int, cell: Cell, edge: int, side: str) -> None:
    edit(sitting, seat, lambda draft: edits.with_side(draft, cell, edge, Side(side)))


@tap
def remove(sitting: Sitting, seat: int, cell: Cell) -> None:
    edit(sitting, seat, lambda draft: edits.with_plots(draft, {cell: None}))


@tap
def accept(sitting: Sitting, seat: int, cell: Cell, go_on: bool) -> None:
    edit(sitting, seat, lambda draft: edits.accepted(draft, cell))
    if go_on:
        review_next(sitting)
    else:
        sitting.look(Focus(seat))


@tap
def fix_alike(sitting: Sitting, seat: int, cell: Cell) -> None:
    def fix(draft: GardenDraft) -> GardenDraft:
        reading = reading_of(sitting.table.seat(seat), draft)
        fixes = same_fix(draft.garden, reading, cell) if reading else {}
        sitting.visit.news.append(f"Changed {counted(len(fixes), 'more plot')}.")
        return edits.with_plots(draft, fixes)

    edit(sitting, seat, fix)


@tap
def grow(sitting: Sitting, seat: int, edge: int) -> None:
    edit(sitting, seat, lambda draft: edits.grown(draft, edge))


@tap
def join_plants(sitting: Sitting, seat: int) -> None:
    edit(sitting, seat, edits.side_by_side)


@tap
def turn(sitting: Sitting, seat: int) -> None:
    edit(sitting, seat, edits.turned)
    sitting.look(Focus(seat))


@tap
def use_garden(sitting: Sitting, seat: int, index: int) -> None:
    sitting.change_seat(seat, lambda old: starting_from(old, index))
    sitting.look(Focus(seat))


@tap
def add_garden(sitting: Sitting, seat: int, index: int) -> None:
    """Another garden in the same photo, as a gardener of its own."""
    add_seat(sitting, starting_from(replace(sitting.table.seat(seat), draft=None, earlier=()), index))


@entry
def choose_kind(sitting: Sitting, kind: str, seat: int, cell: Cell) -> None:
    edit(sitting, seat, lambda draft: edits.with_kind(draft, cell, Kind(kind)))


@entry
def choose_side(sitting: Sitting, side: str, seat: int, cell: Cell, edge: int) -> None:
    edit(sitting, seat, lambda draft: edits.with_side(draft, cell, edge, Side(side)))


@entry
def add_plot(sitting: Sitting, fields: Mapping[str, str], seat: int) -> None:
    cell = int(fields["row"]), int(fields["col"])
    edit(sitting, seat, lambda draft: edits.with_kind(draft, cell, Kind(fields["kind"])))
    place = draft_of(sitting.table.seat(seat)).window.place(cell)
    sitting.visit.news.append(f"{place} is now {fields['kind']}.")
