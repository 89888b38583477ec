"""Questions, answers and how sure a score is, in the same terms for every game. Standard library only."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeAlias, TypeVar

from scorer.rules.flower import Die
from scorer.rules.garden import Cell

SURE = 0.97  # the probability from which a score counts as right, so that nothing is asked
WARNED = 0.5  # the probability that a score is right as foretold, while a warning about its photo stands

Piece: TypeAlias = Cell | int | str | None  # a plot's cell, a die's number, a colour, or the whole photo
Value: TypeAlias = str | int | Die | tuple[int, ...] | None
Position = TypeVar("Position", covariant=True)
Reading = TypeVar("Reading", covariant=True)
Shown = TypeVar("Shown", bound="Standing[Any]", covariant=True)


@dataclass(frozen=True)
class Question:
    seat: str  # the id of its `Subject`
    piece: Piece
    about: str  # in the game's own words
    own: bool = False  # about a plot's own side, rather than the edge as seen with both plots
    at: tuple[float, ...] = field(default=(), compare=False)  # the x, y and size of a piece that the reader missed
    likely: tuple[Value, ...] = field(default=(), compare=False)  # the answers to offer, the guess first
    drawn: bool = field(default=False, compare=False)  # at random, to see whether a teaching may end


@dataclass(frozen=True)
class Answer:
    """What a person said. A correction is one too, to a question that nobody asked."""

    question: Question
    value: Value

    @property
    def asked(self) -> bool:
        return bool(self.question.likely)

    @property
    def mends(self) -> bool:
        """Whether it goes against the guess that it was asked with."""
        return self.asked and self.value != self.question.likely[0]


@dataclass(frozen=True)
class Subject(Generic[Reading, Position]):
    """What is asked about: a reading, a position from a file, or neither if it is entered by hand."""

    id: str
    reading: Reading | None = None
    position: Position | None = None
    answers: tuple[Answer, ...] = ()  # the earliest first
    overrides: Mapping[str, Any] = field(default_factory=dict)  # own counts, as the game's positions hold them
    skipped: frozenset[Question] = frozenset()  # nobody could tell, so they are not asked, and stay in doubt
    dismissed: tuple[str, ...] = ()  # warnings that someone has checked

    @property
    def warned(self) -> bool:
        """Whether its photo is unlike those that the confidence was calibrated on, and nobody has checked that."""
        return not set(self.dismissed).issuperset(getattr(self.reading, "warnings", ()))

    @property
    def said(self) -> Hashable:
        """All about its answers that an assessment depends on."""
        answers = tuple((answer, answer.question.likely[:1], answer.question.drawn) for answer in self.answers)
        return self.warned, self.skipped, answers


@dataclass(frozen=True, eq=False, kw_only=True)
class Standing(Generic[Position]):
    """One subject after the answers. Each number is the probability of being right."""

    position: Position
    confidence: float = 1.0  # of every line at once
    # By player and line. A position that is one player's alone calls them "".
    lines: Mapping[tuple[str, str], float] = field(default_factory=dict)
    unsure: Collection[Any] = ()  # the fewest pieces without whose errors it would be sure
    # Warnings that pieces are missing or too many, each with the answer that says the table really is so.
    miscounts: Mapping[str, Answer] = field(default_factory=dict)

    @property
    def sure(self) -> bool:
        return self.confidence >= SURE

    @property
    def unsure_lines(self) -> list[tuple[str, str]]:
        """At least one while the whole is unsure."""
        lowest = min(self.lines.values(), default=1)
        return [key for key, chance in self.lines.items() if not self.sure and (chance < SURE or chance == lowest)]


@dataclass(frozen=True, eq=False)
class Assessment(Generic[Shown]):
    standings: tuple[Shown, ...]  # one for each subject
    winner: float = 1.0  # the probability that those who lead have won
    # What to ask next, as one contact sheet: they all have the same guess, and the first removes most doubt.
    group: tuple[Question, ...] = ()
    questions_left: int = 0  # an estimate, since one answer may settle several

    @property
    def question(self) -> Question | None:
        return next(iter(self.group), None)

    @property
    def winner_sure(self) -> bool:
        return self.winner >= SURE or all(standing.sure for standing in self.standings)
