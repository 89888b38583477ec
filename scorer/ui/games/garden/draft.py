"""A garden while it is being corrected, and every correction as a function from draft to draft."""

from dataclasses import astuple, dataclass, replace

from scorer.errors import InputError
from scorer.rules import Garden, Kind, Plot, Side, garden_from_json, garden_to_json
from scorer.rules.garden import EDGES, PLANTS, STEPS, Cell
from scorer.rules.positions import MAX_PLOTS
from scorer.ui.games.garden.decisions import (
    KIND,
    Decision,
    Decisions,
    all_of,
    decided,
    decisions_from_json,
    decisions_to_json,
)
from scorer.ui.games.garden.window import View, Window, turn_cell
from scorer.ui.state.table import Document


@dataclass(frozen=True)
class GardenDraft:
    garden: Garden
    window: Window
    unsure: frozenset[Cell] = frozenset()
    reading: int | None = None  # which of the seat's readings it began as
    turn: int = 0  # quarter turns clockwise at which it is shown; cells and edges stay as they were read
    # If it was read, `garden` and `unsure` follow from these and from those of the other gardens: see inference.py.
    decisions: Decisions = ()

    @property
    def view(self) -> View:
        return View(self.window, self.turn)

    def to_json(self) -> Document:
        return {
            "position": garden_to_json(self.garden),
            "window": list(astuple(self.window)),
            "unsure": sorted(map(list, self.unsure)),
            "reading": self.reading,
            "shown": self.turn,
            "decisions": decisions_to_json(self.decisions),
        }

    @classmethod
    def from_json(cls, data: Document) -> "GardenDraft":
        back = -data.get("turn", 0)  # format 1 turned the cells themselves
        unsure = frozenset(turn_cell((row, col), back) for row, col in data["unsure"])
        garden, window = garden_from_json(data["position"]).turned(back), Window(*data["window"]).turned(back)
        return cls(
            garden,
            window,
            unsure,
            data["reading"],
            data.get("shown", -back),
            decisions_from_json(data.get("decisions", ())),
        )


BLANK = GardenDraft(Garden({}), Window(0, 0, 6, 6))


def with_decisions(draft: GardenDraft, *new: Decision) -> GardenDraft:
    """A garden entered by hand needs none, since all of it is decided."""
    return draft if draft.reading is None else replace(draft, decisions=decided(draft.decisions, *new))


def _with_plot(draft: GardenDraft, cell: Cell, plot: Plot | None, *decisions: Decision) -> GardenDraft:
    plots = {other: held for other, held in {**draft.garden.plots, cell: plot}.items() if held}
    if len(plots) > MAX_PLOTS:
        raise InputError(f"A garden holds at most {MAX_PLOTS} plots; remove one first.")
    draft = replace(draft, garden=replace(draft.garden, plots=plots), window=draft.window.including(cell))
    return with_decisions(draft, *decisions)


def with_kind(draft: GardenDraft, cell: Cell, kind: Kind) -> GardenDraft:
    """On an empty cell, this adds a plot."""
    plot = replace(draft.garden.plots.get(cell, Plot(kind)), kind=kind)
    return _with_plot(draft, cell, plot, Decision(cell, KIND, False, kind.value))


def with_side(draft: GardenDraft, cell: Cell, edge: int, side: Side) -> GardenDraft:
    if (plot := draft.garden.plots.get(cell)) is None:
        return draft
    return _with_plot(draft, cell, sided(plot, edge, side), Decision(cell, EDGES[edge], True, side.value))


def without_plot(draft: GardenDraft, cell: Cell) -> GardenDraft:
    return _with_plot(draft, cell, None, *all_of(cell, None))


def side_by_side(draft: GardenDraft) -> GardenDraft:
    """Every closed side of a root, flower or fruit opened."""
    for cell in draft.garden.cells(*PLANTS):
        for edge, side in enumerate(draft.garden.plots[cell].sides):
            if side == Side.CLOSED:
                draft = with_side(draft, cell, edge, Side.OPEN)
    return draft


def accepted(draft: GardenDraft, cell: Cell) -> GardenDraft:
    """The cell is as shown, in its kind and in every side."""
    return with_decisions(draft, *all_of(cell, draft.garden.plots.get(cell)))


def grown(draft: GardenDraft, edge: int) -> GardenDraft:
    """One more row or column beyond that edge of the window."""
    down, right = STEPS[edge]
    return replace(draft, window=draft.window.including(*((row + down, col + right) for row, col in draft.window.ends)))


def turned(draft: GardenDraft) -> GardenDraft:
    """Shown a quarter turn further clockwise."""
    return replace(draft, turn=(draft.turn + 1) % 4)


def with_override(draft: GardenDraft, line: str, points: int | None) -> GardenDraft:
    overrides = {name: count for name, count in {**draft.garden.overrides, line: points}.items() if count is not None}
    return replace(draft, garden=replace(draft.garden, overrides=overrides))


def sided(plot: Plot, edge: int, side: Side) -> Plot:
    return replace(plot, sides=tuple(side if index == edge else old for index, old in enumerate(plot.sides)))
