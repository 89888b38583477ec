"""What the Dandelions reader returns. Pixel positions refer to the upright photo at full size."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from scorer.rules.flower import Die, Flower
from scorer.vision.dandelions.beliefs import DieBeliefs, Namings, Numberings, relabelled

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
    beliefs: DieBeliefs | None = field(default=None, compare=False, repr=False)  # None once a person has decided

    def decided(self, die: Die) -> "SeenDie":
        """What a person says is there, which is certain."""
        return replace(self, die=die, unsure=False, beliefs=None)

    def renamed(self, names: Mapping[str, str]) -> "SeenDie":
        """With colours called as `names` says, by their old names."""
        die = replace(self.die, colour=names.get(self.die.colour, self.die.colour))
        beliefs = self.beliefs and replace(self.beliefs, colours=relabelled(self.beliefs.colours, names))
        return replace(self, die=die, beliefs=beliefs)

    def renumbered(self, values: Mapping[int, int]) -> "SeenDie":
        """On the same card, with cards numbered as `values` says, by their old values."""
        beliefs = self.beliefs and replace(self.beliefs, gardens=relabelled(self.beliefs.gardens, values))
        return replace(self, die=replace(self.die, garden=values.get(self.die.garden or 0)), beliefs=beliefs)

    def to_json(self, *, with_beliefs: bool = False) -> dict[str, Any]:
        facts = {"colour": self.die.colour, "value": self.die.value, "garden": self.die.garden}
        place = {"at": list(self.at), "size": self.size, **({"foot": list(self.foot)} if self.foot else {})}
        beliefs = {"beliefs": self.beliefs.to_json()} if with_beliefs and self.beliefs else {}
        return {**facts, **place, **({"unsure": True} if self.unsure else {}), **beliefs}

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
            beliefs=DieBeliefs.from_json(data["beliefs"]) if data.get("beliefs") else None,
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
    score_confidence: float | None = None  # that every line is right; `scorer.questions` works it out
    faint: tuple[SeenDie, ...] = field(default=(), compare=False, repr=False)  # what was left out, but may be a die
    numberings: Numberings = field(default_factory=dict, compare=False, repr=False)
    namings: Namings = field(default_factory=dict, compare=False, repr=False)

    @property
    def flower(self) -> Flower:
        return Flower(tuple(seen.die for seen in self.dice))

    def renamed(self, names: Mapping[str, str]) -> "FlowerReading":
        """With colours called as `names` says, by their old names."""
        namings = {pairs: tuple((names.get(read, read), true) for read, true in pairs) for pairs in self.namings}
        return replace(
            self,
            dice=tuple(seen.renamed(names) for seen in self.dice),
            faint=tuple(seen.renamed(names) for seen in self.faint),
            namings=relabelled(self.namings, namings),
        )

    def to_json(self, *, with_beliefs: bool = False) -> dict[str, Any]:
        """The line of `scorer read --json`: a position that `score` and `teach` both accept.

        A saved game adds the beliefs, so that its questions can be asked later.
        """
        beliefs = {
            "faint": [seen.to_json(with_beliefs=True) for seen in self.faint],
            "numberings": [[list(values), probability] for values, probability in self.numberings.items()],
            "namings": [[list(map(list, pairs)), probability] for pairs, probability in self.namings.items()],
        }
        return {
            "game": "dandelions",
            "dice": [seen.to_json(with_beliefs=with_beliefs) for seen in self.dice],
            "gardens": [card.to_json() for card in self.cards],
            "warnings": [*self.warnings, *self.flower.problems()],
            **({} if self.score_confidence is None else {"confidence": round(self.score_confidence, 3)}),
            **{key: value for key, value in beliefs.items() if with_beliefs and value},
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "FlowerReading":
        """The reading that `to_json` wrote."""
        dice = tuple(map(SeenDie.from_json, data.get("dice", ())))
        problems = cls(dice).flower.problems()
        return cls(
            dice=dice,
            cards=tuple(map(SeenCard.from_json, data.get("gardens", ()))),
            warnings=tuple(warning for warning in data.get("warnings", ()) if warning not in problems),
            score_confidence=data.get("confidence"),
            faint=tuple(map(SeenDie.from_json, data.get("faint", ()))),
            numberings={tuple(values): probability for values, probability in data.get("numberings", ())},
            namings={tuple(map(tuple, pairs)): probability for pairs, probability in data.get("namings", ())},
        )
