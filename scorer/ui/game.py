"""What the page needs from a game."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from scorer.deck import Deck, Lesson
from scorer.games import Game
from scorer.rules import Line, Player, Sheet
from scorer.ui.markup import Content, Html
from scorer.ui.pictures import Picture
from scorer.ui.table import Document, Seat, Table
from scorer.vision.photo.decode import Photo

if TYPE_CHECKING:
    from scorer.ui.sitting import Sitting


@dataclass(frozen=True)
class Entrant:
    """A player as the table knows them."""

    key: str  # in Table.names
    seat: int
    unnamed: str  # what they are called without a name


@dataclass(frozen=True)
class Result:
    sheet: Sheet  # under the players' names
    entrants: tuple[Entrant, ...]  # in the order of the sheet's players
    warnings: Mapping[int, Sequence[str]]  # by seat

    def player(self, key: str) -> Player | None:
        return next((player for entrant, player in self.ranked() if entrant.key == key), None)

    def ranked(self) -> list[tuple[Entrant, Player]]:
        return sorted(zip(self.entrants, self.sheet.players, strict=True), key=lambda pair: -pair[1].total)


def under_names(sheet: Sheet, entrants: Sequence[Entrant], names: Mapping[str, str]) -> Sheet:
    """`sheet` with each player called by their name, and no two alike."""
    players: list[Player] = []
    for entrant, player in zip(entrants, sheet.players, strict=True):
        name = names.get(entrant.key, entrant.unnamed)
        while name in (other.name for other in players):
            name += f" ({entrant.unnamed})"
        players.append(replace(player, name=name))
    return replace(sheet, players=tuple(players))


class Course(ABC):
    """Teaching a game's cards from photos of the cards alone."""

    tip: str
    samples: str  # a pattern of file names

    @abstractmethod
    def read(self, photo: Photo, deck: Deck) -> Document:
        """A draft of the labels that the reader proposes."""

    @abstractmethod
    def review(self, sitting: "Sitting", seat: Seat, draft: Document, picture: Picture) -> Html:
        """The proposed labels, to be corrected."""

    @abstractmethod
    def teach(self, draft: Document, photo: Photo, deck: Deck) -> None: ...

    @abstractmethod
    def lesson(self, lesson: Lesson) -> Html:
        """What a lesson taught, so that a wrong one can be told."""

    def settings(self, deck: Deck) -> Content:
        """The deck's switches for this game."""
        return None


class PageGame(ABC):
    """The `PAGE` of a game's page module."""

    facts: Game[Any]
    noun: str  # for what one photo shows
    pieces: tuple[str, str]  # for one of the things in it, and for several
    tip: str
    samples: str  # a pattern of file names
    course: Course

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
    def next_doubt(self, table: Table) -> tuple[int, Any] | None:
        """The seat and the unsure piece that matter most."""

    @abstractmethod
    def editor(self, sitting: "Sitting", seat: Seat, line: Line | None) -> Html:
        """The photo with its reading, `line` drawn over it, and the means to correct it."""

    @abstractmethod
    def portrait(self, sitting: "Sitting", seat: Seat) -> str | None:
        """The address of a picture of the seat, for the result to share."""

    @abstractmethod
    def teach(self, seat: Seat, photo: Photo, deck: Deck) -> bool:
        """Teach the corrected seat, if it holds anything to learn from."""

    @abstractmethod
    def photo_warnings(self, seat: Seat) -> Sequence[str]:
        """The reader's doubts about the photo as a whole."""

    def urgent(self, table: Table) -> Content:
        """A button for a doubt that comes before the unsure pieces."""
        return None

    def rescue(self, sitting: "Sitting", seat: Seat) -> Content:
        """The game's own way on from a photo that could not be read."""
        return None

    def name_fields(self, entrant: Entrant) -> Content:
        """What can be set about a player besides their name."""
        return None
