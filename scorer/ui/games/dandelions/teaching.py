"""Teaching an edition of Dandelions from one photo of its five cards."""

import numpy as np

from scorer.deck import Deck, Lesson
from scorer.history.pictures import Picture
from scorer.play.seat import Seat
from scorer.questions.dandelions.answers import FlowerEstimate
from scorer.rules.flower import CARD_VALUES
from scorer.ui.components.controls import hint, photo_warnings, row
from scorer.ui.components.images import image
from scorer.ui.games.base import TeachingPage
from scorer.ui.games.dandelions import actions
from scorer.ui.games.dandelions.faces import estimate_of
from scorer.ui.games.dandelions.panel import die_dock
from scorer.ui.games.dandelions.photo import PHONE_WIDTH, flower_photo, tab
from scorer.ui.markup import Html, box, button, icon, join, points, tag
from scorer.ui.state.context import PageContext
from scorer.vision.dandelions.result import to_point
from scorer.vision.photo.decode import encode_jpeg


def numbering_button(seat: Seat, estimate: FlowerEstimate, words: str = "Tap cards 1 and 2") -> Html:
    return button(
        "check" if estimate.values_unsure else "", actions.begin(seat.id, actions.NUMBERING), icon("numbers"), words
    )


class DandelionsTeaching(TeachingPage):
    tip = "Lay the five cards as for a game, with no dice, and photograph them from above."
    samples = "dandelions-[a-z]*.jpg"

    def review(self, context: PageContext, seat: Seat, picture: Picture) -> Html:
        return join(
            flower_photo(context, seat, picture),
            row(hint("Is a number wrong?"), numbering_button(seat, estimate_of(context, seat))),
            photo_warnings(context, seat),
            die_dock(context, seat),
        )

    def lesson(self, context: PageContext, deck: Deck, lesson: Lesson) -> Html:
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
