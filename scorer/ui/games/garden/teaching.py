"""Teaching a Strawberry Sunset deck from its cards laid out in rows."""

from scorer.deck import Deck, Lesson
from scorer.history.pictures import Picture
from scorer.play.seat import Seat
from scorer.ui.components.controls import hint, switch
from scorer.ui.games.base import TeachingPage
from scorer.ui.games.garden import plots
from scorer.ui.games.garden.known_cards import known_view
from scorer.ui.games.garden.layout_editor import LayoutEditor
from scorer.ui.games.garden.tiles import Tiles
from scorer.ui.markup import Content, Html, join, tag
from scorer.ui.state.context import PageContext
from scorer.ui.state.taps import tap
from scorer.vision.garden.views import MARGIN, VIEW


@tap
def set_side_by_side(context: PageContext, deck_id: str, on: bool) -> None:
    context.shelf.with_id(deck_id).side_by_side = on


class GardenTeaching(TeachingPage):
    tip = "Lay the cards out on a plain table, about 16 to a photo."
    samples = "cards-*.jpg"

    def review(self, context: PageContext, seat: Seat, picture: Picture) -> Html:
        return LayoutEditor(context, seat, picture).drawn()

    def lesson(self, lesson: Lesson) -> Html:
        from scorer.vision.garden.learn.lessons import taught_plots

        taught = sorted(taught_plots(lesson), key=lambda one: list(plots.KINDS).index(one[1].kind))
        if not taught:
            return hint("This lesson holds no plots that this version can use.")
        tiles = Tiles.of([picture for picture, _, _ in taught])
        sheet = tiles.image()
        cells = [
            tag(
                "span",
                "cell" if strong else "cell weak",
                tiles.cut(index, sheet, MARGIN / VIEW),
                plots.marks(plot),
                role="img",
                aria_label=plots.described(plot) + ("" if strong else ", only accepted"),
            )
            for index, (_, plot, strong) in enumerate(taught)
        ]
        weak = not all(strong for _, _, strong in taught)
        note = hint("Round plots were only accepted as read. They never overrule the square ones, which you set.")
        return join(tag("div", "tiles", cells), note if weak else None)

    def known(self, context: PageContext, deck: Deck) -> Content:
        return known_view(context, deck)

    def settings(self, deck: Deck) -> Content:
        on = deck.side_by_side
        help = "For cards with no vines to mark."
        return switch("Plants join by lying side by side", help, on, set_side_by_side(deck.folder.name, not on))
