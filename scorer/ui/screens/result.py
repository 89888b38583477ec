"""The result: the winner, each player's position with its points drawn on, and the next step."""

from scorer.play import Unfinished
from scorer.play.scoring import Place
from scorer.play.seat import Seat
from scorer.play.seating import has_room
from scorer.play.verdict import seat_title
from scorer.ui.components.closer import closer_button
from scorer.ui.components.controls import (
    ask_name,
    columns,
    fix_seat,
    photo_warnings,
    problems,
    row,
    show_view,
    warnings,
)
from scorer.ui.components.photo_input import retake_button, sample_buttons
from scorer.ui.components.undo import undo_buttons
from scorer.ui.games.registry import game_page
from scorer.ui.markup import Content, Html, button, icon, tag, unseen
from scorer.ui.screens import pad
from scorer.ui.screens.arrival import arrival_view
from scorer.ui.screens.fix import trouble_view
from scorer.ui.screens.headline import headline_view, personal_bests
from scorer.ui.screens.offer import teaching_offer
from scorer.ui.screens.players import naming_dock
from scorer.ui.screens.rules import rules_button, rules_in_play
from scorer.ui.screens.share import open_sharing, sharing_dock
from scorer.ui.screens.sheet import score_sheet
from scorer.ui.screens.standings import evening_view
from scorer.ui.screens.status import status
from scorer.ui.screens.steps import next_steps, start_button
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import FIX


def result_view(context: PageContext) -> Html:
    play = context.play
    head = row(headline_view(play), undo_buttons(context), cls="top")
    if play.unfinished == Unfinished.UNREAD or not play.places:
        unread = next((seat for seat in play.table.seats if seat.trouble), None)
        trouble = arrival_view(context) or (trouble_view(context, unread) if unread else next_steps(context))
        return tag("div", "alone", head, trouble, row(start_button()))
    was_asked = play.question or any(answer.asked for seat in play.seats for answer in seat.answers)
    return columns(
        head,
        pad.pad_view(context) if play.table.pad else _pictures(context),
        [
            tag("p", "standing", status(play), role="status"),
            warnings(["This game is not saved yet; see the top of the page."] if context.history.trouble else []),
            tag("div", "bests", (tag("p", "best", icon("crown"), one) for one in personal_bests(context))),
            tag("div", "doubts", (_warnings(context, seat) for seat in play.seats)),
            teaching_offer(context) if was_asked and not (play.sample or play.purpose) else None,
            next_steps(context),
            row(
                button("", show_view(FIX), icon("form"), "Fix") if play.seats else None,
                button("", open_sharing(), icon("share"), "Share"),
                rules_button(context),
                start_button(),
                cls="tools",
            ),
            None if play.table.pad else score_sheet(context),
            rules_in_play(context),
            tag("div", "evening", None if play.sample or play.purpose else evening_view(context, play.played)),
            _more_samples(context),
            tag("div", "panels", naming_dock(context), sharing_dock(context)),
        ],
    )


def _pictures(context: PageContext) -> Html:
    """One for each position, under the names of those who play in it."""
    play, page = context.play, game_page(context)
    by_seat: dict[str, list[Place]] = {}
    for place in play.places:
        by_seat.setdefault(place.seat, []).append(place)
    figures = (
        tag(
            "div",
            "figure",
            tag("div", "name-plates", (_name_plate(context, place) for place in places)),
            page.drawing(context, places, places[0].player.points, tappable=True),
            style=None if places[1:] else page.paint(places[0]),
        )
        for places in by_seat.values()
    )
    return tag("div", "pictures", figures)


def _name_plate(context: PageContext, place: Place) -> Html:
    play, page, player = context.play, game_page(context), place.player
    return button(
        "name-plate",
        ask_name(place.key),
        page.badge(place),
        tag("bdi", "", player.name),
        (icon("crown"), unseen("winner")) if player.name in play.winners else None,
        tag("b", "", player.total, "" if play.is_sure(place.key) else "?"),
        style=page.paint(place),
        title="Change the name",
    )


def _warnings(context: PageContext, seat: Seat) -> Content:
    """Each with the repair that it calls for."""
    play = context.play
    if not play.warnings(seat):
        return None
    repairs = [retake_button(context, seat), closer_button(context, seat)] if play.photo_warnings(seat) else []
    return (
        tag("h2", "", seat_title(play, seat)) if play.seats[1:] else None,
        photo_warnings(context, seat),
        problems(context, seat),
        row(repairs or button("", fix_seat(seat.id), f"Fix this {play.game.noun}")),
    )


def _more_samples(context: PageContext) -> Content:
    if not (context.play.sample and has_room(context.play)):
        return None
    return tag("h2", "", "Add another sample"), sample_buttons(game_page(context).samples)
