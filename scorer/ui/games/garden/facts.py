"""A garden's draft as separate facts for Undo, and back."""

from dataclasses import astuple
from typing import Any

from scorer.rules import Garden, Kind, Plot, Side
from scorer.rules.garden import Cell
from scorer.ui.games.garden.decisions import decision_facts, decisions_in
from scorer.ui.games.garden.draft import GardenDraft
from scorer.ui.games.garden.window import Window
from scorer.ui.state.table import Document


def to_facts(draft: GardenDraft) -> Document:
    facts: dict[str, Any] = {"window": list(astuple(draft.window)), "turn": draft.turn, "reading": draft.reading}
    for (row, col), plot in draft.garden.plots.items():
        facts[f"kind {row} {col}"] = plot.kind.value
        facts |= {f"side {row} {col} {edge}": side.value for edge, side in enumerate(plot.sides) if side != Side.OPEN}
    facts |= {f"unsure {row} {col}": True for row, col in draft.unsure}
    facts |= {f"count {line}": points for line, points in draft.garden.overrides.items()}
    return {name: value for name, value in facts.items() if value is not None} | decision_facts(draft.decisions)


def from_facts(facts: Document) -> GardenDraft:
    def cells(topic: str) -> list[Cell]:
        return [
            (int(row), int(col)) for first, row, col in (words for words in names if len(words) == 3) if first == topic
        ]

    def plot(row: int, col: int) -> Plot:
        sides = (Side(facts.get(f"side {row} {col} {edge}", Side.OPEN)) for edge in range(4))
        return Plot(Kind(facts[f"kind {row} {col}"]), tuple(sides))

    names = [name.split() for name in facts]
    counts = {name.removeprefix("count "): points for name, points in facts.items() if name.startswith("count ")}
    garden = Garden({cell: plot(*cell) for cell in cells("kind")}, counts)
    window = Window.around([*Window(*facts["window"]).ends, *garden.plots])  # another phone may have used a new row
    return GardenDraft(
        garden, window, frozenset(cells("unsure")), facts.get("reading"), facts["turn"], decisions_in(facts)
    )
