"""What can be said of a flower, and a reading with all that was said applied."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property, reduce
from typing import Any, Self, TypeAlias

from scorer.questions.common import Answer, Estimate, Question, Subject
from scorer.rules.flower import CARD_VALUES, DICE_PER_COLOUR, Die, Flower
from scorer.vision.dandelions.beliefs import Choice, Namings, Numberings
from scorer.vision.dandelions.result import FlowerReading, SeenCard, SeenDie, to_point

FlowerSubject: TypeAlias = Subject[FlowerReading, Flower]
NEW_DICE = "new"  # begins the topic of a sheet of one colour's dice, which the deck has not met
FACTS = "value", "colour", "garden"  # of a die, each of which can also be answered alone


class About(StrEnum):
    VALUES = "values"  # of the cards, in the order in which they were read
    NAME = "name"  # of a colour
    DIE = "die"  # a `Die`, or None where there is none
    COUNT = "count"  # of a colour's dice


@dataclass(frozen=True)
class Corrected:
    """Each die keeps its number: first come those that were read, then the faint ones, then any that were added."""

    seen: Mapping[int, SeenDie] = field(default_factory=dict)  # one with no size is not on the photo
    absent: frozenset[int] = frozenset()  # of those, the faint ones and those that were removed
    cards: tuple[SeenCard, ...] = ()
    numberings: Numberings = field(default_factory=dict)
    namings: Namings = field(default_factory=dict)
    names: frozenset[str] = frozenset()  # the colours that a person has named
    counts: Mapping[str, int] = field(default_factory=dict)  # how many dice of a colour a person has counted
    midgame: bool = False

    @cached_property
    def dice(self) -> dict[int, SeenDie]:
        return {number: seen for number, seen in self.seen.items() if number not in self.absent}

    @property
    def faint(self) -> dict[int, SeenDie]:
        """What was left out, but may yet be a die."""
        return {number: seen for number, seen in self.seen.items() if number in self.absent and seen.beliefs}

    @cached_property
    def flower(self) -> Flower:
        return Flower(tuple(seen.die for seen in self.dice.values()), midgame=self.midgame)

    def count(self, colour: str) -> int:
        return sum(die.colour == colour for die in self.flower.dice)

    def is_counted(self, colour: str) -> bool:
        return self.counts.get(colour) == self.count(colour)

    def renaming(self, old: str, new: str) -> dict[str, str]:
        """If the name is in use, two sets that make no more than one join, and any others swap."""
        joining = not self.count(new) or self.count(old) + self.count(new) <= DICE_PER_COLOUR + 1
        return {old: new} if joining else {new: old, old: new}


@dataclass(frozen=True, eq=False, kw_only=True)
class FlowerEstimate(Estimate[Flower]):
    corrected: Corrected
    questions: tuple[Question, ...] = ()  # all that must be checked to make the score sure

    def settled(self) -> Self:
        return replace(super().settled(), questions=())

    @property
    def values_unsure(self) -> bool:
        return any(question.about == About.VALUES for question in self.questions)


def corrected(subject: FlowerSubject) -> Corrected:
    given = [SeenDie(die, (0, 0), 0) for die in subject.position.dice] if subject.position else []
    reading = subject.reading or FlowerReading(tuple(given))
    seen = dict(enumerate((*reading.dice, *reading.faint)))
    faint = frozenset(range(len(reading.dice), len(seen)))
    read = Corrected(seen, faint, reading.cards, reading.numberings, reading.namings, midgame=subject.midgame)
    return reduce(_after, subject.answers, read)


def _after(before: Corrected, answer: Answer) -> Corrected:
    question = answer.question
    piece: Any = question.piece
    value: Any = answer.value
    if question.about == About.VALUES:
        return _numbered(before, {card.value: new for card, new in zip(before.cards, value, strict=True)})
    if question.about == About.NAME:
        return _renamed(before, before.renaming(piece, value), value)
    if question.about == About.COUNT:
        return replace(before, counts={**before.counts, piece: value})
    if question.about in FACTS:
        if piece not in before.dice:  # another phone has removed it
            return before
        value = replace(before.dice[piece].die, **{question.about: value})
    if value is None and piece not in before.seen:
        return before
    *at, size = question.at or (0, 0, 0)
    seen = before.seen.get(piece) or SeenDie(value, to_point(at), size)
    decided = replace(seen, die=value or seen.die, beliefs=None)
    absent = before.absent - {piece} if value else before.absent | {piece}
    return replace(before, seen={**before.seen, piece: decided}, absent=absent)


def _numbered(before: Corrected, values: Mapping[int, int]) -> Corrected:
    """Dice stay on their cards."""

    def moved(seen: SeenDie) -> SeenDie:
        beliefs = seen.beliefs and replace(seen.beliefs, gardens=_relabelled(seen.beliefs.gardens, values))
        return replace(seen, die=replace(seen.die, garden=values.get(seen.die.garden or 0)), beliefs=beliefs)

    return replace(
        before,
        seen={number: moved(seen) for number, seen in before.seen.items()},
        cards=tuple(replace(card, value=values[card.value]) for card in before.cards),
        numberings={CARD_VALUES: 1.0},
    )


def _renamed(before: Corrected, names: Mapping[str, str], new: str) -> Corrected:
    def renamed(seen: SeenDie) -> SeenDie:
        beliefs = seen.beliefs and replace(seen.beliefs, colours=_relabelled(seen.beliefs.colours, names))
        die = Die(names.get(seen.die.colour, seen.die.colour), seen.die.value, seen.die.garden)
        return replace(seen, die=die, beliefs=beliefs)

    namings = {pairs: tuple((names.get(read, read), true) for read, true in pairs) for pairs in before.namings}
    return replace(
        before,
        seen={number: renamed(seen) for number, seen in before.seen.items()},
        namings=_relabelled(before.namings, namings),
        names=frozenset({new, *(names.get(name, name) for name in before.names)}),
        counts={names.get(name, name): count for name, count in before.counts.items()},
    )


def _relabelled(choices: Mapping[Choice, float], labels: Mapping[Choice, Choice]) -> dict[Choice, float]:
    """Two choices that get one label add up."""
    merged: dict[Choice, float] = {}
    for choice, probability in choices.items():
        label = labels.get(choice, choice)
        merged[label] = merged.get(label, 0) + probability
    return merged
