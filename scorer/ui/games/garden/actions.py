"""What each tap on a garden, or on cards to be taught, passes on."""

from collections.abc import Mapping

from scorer.errors import InputError
from scorer.play import Answer, Question
from scorer.play.actions import Grown, Turned
from scorer.questions.garden.answers import NO_PLOT, kind_is, plot_is, side_is
from scorer.rules import Garden, Kind, Side
from scorer.rules.garden import EDGES, PLANTS, STEPS, Cell, turn_cell
from scorer.rules.words import counted
from scorer.ui.games.garden.plots import KINDS, SIDES
from scorer.ui.games.garden.window import view_of
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import Focus
from scorer.ui.state.taps import tap, tap_with_input


def _garden(context: PageContext, seat: str) -> Garden:
    garden: Garden = context.log.estimate(context.log.seat(seat)).position
    return garden


def _correct(context: PageContext, seat: str, cell: Cell, what: str, *answers: Answer) -> None:
    """The player hears of any other plots whose kind or path has followed."""

    def appearances() -> dict[tuple[str, Cell], object]:
        return {
            (one.id, at): (plot.kind, [side == Side.PATH for side in plot.sides])
            for one in context.log.seats
            for at, plot in _garden(context, one.id).plots.items()
        }

    before, where = appearances(), ""
    if not context.on_decks:
        where = f" at {view_of(context.play, context.play.seat(seat)).including(cell).place(cell).lower()}"
    context.answer(what + where, *answers)
    if others := sum(place != (seat, cell) and before.get(place, now) != now for place, now in appearances().items()):
        context.session.notices.append(f"{counted(others, 'plot')} like it changed too.")


@tap
def toggle_outlines(context: PageContext) -> None:
    context.session.outlines = not context.session.outlines


@tap
def pick(context: PageContext, seat: str, cell: Cell) -> None:
    context.fix(Focus(seat, cell))


def _set_kind(context: PageContext, seat: str, cell: Cell, kind: str) -> None:
    what = "no plot" if kind == NO_PLOT else KINDS[Kind(kind)].lower()
    _correct(context, seat, cell, what, kind_is(seat, cell, kind))


def _set_side(context: PageContext, seat: str, cell: Cell, edge: int, side: str) -> None:
    if cell in _garden(context, seat).plots:
        _correct(context, seat, cell, f"the side '{SIDES[Side(side)]}'", side_is(seat, cell, edge, side))


@tap
def set_kind(context: PageContext, seat: str, cell: Cell, kind: str) -> None:
    _set_kind(context, seat, cell, kind)


@tap
def set_side(context: PageContext, seat: str, cell: Cell, edge: int, side: str) -> None:
    _set_side(context, seat, cell, edge, side)


@tap
def set_edge(context: PageContext, seat: str, cell: Cell, edge: int, answer: str, words: str) -> None:
    """The edge stays on show, whatever becomes of the reason that it was shown for."""
    _correct(context, seat, cell, f"'{words}'", Answer(Question(seat, cell, EDGES[edge]), answer))
    context.focus.piece = cell, edge


@tap_with_input
def choose_kind(context: PageContext, kind: str, seat: str, cell: Cell) -> None:
    _set_kind(context, seat, cell, kind)


@tap_with_input
def choose_side(context: PageContext, side: str, seat: str, cell: Cell, edge: int) -> None:
    _set_side(context, seat, cell, edge, side)


@tap_with_input
def add_plot(context: PageContext, fields: Mapping[str, str], seat: str, turn: int) -> None:
    cell = turn_cell((int(fields["row"]), int(fields["col"])), -turn)
    if cell in _garden(context, seat).plots:
        place = view_of(context.play, context.play.seat(seat)).place(cell)
        raise InputError(f"{place} has a plot already; choose an empty cell, or change that plot below.")
    _set_kind(context, seat, cell, fields["kind"])
    context.session.notices.append(
        f"{view_of(context.play, context.play.seat(seat)).place(cell)} is now {fields['kind']}."
    )


@tap
def accept(context: PageContext, seat: str, cell: Cell) -> None:
    _correct(context, seat, cell, "accepting the plot", *plot_is(seat, cell, _garden(context, seat).plots.get(cell)))
    context.set_focus(Focus(seat))


@tap
def grow(context: PageContext, seat: str, edge: int) -> None:
    view = view_of(context.play, context.play.seat(seat))
    (row, col), (down, right) = view.as_read.ends[EDGES[edge] in ("right", "bottom")], STEPS[edge]
    view.including(cell := (row + down, col + right))
    context.do("growing the grid", Grown(seat, cell))


@tap
def turn(context: PageContext, seat: str) -> None:
    context.do("turning the garden", Turned(seat, (view_of(context.play, context.play.seat(seat)).turn + 1) % 4))


@tap
def join_plants(context: PageContext, seat: str) -> None:
    opened = (side_is(seat, cell, edge, Side.OPEN) for cell, edge in closed_plants(_garden(context, seat)))
    context.do("joining the plants", *opened)


def closed_plants(garden: Garden) -> list[tuple[Cell, int]]:
    return [
        (cell, edge)
        for cell in garden.cells(*PLANTS)
        for edge in range(4)
        if garden.plots[cell].sides[edge] == Side.CLOSED
    ]
