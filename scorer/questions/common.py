"""Questions, answers and how sure a score is, in the same terms for every game. Standard library only."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Self, TypeAlias, TypeVar

from scorer.rules.flower import Die
from scorer.rules.garden import Cell

Piece: TypeAlias = Cell | int | str | None  # a plot's cell, a die's number, a colour, or the whole photo
Value: TypeAlias = str | int | Die | tuple[int, ...] | None
Position = TypeVar("Position", covariant=True)
Reading = TypeVar("Reading", covariant=True)
SomeEstimate = TypeVar("SomeEstimate", bound="Estimate[Any]", covariant=True)


@dataclass(frozen=True)
class Question:
    seat: str  # the id of its `Subject`
    piece: Piece
    about: str  # in the game's own words
    own: bool = False  # about a plot's own side, rather than the edge as seen with both plots
    at: tuple[float, ...] = field(default=(), compare=False)  # the x, y and size of a piece that the reader missed
    likely: tuple[Value, ...] = field(default=(), compare=False)  # the answers to offer, the guess first
    topic: str = field(default="", compare=False)  # questions of one topic share a sheet
    doubt: float = field(default=0, compare=False)  # the reader's probability that the guess is wrong
    turn: int = field(default=0, compare=False)  # how many answers had been given when it was asked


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

    @property
    def is_set(self) -> bool:
        """What a person set outranks a guess that they let pass."""
        return self.mends or not self.asked


@dataclass(frozen=True)
class Subject(Generic[Reading, Position]):
    """What is asked about: a reading, a position from a file, or neither if it is entered by hand."""

    id: str
    reading: Reading | None = None
    position: Position | None = None
    answers: tuple[Answer, ...] = ()  # the earliest first
    overrides: Mapping[str, Any] = field(default_factory=dict)  # own counts, as the game's positions hold them
    skipped: frozenset[Question] = frozenset()  # nobody could tell, so they are not asked, and stay in doubt
    midgame: bool = False  # the game is not over
    in_full: bool = False  # every fact counts, and not only those on which its score now rests

    @property
    def said(self) -> Hashable:
        """All about its answers that an assessment depends on."""
        asked = ((one, one.question.likely[:1], one.question.doubt, one.question.turn) for one in self.answers)
        return self.skipped, self.midgame, self.in_full, tuple(asked)


@dataclass(frozen=True, eq=False, kw_only=True)
class Estimate(Generic[Position]):
    """One subject after the answers."""

    position: Position
    confidence: float = 1.0  # the estimated probability that every line is right
    # Those that rest on something unchecked, by player and line. A position that is one player's calls them "".
    unsure_lines: frozenset[tuple[str, str]] = frozenset()
    unsure: Collection[Any] = ()  # the pieces to mark as doubtful
    warnings: tuple[str, ...] = ()  # about the photo, until what they put in doubt has been checked
    # Warnings that pieces are missing or too many, each with the answer that says the table really is so.
    miscounts: Mapping[str, Answer] = field(default_factory=dict)

    @property
    def sure(self) -> bool:
        return not self.unsure_lines

    def settled(self) -> Self:
        return replace(self, unsure_lines=frozenset(), unsure=(), warnings=())


@dataclass(frozen=True, eq=False)
class Assessment(Generic[SomeEstimate]):
    estimates: tuple[SomeEstimate, ...]  # one for each subject
    winner_sure: bool = True  # whether nothing unchecked could change who wins
    group: tuple[Question, ...] = ()  # what to ask next, as one sheet, the most doubtful first

    @property
    def question(self) -> Question | None:
        return next(iter(self.group), None)
