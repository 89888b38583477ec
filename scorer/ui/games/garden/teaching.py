"""Teaching a Strawberry Sunset deck from its cards laid out in rows."""

import numpy as np

from scorer.deck import Deck, Lesson
from scorer.errors import InputError
from scorer.ui.components.controls import hint, switch
from scorer.ui.games.base import TeachingFlow
from scorer.ui.games.garden import plots
from scorer.ui.games.garden.layout_draft import LayoutDraft
from scorer.ui.games.garden.layout_editor import LayoutEditor
from scorer.ui.games.garden.tiles import Tiles
from scorer.ui.markup import Content, Html, join, tag
from scorer.ui.state.context import PageContext
from scorer.ui.state.pictures import Picture
from scorer.ui.state.table import Document, Seat
from scorer.ui.state.taps import tap
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.garden.result import LaidPlot
from scorer.vision.garden.views import MARGIN, VIEW, plot_views
from scorer.vision.photo.decode import Photo


@tap
def set_side_by_side(context: PageContext, on: bool) -> None:
    context.shelf.current().side_by_side = on


class GardenTeaching(TeachingFlow):
    tip = "Lay the cards in rows with gaps between them, about 16 to a photo."
    samples = "cards-*.jpg"

    def read(self, photo: Photo, deck: Deck) -> Document:
        from scorer.vision.garden import pipeline

        return LayoutDraft.of(pipeline.read_layout(photo, deck)).to_json()

    def review(self, context: PageContext, seat: Seat, draft: Document, picture: Picture) -> Html:
        return LayoutEditor(context, seat, LayoutDraft.from_json(draft), picture).drawn()

    def teach(self, draft: Document, photo: Photo, deck: Deck) -> None:
        from scorer.vision.garden import pipeline

        kept = [one for one in LayoutDraft.from_json(draft).plots if not one.left_out]
        if not kept:
            raise InputError(f"Every plot of {photo.name} is left out; give some a kind, or discard the photo.")
        quads = np.array([one.quad for one in kept])
        views = plot_views(Pyramid(photo.pixels), quads / photo.scale)
        laid = zip(kept, quads, views, strict=True)
        pipeline.teach_layout(
            photo, [LaidPlot(one.cell, quad, view, one.plot, 1, False) for one, quad, view in laid], deck
        )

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

    def settings(self, deck: Deck) -> Content:
        on = deck.side_by_side
        help = "For cards with no vines to mark."
        return switch("Plants join by lying side by side", help, on, set_side_by_side(not on))
