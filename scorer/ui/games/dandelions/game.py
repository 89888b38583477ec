"""Dandelions as the page presents it."""

from collections.abc import Sequence
from pathlib import Path

from scorer.play import Question
from scorer.play.scoring import Place
from scorer.play.seat import Seat
from scorer.questions.dandelions.answers import corrected
from scorer.rules import Line
from scorer.ui.components.closer import closer_button
from scorer.ui.components.controls import field, form_button, hint, name_tag, photo_warnings, problems, row, zoom_button
from scorer.ui.components.questions import Asked
from scorer.ui.components.undo import undo_buttons
from scorer.ui.games.base import GamePage
from scorer.ui.games.dandelions import actions, asking
from scorer.ui.games.dandelions.cards import card_by_card
from scorer.ui.games.dandelions.faces import estimate_of, face
from scorer.ui.games.dandelions.form import flower_form
from scorer.ui.games.dandelions.panel import die_dock
from scorer.ui.games.dandelions.photo import flower_photo, still_photo
from scorer.ui.games.dandelions.teaching import DandelionsTeaching, numbering_button
from scorer.ui.markup import Content, Html, button, icon, join, tag
from scorer.ui.runtime.media import picture_url
from scorer.ui.state.context import PageContext


class DandelionsPage(GamePage):
    tip = "The whole flower in one photo, from above, no glare."
    samples = "dandelions-[0-9]*.jpg"
    teaching = DandelionsTeaching()
    board_selector = ".editor .flower"
    stylesheet = Path(__file__).with_name("style.css")
    icons = Path(__file__).with_name("icons.svg")

    def asked(self, context: PageContext, group: Sequence[Question]) -> Asked:
        return asking.sheet(context, group) if group[1:] else asking.asked(context, group[0])

    def editor(self, context: PageContext, seat: Seat, line: Line | None) -> Html:
        estimate, picture = estimate_of(context, seat), context.picture(seat)
        tip = hint("Tap a die to change it, or an empty spot to add one. Hold to hide the marks.")
        tools = row(
            undo_buttons(context),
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
            row(closer_button(context, seat, "primary")) if estimate.warnings and estimate.corrected.cards else None,
            row((name_tag(one, face(one.key, 5)) for one in context.play.places), cls="legend") if picture else None,
            (flower_photo(context, seat, picture, line), tip) if picture else None,
            tools,
            problems(context, seat) if picture else None,
            tag("div", "", flower_form(seat.id, estimate) if context.session.form_open else None),
            card_by_card(context, seat.id, estimate),
            None if picture else problems(context, seat),  # where its coming and going moves nothing during entry
            tag("div", "", row(colours, cls="fields")),
            die_dock(context, seat),
        )

    def picture_to_share(self, context: PageContext, seat: Seat) -> str | None:
        picture = context.picture(seat)
        return picture_url(picture.jpeg) if picture else None

    def portrait(self, context: PageContext, place: Place) -> Content:
        return face(place.key, 5), tag("small", "", place.unnamed)

    def drawing(self, context: PageContext, seat: Seat, lines: Sequence[Line]) -> Content:
        picture = context.picture(seat)
        counted = {index for line in lines for item in line.evidence if not item.near_miss for index in item.dice}
        return still_photo(corrected(seat), picture, counted) if picture else None


PAGE = DandelionsPage()
