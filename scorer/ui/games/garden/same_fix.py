"""The same fix for the plots that look like a corrected one."""

from dataclasses import replace

from scorer.rules import Garden, Plot
from scorer.rules.garden import Cell
from scorer.ui.games.garden.draft import sided
from scorer.vision.garden.result import GardenReading


def same_fix(garden: Garden, reading: GardenReading, cell: Cell) -> dict[Cell, Plot]:
    """What the look-alikes of `cell` would become, for those that would change.

    A kind goes to plots that look alike and a side to sides that do, since one drawing may have different sides.
    """
    before, after = reading.garden.plots.get(cell), garden.plots.get(cell)
    if before is None or after is None:
        return {}
    plots = dict(garden.plots)
    if after.kind != before.kind:
        for other in reading.alike.get(cell, ()):
            if other in plots:
                plots[other] = replace(plots[other], kind=after.kind)
    for edge, side in enumerate(after.sides):
        if side != before.sides[edge]:
            for other, its_edge in reading.alike_sides.get((cell, edge), ()):
                if other in plots:
                    plots[other] = sided(plots[other], its_edge, side)
    return {other: plot for other, plot in plots.items() if other != cell and plot != garden.plots[other]}
