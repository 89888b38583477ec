"""What the screens need from a game: the drawing of it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path

from scorer.deck import Deck, Lesson
from scorer.history.pictures import Picture
from scorer.play import Question
from scorer.play.scoring import Place
from scorer.play.seat import Seat
from scorer.rules import Line
from scorer.ui.components.questions import Asked
from scorer.ui.markup import Content, Html
from scorer.ui.state.context import PageContext

Stroke = tuple[str, Sequence[tuple[float, float]]]  # a colour, and points as shares of a picture's width and height


class TeachingPage(ABC):
    """A game's part of the decks screen."""

    tip: str
    samples: str  # a pattern of file names

    @abstractmethod
    def review(self, context: PageContext, seat: Seat, picture: Picture) -> Html:
        """The proposed labels, to be corrected."""

    @abstractmethod
    def lesson(self, context: PageContext, deck: Deck, lesson: Lesson) -> Html:
        """What a lesson taught, so that a wrong one can be told."""

    def known(self, context: PageContext, deck: Deck) -> Content:
        """What the deck knows, as pictures."""
        return None

    def settings(self, deck: Deck) -> Content:
        """The deck's switches for this game."""
        return None


class GamePage(ABC):
    """The `PAGE` of a game's page module."""

    tip: str
    samples: str  # a pattern of file names
    teaching: TeachingPage
    board_selector: str = ".editor"  # CSS, for what is scrolled into view when a line or a doubt is shown
    stylesheet: Path | None = None
    icons: Path | None = None  # SVG symbols; the sheet shows #icon-NAME beside the line NAME

    @abstractmethod
    def editor(self, context: PageContext, seat: Seat, line: Line | None) -> Html:
        """The photo with its reading, `line` drawn over it, and the means to correct it."""

    @abstractmethod
    def asked(self, context: PageContext, group: Sequence[Question]) -> Asked:
        """One question or a contact sheet of them, in a play or a teaching."""

    def picture_to_share(self, context: PageContext, seat: Seat) -> str | None:
        """The address of a picture of the seat, for the result to share."""
        return None

    def recovery_button(self, seat: Seat) -> Content:
        """The game's own way on from a photo that could not be read."""
        return None

    def portrait(self, context: PageContext, place: Place) -> Content:
        """A small picture by which a player knows what is theirs."""
        return None

    def drawing(self, context: PageContext, seat: Seat, lines: Sequence[Line]) -> Content:
        """For the big screen: the seat's picture with its players' `lines` drawn on it, and nothing to tap."""
        return None

    def strokes_to_share(self, context: PageContext, seat: Seat) -> Sequence[Stroke]:
        """What is drawn over `picture_to_share`."""
        return ()
