"""A Strawberry Sunset garden: plots on a grid."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

Cell = tuple[int, int]  # row, column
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
