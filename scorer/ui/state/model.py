"""What the page's state needs from a game: reading, scoring and teaching. `games/base.py` adds the drawing."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from scorer.deck import Deck
from scorer.games import Game
from scorer.ui.state.result import Result
from scorer.ui.state.table import Document, Seat, Table
from scorer.vision.photo.decode import Photo


class DraftModel:
    """A draft as separate facts, each of which can be undone alone. Their values are JSON, and never None."""

    restores_seats = True  # whether a removed photo is kept for Undo

    def to_facts(self, draft: Document) -> Document:
        return draft

    def from_facts(self, facts: Document) -> Document:
        return facts


class TeachingModel(DraftModel, ABC):
    """Teaching a game's cards from photos of the cards alone."""

    restores_seats = False
    tip: str
    samples: str  # a pattern of file names

    @abstractmethod
    def read(self, photo: Photo, deck: Deck) -> Document:
        """A draft of the labels that the reader proposes."""

    @abstractmethod
    def teach(self, draft: Document, photo: Photo, deck: Deck) -> None: ...


class GameModel(DraftModel, ABC):
    definition: Game[Any]
    noun: str  # for what one photo shows
    pieces: tuple[str, str]  # for one of the things in it, and for several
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

    @abstractmethod
    def overridden(self, draft: Document, key: str, line: str, points: int | None) -> Document:
        """`draft` with the player's own count for a line, or without one."""

    @abstractmethod
    def unsure(self, table: Table) -> int:
        """How many pieces wait to be checked."""

    @abstractmethod
    def next_unsure(self, table: Table) -> tuple[int, Any] | None:
        """The seat and the unsure piece that matter most."""

    @abstractmethod
    def teach(self, seat: Seat, photo: Photo, deck: Deck) -> bool:
        """Teach the corrected seat, if it holds anything to learn from."""

    @abstractmethod
    def photo_warnings(self, seat: Seat) -> Sequence[str]:
        """The reader's doubts about the photo as a whole."""
