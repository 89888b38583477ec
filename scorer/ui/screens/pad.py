"""The score pad on the page: each line's points typed by hand, with no photo and no grid."""

from scorer.play.actions import Counted, PadSized
from scorer.play.seating import dating
from scorer.ui.components.controls import hint, row
from scorer.ui.markup import Html, button, icon, join, tag
from scorer.ui.screens.headline import headline_view
from scorer.ui.screens.sheet import own_count
from scorer.ui.screens.standing import standing_view
from scorer.ui.state.context import PageContext
from scorer.ui.state.taps import tap, tap_with_input

FIRST_PLAYERS, MOST_PLAYERS = 2, 4


@tap
def start(context: PageContext) -> None:
    if not context.play.begun:
        context.do("starting the score pad", *dating(context.play), PadSized(FIRST_PLAYERS))
    context.session.scroll_to("nav")


@tap
def resize(context: PageContext, players: int) -> None:
    if now := context.play.table.pad:
        context.do("adding a player" if players > now else "removing a player", PadSized(players))


@tap_with_input
def enter(context: PageContext, typed: str, player: str, line: str) -> None:
    points = own_count(typed)
    context.do(f"{'a blank' if points is None else points} for {line}", Counted(player, line, points))


def pad_view(context: PageContext) -> Html:
    """The players keep their columns, so that no field moves while the points are typed."""
    play = context.play
    players = [(place.key, place.player) for place in play.places]
    tints = ["won" * (player.name in play.winners) for _, player in players]
    rows = [
        tag(
            "tr",
            "",
            tag("th", "", icon(line), line.capitalize(), scope="row"),
            (
                tag("td", tint, _field(key, player.name, line, player.line(line).override))
                for (key, player), tint in zip(players, tints, strict=True)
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
    return join(
        headline_view(play),
        sheet,
        hint("Type a penalty with its minus sign."),
        _tools(play.table.pad),
        standing_view(context),
    )


def _field(key: str, name: str, line: str, points: int | None) -> Html:
    value = "" if points is None else str(points)
    return tag("input", type="number", value=value, data_change=enter(key, line), aria_label=f"{name}, {line}")


def _tools(players: int) -> Html:
    return row(
        button("", resize(players + 1), icon("plus"), "Add a player", disabled=players >= MOST_PLAYERS),
        button("", resize(players - 1), "One fewer", disabled=players <= 1),
    )
