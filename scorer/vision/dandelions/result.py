"""What the Dandelions reader returns. Pixel positions refer to the upright photo at full size."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from scorer.rules.flower import FLOWER_GAME, Die, Flower
from scorer.vision.dandelions.beliefs import NO_CARD, DieBeliefs, Namings, Numberings

Point = tuple[float, float]  # x, y
_PLAIN_DIE = 0.8  # probability of a die with all its facts


def to_point(pair: Any) -> Point:
    x, y = pair
    return float(x), float(y)


@dataclass(frozen=True)
class SeenDie:
    die: Die
    at: Point  # the centre of its top face
    size: float  # the length of an edge
    foot: Point | None = None  # where it stands, which a tilted camera sees beside `at`
    beliefs: DieBeliefs | None = field(default=None, compare=False, repr=False)  # None once a person has decided

    @property
    def hard_to_read(self) -> bool:
        """Whether that matters to the score is for `scorer.questions` to say."""
        if (beliefs := self.beliefs) is None:
            return False
        facts = beliefs.values.get(self.die.value, 0) * beliefs.colours.get(self.die.colour, 0)
        return beliefs.there * facts * beliefs.gardens.get(self.die.garden or NO_CARD, 0) < _PLAIN_DIE

    def to_json(self) -> dict[str, Any]:
        place = {"at": list(self.at), "size": self.size, **({"foot": list(self.foot)} if self.foot else {})}
        return {**vars(self.die), **place, **({"beliefs": self.beliefs.to_json()} if self.beliefs else {})}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "SeenDie":
        return cls(
            die=Die(data["colour"], data["value"], data.get("garden")),
            at=to_point(data["at"]),
            size=float(data["size"]),
            foot=to_point(data["foot"]) if data.get("foot") else None,
            beliefs=DieBeliefs.from_json(data["beliefs"]) if data.get("beliefs") else None,
        )


@dataclass(frozen=True)
class SeenCard:
    value: int
    at: Point  # somewhere well inside it
    outline: tuple[Point, ...]

    def to_json(self) -> dict[str, Any]:
        return {"value": self.value, "at": list(self.at), "outline": [list(point) for point in self.outline]}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "SeenCard":
        return cls(data["value"], to_point(data["at"]), tuple(map(to_point, data["outline"])))


@dataclass(frozen=True)
class FlowerReading:
    dice: tuple[SeenDie, ...]
    cards: tuple[SeenCard, ...] = ()
    warnings: tuple[str, ...] = ()  # about the photo; `position.problems()` has those about the count
    faint: tuple[SeenDie, ...] = field(default=(), compare=False, repr=False)  # what was left out, but may be a die
    numberings: Numberings = field(default_factory=dict, compare=False, repr=False)
    namings: Namings = field(default_factory=dict, compare=False, repr=False)
    # What a person has checked before: these cards' values, and the dice of these colours. A poor photo has neither.
    known_cards: bool = False
    known_colours: tuple[str, ...] = ()

    @property
    def position(self) -> Flower:
        return Flower(tuple(seen.die for seen in self.dice))

    def shifted(self, offset: Point) -> "FlowerReading":
        def moved(point: Point) -> Point:
            return round(point[0] + offset[0], 1), round(point[1] + offset[1], 1)

        def dice(some: tuple[SeenDie, ...]) -> tuple[SeenDie, ...]:
            return tuple(replace(seen, at=moved(seen.at), foot=seen.foot and moved(seen.foot)) for seen in some)

        cards = (SeenCard(card.value, moved(card.at), tuple(map(moved, card.outline))) for card in self.cards)
        return replace(self, dice=dice(self.dice), faint=dice(self.faint), cards=tuple(cards))

    def to_json(self) -> dict[str, Any]:
        """A position that `score` and `teach` both accept."""
        return {
            "game": FLOWER_GAME,
            "dice": [seen.to_json() for seen in self.dice],
            "gardens": [card.to_json() for card in self.cards],
            "warnings": list(self.warnings),
            "faint": [seen.to_json() for seen in self.faint],
            "numberings": [[list(values), probability] for values, probability in self.numberings.items()],
            "namings": [[list(map(list, pairs)), probability] for pairs, probability in self.namings.items()],
            "known": {"cards": self.known_cards, "colours": list(self.known_colours)},
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "FlowerReading":
        return cls(
            dice=tuple(map(SeenDie.from_json, data["dice"])),
            cards=tuple(map(SeenCard.from_json, data["gardens"])),
            warnings=tuple(data["warnings"]),
            faint=tuple(map(SeenDie.from_json, data["faint"])),
            numberings={tuple(values): probability for values, probability in data["numberings"]},
            namings={tuple(map(tuple, pairs)): probability for pairs, probability in data["namings"]},
            known_cards=data.get("known", {}).get("cards", False),
            known_colours=tuple(data.get("known", {}).get("colours", ())),
        )
