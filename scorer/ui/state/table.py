"""One game as the page holds it, whichever game that is, and the edits that all games share."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Any

from scorer.deck.format import printable
from scorer.errors import InputError

Document = Mapping[str, Any]  # JSON that only the game itself understands

UNDO_STEPS = 30
MAX_NAME = 40


@dataclass(frozen=True)
class StoredPhoto:
    """A photo in the history, kept at the size that it was read at."""

    digest: str
    name: str
    scale: float  # full-size pixels for each kept pixel
    width: float  # at full size
    height: float


@dataclass(frozen=True)
class Seat:
    """What one photo shows, or what was entered by hand: a garden, or the whole flower."""

    number: int
    draft: Document | None = None  # the position as corrected so far; None if the photo could not be read
    earlier: tuple[Document, ...] = ()  # drafts to go back to, the latest last
    photo: StoredPhoto | None = None
    readings: tuple[Document, ...] = ()  # the reader's own answers, never edited
    trouble: str = ""  # why there is no draft
    sample: bool = False

    def with_draft(self, draft: Document) -> "Seat":
        if self.draft is None or draft == self.draft:
            return replace(self, draft=draft, trouble="")
        return replace(self, draft=draft, earlier=(*self.earlier, self.draft)[-UNDO_STEPS:])

    def undone(self) -> "Seat":
        return replace(self, draft=self.earlier[-1], earlier=self.earlier[:-1]) if self.earlier else self


@dataclass(frozen=True)
class Table:
    id: str
    game: str
    played: datetime = field(default_factory=lambda: datetime.now(UTC))
    seats: tuple[Seat, ...] = ()
    names: Mapping[str, str] = field(default_factory=dict)  # by the game's key for a player
    rules: frozenset[str] = frozenset()
    confirmed: bool = False

    @property
    def filled(self) -> list[Seat]:
        """The seats that have a position to score."""
        return [seat for seat in self.seats if seat.draft is not None]

    def find(self, number: int | None) -> Seat | None:
        return next((seat for seat in self.seats if seat.number == number), None)

    def seat(self, number: int) -> Seat:
        if seat := self.find(number):
            return seat
        raise InputError("That photo has just been taken out of the game on another phone; add it again.")

    def with_seat(self, seat: Seat) -> "Table":
        """`seat` added, or in place of the one with its number."""
        if seat == self.find(seat.number):
            return self
        seats = sorted((*self.without_seat(seat.number).seats, seat), key=lambda one: one.number)
        return replace(self, seats=tuple(seats), confirmed=False)

    def without_seat(self, number: int) -> "Table":
        return replace(self, seats=tuple(seat for seat in self.seats if seat.number != number), confirmed=False)


def named(names: Mapping[str, str], key: str, typed: str) -> dict[str, str]:
    """`names` with what was typed for the player `key`. Typing nothing takes the name away."""
    name = " ".join(printable(typed).split())[:MAX_NAME].strip()
    return {other: kept for other, kept in {**names, key: name}.items() if kept}


def switched(rules: frozenset[str], names: frozenset[str], on: bool) -> frozenset[str]:
    return rules | names if on else rules - names
