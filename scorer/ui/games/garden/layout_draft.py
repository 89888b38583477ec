"""Cards laid out for teaching while their labels are being corrected. Plots go by their index."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from scorer.rules import Kind, Plot, Side
from scorer.rules.garden import Cell
from scorer.ui.state.table import Document
from scorer.vision.garden.result import LayoutReading


@dataclass(frozen=True)
class LaidPlotDraft:
    cell: Cell
    quad: tuple[tuple[float, float], ...]
    plot: Plot
    unsure: bool
    left_out: bool = False


@dataclass(frozen=True)
class LayoutDraft:
    plots: tuple[LaidPlotDraft, ...]
    groups: tuple[tuple[int, ...], ...]  # by similarity, the doubtful first
    warnings: tuple[str, ...] = ()

    @classmethod
    def of(cls, reading: LayoutReading) -> "LayoutDraft":
        plots = tuple(
            LaidPlotDraft(
                (int(one.cell[0]), int(one.cell[1])),
                tuple((round(float(x), 1), round(float(y), 1)) for x, y in one.quad),
                one.plot,
                bool(one.unsure),
            )
            for one in reading.plots
        )
        return cls(plots, tuple(tuple(map(int, group)) for group in reading.groups), reading.warnings)

    def group_of(self, index: int) -> tuple[int, ...]:
        return next((group for group in self.groups if index in group), (index,))

    def next_unsure(self) -> int | None:
        return next((index for group in self.groups for index in group if self.plots[index].unsure), None)

    def to_json(self) -> Document:
        plots = [
            {"cell": list(one.cell), "quad": list(map(list, one.quad)), "kind": str(one.plot.kind)}
            | {"sides": list(map(str, one.plot.sides)), "unsure": one.unsure, "left_out": one.left_out}
            for one in self.plots
        ]
        return {"plots": plots, "groups": list(map(list, self.groups)), "warnings": list(self.warnings)}

    @classmethod
    def from_json(cls, data: Document) -> "LayoutDraft":
        plots = tuple(
            LaidPlotDraft(
                tuple(one["cell"]),
                tuple(map(tuple, one["quad"])),
                Plot(Kind(one["kind"]), tuple(map(Side, one["sides"]))),
                one["unsure"],
                one["left_out"],
            )
            for one in data["plots"]
        )
        return cls(plots, tuple(map(tuple, data["groups"])), tuple(data["warnings"]))


def relabelled(draft: LayoutDraft, changes: Mapping[int, Plot | None]) -> LayoutDraft:
    """Labels set, or with None left out of the lesson. Those plots are no longer unsure."""
    plots = list(draft.plots)
    for index, plot in changes.items():
        plots[index] = replace(plots[index], plot=plot or plots[index].plot, unsure=False, left_out=plot is None)
    return replace(draft, plots=tuple(plots))


def with_kinds(draft: LayoutDraft, indexes: tuple[int, ...], kind: Kind) -> LayoutDraft:
    return relabelled(draft, {index: replace(draft.plots[index].plot, kind=kind) for index in indexes})


def accepted(draft: LayoutDraft, index: int) -> LayoutDraft:
    laid = draft.plots[index]
    return relabelled(draft, {index: None if laid.left_out else laid.plot})
