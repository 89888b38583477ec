"""The score sheet, and the panel that shows how one line was counted."""

from scorer.errors import InputError
from scorer.rules import Line
from scorer.rules.documents import whole_number
from scorer.rules.positions import MAX_OVERRIDE
from scorer.ui.components.controls import dock, field, hint, row
from scorer.ui.games.registry import page_game
from scorer.ui.markup import Content, Html, button, icon, join, lettered, tag, unseen
from scorer.ui.screens.headline import headline_view
from scorer.ui.screens.rules import rule_effects
from scorer.ui.screens.standing import standing_view
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import Focus
from scorer.ui.state.table import Seat
from scorer.ui.state.taps import tap, tap_with_input

PLACES = ("1st", "2nd", "3rd")


@tap
def show_line(context: PageContext, seat: int, key: str, line: str) -> None:
    context.set_focus(Focus(seat, line=(key, line)))
    context.session.scroll_to(page_game(context).board_selector)


@tap
def override(context: PageContext, seat: int, key: str, line: str, points: int | None) -> None:
    _override(context, seat, key, line, points)


@tap
def step_count(context: PageContext, seat: int, key: str, line: str, by: int) -> None:
    """From the count as it is now, which quick taps and typing may have changed since it was drawn."""
    if (player := context.result.player(key)) and line in player.points:
        _override(context, seat, key, line, player.points[line] + by)


@tap_with_input
def override_typed(context: PageContext, typed: str, seat: int, key: str, line: str) -> None:
    _override(context, seat, key, line, own_count(typed))


def own_count(typed: str) -> int | None:
    points = whole_number(typed)
    if points is None and typed.strip():
        raise InputError("Your own count must be a whole number; type it again, or clear it.")
    return _within_reason(points)


def _within_reason(points: int | None) -> int | None:
    if points is not None and abs(points) > MAX_OVERRIDE:
        raise InputError(f"Your own count must lie between -{MAX_OVERRIDE} and {MAX_OVERRIDE}; type it again.")
    return points


def _override(context: PageContext, seat: int, key: str, line: str, points: int | None) -> None:
    context.edit_draft(seat, lambda draft: context.game.overridden(draft, key, line, _within_reason(points)))


def place_name(place: int) -> str:
    return PLACES[place - 1] if place <= len(PLACES) else f"{place}th"


def score_sheet(context: PageContext) -> Html:
    result = context.result
    sheet, ranked = result.sheet, result.ranked()
    if not ranked:
        return headline_view(context)
    tints = ["won" * (player.name in context.winners) for _, player in ranked]
    heads = [
        tag(
            "th",
            tint,
            tag("small", "", place_name(place)) if context.winners else None,
            tag("bdi", "", player.name),
            scope="col",
        )
        for (place, player), tint in zip(sheet.ranking, tints, strict=True)
    ]
    rows = [
        tag(
            "tr",
            "",
            tag("th", "", icon(name), name.capitalize(), scope="row"),
            (
                tag("td", tint, _cell(context, one.seat, one.key, player.name, player.line(name)))
                for (one, player), tint in zip(ranked, tints, strict=True)
            ),
        )
        for name in ranked[0][1].points
    ]
    doubted = {key for key, _ in context.doubt.lines}
    totals = [
        tag("td", tint + " unsure" * (one.key in doubted), player.total)
        for (one, player), tint in zip(ranked, tints, strict=True)
    ]
    table = tag(
        "table",
        "sheet",
        tag("thead", "", tag("tr", "", tag("th", "corner", "Tap a score to see why", scope="col"), heads)),
        tag("tbody", "", rows),
        tag("tfoot", "", tag("tr", "", tag("th", "", "Total", scope="row"), totals)),
        aria_label="Score sheet",
    )
    return join(headline_view(context), table, standing_view(context))


def _cell(context: PageContext, seat: int, key: str, name: str, line: Line) -> Html:
    unsure = (key, line.name) in context.doubt.lines
    own = ", own count" * line.overridden + ", unsure" * unsure
    return button(
        "score" + " unsure" * unsure,
        show_line(seat, key, line.name),
        line.points,
        tag("small", "", "own count") if line.overridden else None,
        pressed=context.focus.line == (key, line.name),
        aria_label=f"{name}, {line.name}: {line.points}{own}",
    )


def chosen_line(context: PageContext) -> Line | None:
    key, name = context.focus.line or ("", "")
    player = context.result.player(key)
    return player.line(name) if player and name in player.points else None


def line_dock(context: PageContext, seat: Seat, line: Line) -> Content:
    key, _ = context.focus.line or ("", "")
    player = context.result.player(key)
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
    about = seat.number, key, line.name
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
    return dock(context, title, listing, rule_effects(context, key, line), own)
