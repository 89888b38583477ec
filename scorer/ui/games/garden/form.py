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
    window = draft.window
    adding = form(
        actions.add_plot(seat),
        "Add plot",
        select("Row", _places(window.top, window.rows, "New, above", "New, below"), window.top, name="row"),
        select("Column", _places(window.left, window.cols, "New, left", "New, right"), window.left, name="col"),
        select("Kind", KINDS, Kind.ROOT, name="kind"),
    )
    return tag(
        "section",
        "form",
        tag("fieldset", "", tag("legend", "", "Add a plot"), adding),
        (_plot(seat, draft, cell, plot) for cell, plot in sorted(draft.garden.plots.items())),
        aria_label="The garden as a form",
    )


def _plot(seat: int, draft: GardenDraft, cell: Cell, plot: Plot) -> Html:
    unsure = cell in draft.unsure
    sides = [
        select(name.capitalize(), _SIDES, plot.sides[edge], actions.choose_side(seat, cell, edge))
        for edge, name in enumerate(EDGES)
    ]
    return tag(
        "fieldset",
        "",
        tag("legend", "", draft.window.place(cell), " (unsure)" * unsure),
        row(
            select("Kind", KINDS, plot.kind, actions.choose_kind(seat, cell)),
            button("", actions.remove(seat, cell), "Remove"),
            button("", actions.accept(seat, cell, False), "Looks right") if unsure else None,
            cls="fields",
        ),
        row(sides, cls="fields"),
    )


def _places(first: int, count: int, before: str, after: str) -> dict[int, str]:
    return {first - 1: before} | {first + index: str(index + 1) for index in range(count)} | {first + count: after}
