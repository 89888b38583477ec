"""What the garden reader returns. Pixel positions refer to the upright photo at full size."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from scorer.rules.garden import Cell, Garden, Plot
from scorer.vision.arrays import Pixels, Points
from scorer.vision.garden.grid import Grid


@dataclass(frozen=True, eq=False)
class GardenReading:
    garden: Garden
    grid: Grid
    confidence: Mapping[Cell, float] = field(default_factory=dict)
    unsure: frozenset[Cell] = frozenset()
    warnings: tuple[str, ...] = ()
    # For each plot, those that look like it, with the quarter turns clockwise that bring it to match each.
    alike: Mapping[Cell, tuple[tuple[Cell, int], ...]] = field(default_factory=dict)
    # For each unsure plot, the next likeliest reading of it; None for "no plot here".
    runner_up: Mapping[Cell, Plot | None] = field(default_factory=dict)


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
    groups: tuple[tuple[int, ...], ...]  # indexes into `plots`, by likeness, the doubtful groups first
    warnings: tuple[str, ...] = ()
