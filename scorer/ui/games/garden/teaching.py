"""Teaching a Strawberry Sunset deck from its cards laid out in rows."""

from scorer.deck import Deck, Lesson
from scorer.history.pictures import Picture
from scorer.play import Teaching
from scorer.play.seat import Seat
from scorer.rules.garden import CARDS_IN_DECK, GARDEN_GAME
from scorer.ui.components.controls import switch
from scorer.ui.games.base import TeachingPage
from scorer.ui.games.garden.known_cards import known_view, lesson_view
from scorer.ui.games.garden.layout_editor import LayoutEditor
from scorer.ui.markup import Content, Html
from scorer.ui.state.context import PageContext
from scorer.ui.state.taps import tap

_CARDS_A_PHOTO = CARDS_IN_DECK // 3


@tap
def set_side_by_side(context: PageContext, deck_id: str, on: bool) -> None:
    context.shelf.with_id(deck_id).side_by_side = on


class GardenTeaching(TeachingPage):
    tip = "Lay 16 cards face up on a plain table, in four rows with small gaps, and photograph them from above."
    invitation = "Three photos of your cards end most questions for good."
    samples = "cards-*.jpg"

    def next_photo(self, deck: Deck, teaching: Teaching) -> str:
        """Counted from what the lessons say of themselves, since the start screen must not wait for the reader."""
        facts = (one.facts for one in deck.lessons(GARDEN_GAME))
        laid_out = [one.get("plots") for one in facts if one.get("laid_out") and one.get("checked", True)]
        counts = [len(plots) for plots in laid_out if isinstance(plots, list)]
        counts += [len(seat.reading.beliefs.cells) for seat in teaching.seats if seat.reading]
        photos = round(sum(counts) / 4 / _CARDS_A_PHOTO)
        return f"Take photo {photos + 1} of 3" if photos < 3 else ""

    def review(self, context: PageContext, seat: Seat, picture: Picture) -> Html:
        return LayoutEditor(context, seat, picture).drawn()

    def lesson(self, context: PageContext, deck: Deck, lesson: Lesson) -> Html:
        return lesson_view(context, deck, lesson)

    def known(self, context: PageContext, deck: Deck) -> Content:
        return known_view(context, deck)

    def settings(self, deck: Deck) -> Content:
        on = deck.side_by_side
        help = "Switch this on only if your cards have no vines."
        return switch("Plants join by lying side by side", help, on, set_side_by_side(deck.folder.name, not on))
