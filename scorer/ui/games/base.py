"""What the screens need from a game: its model, and the drawing of it."""

from abc import abstractmethod
from pathlib import Path

from scorer.deck import Deck, Lesson
from scorer.rules import Line
from scorer.ui.markup import Content, Html
from scorer.ui.state.context import PageContext
from scorer.ui.state.model import GameModel, TeachingModel
from scorer.ui.state.pictures import Picture
from scorer.ui.state.result import PlayerSlot
from scorer.ui.state.table import Document, Seat, Table


class TeachingFlow(TeachingModel):
    """A game's part of the decks screen."""

    @abstractmethod
    def review(self, context: PageContext, seat: Seat, draft: Document, picture: Picture) -> Html:
        """The proposed labels, to be corrected."""

    @abstractmethod
    def lesson(self, lesson: Lesson) -> Html:
        """What a lesson taught, so that a wrong one can be told."""

    def settings(self, deck: Deck) -> Content:
        """The deck's switches for this game."""
        return None


class PageGame(GameModel):
    """The `PAGE` of a game's page module."""

    teaching_flow: TeachingFlow
    board_selector: str = ".editor"  # CSS, for what is scrolled into view when a line or a doubt is shown
    stylesheet: Path | None = None
    icons: Path | None = None  # SVG symbols; the sheet shows #icon-NAME beside the line NAME

    @abstractmethod
    def editor(self, context: PageContext, seat: Seat, line: Line | None) -> Html:
        """The photo with its reading, `line` drawn over it, and the means to correct it."""

    @abstractmethod
    def picture_to_share(self, context: PageContext, seat: Seat) -> str | None:
        """The address of a picture of the seat, for the result to share."""

    def priority_button(self, table: Table) -> Content:
        """A button for a doubt that comes before the unsure pieces."""
        return None

    def recovery_button(self, context: PageContext, seat: Seat) -> Content:
        """The game's own way on from a photo that could not be read."""
        return None

    def name_fields(self, slot: PlayerSlot) -> Content:
        """What can be set about a player besides their name."""
        return None
