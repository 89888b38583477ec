"""Teaching a Strawberry Sunset deck from its cards laid out in rows."""

from scorer.deck import Deck, Lesson
from scorer.history.pictures import Picture
from scorer.play.seat import Seat
from scorer.ui.components.controls import switch
from scorer.ui.games.base import TeachingPage
from scorer.ui.games.garden.known_cards import known_view, lesson_view
from scorer.ui.games.garden.layout_editor import LayoutEditor
from scorer.ui.markup import Content, Html
from scorer.ui.state.context import PageContext
from scorer.ui.state.taps import tap


@tap
def set_side_by_side(context: PageContext, deck_id: str, on: bool) -> None:
    context.shelf.with_id(deck_id).side_by_side = on


class GardenTeaching(TeachingPage):
    tip = "Lay the cards out on a plain table, about 16 to a photo."
    samples = "cards-*.jpg"

    def review(self, context: PageContext, seat: Seat, picture: Picture) -> Html:
        return LayoutEditor(context, seat, picture).drawn()

    def lesson(self, context: PageContext, deck: Deck, lesson: Lesson) -> Html:
        return lesson_view(context, deck, lesson)

    def known(self, context: PageContext, deck: Deck) -> Content:
        return known_view(context, deck)

    def settings(self, deck: Deck) -> Content:
        on = deck.side_by_side
        help = "For cards with no vines to mark."
        return switch("Plants join by lying side by side", help, on, set_side_by_side(deck.folder.name, not on))
