"""Which unsure plot to show first."""

from dataclasses import replace

from scorer.rules import Garden, Kind, Plot, score_gardens
from scorer.rules.garden import Cell
from scorer.ui.games.garden.draft import GardenDraft, with_plots
from scorer.ui.games.garden.readings import draft_of, reading_of
from scorer.ui.state.score_impact import score_impact
from scorer.ui.state.table import Table
from scorer.vision.garden.result import GardenReading


def review_order(table: Table) -> list[tuple[int, Cell]]:
    """Seats and cells: first those that could change the winner, then by the points at stake, then the least sure."""

    def total(garden: Garden) -> int:
        return score_gardens([("", garden)], table.rules).players[0].total

    drafts = {seat.number: draft_of(seat) for seat in table.filled}
    totals = {str(number): total(draft.garden) for number, draft in drafts.items()}
    weights = {}
    for number, draft in drafts.items():
        reading = reading_of(table.seat(number), draft)
        for cell in sorted(draft.unsure):
            others = (with_plots(draft, {cell: plot}).garden for plot in _otherwise(draft, reading, cell))
            impact = score_impact(totals, (totals | {str(number): total(other)} for other in others))
            weights[number, cell] = *impact, -reading.confidence.get(cell, 0) if reading else 0
    return sorted(weights, key=weights.__getitem__, reverse=True)


def _otherwise(draft: GardenDraft, reading: GardenReading | None, cell: Cell) -> list[Plot | None]:
    """What else the cell may hold."""
    if reading and cell in reading.runner_up:
        return [reading.runner_up[cell]]
    plot = draft.garden.plots.get(cell, Plot(Kind.OTHER))
    return [replace(plot, kind=kind) for kind in (Kind.OTHER, Kind.WATER)]
