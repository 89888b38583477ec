"""The score sheet, and the panel that shows how one line was counted."""

from scorer.errors import InputError
from scorer.play.actions import Counted
from scorer.play.scoring import Place
from scorer.rules import Line
from scorer.rules.documents import whole_number
from scorer.rules.positions import MAX_OVERRIDE
from scorer.ui.components.controls import dock, field, hint, row
from scorer.ui.components.undo import undo_buttons
from scorer.ui.games.registry import game_page
from scorer.ui.markup import Content, Html, button, icon, join, lettered, tag, unseen
from scorer.ui.screens.headline import headline_view
from scorer.ui.screens.rules import rule_effects
from scorer.ui.screens.standing import standing_view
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
    _override(context, key, line, own_count(typed))


def own_count(typed: str) -> int | None:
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


def place_name(place: int) -> str:
    return PLACES[place - 1] if place <= len(PLACES) else f"{place}th"


def score_sheet(context: PageContext) -> Html:
    play = context.play
    sheet, ranked = play.sheet, [(place, place.player) for place in play.scores.ranked]
    if not ranked:
        return row(headline_view(play), undo_buttons(context), cls="tip")
    tints = ["won" * (player.name in play.winners) for _, player in ranked]
    heads = [
        tag(
            "th",
            tint,
            tag("small", "", place_name(place)) if play.winners else None,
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
                tag("td", tint, _cell(context, one, player.line(name)))
                for (one, player), tint in zip(ranked, tints, strict=True)
            ),
        )
        for name in ranked[0][1].points
    ]
    totals = [
        tag("td", tint + " unsure" * (not play.is_sure(one.key)), player.total)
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
    return join(headline_view(play), table, standing_view(context))


def _cell(context: PageContext, place: Place, line: Line) -> Html:
    seat, key, name = place.seat, place.key, place.player.name
    unsure = (key, line.name) in context.play.unsure_lines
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
    return dock(context, title, listing, rule_effects(context, key, line), own)
