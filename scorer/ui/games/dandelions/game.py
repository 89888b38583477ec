"""Dandelions as the page presents it."""

from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from scorer.play import Question
from scorer.play.scoring import Place
from scorer.play.seat import Seat
from scorer.rules import Evidence
from scorer.ui.components.controls import field, form_button, hint, photo_warnings, problems, row, zoom_button
from scorer.ui.components.questions import Asked
from scorer.ui.games.base import GamePage
from scorer.ui.games.dandelions import actions, asking
from scorer.ui.games.dandelions.cards import card_by_card
from scorer.ui.games.dandelions.drawing import close_up, drawing
from scorer.ui.games.dandelions.faces import estimate_of, face, paint
from scorer.ui.games.dandelions.form import flower_form
from scorer.ui.games.dandelions.panel import die_dock
from scorer.ui.games.dandelions.photo import flower_photo
from scorer.ui.games.dandelions.scoring_card import scoring_card
from scorer.ui.games.dandelions.teaching import DandelionsTeaching, numbering_button
from scorer.ui.markup import Content, Html, button, icon, join, tag, unseen
from scorer.ui.state.context import PageContext


class DandelionsPage(GamePage):
    tip = "Take all five cards from above, with no glare."
    samples = "dandelions-[0-9]*.jpg"
    teaching = DandelionsTeaching()
    stylesheet = Path(__file__).with_name("style.css")
    icons = Path(__file__).with_name("icons.svg")

    def asked(self, context: PageContext, group: Sequence[Question]) -> Asked:
        return asking.sheet(context, group) if group[1:] else asking.asked(context, group[0])

    def editor(self, context: PageContext, seat: Seat) -> Html:
        estimate, picture = estimate_of(context, seat), context.picture(seat)
        tip = hint("Tap a die to change it, or an empty spot to add one. Hold to hide the marks.")
        tools = row(
            button("", actions.begin(seat.id, actions.POINTING), icon("plus"), "Add a die") if picture else None,
            zoom_button(context) if picture else None,
            form_button(context),
            numbering_button(seat, estimate, "Number cards") if picture and estimate.corrected.cards else None,
            cls="tools",
        )
        colours = [
            field(f"{colour.capitalize()} dice are", colour, actions.rename_colour(seat.id, colour), maxlength=40)
            for colour in estimate.position.colours
        ]
        return join(
            photo_warnings(context, seat),
            (flower_photo(context, seat, picture), tip) if picture else None,
            tools,
            problems(context, seat) if picture else None,
            tag("div", "", flower_form(seat.id, estimate) if context.session.form_open else None),
            card_by_card(context, seat.id, estimate),
            None if picture else problems(context, seat),  # where its coming and going moves nothing during entry
            tag("div", "", row(colours, cls="fields")),
            die_dock(context, seat),
        )

    def paint(self, place: Place) -> str:
        return paint(place.key) if place.seat else super().paint(place)

    def badge(self, place: Place) -> Content:
        return (face(place.key, 5), unseen(f"{place.key} dice:")) if place.seat else None

    def drawing(
        self, context: PageContext, places: Sequence[Place], lines: Collection[str], tappable: bool = False
    ) -> Content:
        return drawing(context, places, lines, tappable)

    def close_up(self, context: PageContext, place: Place, line: str, reason: Evidence | None) -> Content:
        return close_up(context, context.play.seat(place.seat), reason) if reason else None

    def scoring_card(self, context: PageContext) -> Iterable[tuple[str, Content, str]]:
        return scoring_card(context.deck_for(context.play.sample))


PAGE = DandelionsPage()
