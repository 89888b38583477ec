"""Why one line has its points: drawn on the photo, with each reason, its mend, and any house rule."""

from scorer.errors import InputError
from scorer.play.actions import Counted
from scorer.rules import Line
from scorer.rules.documents import whole_number
from scorer.rules.positions import MAX_OVERRIDE
from scorer.ui.components.controls import columns, field, hint, row, show_line, view
from scorer.ui.games.registry import game_page
from scorer.ui.markup import Html, button, icon, tag
from scorer.ui.screens.rules import rule_effects
from scorer.ui.state.context import PageContext
from scorer.ui.state.taps import tap, tap_with_input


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


def why_view(context: PageContext) -> Html | None:
    key, name = context.focus.line or ("", "")
    place = next((one for one in context.play.places if one.key == key and name in one.player.points), None)
    if not place:
        return None
    page, line, focus = game_page(context), place.player.line(name), context.focus
    tabs = (
        button(
            "", show_line(place.seat, key, one), icon(one), points, pressed=one == name, aria_label=f"{one}: {points}"
        )
        for one, points in place.player.points.items()
    )
    reasons = [
        button(
            "reason",
            show_line(place.seat, key, name, count),
            tag("span", "", item.text),
            tag("b", "", f"{item.points:+}" if item.points else "0"),
            pressed=count == focus.page and not focus.piece,
        )
        for count, item in enumerate(line.evidence)
    ]
    return view(
        context,
        (f"{name.capitalize()}: {line.points} for ", tag("bdi", "", place.player.name)),
        columns(
            tag("div", "tabs", tabs, role="group", aria_label="Lines"),
            tag("div", "figure", page.drawing(context, [place], [name], tappable=True), style=page.paint(place)),
            [
                tag(
                    "div",
                    "close-up",
                    page.close_up(context, place, name, next(iter(line.evidence[focus.page :]), None)),
                ),
                tag("div", "reasons", reasons) if reasons[1:] or focus.piece else None,
                None if reasons else hint("Nothing scores on this line."),
                rule_effects(context, key, line),
                _counting(key, line),
            ],
        ),
        cls="why",
    )


def _counting(key: str, line: Line) -> Html:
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
    summary = f"You counted {line.override} yourself" if line.overridden else "Count this line yourself"
    return tag("details", "own", tag("summary", "", summary), own)
