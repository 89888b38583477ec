"""What can be in doubt about a flower, and what a person can decide."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any


class About(StrEnum):
    VALUES = "values"  # of the five cards
    NAME = "name"  # of a colour
    DIE = "die"  # whether it is one, its pips, its colour or its card
    FAINT = "faint"  # whether something that was left out is a die
    COUNT = "count"  # of a colour that does not have eleven dice


@dataclass(frozen=True)
class Doubt:
    about: About
    index: int = -1  # into the reading's `dice` or `faint`
    colour: str = ""  # for a name or a count


@dataclass(frozen=True)
class Decided:
    """What a person has vouched for in the reading as it stands. For a single die, see `SeenDie.decided`."""

    values: bool = False
    names: frozenset[str] = frozenset()
    counts: frozenset[str] = frozenset()  # colours of which no die is missing or too many
    absent: frozenset[int] = frozenset()  # those of the reading's `faint` that are no dice

    def to_json(self) -> dict[str, Any]:
        sets = {"names": sorted(self.names), "counts": sorted(self.counts), "absent": sorted(self.absent)}
        return {"values": self.values, **sets}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Decided":
        names, counts, absent = (frozenset(data.get(key, ())) for key in ("names", "counts", "absent"))
        return cls(bool(data.get("values")), names, counts, absent)
