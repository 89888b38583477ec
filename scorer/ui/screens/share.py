"""Passing a result on: as a picture, line by line, or to BG Stats with when and where it was played."""

import base64
from datetime import UTC, datetime

import segno

from scorer.errors import InputError
from scorer.history import play_link, to_bgsplay
from scorer.history.people import MAX_NAME, clean_text
from scorer.history.records import MAX_MINUTES, MAX_NOTE
from scorer.history.saved import summary_of
from scorer.play.actions import Noted
from scorer.play.scoring import Place
from scorer.play.seating import EARLIEST_YEAR, ONE_SITTING
from scorer.play.verdict import headline
from scorer.rules.documents import whole_number
from scorer.ui.components.controls import ask_name, close, dock, field, hint, row, select, show_view
from scorer.ui.games.registry import game_page
from scorer.ui.markup import Content, Html, button, icon, join, tag
from scorer.ui.screens.players import unnamed
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import REVEAL, Focus
from scorer.ui.state.taps import tap, tap_with_input

_SHARING = "sharing"  # a task; with a `task_state` it shows the QR code


@tap_with_input
def set_played(context: PageContext, typed: str) -> None:
    try:
        played = datetime.fromisoformat(typed).astimezone(UTC)
    except (ValueError, OverflowError, OSError):
        played = None
    if played and played > datetime.now(UTC) + ONE_SITTING:
        raise InputError("That date is still to come; choose the time at which the game ended.")
    if played is None or played.year < EARLIEST_YEAR:
        raise InputError("That is not a date on which the game can have been played; choose another.")
    context.do("changing the date", Noted("played", played.isoformat()))


@tap_with_input
def set_place(context: PageContext, typed: str) -> None:
    context.do("changing the place", Noted("place", clean_text(typed)))


@tap_with_input
def set_note(context: PageContext, typed: str) -> None:
    context.do("changing the note", Noted("note", clean_text(typed, MAX_NOTE)))


@tap_with_input
def set_starter(context: PageContext, key: str) -> None:
    context.do("changing the start player", Noted("starter", key))


@tap_with_input
def set_minutes(context: PageContext, typed: str) -> None:
    if typed.strip() and whole_number(typed) not in range(MAX_MINUTES + 1):
        raise InputError(f"The length must be whole minutes, up to {MAX_MINUTES}; type it again, or clear it.")
    context.do("changing the length", Noted("minutes", str(whole_number(typed) or "")))


@tap
def open_sharing(context: PageContext, as_code: bool = False) -> None:
    context.set_focus(Focus(context.focus.seat, task=_SHARING, task_state=as_code))


def sharing_dock(context: PageContext) -> Content:
    """Only a result with everyone's name can be logged, and no sample."""
    play = context.play
    if context.focus.task != _SHARING:
        return None
    if play.sample or play.unfinished:
        log = hint("A sample is not logged." if play.sample else "A finished game can also be logged in BG Stats.")
    elif nameless := unnamed(play):
        log = row(button("", ask_name(nameless[0]), "Name the players, to log this in BG Stats"))
    elif context.focus.task_state:
        return _code_dock(context, play_link(summary_of(play)))
    else:
        link = play_link(summary_of(play))
        log = row(
            tag("a", "button", "Log in BG Stats", href=link, target="_blank", rel="noreferrer", data_outgoing="log"),
            button("", open_sharing(True), icon("code"), aria_label="QR code of this play"),
            _play_file(context),
        )
    picture = tag(
        "button", "primary", "Save a picture", type="button", data_result=_result(context), data_outgoing="picture"
    )
    return dock(
        context, "Share", row(picture, button("", show_view(REVEAL), "Reveal line by line")), log, _details(context)
    )


def _details(context: PageContext) -> Html:
    play = context.play
    when = play.played.astimezone().replace(tzinfo=None).isoformat(timespec="minutes")
    return join(
        row(
            field("Played", when, set_played(), type="datetime-local"),
            field("Place", play.table.notes.get("place", ""), set_place(), maxlength=MAX_NAME),
            cls="fields wide",
        ),
        row(
            select(
                "Start player",
                {"": "Not noted"} | {one.key: one.player.name for one in play.places},
                play.starter,
                set_starter(),
            ),
            field("Length in minutes", play.table.notes.get("minutes", ""), set_minutes(), inputmode="numeric"),
            cls="fields",
        ),
        row(field("Note", play.table.notes.get("note", ""), set_note(), maxlength=MAX_NOTE), cls="fields"),
    )


def _code_dock(context: PageContext, link: str) -> Html:
    try:
        code = segno.make(link, error="L", micro=False).svg_data_uri(border=4, light="#fff", dark="#000", omitsize=True)
    except segno.DataOverflowError:
        return dock(context, "Log this play", hint("The names and the note are too long for a code; shorten the note."))
    picture = tag("img", "qr dense", src=code, alt="QR code that logs this play")
    return dock(
        context,
        "Log this play",
        picture,
        hint("Scan it with a phone that has BG Stats."),
        row(button("", close(), "Done")),
    )


def _play_file(context: PageContext) -> Html:
    game = summary_of(context.play)
    address = "data:application/octet-stream;base64," + base64.b64encode(to_bgsplay([game])).decode()
    return tag("a", "button", ".bgsplay file", href=address, download=f"{_stem(context)}.bgsplay", data_outgoing="file")


def _stem(context: PageContext) -> str:
    return f"{context.game.name}-{context.play.played.astimezone():%Y-%m-%d}"


def _result(context: PageContext) -> dict[str, object]:
    """What share.js draws, above the pictures that it takes from the page."""
    play, ranked = context.play, context.play.places
    day, players = play.played.astimezone(), [place.player for place in ranked]

    def points(place: Place, line: str) -> str:
        own = place.player.line(line).overridden and not play.table.pad
        return (
            f"{place.player.points[line]}"
            + (" (own)" if own else "")
            + ("?" if (place.key, line) in play.unsure_lines else "")
        )

    lines = [[line.capitalize(), *(points(place, line) for place in ranked)] for line in players[0].points]
    dice = [["Dice", *(place.unnamed for place in ranked)]] if play.seats and not play.game.player else []
    totals = [f"{place.player.total}" + ("?" if not play.is_sure(place.key) else "") for place in ranked]
    return {
        "title": ", ".join(
            filter(
                None,
                [
                    play.game.title,
                    play.game.scoring(play.rules).lower(),
                    f"{day.day} {day:%B %Y}",
                    play.table.notes.get("place"),
                ],
            )
        ),
        "headline": headline(play),
        "rows": [["", *(one.name for one in players)], *dice, *lines, ["Total", *totals]],
        "colours": [game_page(context).paint(place) for place in ranked],
        "file": f"{_stem(context)}.png",
    }
