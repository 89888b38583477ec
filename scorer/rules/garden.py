"""A Strawberry Sunset garden: plots on a grid."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from scorer.rules.graphs import components

GARDEN_GAME = "strawberry-sunset"
USUAL_PLOTS = 40  # thirteen cards, each after the first covering one plot
CARDS_IN_DECK, WILDLIFE_IN_DECK = 48, 4

Cell = tuple[int, int]  # row, column
Corner = tuple[int, int]  # of the grid, named after the cell below and to the right of it
EDGES = ("top", "right", "bottom", "left")
STEPS = ((-1, 0), (0, 1), (1, 0), (0, -1))  # to the neighbour across each edge


class Kind(StrEnum):
    ROOT = "root"
    FLOWER = "flower"
    FRUIT = "fruit"
    WATER = "water"
    GRAVEL = "gravel"
    STATUE = "statue"
    BIRDBATH = "birdbath"
    BEEHIVE = "beehive"
    OTHER = "other"


class Side(StrEnum):
    OPEN = "open"
    CLOSED = "closed"
    PATH = "path"


PLANTS = frozenset({Kind.ROOT, Kind.FLOWER, Kind.FRUIT})
JOINING = PLANTS | {Kind.WATER}  # the kinds for which open and closed differ
WILDLIFE = frozenset({Kind.BIRDBATH, Kind.BEEHIVE})


def turn_cell(cell: Cell, quarters: int) -> Cell:
    """Where so many quarter turns clockwise about cell (0, 0) take a cell."""
    for _ in range(quarters % 4):
        cell = cell[1], -cell[0]
    return cell


def beyond(cell: Cell, edge: int) -> Cell:
    return cell[0] + STEPS[edge][0], cell[1] + STEPS[edge][1]


def ends_of(cell: Cell, edge: int) -> tuple[Corner, Corner]:
    """The two corners of that edge, the lower numbers first."""
    row, col = cell[0] + (edge == 2), cell[1] + (edge == 1)
    return (row, col), (row + edge % 2, col + 1 - edge % 2)


@dataclass(frozen=True)
class Plot:
    kind: Kind
    sides: tuple[Side, ...] = (Side.OPEN,) * 4  # in the order of EDGES

    def turned(self, quarters: int) -> "Plot":
        """This plot after so many quarter turns clockwise."""
        return Plot(self.kind, tuple(self.sides[(edge - quarters) % 4] for edge in range(4)))


@dataclass(frozen=True)
class Garden:
    plots: Mapping[Cell, Plot]
    overrides: Mapping[str, int] = field(default_factory=dict)  # lines that the player counted

    def cells(self, *kinds: Kind) -> list[Cell]:
        """Where the plots of these kinds lie, in reading order."""
        return sorted(cell for cell, plot in self.plots.items() if plot.kind in kinds)

    def beside(self, cell: Cell, *kinds: Kind) -> list[Cell]:
        """The plots of these kinds that share an edge with `cell`, whatever the sides."""
        return [other for _, other in self._neighbours(cell) if self.plots[other].kind in kinds]

    def joined(self, cell: Cell, *kinds: Kind) -> list[Cell]:
        """The plots of these kinds that share an edge with `cell` that is open on both sides."""
        return [
            other
            for edge, other in self._neighbours(cell)
            if self.plots[other].kind in kinds
            and self.plots[cell].sides[edge] == self.plots[other].sides[(edge + 2) % 4] == Side.OPEN
        ]

    def turned(self, quarters: int) -> "Garden":
        """This garden after so many quarter turns clockwise about cell (0, 0)."""
        plots = {turn_cell(cell, quarters): plot.turned(quarters) for cell, plot in self.plots.items()}
        return Garden(plots, self.overrides)

    def problems(self) -> list[str]:
        """What no real game would leave on the table. Such a garden is still scored."""
        found = []
        if not self.plots:
            found.append("The garden has no plots.")
        if (pieces := len(components(self.plots, lambda cell: self.beside(cell, *Kind)))) > 1:
            found.append(
                f"The garden is in {pieces} separate pieces, but its cards must overlap; check for a missing plot."
            )
        if len(self.plots) > USUAL_PLOTS:
            found.append(
                f"The garden has {len(self.plots)} plots, and a game seldom leaves over {USUAL_PLOTS}; check it."
            )
        if (wildlife := len(self.cells(*WILDLIFE))) > WILDLIFE_IN_DECK:
            found.append(
                f"The garden has {wildlife} bird baths and beehives, but the game holds {WILDLIFE_IN_DECK}; check them."
            )
        return found

    def _neighbours(self, cell: Cell) -> Iterator[tuple[int, Cell]]:
        for edge, (down, right) in enumerate(STEPS):
            if (other := (cell[0] + down, cell[1] + right)) in self.plots:
                yield edge, other
