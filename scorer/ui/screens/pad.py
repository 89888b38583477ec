"""The score pad on the page: what each player has is typed by hand, with no photo and no grid."""

from collections import Counter
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial

from scorer.errors import InputError
from scorer.history.evening import evening_of, party
from scorer.play.actions import Counted, Noted, PadSized
from scorer.play.scoring import Place
from scorer.play.seating import dating
from scorer.rules.documents import whole_number
from scorer.rules.pads import Tally
from scorer.ui.components.controls import row
from scorer.ui.markup import Content, Html, button, icon, join, tag
from scorer.ui.screens.sheet import sheet_table
from scorer.ui.state.context import PageContext
from scorer.ui.state.taps import tap, tap_with_input


def expected_players(context: PageContext) -> int:
    """As many as someone chose for the set-up, or as played last this evening."""
    count = context.session.players or len(party(evening_of(context.history, datetime.now(UTC))))
    return max(2, min(count, context.game.most_players))


@tap
def start(context: PageContext) -> None:
    begin(context, expected_players(context))


def begin(context: PageContext, players: int, *notes: Noted) -> None:
    if not context.play.begun:
        context.do("starting the score pad", *dating(context.play), *notes, PadSized(players))
    context.session.scroll_to("nav")


@tap
def resize(context: PageContext, players: int) -> None:
    if (now := context.play.table.pad) and 0 < players <= max(now, context.game.most_players):
        context.do("adding a player" if players > now else "removing a player", PadSized(players))


@tap_with_input
def enter(context: PageContext, typed: str, player: str, name: str) -> None:
    """A count takes the place of any points that an earlier release kept for its line."""
    for tally in (one for one in _tallies(context) if one.name == name):
        if (count := whole_number(typed)) not in range(tally.most + 1) and typed.strip():
            raise InputError(
                f"The pad counts {tally.things} and works out the points; type it again, from 0 to {tally.most}."
            )
        words = f"{'a blank' if count is None else count} for {tally.label.lower()}"
        context.do(words, Counted(player, tally.line, None), Counted(player, name, count))


def pad_view(context: PageContext) -> Html:
    """The players keep their columns, so that no field moves while the counts are typed."""
    rows: list[tuple[Content, Callable[[Place], Content]]]
    rows = [(_heading(tally), partial(_field, context, tally)) for tally in _tallies(context)]
    players, worked_out = context.play.table.pad, Counter(tally.line for tally in _tallies(context))
    rows += [(line.capitalize(), partial(_points, line)) for line, tallies in worked_out.items() if tallies > 1]
    tools = row(
        button("", resize(players + 1), icon("plus"), "Add a player", disabled=players >= context.game.most_players),
        button("", resize(players - 1), "One fewer", disabled=players <= 1),
    )
    return join(sheet_table(context, "Score pad", rows), tools)


def _points(line: str, place: Place) -> int:
    """Of a line that several rows of the pad add up to."""
    return place.player.points[line]


def _tallies(context: PageContext) -> list[Tally]:
    return list(context.game.pad.tallies(context.play.rules)) if context.game.pad else []


def _heading(tally: Tally) -> Content:
    return tally.label, tag("small", "", tally.things if tally.each else "if most dice there")


def _field(context: PageContext, tally: Tally, place: Place) -> Html:
    count, kept = context.play.table.counts.get(place.key, {}).get(tally.name), place.player.line(tally.line).override
    first = next(one for one in _tallies(context) if one.line == tally.line)
    idle = kept is not None or (place.column and tally.name in place.column.idle)
    return tag(
        "input",
        value="" if count is None else str(count),
        placeholder=f"={kept}" if kept is not None and tally == first else "\N{EN DASH}" if idle else None,
        inputmode="numeric",
        autocomplete="off",
        data_change=enter(place.key, tally.name),
        aria_label=f"{place.player.name}, {tally.label.lower()}",
    )
