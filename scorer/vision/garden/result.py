"""What the garden reader returns. Pixel positions refer to the upright photo at full size."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from scorer.rules.garden import Cell, Garden, Kind, Plot, Side
from scorer.rules.positions import garden_from_json, garden_to_json
from scorer.vision.common.arrays import Pixels, Points
from scorer.vision.garden.grid import Grid

CellSide = tuple[Cell, int]  # a plot and one of its EDGES


@dataclass(frozen=True, eq=False)
class GardenReading:
    garden: Garden
    grid: Grid
    confidence: Mapping[Cell, float] = field(default_factory=dict)
    unsure: frozenset[Cell] = frozenset()
    warnings: tuple[str, ...] = ()
    # For each plot, those that look like it and were read as the same kind.
    alike: Mapping[Cell, tuple[Cell, ...]] = field(default_factory=dict)
    # For each unsure plot, the next likeliest reading of it; None for "no plot here".
    runner_up: Mapping[Cell, Plot | None] = field(default_factory=dict)
    # For each side, the sides that look like it and were read the same.
    alike_sides: Mapping[CellSide, tuple[CellSide, ...]] = field(default_factory=dict)

    @property
    def aspect(self) -> float:
        """A plot's width over its height, as the photo shows it."""
        width, height = self.grid.cell_size(self.garden.plots or [(0, 0)])
        return float(width / height)

    def to_json(self) -> dict[str, Any]:
        """The line of `scorer read --json`: a position that `score` and `teach` both accept."""
        document = garden_to_json(self.garden)
        for entry in document["plots"]:
            cell = entry["row"], entry["col"]
            if cell in self.confidence:
                entry["confidence"] = self.confidence[cell]
            if cell in self.unsure:
                entry["unsure"] = True
            if cell in self.runner_up:
                other = self.runner_up[cell]
                entry["or"] = other and [other.kind.value, *(side.value for side in other.sides)]
            if self.alike.get(cell):
                entry["alike"] = [list(other) for other in self.alike[cell]]
            sides = [[edge, *other, at] for edge in range(4) for other, at in self.alike_sides.get((cell, edge), ())]
            if sides:
                entry["alike_sides"] = sides
        corners = self.grid.corners(self.garden.plots or [(0, 0)]).round(2).tolist()
        return document | {"corners": corners, "warnings": list(self.warnings)}

    @classmethod
    def from_json(cls, document: Mapping[str, Any]) -> "GardenReading":
        """The reading that `to_json` wrote."""
        garden = garden_from_json(document)
        entries = {(entry["row"], entry["col"]): entry for entry in document["plots"]}
        alike_sides: dict[CellSide, tuple[CellSide, ...]] = {}
        for cell, entry in entries.items():
            for edge, row, col, at in entry.get("alike_sides", ()):
                alike_sides[cell, edge] = (*alike_sides.get((cell, edge), ()), ((row, col), at))
        seconds = {cell: entry["or"] for cell, entry in entries.items() if "or" in entry}
        return cls(
            garden=garden,
            grid=grid_round(garden, document["corners"]),
            confidence={cell: entry["confidence"] for cell, entry in entries.items() if "confidence" in entry},
            unsure=frozenset(cell for cell, entry in entries.items() if entry.get("unsure")),
            warnings=tuple(document.get("warnings", ())),
            alike={cell: tuple((at[0], at[1]) for at in e["alike"]) for cell, e in entries.items() if "alike" in e},
            runner_up={
                cell: words and Plot(Kind(words[0]), tuple(map(Side, words[1:]))) for cell, words in seconds.items()
            },
            alike_sides=alike_sides,
        )


def grid_round(garden: Garden, corners: Any) -> Grid:
    """The grid in which `corners` bound `garden`, the first at its lowest row and column."""
    cells = np.array(list(garden.plots) or [(0, 0)])
    rows, cols = (np.ptp(cells, axis=0) + 1).tolist()
    return Grid.from_corners(corners, rows, cols, tuple(cells.min(0).tolist()))


@dataclass(frozen=True, eq=False)
class LaidPlot:
    """One plot of a card laid out for teaching."""

    cell: Cell  # four rows of four cards make 8x8 cells
    quad: Points
    picture: Pixels  # straightened, with a margin
    plot: Plot
    confidence: float
    unsure: bool


@dataclass(frozen=True, eq=False)
class LayoutReading:
    plots: tuple[LaidPlot, ...]
    groups: tuple[tuple[int, ...], ...]  # indexes into `plots`, by similarity, the doubtful groups first
    warnings: tuple[str, ...] = ()
