"""Teaching an edition of Dandelions from one photo of its five cards."""

from dataclasses import replace

import numpy as np

from scorer.deck import Deck, Lesson
from scorer.errors import InputError
from scorer.rules.flower import CARD_VALUES
from scorer.ui.components.controls import hint, row, warnings
from scorer.ui.components.images import image
from scorer.ui.components.questions import Asked
from scorer.ui.games.base import TeachingFlow
from scorer.ui.games.dandelions import actions, asking, inference
from scorer.ui.games.dandelions.draft import FlowerDraft, from_facts, to_facts
from scorer.ui.games.dandelions.panel import die_dock
from scorer.ui.games.dandelions.photo import PHONE_WIDTH, flower_photo, tab
from scorer.ui.markup import Html, box, button, icon, join, points, tag
from scorer.ui.state.context import PageContext
from scorer.ui.state.pictures import Picture
from scorer.ui.state.table import Document, Seat, Table
from scorer.vision.dandelions.result import to_point
from scorer.vision.photo.decode import Photo, encode_jpeg


def numbering_button(seat: Seat, draft: FlowerDraft, words: str = "Tap cards 1 and 2") -> Html:
    unsure = any(card.unsure for card in draft.cards)
    begin = actions.begin(seat.number, actions.NUMBERING)
    return button("check" * unsure, begin, icon("numbers"), words)


def teach_flower(seat: Seat, photo: Photo, deck: Deck, insist: bool) -> bool:
    """Cards whose values are unsure teach nothing."""
    from scorer.vision.dandelions import pipeline

    if (label := inference.label(seat)) is None:
        return False
    pipeline.teach(photo, {**label, "replace": insist}, deck)
    return True


class DandelionsTeaching(TeachingFlow):
    tip = "Lay the five cards as for a game, with no dice, and photograph them from above."
    samples = "dandelions-[a-z]*.jpg"

    def read(self, photo: Photo, deck: Deck) -> Document:
        from scorer.vision.dandelions import pipeline

        reading = pipeline.read(photo, deck)[0]
        if not reading.cards:
            raise InputError(f"{photo.name} shows no flower of five cards; lay them as for a game and take it again.")
        # The cards should be bare, so a doubtful die is more likely a part of their art.
        return FlowerDraft.of(replace(reading, dice=tuple(seen for seen in reading.dice if not seen.unsure))).to_json()

    def to_facts(self, draft: Document) -> Document:
        return to_facts(FlowerDraft.from_json(draft))

    def from_facts(self, facts: Document) -> Document:
        return from_facts(facts).to_json()

    def review(self, context: PageContext, seat: Seat, draft: Document, picture: Picture) -> Html:
        flower = inference.marked(seat, frozenset())
        return join(
            flower_photo(context, seat.number, flower, picture, None),
            row(hint("Is a value wrong?"), numbering_button(seat, flower)),
            warnings(flower.warnings),
            die_dock(context, seat, flower),
        )

    def questions_left(self, table: Table) -> int:
        return sum(inference.label(seat) is None for seat in table.filled)

    def question(self, context: PageContext) -> Asked | None:
        for seat in context.table.filled:
            found = inference.assessment(seat, frozenset())
            if doubt := next((one for one in found.doubts if one.about == "values"), None):
                return asking.asked(context, seat, found, doubt)
        return None

    def teach(self, table: Table, seat: Seat, photo: Photo, deck: Deck, insist: bool) -> None:
        if not teach_flower(seat, photo, deck, insist):
            raise InputError(f"The values of the cards in {photo.name} are unsure; answer the question first.")

    def lesson(self, lesson: Lesson) -> Html:
        pixels = lesson.picture
        view = 0, 0, pixels.shape[1], pixels.shape[0]
        try:
            cards = [np.array(outline, float).reshape(-1, 2) for outline in lesson.facts["outlines"]]
        except (KeyError, TypeError, ValueError):
            return hint("This lesson holds no cards that this version can use.")
        marks = [
            (
                [tag("polygon", layer, points=points(outline)) for layer in ("casing", "rule")],
                tag("g", "card-value", tab(str(value), to_point(outline.mean(0)), view[2] / PHONE_WIDTH, 20)),
            )
            for value, outline in zip(CARD_VALUES, cards, strict=False)
        ]
        drawing = tag(
            "svg",
            "",
            image(encode_jpeg(pixels), view),
            marks,
            viewBox=box(*view),
            role="img",
            aria_label="The cards with their values",
        )
        return tag("div", "photo", drawing, style=f"--shape:{view[2] / view[3]:.4f}")
