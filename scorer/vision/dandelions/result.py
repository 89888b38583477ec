"""What the Dandelions reader returns. Pixel positions refer to the upright photo at full size."""

from dataclasses import dataclass
from typing import Any

from scorer.rules.flower import Die, Flower

Point = tuple[float, float]  # x, y
UNSURE_VALUES = "The values of the cards are unsure; check them, and point out cards 1 and 2 if they are wrong."


def to_point(pair: Any) -> Point:
    x, y = pair
    return float(x), float(y)


@dataclass(frozen=True)
class SeenDie:
    die: Die
    at: Point  # the centre of its top face
    size: float  # the length of an edge
    unsure: bool = False
    foot: Point | None = None  # where it stands, which a tilted camera sees beside `at`

    def to_json(self) -> dict[str, Any]:
        facts = {"colour": self.die.colour, "value": self.die.value, "garden": self.die.garden}
        place = {"at": list(self.at), "size": self.size, **({"foot": list(self.foot)} if self.foot else {})}
        return {**facts, **place, **({"unsure": True} if self.unsure else {})}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "SeenDie":
        die = Die(data["colour"], data["value"], data.get("garden"))
        foot = to_point(data["foot"]) if data.get("foot") else None
        return cls(
            die=die,
            at=to_point(data["at"]),
            size=float(data.get("size", 0)),
            unsure=bool(data.get("unsure")),
            foot=foot,
        )


@dataclass(frozen=True)
class SeenCard:
    value: int
    at: Point  # somewhere well inside it
    outline: tuple[Point, ...]
    unsure: bool = False

    def to_json(self) -> dict[str, Any]:
        place = {"at": list(self.at), "outline": [list(point) for point in self.outline]}
        return {"value": self.value, **place, **({"unsure": True} if self.unsure else {})}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "SeenCard":
        outline = tuple(map(to_point, data.get("outline", ())))
        return cls(value=data["value"], at=to_point(data["at"]), outline=outline, unsure=bool(data.get("unsure")))


@dataclass(frozen=True)
class FlowerReading:
    dice: tuple[SeenDie, ...]
    cards: tuple[SeenCard, ...] = ()
    warnings: tuple[str, ...] = ()  # about the photo; `flower.problems()` has those about the count

    @property
    def flower(self) -> Flower:
        return Flower(tuple(seen.die for seen in self.dice))

    def to_json(self) -> dict[str, Any]:
        """The line of `scorer read --json`: a position that `score` and `teach` both accept."""
        return {
            "game": "dandelions",
            "dice": [seen.to_json() for seen in self.dice],
            "gardens": [card.to_json() for card in self.cards],
            "warnings": [*self.warnings, *self.flower.problems()],
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "FlowerReading":
        """The reading that `to_json` wrote."""
        dice = tuple(map(SeenDie.from_json, data.get("dice", ())))
        problems = cls(dice).flower.problems()
        warnings = tuple(warning for warning in data.get("warnings", ()) if warning not in problems)
        return cls(dice=dice, cards=tuple(map(SeenCard.from_json, data.get("gardens", ()))), warnings=warnings)
