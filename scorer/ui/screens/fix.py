"""Repairs: one position at a time with its editor, and the ways on from a photo that could not be read."""

from dataclasses import replace

from scorer.games import GAMES
from scorer.play.actions import Purpose, Seated
from scorer.play.seat import Seat, new_id
from scorer.play.seating import has_room
from scorer.play.verdict import seat_title
from scorer.ui.components.closer import closer_button
from scorer.ui.components.controls import delete_button, row, view, warnings
from scorer.ui.components.images import unread_photo
from scorer.ui.components.photo_input import by_hand, read_as, retake_button
from scorer.ui.games.registry import game_page
from scorer.ui.markup import Content, Html, button, icon, join, tag
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import ASKING, NAMING, Focus
from scorer.ui.state.taps import tap


@tap
def show_seat(context: PageContext, seat: str) -> None:
    context.set_focus(Focus(seat))


@tap
def remove_seat(context: PageContext, seat: str) -> None:
    photo = context.log.seat(seat).photo
    context.set_focus(Focus())
    context.do(f"removing {photo.name if photo else f'a {context.game.noun}'}", Seated((), (seat,)))


@tap
def fill_by_hand(context: PageContext, seat: str) -> None:
    blank = replace(context.play.seat(seat), id=new_id(), trouble="")
    context.do(f"entering a {context.game.noun} by hand", Seated((blank,), (seat,)))
    context.fix(Focus(blank.id))


def fix_view(context: PageContext) -> Html:
    seats, focus = context.play.table.seats, context.focus
    seat = next((seat for seat in seats if seat.id == focus.seat), seats[0])
    if seat.id != focus.seat:
        context.set_focus(replace(focus, seat=seat.id) if focus.task in (ASKING, NAMING) else Focus(seat.id))
    placing = context.focus.task not in (None, ASKING, NAMING)  # a game's own way on from an unread photo
    editor = trouble_view(context, seat) if seat.trouble and not placing else game_page(context).editor(context, seat)
    return view(
        context,
        ("Fix: ", tag("bdi", "", seat_title(context.play, seat))),
        tag("div", "", _tabs(context, seat)),
        tag("div", "editor", editor),
        tag("div", "", None if seat.trouble or context.play.purpose == Purpose.ADVICE else _removal(context, seat)),
        cls="fix",
    )


def _tabs(context: PageContext, shown: Seat) -> Content:
    play = context.play
    names = {place.seat: place.player.name for place in play.places}
    names |= {seat.id: seat_title(play, seat) for seat in play.seats if play.purpose == Purpose.ADVICE}
    tabs = [
        button("", show_seat(seat.id), tag("bdi", "", names.get(seat.id, "Not read")), pressed=seat.id == shown.id)
        for seat in context.play.table.seats
    ]
    return tag("div", "tabs", tabs, role="group", aria_label=f"Whose {context.game.noun}") if tabs[1:] else None


def _removal(context: PageContext, seat: Seat) -> Html:
    noun, room = context.game.noun, has_room(context.play)
    question = f"Remove this {noun} and its corrections" + (", and what it taught" if seat.taught else "") + "?"
    return row(
        retake_button(context, seat),
        closer_button(context, seat),
        delete_button(context, "seat", f"Remove this {noun}", question, remove_seat(seat.id), cls="quiet"),
        button("quiet", by_hand(), icon("plus"), f"Build another {noun} on screen") if room else None,
    )


def trouble_view(context: PageContext, seat: Seat) -> Html:
    """A photo that could not be read has no score, but several ways on."""
    picture = context.picture(seat)
    others = [
        button("", read_as(seat.id, name), f"It is {game.title}", data_busy="Reading the photo")
        for name, game in GAMES.items()
        if game is not context.game
    ]
    return join(
        tag("div", "", warnings([seat.trouble]), role="alert"),
        row(retake_button(context, seat, "primary")),
        row(game_page(context).recovery_button(seat), button("", fill_by_hand(seat.id), "Build it on screen")),
        row(others, button("", remove_seat(seat.id), icon("bin"), "Remove photo")),
        unread_photo(picture) if picture else None,
    )
