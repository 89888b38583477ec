"""Teaching a Strawberry Sunset deck from its cards laid out in rows."""

from dataclasses import replace
from functools import partial

import numpy as np

from scorer.deck import Deck, Lesson
from scorer.errors import InputError
from scorer.ui.components.controls import hint, switch
from scorer.ui.components.questions import Asked
from scorer.ui.games.base import TeachingFlow
from scorer.ui.games.garden import plots
from scorer.ui.games.garden.asking import plot_spot, words_and_answers
from scorer.ui.games.garden.decisions import decision_facts, decisions_in
from scorer.ui.games.garden.known_cards import known_view
from scorer.ui.games.garden.layout_draft import LayoutDraft, card_assessment, from_format_1
from scorer.ui.games.garden.layout_editor import UNSURE, LayoutEditor, decide
from scorer.ui.games.garden.tiles import Tiles
from scorer.ui.markup import Content, Html, join, tag
from scorer.ui.state.context import PageContext
from scorer.ui.state.pictures import Picture
from scorer.ui.state.table import Document, Seat, Table
from scorer.ui.state.taps import tap
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.garden.result import LaidPlot
from scorer.vision.garden.views import MARGIN, VIEW, plot_views
from scorer.vision.photo.decode import Photo


@tap
def set_side_by_side(context: PageContext, deck_id: str, on: bool) -> None:
    context.shelf.with_id(deck_id).side_by_side = on


class GardenTeaching(TeachingFlow):
    tip = "Lay the cards out on a plain table, about 16 to a photo."
    samples = "cards-*.jpg"

    def read(self, photo: Photo, deck: Deck) -> Document:
        from scorer.vision.garden import pipeline

        return LayoutDraft.of(pipeline.read_layout(photo, deck)).to_json()

    def review(self, context: PageContext, seat: Seat, draft: Document, picture: Picture) -> Html:
        return LayoutEditor(context, seat, LayoutDraft.from_json(draft), picture).drawn()

    def to_facts(self, draft: Document) -> Document:
        return {**draft, "decisions": []} | decision_facts(LayoutDraft.from_json(draft).decisions)

    def from_facts(self, facts: Document) -> Document:
        return replace(LayoutDraft.from_json(facts), decisions=decisions_in(facts)).to_json()

    def from_format_1(self, seat: Seat, first: Document) -> Document:
        return from_format_1(seat.draft or first, first).to_json()

    def questions_left(self, table: Table) -> int:
        return card_assessment(table).questions_left

    def question(self, context: PageContext) -> Asked | None:
        table = context.table
        if not table.filled or (question := (found := card_assessment(table)).question) is None:
            return None
        seat = table.filled[question.garden]
        if (picture := context.picture(seat)) is None or seat.draft is None:
            return None
        answer = partial(decide, seat.number, question.cell, question.about, question.own)
        words, answers = words_and_answers(
            context, question, found.photos[question.garden].plots.get(question.cell), answer
        )
        quad = np.array(LayoutDraft.from_json(seat.draft).quads[question.cell])
        return Asked(
            seat, f"Photo {question.garden + 1} of the cards", words, plot_spot(picture, quad, question), answers
        )

    def teach(self, table: Table, seat: Seat, photo: Photo, deck: Deck, insist: bool) -> None:
        from scorer.vision.garden import pipeline

        labels = card_assessment(table).photos[table.filled.index(seat)]
        if not labels.plots or seat.draft is None:
            raise InputError(f"Every plot of {photo.name} is left out; give some a kind, or discard the photo.")
        quads = np.array([LayoutDraft.from_json(seat.draft).quads[cell] for cell in labels.plots])
        views = plot_views(Pyramid(photo.pixels), quads / photo.scale)
        laid = [
            LaidPlot(
                cell,
                quad,
                view,
                plot,
                confidence=float(np.prod(labels.confidence[cell])),
                unsure=min(labels.confidence[cell]) < UNSURE,
                decided=labels.decided[cell],
                part_confidence=labels.confidence[cell],
            )
            for (cell, plot), quad, view in zip(labels.plots.items(), quads, views, strict=True)
        ]
        pipeline.teach_layout(photo, laid, deck)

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
