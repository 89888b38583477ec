"""The score pad on the page: each line's points typed by hand, with no photo and no grid."""

from dataclasses import replace

from scorer.ui.components.controls import hint, row, undo_button
from scorer.ui.markup import Html, button, icon, join, tag
from scorer.ui.screens.headline import headline_view
from scorer.ui.screens.sheet import own_count
from scorer.ui.state.context import PageContext
from scorer.ui.state.table import Seat, Table
from scorer.ui.state.taps import tap, tap_with_input

FIRST_PLAYERS, MOST_PLAYERS = 2, 4


@tap
def start(context: PageContext) -> None:
    seats = tuple(Seat(number + 1, {}) for number in range(FIRST_PLAYERS))
    context.change(lambda table: table if table.seats else replace(table, pad=True, seats=seats))
    context.session.scroll_to("nav")


@tap
def add_player(context: PageContext, number: int) -> None:
    context.change(lambda table: table if table.find(number) else table.with_seat(Seat(number, {})))


@tap
def remove_player(context: PageContext, number: int) -> None:
    context.change(lambda table: table.without_seat(number) if table.seats[1:] else table)


@tap_with_input
def enter(context: PageContext, typed: str, seat: int, line: str) -> None:
    points = own_count(typed)
    context.edit_draft(seat, lambda draft: {name: n for name, n in {**draft, line: points}.items() if n is not None})


def pad_view(context: PageContext) -> Html:
    """The players keep their columns, so that no field moves while the points are typed."""
    table, result = context.table, context.result
    players = list(zip(result.slots, result.sheet.players, strict=True))
    tints = ["won" * (player.name in context.winners) for _, player in players]
    rows = [
        tag(
            "tr",
            "",
            tag("th", "", icon(line), line.capitalize(), scope="row"),
            (
                tag("td", tint, _field(slot.seat, player.name, line, player.line(line).override))
                for (slot, player), tint in zip(players, tints, strict=True)
            ),
        )
        for line in players[0][1].points
    ]
    heads = [
        tag("th", tint, tag("bdi", "", one.name), scope="col") for (_, one), tint in zip(players, tints, strict=True)
    ]
    totals = [tag("td", tint, one.total) for (_, one), tint in zip(players, tints, strict=True)]
    sheet = tag(
        "table",
        "sheet",
        tag("thead", "", tag("tr", "", tag("th", "corner", "Points", scope="col"), heads)),
        tag("tbody", "", rows),
        tag("tfoot", "", tag("tr", "", tag("th", "", "Total", scope="row"), totals)),
        aria_label="Score pad",
    )
    return join(headline_view(context), sheet, hint("Type a penalty with its minus sign."), _tools(context, table))


def _field(seat: int, name: str, line: str, points: int | None) -> Html:
    value = "" if points is None else str(points)
    return tag("input", type="number", value=value, data_change=enter(seat, line), aria_label=f"{name}, {line}")


def _tools(context: PageContext, table: Table) -> Html:
    last = table.seats[-1].number
    return row(
        button("", add_player(last + 1), icon("plus"), "Add a player", disabled=len(table.seats) >= MOST_PLAYERS),
        button("", remove_player(last), "One fewer", disabled=not table.seats[1:]),
        undo_button(context, bare=True),
    )
