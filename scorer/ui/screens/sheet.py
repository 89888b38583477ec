"""The score sheet, and the panel that shows how one line was counted."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from scorer.errors import InputError
from scorer.play.actions import Counted
from scorer.play.scoring import Place
from scorer.rules import Line
from scorer.rules.documents import whole_number
from scorer.rules.positions import MAX_OVERRIDE
from scorer.ui.components.controls import dock, field, hint, name_tag, row
from scorer.ui.games.registry import game_page
from scorer.ui.markup import Content, Html, button, icon, join, lettered, tag, unseen
from scorer.ui.screens.rules import rule_effects
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import Focus
from scorer.ui.state.taps import tap, tap_with_input

PLACES = ("1st", "2nd", "3rd")


@tap
def show_line(context: PageContext, seat: str, key: str, line: str) -> None:
    context.set_focus(Focus(seat, line=(key, line)))
    context.session.scroll_to(game_page(context).board_selector)


@tap
def override(context: PageContext, key: str, line: str, points: int | None) -> None:
    _override(context, key, line, points)


@tap
def step_count(context: PageContext, key: str, line: str, by: int) -> None:
    """From the count as it is now, which quick taps and typing may have changed since it was drawn."""
    if (player := context.play.scores.player(key)) and line in player.points:
        _override(context, key, line, player.points[line] + by)


@tap_with_input
def override_typed(context: PageContext, typed: str, key: str, line: str) -> None:
    _override(context, key, line, _own_count(typed))


def _own_count(typed: str) -> int | None:
    points = whole_number(typed)
    if points is None and typed.strip():
        raise InputError("Your own count must be a whole number; type it again, or clear it.")
    return _within_reason(points)


def _within_reason(points: int | None) -> int | None:
    if points is not None and abs(points) > MAX_OVERRIDE:
        raise InputError(f"Your own count must lie between -{MAX_OVERRIDE} and {MAX_OVERRIDE}; type it again.")
    return points


def _override(context: PageContext, key: str, line: str, points: int | None) -> None:
    words = f"dropping the own count for {line}" if points is None else f"the own count of {points} for {line}"
    context.do(words, Counted(key, line, _within_reason(points)))


def score_sheet(context: PageContext) -> Html:
    if not (ranked := context.play.scores.ranked):
        return join()
    rows = [((icon(name), name.capitalize()), partial(_cell, context, name)) for name in ranked[0].player.points]
    return sheet_table(context, "Score sheet", "Tap a score to see why", ranked, rows)


def sheet_table(
    context: PageContext,
    label: str,
    corner: str,
    places: Sequence[Place],
    rows: Iterable[tuple[Content, Callable[[Place], Content]]],
) -> Html:
    """A column for each of the `places`. Each row has its heading, and what fills its cells."""
    play = context.play
    tints = {one.key: "won" if one.player.name in play.winners else "" for one in places}
    ranks = {
        player.name: PLACES[rank - 1] if rank <= len(PLACES) else f"{rank}th" for rank, player in play.sheet.ranking
    }
    heads = (
        tag(
            "th",
            tints[one.key],
            name_tag(one, tag("small", "", ranks[one.player.name] if play.winners else ""), cls="head"),
            scope="col",
        )
        for one in places
    )
    body = (
        tag("tr", "", tag("th", "", head, scope="row"), (tag("td", tints[one.key], cell(one)) for one in places))
        for head, cell in rows
    )
    totals = (
        tag("td", tints[one.key] + (" unsure" if not play.is_sure(one.key) else ""), one.player.total) for one in places
    )
    return tag(
        "table",
        "sheet",
        tag("thead", "", tag("tr", "", tag("th", "corner", corner, scope="col"), heads)),
        tag("tbody", "", body),
        tag("tfoot", "", tag("tr", "", tag("th", "", "Total", scope="row"), totals)),
        aria_label=label,
    )


def _cell(context: PageContext, line_name: str, place: Place) -> Html:
    seat, key, name, line = place.seat, place.key, place.player.name, place.player.line(line_name)
    unsure = (key, line.name) in context.play.unsure_lines
    own = (", own count" if line.overridden else "") + (", unsure" if unsure else "")
    return button(
        "score" + (" unsure" if unsure else ""),
        show_line(seat, key, line.name),
        line.points,
        tag("small", "", "own count") if line.overridden else None,
        pressed=context.focus.line == (key, line.name),
        aria_label=f"{name}, {line.name}: {line.points}{own}",
    )


def chosen_line(context: PageContext) -> Line | None:
    key, name = context.focus.line or ("", "")
    player = context.play.scores.player(key)
    return player.line(name) if player and name in player.points else None


def line_dock(context: PageContext, line: Line) -> Content:
    key, _ = context.focus.line or ("", "")
    player = context.play.scores.player(key)
    reasons = [
        tag(
            "li",
            "missed" if item.near_miss else "scored",
            tag("span", "letter", item.marker or letter, aria_hidden="true"),
            tag("span", "", unseen("Near miss: ") if item.near_miss else None, item.text),
            tag("b", "", f"{item.points:+}" if item.points else "0"),
        )
        for letter, item in lettered(line.evidence)
    ]
    about = key, line.name
    own = row(
        field(
            "Your own count",
            "" if line.override is None else str(line.override),
            override_typed(*about),
            placeholder=line.counted,
            type="number",
        ),
        button("", step_count(*about, -1), "\N{MINUS SIGN}", aria_label="One point less", data_repeats=True),
        button("", step_count(*about, 1), "+", aria_label="One point more", data_repeats=True),
        button("", override(*about, None), f"Use {line.counted}", disabled=not line.overridden),
        cls="fields own-count",
    )
    listing = tag("ul", "reasons", reasons, tabindex=0) if reasons else hint("Nothing here scores on this line.")
    title = f"{line.name.capitalize()}: {line.points}" + (f" for {player.name}" if player else "")
    return dock(context, title, listing, rule_effects(context, key, line), own, cls="line")
