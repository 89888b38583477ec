"""The part of the score screen that shows one photo at a time."""

from scorer.errors import InputError
from scorer.ui.controls import deletion, hint, row, warnings
from scorer.ui.intake import add_photo, by_hand
from scorer.ui.markup import Content, Html, button, icon, join, tag
from scorer.ui.pictures import address
from scorer.ui.screens.sheet import chosen_line, line_dock
from scorer.ui.sitting import Sitting
from scorer.ui.table import Seat
from scorer.ui.taps import tap
from scorer.ui.visit import Focus


@tap
def show_seat(sitting: Sitting, seat: int) -> None:
    sitting.look(Focus(seat))


@tap
def remove_seat(sitting: Sitting, seat: int) -> None:
    sitting.remove_seat(seat)


@tap
def fill_by_hand(sitting: Sitting, seat: int) -> None:
    sitting.change_seat(seat, lambda old: old if old.draft else old.redrafted(sitting.game.blank()))
    sitting.look(Focus(seat))


@tap
def read_as(sitting: Sitting, seat: int, game: str) -> None:
    """The photo was of another game."""
    picture = sitting.picture(sitting.table.seat(seat))
    if picture is None:
        raise InputError("That photo is no longer on the disk; add it again.")
    sitting.remove_seat(seat)
    sitting.new_table(game)
    add_photo(sitting, picture.photo)


def seat_view(sitting: Sitting) -> Html:
    table = sitting.table
    seat = table.find(sitting.focus.seat) or table.seats[0]
    if seat.number != sitting.focus.seat:
        sitting.look(Focus(seat.number))
    line = chosen_line(sitting)
    body = _trouble(sitting, seat) if seat.draft is None else sitting.game.editor(sitting, seat, line)
    return join(
        tag("div", "", _tabs(sitting, seat)),
        tag("div", "editor", body),
        tag("div", "", _removal(sitting, seat) if seat.draft else None),
        line_dock(sitting, seat, line) if line else None,
    )


def _tabs(sitting: Sitting, shown: Seat) -> Content:
    if sitting.game.facts.most_positions == 1:
        return None
    names = {entrant.seat: player.name for entrant, player in sitting.result.ranked()}
    tabs = [
        button(
            "",
            show_seat(seat.number),
            tag("bdi", "", names.get(seat.number, "Not read")),
            pressed=seat.number == shown.number,
        )
        for seat in sitting.table.seats
    ]
    return tag("div", "tabs", tabs, role="group", aria_label=f"Whose {sitting.game.noun}") if tabs[1:] else None


def _removal(sitting: Sitting, seat: Seat) -> Html:
    noun, room = sitting.game.noun, len(sitting.table.filled) < sitting.game.facts.most_positions
    question = f"Remove this {noun} and its corrections?"
    return row(
        button("quiet", by_hand(), icon("plus"), f"Add a {noun} by hand")
        if room and not sitting.table.confirmed
        else None,
        deletion(sitting, "seat", f"Remove this {noun}", question, remove_seat(seat.number), cls="quiet"),
    )


def _trouble(sitting: Sitting, seat: Seat) -> Html:
    """A photo that could not be read has no score, but several ways on."""
    picture = sitting.picture(seat)
    if picture and sitting.focus.task:
        return sitting.game.editor(sitting, seat, None)
    others = [
        button("", read_as(seat.number, name), f"It is {game.facts.title}", data_busy="Reading the photo")
        for name, game in sitting.games.items()
        if game is not sitting.game
    ]
    return join(
        tag("div", "", warnings([seat.trouble]), role="alert"),
        row(sitting.game.rescue(sitting, seat), button("", fill_by_hand(seat.number), "Enter by hand")),
        row(others, button("", remove_seat(seat.number), icon("bin"), "Remove photo")),
        tag("img", "unread", src=address(picture.jpeg), alt="The photo that could not be read") if picture else None,
        hint("Or add another photo, which takes the place of this one."),
    )
