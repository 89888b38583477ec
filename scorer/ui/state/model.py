"""What the page's state needs from a game: reading, scoring and teaching. `games/base.py` adds the drawing."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from scorer.deck import Deck
from scorer.games import Game
from scorer.ui.state.result import Doubt, Result
from scorer.ui.state.table import Document, Seat, Table
from scorer.vision.photo.decode import Photo


class DraftModel:
    """A draft as separate facts, each of which can be undone alone. Their values are JSON, and never None."""

    restores_seats = True  # whether a removed photo is kept for Undo

    def to_facts(self, draft: Document) -> Document:
        return draft

    def from_facts(self, facts: Document) -> Document:
        return facts

    def inferred(self, before: Table, after: Table) -> Table:
        """`after` with all that follows from the change since `before`, in any seat."""
        return after

    def from_format_1(self, seat: Seat, first: Document) -> Document:
        """The seat's draft as it is kept now. `first` is the earliest that is left of it."""
        return seat.draft or first


class TeachingModel(DraftModel, ABC):
    """Teaching a game's cards from photos of the cards alone."""

    restores_seats = False
    tip: str
    samples: str  # a pattern of file names

    @abstractmethod
    def read(self, photo: Photo, deck: Deck) -> Document:
        """A draft of the labels that the reader proposes."""

    @abstractmethod
    def teach(self, table: Table, seat: Seat, photo: Photo, deck: Deck, insist: bool) -> None: ...

    def questions_left(self, table: Table) -> int:
        return 0


class GameModel(DraftModel, ABC):
    definition: Game[Any]
    noun: str  # for what one photo shows
    tip: str
    samples: str  # a pattern of file names
    teaching_flow: TeachingModel

    @abstractmethod
    def read(self, seat: Seat, photo: Photo, deck: Deck) -> Seat:
        """`seat` with what the reader makes of its photo."""

    @abstractmethod
    def blank(self) -> Document:
        """The draft that entry by hand starts from."""

    @abstractmethod
    def score(self, table: Table) -> Result: ...

    def doubt(self, table: Table) -> Doubt:
        return Doubt()

    def is_empty(self, draft: Document) -> bool:
        return draft == self.blank()

    def line_names(self, rules: frozenset[str]) -> Sequence[str]:
        """The lines of the sheet under those rules."""
        blank = Table("", self.definition.name, seats=(Seat(1, self.blank()),), rules=rules)
        return list(self.score(blank).sheet.players[0].points)

    def may_be_table(self, seat: Seat) -> bool:
        """Whether the photo, read or not, may hold every player's position, and is worth `read_table`."""
        return False

    def read_table(self, seat: Seat, photo: Photo, deck: Deck) -> Seat:
        """As `read`, from a larger picture."""
        return self.read(seat, photo, deck)

    def split(self, seat: Seat) -> Sequence[Seat]:
        """A seat for each position in a photo that was read."""
        return [seat]

    def shows_the_same(self, one: Seat, other: Seat) -> bool:
        """Whether two photos that were read are of one position, so that the later is a retake."""
        return False

    def retaken(self, old: Seat, new: Seat) -> Seat:
        """`new` with what stays of `old`, such as its own counts."""
        return new

    @abstractmethod
    def overridden(self, draft: Document, key: str, line: str, points: int | None) -> Document:
        """`draft` with the player's own count for a line, or without one."""

    @abstractmethod
    def teach(self, table: Table, seat: Seat, photo: Photo, deck: Deck, insist: bool) -> bool:
        """Teach the corrected seat, if it holds anything to learn from. With `insist`, even against the deck."""

    @abstractmethod
    def photo_warnings(self, seat: Seat) -> Sequence[str]:
        """The reader's doubts about the photo as a whole."""
