"""A garden while it is being corrected, and every correction as a function from draft to draft."""

from collections.abc import Mapping
from dataclasses import astuple, dataclass, replace

from scorer.errors import InputError
from scorer.rules import Garden, Kind, Plot, Side, garden_from_json, garden_to_json
from scorer.rules.garden import PLANTS, STEPS, Cell
from scorer.rules.positions import MAX_PLOTS
from scorer.ui.games.garden.window import View, Window, turn_cell
from scorer.ui.state.table import Document


@dataclass(frozen=True)
class GardenDraft:
    garden: Garden
    window: Window
    unsure: frozenset[Cell] = frozenset()  # and not looked at yet
    reading: int | None = None  # which of the seat's readings it began as
    turn: int = 0  # quarter turns clockwise at which it is shown; cells and edges stay as they were read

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
        }

    @classmethod
    def from_json(cls, data: Document) -> "GardenDraft":
        back = -data.get("turn", 0)  # format 1 turned the cells themselves
        unsure = frozenset(turn_cell((row, col), back) for row, col in data["unsure"])
        garden, window = garden_from_json(data["position"]).turned(back), Window(*data["window"]).turned(back)
        return cls(garden, window, unsure, data["reading"], data.get("shown", -back))


BLANK = GardenDraft(Garden({}), Window(0, 0, 6, 6))


def with_plots(draft: GardenDraft, changes: Mapping[Cell, Plot | None]) -> GardenDraft:
    """Plots set, or with None removed. Those cells are no longer unsure."""
    plots = {cell: plot for cell, plot in {**draft.garden.plots, **changes}.items() if plot}
    if len(plots) > MAX_PLOTS:
        raise InputError(f"A garden holds at most {MAX_PLOTS} plots; remove one first.")
    garden = replace(draft.garden, plots=plots)
    return replace(draft, garden=garden, window=draft.window.including(*changes), unsure=draft.unsure - set(changes))


def with_kind(draft: GardenDraft, cell: Cell, kind: Kind) -> GardenDraft:
    """On an empty cell, this adds a plot."""
    return with_plots(draft, {cell: replace(draft.garden.plots.get(cell, Plot(kind)), kind=kind)})


def with_side(draft: GardenDraft, cell: Cell, edge: int, side: Side) -> GardenDraft:
    plot = draft.garden.plots.get(cell)
    return with_plots(draft, {cell: plot and sided(plot, edge, side)})


def side_by_side(draft: GardenDraft) -> GardenDraft:
    """Every closed side of a root, flower or fruit opened."""
    plots = dict(draft.garden.plots)
    for cell in draft.garden.cells(*PLANTS):
        sides = tuple(Side.OPEN if side == Side.CLOSED else side for side in plots[cell].sides)
        plots[cell] = replace(plots[cell], sides=sides)
    return replace(draft, garden=replace(draft.garden, plots=plots))


def accepted(draft: GardenDraft, cell: Cell) -> GardenDraft:
    return replace(draft, unsure=draft.unsure - {cell})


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
