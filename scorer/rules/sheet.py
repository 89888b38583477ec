"""The score sheet that all games share, with the evidence for every line."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from scorer.rules.documents import shown
from scorer.rules.garden import Cell, Corner


class Majority(StrEnum):
    """What settled who seeds a card."""

    MOST_DICE = "most-dice"
    LOWEST_PIPS = "lowest-pips"
    SHARED = "shared"


@dataclass(frozen=True)
class Evidence:
    """One thing that scored, or nearly did: a sentence, and what to draw for it.

    A game that draws something else subclasses it with fields of its own.
    """

    text: str
    points: int = 0
    near_miss: bool = False
    cells: tuple[Cell, ...] = ()  # a plant's run from root to fruit
    each: int = 0  # the points of each of those cells, unless the last of them has them all
    route: tuple[Corner, ...] = ()  # the path's corners in walking order; empty for a network
    edges: tuple[tuple[Corner, Corner], ...] = ()  # paved edges
    card: int | None = None
    dice: tuple[int, ...] = ()  # indexes into Flower.dice
    majority: Majority | None = None

    @property
    def where(self) -> str:
        """Its place in words, for a terminal."""
        return " ".join(f"({row},{col})" for row, col in self.cells)


@dataclass(frozen=True)
class Line:
    name: str
    evidence: tuple[Evidence, ...] = ()
    override: int | None = None  # the player's own count

    @property
    def counted(self) -> int:
        """What the rules give, whatever the player counted."""
        return sum(item.points for item in self.evidence)

    @property
    def overridden(self) -> bool:
        return self.override is not None

    @property
    def points(self) -> int:
        return self.counted if self.override is None else self.override


@dataclass(frozen=True)
class Player:
    name: str
    lines: tuple[Line, ...]

    @property
    def total(self) -> int:
        return sum(line.points for line in self.lines)

    @property
    def points(self) -> dict[str, int]:
        """Points by the name of the line."""
        return {line.name: line.points for line in self.lines}

    def line(self, name: str) -> Line:
        return {line.name: line for line in self.lines}[name]

    def to_json(self) -> dict[str, Any]:
        record = {"name": self.name, "lines": self.points, "total": self.total}
        overridden = [line.name for line in self.lines if line.overridden]
        return record | {"overridden": overridden} if overridden else record


@dataclass(frozen=True)
class Sheet:
    """The result of one game."""

    game: str
    players: tuple[Player, ...]  # in the order given; no two share a name
    warnings: tuple[str, ...] = ()

    @property
    def winners(self) -> tuple[str, ...]:
        return tuple(player.name for place, player in self.ranking if place == 1)

    @property
    def ranking(self) -> tuple[tuple[int, Player], ...]:
        """Each player with their place, the best first. Tied players share a place: 1, 1, 3."""
        ordered = sorted(self.players, key=lambda player: -player.total)
        return tuple((1 + sum(other.total > player.total for other in ordered), player) for player in ordered)

    def to_json(self) -> dict[str, Any]:
        return {
            "players": [player.to_json() for player in self.players],
            "winners": list(self.winners),
            "warnings": list(self.warnings),
        }


def make_lines(evidence: Mapping[str, Iterable[Evidence]], overrides: Mapping[str, int]) -> tuple[Line, ...]:
    return tuple(Line(name, tuple(items), overrides.get(name)) for name, items in evidence.items())


def idle_overrides(lines: Iterable[Line], overrides: Mapping[str, int]) -> list[str]:
    """A warning for each count that the player gave for a line that is not on the sheet."""
    in_play = {line.name for line in lines}
    return [
        f"Your own count for {shown(name)} is left out, because no such line is in play."
        for name in overrides
        if name not in in_play
    ]
