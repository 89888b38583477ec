"""The garden as a plain form, for the keyboard and the screen reader."""

from scorer.questions.garden.answers import NO_PLOT
from scorer.rules import Kind, Plot, Side
from scorer.rules.garden import EDGES, Cell
from scorer.ui.components.controls import form, row, select
from scorer.ui.games.garden import actions
from scorer.ui.games.garden.board import Board
from scorer.ui.games.garden.plots import KINDS
from scorer.ui.markup import Html, button, tag

_SIDES = {Side.OPEN: "Joins", Side.CLOSED: "No join", Side.PATH: "Path"}


def garden_form(seat: str, board: Board) -> Html:
    view, window = board.view, board.view.window
    adding = form(
        actions.add_plot(seat, view.turn),
        "Add plot",
        select("Row", _places(window.top, window.rows, "New, above", "New, below"), window.top, name="row"),
        select("Column", _places(window.left, window.cols, "New, left", "New, right"), window.left, name="col"),
        select("Kind", KINDS, Kind.ROOT, name="kind"),
    )
    return tag(
        "section",
        "form",
        tag("fieldset", "", tag("legend", "", "Add a plot"), adding),
        (_plot(seat, board, cell, plot) for cell in view.cells if (plot := board.garden.plots.get(cell))),
        aria_label="The garden as a form",
    )


def _plot(seat: str, board: Board, cell: Cell, plot: Plot) -> Html:
    unsure = cell in board.unsure
    sides = [
        select(name.capitalize(), _SIDES, plot.sides[edge], actions.choose_side(seat, cell, edge))
        for edge, name in zip(map(board.view.edge_at, range(4)), EDGES, strict=True)
    ]
    return tag(
        "fieldset",
        "",
        tag("legend", "", board.view.place(cell), " (unsure)" if unsure else ""),
        row(
            select("Kind", KINDS, plot.kind, actions.choose_kind(seat, cell)),
            button("", actions.set_kind(seat, cell, NO_PLOT), "Remove"),
            button("", actions.accept(seat, cell), "Looks right") if unsure else None,
            cls="fields",
        ),
        row(sides, cls="fields"),
    )


def _places(first: int, count: int, before: str, after: str) -> dict[int, str]:
    return {first - 1: before} | {first + index: str(index + 1) for index in range(count)} | {first + count: after}
