"""The score sheet, and the panel that shows how one line was counted."""

from scorer.errors import InputError
from scorer.rules import Line, Sheet
from scorer.rules.documents import whole_number
from scorer.rules.positions import MAX_OVERRIDE
from scorer.rules.words import counted, listed
from scorer.ui.components.controls import dock, field, hint, review_next, row, undo_button
from scorer.ui.games.registry import page_game
from scorer.ui.markup import Content, Html, button, icon, join, lettered, tag, unseen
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
def review(context: PageContext) -> None:
    review_next(context)
    context.session.scroll_to(page_game(context).board_selector)


@tap
def show_warnings(context: PageContext, seat: int) -> None:
    context.set_focus(Focus(seat))
    context.session.scroll_to(".editor .warning")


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
    points = whole_number(typed)
    if points is None and typed.strip():
        raise InputError("Your own count must be a whole number; type it again, or clear it to use the rules' count.")
    _override(context, seat, key, line, points)


def _override(context: PageContext, seat: int, key: str, line: str, points: int | None) -> None:
    if points is not None and abs(points) > MAX_OVERRIDE:
        raise InputError(f"Your own count must lie between -{MAX_OVERRIDE} and {MAX_OVERRIDE}; type it again.")
    context.edit_draft(seat, lambda draft: context.game.overridden(draft, key, line, points))


def headline(sheet: Sheet) -> str:
    best = max(player.total for player in sheet.players)
    if len(sheet.players) == 1:
        return f"{sheet.players[0].name} scores {best}"
    return f"{listed(sheet.winners)} {'share the win' if sheet.winners[1:] else 'wins'} with {best}"


def place_name(place: int) -> str:
    return PLACES[place - 1] if place <= len(PLACES) else f"{place}th"


def score_sheet(context: PageContext) -> Html:
    """Its height does not depend on the scores, so that a correction never moves the photo below it."""
    result = context.result
    sheet, ranked = result.sheet, result.ranked()
    if not ranked:
        return join(tag("h2", "headline", tag("span", "", "No score yet")))
    contest = len(ranked) > 1
    heads = [
        tag(
            "th",
            "won" * (contest and place == 1),
            tag("small", "", place_name(place)) if contest else None,
            tag("bdi", "", player.name),
            scope="col",
        )
        for place, player in sheet.ranking
    ]
    rows = [
        tag(
            "tr",
            "",
            tag("th", "", icon(name), name.capitalize(), scope="row"),
            (
                tag("td", "", _cell(context, one.seat, one.key, player.name, player.line(name)))
                for one, player in ranked
            ),
        )
        for name in ranked[0][1].points
    ]
    totals = [tag("td", "won" * (contest and place == 1), player.total) for place, player in sheet.ranking]
    table = tag(
        "table",
        "sheet",
        tag("thead", "", tag("tr", "", tag("th", "corner", "Tap a score to see why", scope="col"), heads)),
        tag("tbody", "", rows),
        tag("tfoot", "", tag("tr", "", tag("th", "", "Total", scope="row"), totals)),
        aria_label="Score sheet",
    )
    words = headline(sheet)
    title = tag(
        "div",
        "headline" + " long" * (len(words) > 26),
        icon("crown") if contest else None,
        tag("span", "", words),
        role="status",
    )
    return join(title, table, row(_next_step(context), undo_button(context, bare=True)))


def _cell(context: PageContext, seat: int, key: str, name: str, line: Line) -> Html:
    own = ", own count" * line.overridden
    return button(
        "score",
        show_line(seat, key, line.name),
        line.points,
        tag("small", "", "own count") if line.overridden else None,
        pressed=context.focus.line == (key, line.name),
        aria_label=f"{name}, {line.name}: {line.points}{own}",
    )


def _next_step(context: PageContext) -> Content:
    game, table = page_game(context), context.table
    warned = [
        seat.number
        for seat in table.filled
        for one in (*game.photo_warnings(seat), *context.result.warnings[seat.number])
        if one not in seat.dismissed
    ]
    steps = []
    if unsure := game.unsure(table):
        words = f"Check {counted(unsure, *(f'unsure {noun}' for noun in game.pieces))}"
        steps.append(button("check", review(), tag("span", "doubt", "?", aria_hidden="true"), words))
    if warned:  # each tap goes on to the next garden that has any
        following = next((number for number in warned if number > (context.focus.seat or 0)), warned[0])
        steps.append(button("check", show_warnings(following), icon("warning"), counted(len(warned), "warning")))
    return game.priority_button(table) or steps or tag("p", "settled", icon("tick"), "Nothing is marked unsure")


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
    return dock(context, title, listing, own)
