"""One game as the page holds it, whichever game that is, and the edits that all games share."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Any, NamedTuple

from scorer.errors import InputError

Document = Mapping[str, Any]  # JSON that only the game itself understands

EARLIEST_YEAR = 2020  # in which either game can have been played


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
    photo: StoredPhoto | None = None
    readings: tuple[Document, ...] = ()  # the reader's own answers, never edited
    trouble: str = ""  # why there is no draft
    sample: bool = False
    # Changes when the photo or its grid does, and with it what a tap on the old one meant.
    edition: str = field(default_factory=lambda: secrets.token_hex(4))
    lesson: str = ""  # the id under which it was taught, if it was
    dismissed: tuple[str, ...] = ()  # warnings that someone has checked

    def with_draft(self, draft: Document) -> "Seat":
        return replace(self, draft=draft, trouble="")

    def renewed(self) -> "Seat":
        return replace(self, edition=secrets.token_hex(4), dismissed=())


class Change(NamedTuple):
    """One fact before and after an action. None means that it did not hold."""

    owner: str
    name: str
    before: Any
    after: Any


@dataclass(frozen=True)
class Step:
    """One action of one phone."""

    number: int
    phone: str
    changes: tuple[Change, ...]
    seats: tuple[Seat, ...]  # those that it removed or replaced
    replacing: tuple[str, ...]  # the editions that took their places
    focus: tuple[Any, ...]  # what was open, as the first fields of a Focus


@dataclass(frozen=True)
class Table:
    id: str
    game: str
    played: datetime = field(default_factory=lambda: datetime.now(UTC))
    seats: tuple[Seat, ...] = ()
    names: Mapping[str, str] = field(default_factory=dict)  # by the game's key for a player
    rules: frozenset[str] = frozenset()
    confirmed: bool = False
    pad: bool = False  # whether its seats hold typed points in place of positions
    place: str = ""
    note: str = ""
    steps: tuple[Step, ...] = ()  # to undo, the latest last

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
        seats = sorted((*(one for one in self.seats if one.number != seat.number), seat), key=lambda one: one.number)
        old = self.find(seat.number)
        return replace(self, seats=tuple(seats), confirmed=self.confirmed and bool(old and old.draft == seat.draft))

    def without_seat(self, number: int) -> "Table":
        """The name that went with the seat goes too."""
        seats = tuple(seat for seat in self.seats if seat.number != number)
        names = {key: name for key, name in self.names.items() if key != str(number)}
        return replace(self, seats=seats, names=names, confirmed=False)


def switched(rules: frozenset[str], names: frozenset[str], on: bool) -> frozenset[str]:
    return rules | names if on else rules - names


def frozen(value: Any) -> Any:
    """JSON brings tuples back as lists."""
    return tuple(map(frozen, value)) if isinstance(value, list) else value
