"""The part of the score screen that shows one photo at a time."""

from scorer.errors import InputError
from scorer.ui.components.controls import delete_button, row, warnings
from scorer.ui.components.images import unread_photo
from scorer.ui.components.photo_input import add_photo, by_hand, retake_button
from scorer.ui.components.questions import ASKING, preloaded, question_view
from scorer.ui.games.registry import page_game
from scorer.ui.markup import Content, Html, button, icon, join, tag
from scorer.ui.screens.sheet import chosen_line, line_dock
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import Focus
from scorer.ui.state.table import Seat
from scorer.ui.state.taps import seen, tap


@tap
def show_seat(context: PageContext, seat: int) -> None:
    context.set_focus(Focus(seat))


@tap
def remove_seat(context: PageContext, seat: int) -> None:
    context.remove_seat(seat)


@tap
def fill_by_hand(context: PageContext, seat: int) -> None:
    context.change_seat(seat, lambda old: old if old.draft else old.with_draft(context.game.blank()))
    context.set_focus(Focus(seat))


@tap
def read_as(context: PageContext, seat: int, game: str) -> None:
    """The photo was of another game."""
    picture = context.picture(context.table.seat(seat))
    if picture is None:
        raise InputError("That photo is no longer on the disk; add it again.")
    context.remove_seat(seat)
    context.new_table(game)
    add_photo(context, picture.photo, told=True)


def asking_view(context: PageContext) -> Html:
    left = context.doubt.questions
    asking = (
        question_view(context, page_game(context).question(context), left)
        if context.focus.task == ASKING
        else tag("div")
    )
    return join(asking, preloaded(context) if left else None)


def seat_view(context: PageContext) -> Html:
    table = context.table
    seat = table.find(context.focus.seat) or table.seats[0]
    if seat.number != context.focus.seat:
        context.set_focus(Focus(seat.number, task=ASKING if context.focus.task == ASKING else None))
    line = chosen_line(context)
    body = _trouble(context, seat) if seat.draft is None else page_game(context).editor(context, seat, line)
    return join(
        tag("div", "", _tabs(context, seat)),
        tag("div", "editor", body, data_seen=seen(seat)),
        tag("div", "", _removal(context, seat) if seat.draft else None, data_seen=seen(seat)),
        tag("div", "", line_dock(context, seat, line) if line else None, data_seen=seen(seat)),
    )


def _tabs(context: PageContext, shown: Seat) -> Content:
    if context.game.definition.most_positions == 1:
        return None
    names = {slot.seat: player.name for slot, player in context.result.ranked()}
    tabs = [
        button(
            "",
            show_seat(seat.number),
            tag("bdi", "", names.get(seat.number, "Not read")),
            pressed=seat.number == shown.number,
        )
        for seat in context.table.seats
    ]
    return tag("div", "tabs", tabs, role="group", aria_label=f"Whose {context.game.noun}") if tabs[1:] else None


def _removal(context: PageContext, seat: Seat) -> Html:
    noun, room = context.game.noun, len(context.table.filled) < context.game.definition.most_positions
    question = f"Remove this {noun} and its corrections" + ", and what it taught" * bool(seat.lesson) + "?"
    return row(
        retake_button(context, seat),
        delete_button(context, "seat", f"Remove this {noun}", question, remove_seat(seat.number), cls="quiet"),
        button("quiet", by_hand(), icon("plus"), f"Add a {noun} by hand")
        if room and not context.table.confirmed
        else None,
    )


def _trouble(context: PageContext, seat: Seat) -> Html:
    """A photo that could not be read has no score, but several ways on."""
    picture = context.picture(seat)
    if picture and context.focus.task not in (None, ASKING):
        return page_game(context).editor(context, seat, None)
    others = [
        button("", read_as(seat.number, name), f"It is {game.definition.title}", data_busy="Reading the photo")
        for name, game in context.games.items()
        if game is not context.game
    ]
    return join(
        tag("div", "", warnings([seat.trouble]), role="alert"),
        row(retake_button(context, seat, "primary")),
        row(page_game(context).recovery_button(context, seat), button("", fill_by_hand(seat.number), "Enter by hand")),
        row(others, button("", remove_seat(seat.number), icon("bin"), "Remove photo")),
        unread_photo(picture) if picture else None,
    )
