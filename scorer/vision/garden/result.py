"""What the garden reader returns. Pixel positions refer to the upright photo at full size."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from scorer.rules.garden import Cell, Garden, Kind, Plot, Side
from scorer.rules.positions import garden_from_json, garden_to_json
from scorer.vision.common.arrays import Pixels, Points
from scorer.vision.garden.beliefs import Beliefs
from scorer.vision.garden.grid import Grid


@dataclass(frozen=True, eq=False)
class GardenCard:
    """A card of which some plot shows."""

    cell: Cell  # of its top left plot, which may be covered
    shows: tuple[Cell, ...]
    outline: Points  # (4, 2), of the whole card as it really lies, clockwise from the top left
    diamond: Points | None = None  # (4, 2), of the whole diamond; None if none was seen
    under: tuple[Cell, ...] = ()  # the cards that lie on it
    taught: int | None = None  # which of the deck's known cards it is

    def to_json(self) -> dict[str, Any]:
        known = {"diamond": None if self.diamond is None else self.diamond.round(1).tolist(), "taught": self.taught}
        return {
            "row": self.cell[0],
            "col": self.cell[1],
            "shows": list(map(list, self.shows)),
            "under": list(map(list, self.under)),
            "outline": self.outline.round(1).tolist(),
        } | {key: value for key, value in known.items() if value is not None}

    @classmethod
    def from_json(cls, entry: Mapping[str, Any]) -> "GardenCard":
        return cls(
            cell=(entry["row"], entry["col"]),
            shows=tuple((row, col) for row, col in entry["shows"]),
            outline=np.array(entry["outline"], float),
            diamond=np.array(entry["diamond"], float) if "diamond" in entry else None,
            under=tuple((row, col) for row, col in entry["under"]),
            taught=entry.get("taught"),
        )


@dataclass(frozen=True, eq=False)
class GardenReading:
    """The reader fills in `beliefs`; `scorer.questions` works out from them what is unsure."""

    garden: Garden
    grid: Grid
    confidence: Mapping[Cell, float] = field(default_factory=dict)
    unsure: frozenset[Cell] = frozenset()
    warnings: tuple[str, ...] = ()
    # For each unsure plot, the next likeliest reading of it; None for "no plot here".
    runner_up: Mapping[Cell, Plot | None] = field(default_factory=dict)
    cards: tuple[GardenCard, ...] = ()  # from the bottom of the stack up, as far as that shows
    beliefs: Beliefs | None = None
    score_confidence: float | None = None  # the probability that every line of the score is right

    @property
    def aspect(self) -> float:
        """A plot's width over its height, as the photo shows it."""
        width, height = self.grid.cell_size(self.garden.plots or [(0, 0)])
        return float(width / height)

    def to_json(self, with_beliefs: bool = False) -> dict[str, Any]:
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
        corners = self.grid.corners(self.garden.plots or [(0, 0)]).round(2).tolist()
        document |= {"cards": [card.to_json() for card in self.cards], "corners": corners}
        if self.score_confidence is not None:
            document["confidence"] = round(self.score_confidence, 3)
        if with_beliefs and self.beliefs:
            document["beliefs"] = self.beliefs.to_json()
        return document | {"warnings": list(self.warnings)}

    @classmethod
    def from_json(cls, document: Mapping[str, Any]) -> "GardenReading":
        """The reading that `to_json` wrote."""
        garden = garden_from_json(document)
        entries = {(entry["row"], entry["col"]): entry for entry in document["plots"]}
        seconds = {cell: entry["or"] for cell, entry in entries.items() if "or" in entry}
        return cls(
            garden=garden,
            grid=grid_round(garden, document["corners"]),
            confidence={cell: entry["confidence"] for cell, entry in entries.items() if "confidence" in entry},
            unsure=frozenset(cell for cell, entry in entries.items() if entry.get("unsure")),
            warnings=tuple(document.get("warnings", ())),
            runner_up={
                cell: words and Plot(Kind(words[0]), tuple(map(Side, words[1:]))) for cell, words in seconds.items()
            },
            cards=tuple(map(GardenCard.from_json, document.get("cards", ()))),
            beliefs=Beliefs.from_json(document["beliefs"]) if "beliefs" in document else None,
            score_confidence=document.get("confidence"),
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
    # For the kind and each side: whether a person decided it, and else how likely it is to be right.
    decided: tuple[bool, ...] = (False,) * 5
    part_confidence: tuple[float, ...] = (0.0,) * 5


@dataclass(frozen=True, eq=False)
class LayoutReading:
    plots: tuple[LaidPlot, ...]
    beliefs: Beliefs
    warnings: tuple[str, ...] = ()
