"""What the screens need from a game: the drawing of it."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from scorer.deck import Deck, Lesson
from scorer.history.pictures import Picture
from scorer.play import Question, Teaching
from scorer.play.scoring import Place
from scorer.play.seat import Seat
from scorer.rules import Evidence
from scorer.ui.components.questions import Asked
from scorer.ui.markup import Content, Html, tag
from scorer.ui.state.context import PageContext

_PLAYER_COLOURS = "#b8283f", "#1d5fbf", "#17703c", "#7a3fd1"  # white can be read on each


class TeachingPage(ABC):
    """A game's part of the decks screen."""

    tip: str
    samples: str  # a pattern of file names
    invitation: str = ""  # why to teach the deck before playing, if that saves many questions

    def next_photo(self, deck: Deck, teaching: Teaching) -> str:
        """The words of the button that takes it. Empty once the deck and the photos that wait hold all the cards."""
        return "" if teaching.seats or deck.lessons(teaching.game.name) else "Take a photo of the cards"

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
    stylesheet: Path | None = None
    icons: Path | None = None  # SVG symbols; the sheet shows #icon-NAME beside the line NAME

    @abstractmethod
    def editor(self, context: PageContext, seat: Seat) -> Html:
        """The photo with its reading, and the means to correct it."""

    @abstractmethod
    def asked(self, context: PageContext, group: Sequence[Question]) -> Asked:
        """One question or a contact sheet of them, in a play or a teaching."""

    def recovery_button(self, seat: Seat) -> Content:
        """The game's own way on from a photo that could not be read."""
        return None

    def advice_button(self) -> Content:
        """If the game can say what move would score most. It starts a play that `advice` then shows."""
        return None

    def advice(self, context: PageContext) -> Content:
        return None

    def paint(self, place: Place) -> str:
        """CSS for the player's own colour, and for marks that can be read on it."""
        return f"--own:{_PLAYER_COLOURS[(int(place.key) - 1) % len(_PLAYER_COLOURS)]};--ink:#fff"

    def badge(self, place: Place) -> Content:
        """What stands beside a name, to say which pieces are theirs."""
        return None

    def drawing(
        self, context: PageContext, places: Sequence[Place], lines: Collection[str], tappable: bool = False
    ) -> Content:
        """The position that those `places` share, with their points for these `lines` drawn on it."""
        return None

    def close_up(self, context: PageContext, place: Place, line: str, reason: Evidence | None) -> Content:
        """What the `reason` rests on, enlarged, with the way to mend it."""
        return tag("p", "", reason.text) if reason else None

    def scoring_card(self, context: PageContext) -> Iterable[tuple[str, Content, str]]:
        """For each line its name, a picture and the rule."""
        return ()
