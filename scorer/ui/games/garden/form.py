"""The garden as a plain form, for the keyboard and the screen reader."""

from scorer.rules import Kind, Plot, Side
from scorer.rules.garden import EDGES, Cell
from scorer.ui.components.controls import form, row, select
from scorer.ui.games.garden import actions
from scorer.ui.games.garden.draft import GardenDraft
from scorer.ui.games.garden.plots import KINDS
from scorer.ui.markup import Html, button, tag

_SIDES = {side: side.capitalize() for side in Side}


def garden_form(seat: int, draft: GardenDraft) -> Html:
    view, window = draft.view, draft.view.window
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
        (_plot(seat, draft, cell, plot) for cell in view.cells if (plot := draft.garden.plots.get(cell))),
        aria_label="The garden as a form",
    )


def _plot(seat: int, draft: GardenDraft, cell: Cell, plot: Plot) -> Html:
    unsure = cell in draft.unsure
    sides = [
        select(name.capitalize(), _SIDES, plot.sides[edge], actions.choose_side(seat, cell, edge))
        for edge, name in zip(map(draft.view.edge_at, range(4)), EDGES, strict=True)
    ]
    return tag(
        "fieldset",
        "",
        tag("legend", "", draft.view.place(cell), " (unsure)" * unsure),
        row(
            select("Kind", KINDS, plot.kind, actions.choose_kind(seat, cell)),
            button("", actions.remove(seat, cell), "Remove"),
            button("", actions.accept(seat, cell), "Looks right") if unsure else None,
            cls="fields",
        ),
        row(sides, cls="fields"),
    )


def _places(first: int, count: int, before: str, after: str) -> dict[int, str]:
    return {first - 1: before} | {first + index: str(index + 1) for index in range(count)} | {first + count: after}
