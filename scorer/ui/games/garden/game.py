"""Strawberry Sunset as the page presents it."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from scorer.play import Question
from scorer.play.actions import Purpose
from scorer.play.scoring import Place
from scorer.play.seat import Seat
from scorer.play.verdict import seat_title
from scorer.questions.garden.answers import HIDDEN, cell_of
from scorer.rules import Evidence
from scorer.rules.garden import EDGES
from scorer.ui.components.controls import hint, photo_warnings, problems, upload_button
from scorer.ui.components.images import unread_photo
from scorer.ui.components.questions import Asked
from scorer.ui.games.base import GamePage
from scorer.ui.games.garden import corners
from scorer.ui.games.garden.advice import advice_view, take_photo
from scorer.ui.games.garden.asking import plot_spot, sheet, single
from scorer.ui.games.garden.board import Board
from scorer.ui.games.garden.close_up import close_up, framed, spot_of, touch
from scorer.ui.games.garden.drawing import Drawing
from scorer.ui.games.garden.form import garden_form
from scorer.ui.games.garden.scoring_card import scoring_card
from scorer.ui.games.garden.teaching import GardenTeaching
from scorer.ui.games.garden.window import view_of
from scorer.ui.markup import Content, Html, icon, join
from scorer.ui.state.context import PageContext


class GardenPage(GamePage):
    tip = "Take the whole table from above, with no glare, or one garden at a time."
    samples = "garden-*.jpg"
    teaching = GardenTeaching()
    stylesheet = Path(__file__).with_name("style.css")
    icons = Path(__file__).with_name("icons.svg")

    def asked(self, context: PageContext, group: Sequence[Question]) -> Asked:
        # What the photo does not show is asked singly, since the player must find each place on the table.
        if group[1:] and not group[0].topic.startswith(HIDDEN):
            return sheet(context, group, partial(_spot, context, close=True))
        log, question, picture = context.log, group[0], partial(_spot, context)
        seat = log.seat(question.seat)
        if context.on_decks:
            return single(context, question, f"Photo {log.seats.index(seat) + 1} of the cards", picture)
        drawing = Drawing(context, seat)
        locator = drawing.svg(framed(drawing, (cell_of(question), None))[0], label="Where it lies in the garden")
        return replace(single(context, question, seat_title(context.play, seat), picture), locator=locator)

    def editor(self, context: PageContext, seat: Seat) -> Html:
        picture = context.picture(seat)
        if picture and context.focus.task == corners.TASK:
            return corners.placing_view(context, seat, picture)
        board = Board(context, seat)
        return join(
            photo_warnings(context, seat),
            unread_photo(picture) if picture and not seat.reading else None,
            board.grid(),
            board.tools(corners.corners_button(seat) if picture and context.play.purpose != Purpose.ADVICE else None),
            problems(context, seat),
            garden_form(seat.id, board) if context.session.form_open else None,
            board.dock(),
        )

    def drawing(
        self, context: PageContext, places: Sequence[Place], lines: Collection[str], tappable: bool = False
    ) -> Content:
        [place], focus = places, context.focus
        drawing = Drawing(context, context.play.seat(place.seat))
        shown = [line for line in place.player.lines if line.name in lines and (focus.line or not line.overridden)]
        spot = None
        if focus.line and shown:
            reason = next(iter(shown[0].evidence[focus.page :]), None)
            spot = spot_of(context, drawing.garden, shown[0].name, reason)
        return drawing.svg(
            drawing.points(shown, enlarged=bool(focus.line) or not context.play.places[1:]),
            framed(drawing, spot)[0] if spot else None,
            label=f"The garden of {place.player.name}",
            touch=touch(place.seat, place.key) if tappable else None,
        )

    def close_up(self, context: PageContext, place: Place, line: str, reason: Evidence | None) -> Content:
        return close_up(context, context.play.seat(place.seat), line, reason)

    def scoring_card(self, context: PageContext) -> Iterable[tuple[str, Content, str]]:
        return scoring_card(context.deck_for(context.play.sample))

    def advice_button(self) -> Content:
        return upload_button("", "camera", take_photo(), icon("camera"), "Where would a card score most?")

    def advice(self, context: PageContext) -> Content:
        return advice_view(context)

    def recovery_button(self, seat: Seat) -> Content:
        return corners.corners_button(seat)


def _spot(context: PageContext, question: Question, close: bool = False) -> Html:
    seat, cell = context.log.seat(question.seat), cell_of(question)
    view = None if context.on_decks else view_of(context.play, seat)
    if (picture := context.picture(seat)) and seat.reading:
        # On a sheet every edge lies level, with its plot below, so that the odd one out shows at a glance.
        turn = -EDGES.index(question.about) % 4 if close and question.about in EDGES else view.turn if view else 0
        return plot_spot(picture, seat.reading.quad(cell), question, turn, close)
    return hint("The photo is gone, so look at the table", f": {view.place(cell).lower()}." if view else ".")


PAGE = GardenPage()
