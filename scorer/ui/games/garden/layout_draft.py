"""Cards laid out for teaching: what the reader believes of each photo, and what a person has decided."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from scorer.rules import Kind, Plot, Side
from scorer.rules.garden import Cell
from scorer.ui.games.garden.decisions import (
    Decisions,
    decisions_from_json,
    decisions_to_json,
    differences,
)
from scorer.ui.games.garden.inference import as_answers
from scorer.ui.state.memo import Memo
from scorer.ui.state.table import Document, Table
from scorer.vision.garden.beliefs import Beliefs
from scorer.vision.garden.result import LayoutReading

if TYPE_CHECKING:
    from scorer.questions.garden import CardAssessment

Quad = tuple[tuple[float, float], ...]
_FORMER_DOUBT = 0.6  # the confidence given to a plot that format 1 only called unsure

_assessments: Memo[CardAssessment] = Memo(8)


@dataclass(frozen=True)
class LayoutDraft:
    quads: Mapping[Cell, Quad]  # four cells to a card, from an even row and column
    beliefs: Document
    decisions: Decisions = ()
    warnings: tuple[str, ...] = ()

    @classmethod
    def of(cls, reading: LayoutReading) -> LayoutDraft:
        quads = {
            (int(one.cell[0]), int(one.cell[1])): tuple((round(float(x), 1), round(float(y), 1)) for x, y in one.quad)
            for one in reading.plots
        }
        return cls(quads, reading.beliefs.to_json(), (), reading.warnings)

    @property
    def cards(self) -> list[list[Cell]]:
        """Each card's cells in reading order."""
        cards: dict[Cell, list[Cell]] = {}
        for row, col in sorted(self.quads):
            cards.setdefault((row // 2, col // 2), []).append((row, col))
        return list(cards.values())

    def to_json(self) -> Document:
        return {
            "plots": [{"cell": list(cell), "quad": list(map(list, quad))} for cell, quad in self.quads.items()],
            "beliefs": self.beliefs,
            "decisions": decisions_to_json(self.decisions),
            "warnings": list(self.warnings),
        }

    @classmethod
    def from_json(cls, data: Document) -> LayoutDraft:
        quads = {(one["cell"][0], one["cell"][1]): tuple(map(tuple, one["quad"])) for one in data["plots"]}
        return cls(quads, data["beliefs"], decisions_from_json(data["decisions"]), tuple(data["warnings"]))


def from_format_1(data: Document, first: Document) -> LayoutDraft:
    """Format 1 kept labels only. What differs from the `first` draft, a person decided."""

    def labels(draft: Document) -> dict[Cell, Plot]:
        return {tuple(one["cell"]): Plot(Kind(one["kind"]), tuple(map(Side, one["sides"]))) for one in draft["plots"]}

    read, now = labels(first), labels(data)
    unsure = {tuple(one["cell"]) for one in first["plots"] if one["unsure"]}
    others = {
        cell: Plot(Kind.GRAVEL if read[cell].kind == Kind.OTHER else Kind.OTHER, read[cell].sides) for cell in unsure
    }
    beliefs = Beliefs.of_labels(read, dict.fromkeys(unsure, _FORMER_DOUBT), others)
    checked = unsure - {tuple(one["cell"]) for one in data["plots"] if one["unsure"]}
    kept = {cell: plot for (cell, plot), one in zip(now.items(), data["plots"], strict=True) if not one["left_out"]}
    decisions = decisions_to_json(differences(read, kept, checked))
    return LayoutDraft.from_json({**data, "beliefs": beliefs.to_json(), "decisions": decisions})


def card_assessment(table: Table) -> CardAssessment:
    """Of all the photos that wait, in the order of their seats."""

    def assessed() -> CardAssessment:
        from scorer.questions.garden import assess_cards

        drafts = [LayoutDraft.from_json(seat.draft) for seat in table.seats if seat.draft]
        beliefs = [Beliefs.from_json(draft.beliefs) for draft in drafts]
        return assess_cards(beliefs, as_answers(draft.decisions for draft in drafts))

    inputs = json.dumps([[seat.edition, seat.draft["decisions"]] for seat in table.seats if seat.draft])
    return _assessments.get(inputs, assessed)
