"""Strawberry Sunset as the page presents it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from scorer.play import Question
from scorer.play.scoring import Place
from scorer.play.seat import Seat
from scorer.questions.garden.answers import HIDDEN, cell_of
from scorer.rules import Line
from scorer.rules.garden import EDGES
from scorer.ui.components.closer import closer_button
from scorer.ui.components.controls import hint, photo_warnings, problems, row
from scorer.ui.components.images import unread_photo
from scorer.ui.components.questions import Asked
from scorer.ui.games.base import GamePage, Stroke
from scorer.ui.games.garden import corners
from scorer.ui.games.garden.asking import plot_spot, sheet, words_and_answers
from scorer.ui.games.garden.board import Board
from scorer.ui.games.garden.form import garden_form
from scorer.ui.games.garden.overlay import runs_of
from scorer.ui.games.garden.straightening import straightened
from scorer.ui.games.garden.teaching import GardenTeaching
from scorer.ui.games.garden.window import view_of
from scorer.ui.markup import Content, Html, join
from scorer.ui.runtime.media import picture_url
from scorer.ui.state.context import PageContext

_SHARED_LINES = {"path": "#8446f0", "plants": "#17703c"}  # with their colours


class GardenPage(GamePage):
    tip = "Quickest: the whole table in one photo, from above, no glare. A photo of each garden works too."
    samples = "garden-*.jpg"
    teaching = GardenTeaching()
    board_selector = ".editor .board"
    stylesheet = Path(__file__).with_name("style.css")
    icons = Path(__file__).with_name("icons.svg")

    def asked(self, context: PageContext, group: Sequence[Question]) -> Asked:
        # What the photo does not show is asked singly, since the player must find each place on the table.
        if group[1:] and not group[0].topic.startswith(HIDDEN):
            return sheet(context, group, partial(_spot, context, close=True))
        log, question = context.log, group[0]
        seat, cell, spot = log.seat(question.seat), cell_of(question), _spot(context, question)
        words, answers = words_and_answers(context, question, log.estimate(seat).position.plots.get(cell))
        if context.on_decks:
            return Asked(f"Photo {log.seats.index(seat) + 1} of the cards", words, spot, answers)
        player, locator = context.play.scores.player(str(seat.number)), Board(context, seat).still(marked=cell)
        return Asked(f"{player.name if player else 'This'}'s garden", words, spot, answers, locator)

    def editor(self, context: PageContext, seat: Seat, line: Line | None) -> Html:
        picture = context.picture(seat)
        if picture and context.focus.task == corners.TASK:
            return corners.placing_view(context, seat, picture)
        board = Board(context, seat)
        return join(
            photo_warnings(context, seat),
            row(closer_button(context, seat, "primary")) if board.hidden else None,
            unread_photo(picture) if picture and not seat.reading else None,
            board.grid(line),
            board.tools(corners.corners_button(seat) if picture else None),
            problems(context, seat),
            garden_form(seat.id, board) if context.session.form_open else None,
            board.dock(),
        )

    def picture_to_share(self, context: PageContext, seat: Seat) -> str | None:
        picture, view = context.picture(seat), view_of(context.play, seat)
        return picture_url(straightened(picture, seat.reading, view)) if picture and seat.reading else None

    def strokes_to_share(self, context: PageContext, seat: Seat) -> Sequence[Stroke]:
        view, player = view_of(context.play, seat), context.play.scores.player(str(seat.number))
        window = view.window

        def share(point: tuple[float, float]) -> tuple[float, float]:
            row, col = view.point(*point)  # the picture has one more cell all round
            across, down = (col - window.left + 1) / (window.cols + 2), (row - window.top + 1) / (window.rows + 2)
            return round(across, 3), round(down, 3)

        return [
            (colour, list(map(share, run)))
            for name, colour in _SHARED_LINES.items()
            for item in (player.line(name).evidence if player else ())
            if not item.near_miss
            for run in runs_of(item, name == "plants")
        ]

    def portrait(self, context: PageContext, place: Place) -> Content:
        board = Board(context, context.play.seat(place.seat))
        return board.still() if board.garden.plots else None

    def drawing(self, context: PageContext, seat: Seat, lines: Sequence[Line]) -> Content:
        return Board(context, seat).still(
            replace(lines[0], evidence=tuple(one for one in lines[0].evidence if not one.near_miss)) if lines else None
        )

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
