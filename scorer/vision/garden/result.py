"""What the garden reader returns. Pixel positions refer to the upright photo at full size."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from scorer.rules.garden import Cell, Garden
from scorer.rules.positions import garden_from_json, garden_to_json
from scorer.vision.common.arrays import Array, Points
from scorer.vision.common.geometry import project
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
    garden: Garden  # the likeliest
    grid: Grid
    beliefs: Beliefs
    cards: tuple[GardenCard, ...] = ()  # from the bottom of the stack up, as far as that shows
    warnings: tuple[str, ...] = ()
    hidden: tuple[Cell, ...] = ()  # where the warnings lie, with or without a plot

    @property
    def position(self) -> Garden:
        return self.garden

    @property
    def area(self) -> float:
        """Of its plots, in pixels."""
        return float(len(self.garden.plots) * self.grid.cell_size(self.garden.plots).prod())

    def quad(self, cell: Cell) -> Points:
        return np.asarray(self.grid.quads([cell])[0])

    def to_json(self) -> dict[str, Any]:
        """A position that `score` and `teach` both accept."""
        return (
            garden_to_json(self.garden)
            | ({"hidden": list(map(list, self.hidden))} if self.hidden else {})
            | {
                "cards": [card.to_json() for card in self.cards],
                "corners": self.grid.corners(self.garden.plots or [(0, 0)]).round(2).tolist(),
                "beliefs": self.beliefs.packed,
                "warnings": list(self.warnings),
            }
        )

    @classmethod
    def from_json(cls, document: Mapping[str, Any]) -> "GardenReading":
        garden, cards = garden_from_json(document), tuple(map(GardenCard.from_json, document["cards"]))
        grid, beliefs = grid_round(garden, document["corners"]), Beliefs.unpacked(document["beliefs"])
        hidden = tuple((row, col) for row, col in document.get("hidden", ()))
        return cls(garden, grid, beliefs, cards, tuple(document["warnings"]), hidden)

    def moved(self, matrix: Array) -> "GardenReading":
        """As it lies in another picture, to which that homography leads."""

        def move(card: GardenCard) -> GardenCard:
            diamond = None if card.diamond is None else project(matrix, card.diamond)
            return replace(card, outline=project(matrix, card.outline), diamond=diamond)

        return replace(self, grid=Grid(matrix @ self.grid.matrix), cards=tuple(map(move, self.cards)))


def grid_round(garden: Garden, corners: Any) -> Grid:
    """The grid in which `corners` bound `garden`, the first at its lowest row and column."""
    cells = np.array(list(garden.plots) or [(0, 0)])
    rows, cols = (np.ptp(cells, axis=0) + 1).tolist()
    return Grid.from_corners(corners, rows, cols, tuple(cells.min(0).tolist()))


@dataclass(frozen=True, eq=False)
class LayoutReading:
    """Cards laid out for teaching. Four rows of four make 8x8 cells."""

    quads: Points  # (count, 4, 2), for the cells of the beliefs
    beliefs: Beliefs
    warnings: tuple[str, ...] = ()
    hidden: tuple[Cell, ...] = ()  # as of a garden

    def quad(self, cell: Cell) -> Points:
        return np.asarray(self.quads[self.beliefs.cells.index(cell)])

    def to_json(self) -> dict[str, Any]:
        troubles = {"warnings": list(self.warnings), "hidden": list(map(list, self.hidden))}
        return {"quads": self.quads.round(1).tolist(), "beliefs": self.beliefs.packed} | troubles

    @classmethod
    def from_json(cls, document: Mapping[str, Any]) -> "LayoutReading":
        beliefs, hidden = Beliefs.unpacked(document["beliefs"]), tuple(map(tuple, document.get("hidden", ())))
        return cls(np.array(document["quads"], float), beliefs, tuple(document["warnings"]), hidden)
