"""A flower while it is being corrected, and every correction as a function from draft to draft."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from statistics import median
from typing import Any

from scorer.errors import InputError
from scorer.rules import Die, Flower
from scorer.rules.documents import plain
from scorer.rules.flower import COLOURS, DICE_PER_COLOUR
from scorer.rules.positions import MAX_COLOUR_LENGTH, MAX_DICE
from scorer.ui.state.table import Document, Seat
from scorer.vision.dandelions.beliefs import Namings, Numberings
from scorer.vision.dandelions.result import FlowerReading, Point, SeenCard, SeenDie


@dataclass(frozen=True)
class FlowerDraft:
    # By a number that a die keeps, so that two phones mean the same die. One with no size is not on the photo.
    dice: Mapping[int, SeenDie] = field(default_factory=dict)
    cards: tuple[SeenCard, ...] = ()
    warnings: tuple[str, ...] = ()
    overrides: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    faint: tuple[SeenDie, ...] = ()
    numberings: Numberings = field(default_factory=dict)
    namings: Namings = field(default_factory=dict)
    vouched: Document = field(default_factory=dict)  # the JSON of the questions' `Decided`

    @classmethod
    def of(cls, reading: FlowerReading) -> "FlowerDraft":
        return cls(dict(enumerate(reading.dice))).showing(reading)

    @property
    def reading(self) -> FlowerReading:
        beliefs: dict[str, Any] = {"faint": self.faint, "numberings": self.numberings, "namings": self.namings}
        return FlowerReading(tuple(self.dice.values()), self.cards, self.warnings, **beliefs)

    def showing(self, reading: FlowerReading) -> "FlowerDraft":
        """With another reading of the same dice."""
        return replace(
            self,
            dice=dict(zip(self.dice, reading.dice, strict=True)),
            cards=reading.cards,
            warnings=reading.warnings,
            faint=reading.faint,
            numberings=reading.numberings,
            namings=reading.namings,
        )

    @property
    def flower(self) -> Flower:
        return Flower(tuple(seen.die for seen in self.dice.values()), self.overrides)

    @property
    def palette(self) -> list[str]:
        """The colours to choose from: the game's own, then any others, so that no correction moves a button."""
        return [*COLOURS, *sorted(set(self.flower.colours) - set(COLOURS))]

    @property
    def short_colour(self) -> str:
        """The colour that a missing die most likely has."""
        counts = Counter(seen.die.colour for seen in self.dice.values())
        return next((colour for colour in self.palette if 0 < counts[colour] < DICE_PER_COLOUR), COLOURS[0])

    def card_at(self, point: Point) -> SeenCard | None:
        from scorer.vision.dandelions.pipeline import card_at

        return card_at(self.reading, point)

    def die_size(self, otherwise: float) -> float:
        return median([seen.size for seen in self.dice.values() if seen.size] or [otherwise])

    def to_json(self) -> Document:
        overrides = {colour: dict(lines) for colour, lines in self.overrides.items()}
        reading = self.reading.to_json(with_beliefs=True)
        return {"reading": reading, "numbers": list(self.dice), "overrides": overrides, "vouched": dict(self.vouched)}

    @classmethod
    def from_json(cls, data: Document) -> "FlowerDraft":
        reading = FlowerReading.from_json(data["reading"])
        dice = dict(zip(data["numbers"], reading.dice, strict=True))
        return cls(dice, overrides=data["overrides"], vouched=data.get("vouched", {})).showing(reading)


def to_facts(draft: FlowerDraft) -> Document:
    """For Undo: each fact of each die apart, so that two phones can correct one die."""
    reading: dict[str, Any] = draft.reading.to_json(with_beliefs=True) | {"warnings": list(draft.warnings)}
    facts = {f"reading {key}": value for key, value in reading.items() if key != "dice"}
    for number, die in zip(draft.dice, reading["dice"], strict=True):
        facts |= {f"die {number} {key}": value for key, value in die.items()}
    facts |= {f"vouched {key}": value for key, value in draft.vouched.items()}
    for colour, lines in draft.overrides.items():
        facts |= {f"count {line} {colour}": points for line, points in lines.items()}
    return {name: value for name, value in facts.items() if value is not None}


def from_facts(facts: Document) -> FlowerDraft:
    reading: dict[str, Any] = {}
    vouched = {}
    dice = defaultdict[int, dict[str, Any]](lambda: {"garden": None})
    overrides = defaultdict[str, dict[str, int]](dict)
    for name, value in facts.items():
        match name.split(" ", 2):
            case ["reading", key]:
                reading[key] = value
            case ["vouched", key]:
                vouched[key] = value
            case ["die", number, key]:
                dice[int(number)][key] = value
            case ["count", line, colour]:
                overrides[colour][line] = value
    whole = {number: die for number, die in sorted(dice.items()) if {"at", "colour", "value"} <= die.keys()}
    document = {"reading": reading | {"dice": list(whole.values())}, "numbers": list(whole), "overrides": overrides}
    return FlowerDraft.from_json(document | {"vouched": vouched})


def draft_of(seat: Seat) -> FlowerDraft:
    return FlowerDraft.from_json(seat.draft) if seat.draft else FlowerDraft()


def with_die(draft: FlowerDraft, number: int, die: Die) -> FlowerDraft:
    """A die changed, and so decided."""
    return replace(draft, dice={**draft.dice, number: draft.dice[number].decided(die)})


def added(draft: FlowerDraft, die: Die, at: Point = (0, 0), size: float = 0) -> FlowerDraft:
    if len(draft.dice) >= MAX_DICE:
        raise InputError(f"The table holds at most {MAX_DICE} dice; remove one first.")
    return replace(draft, dice={**draft.dice, max(draft.dice, default=-1) + 1: SeenDie(die, at, size)})


def removed(draft: FlowerDraft, number: int) -> FlowerDraft:
    return replace(draft, dice={other: seen for other, seen in draft.dice.items() if other != number})


def numbered(draft: FlowerDraft, one: Point, two: Point) -> FlowerDraft:
    """The cards' values from taps on cards 1 and 2."""
    from scorer.vision.dandelions.pipeline import number_cards

    return vouching(draft.showing(number_cards(draft.reading, one, two)), "values", True)


def vouching(draft: FlowerDraft, about: str, what: bool | int | str) -> FlowerDraft:
    """A person says that the cards' "values" are right, or adds to the "names", "counts" or "absent" dice."""
    value = what if about == "values" else sorted({*draft.vouched.get(about, ()), what})
    return replace(draft, vouched={**draft.vouched, about: value})


def with_faint(draft: FlowerDraft, index: int, die: Die | None) -> FlowerDraft:
    """What the reader left out is that die, or none."""
    if index in draft.vouched.get("absent", ()):
        return draft
    seen = draft.faint[index]
    return vouching(added(draft, die, seen.at, seen.size) if die else draft, "absent", index)


def colour_name(typed: str) -> str:
    if not 0 < len(name := plain(typed)) <= MAX_COLOUR_LENGTH:
        raise InputError(f"A colour's name must have 1 to {MAX_COLOUR_LENGTH} characters; type another.")
    return name


def recoloured(draft: FlowerDraft, old: str, new: str) -> FlowerDraft:
    """A colour renamed. If the name is in use, two sets that make no more than one join, and any others swap."""
    both = sum(seen.die.colour in (old, new) for seen in draft.dice.values())
    names = {old: new} if both <= DICE_PER_COLOUR + 1 else {new: old, old: new}
    overrides = {names.get(colour, colour): lines for colour, lines in draft.overrides.items()}
    carried = {key: sorted({names.get(one, one) for one in draft.vouched.get(key, ())}) for key in ("names", "counts")}
    draft = replace(
        draft.showing(draft.reading.renamed(names)), overrides=overrides, vouched={**draft.vouched, **carried}
    )
    return vouching(draft, "names", new)


def with_override(draft: FlowerDraft, colour: str, line: str, points: int | None) -> FlowerDraft:
    lines = {
        name: count for name, count in {**draft.overrides.get(colour, {}), line: points}.items() if count is not None
    }
    return replace(draft, overrides={name: kept for name, kept in {**draft.overrides, colour: lines}.items() if kept})
