"""The score sheet."""

from collections.abc import Callable, Iterable
from functools import partial

from scorer.play.scoring import Place
from scorer.ui.components.controls import ask_name, show_line
from scorer.ui.games.registry import game_page
from scorer.ui.markup import Content, Html, button, icon, tag
from scorer.ui.state.context import PageContext


def score_sheet(context: PageContext) -> Html:
    places = context.play.places
    rows = [((icon(name), name.capitalize()), partial(_cell, context, name)) for name in places[0].player.points]
    return sheet_table(context, "Score sheet", rows)


def sheet_table(
    context: PageContext,
    label: str,
    rows: Iterable[tuple[Content, Callable[[Place], Content]]],
) -> Html:
    """A column for each player. Each row has its heading, and what fills its cells."""
    play, page, places = context.play, game_page(context), context.play.places
    tints = {one.key: "won" if one.player.name in play.winners else "" for one in places}

    def name(place: Place) -> Html:
        """A pad has no pictures, so its names are changed here."""
        words = tag("bdi", "", place.player.name)
        return words if place.seat else button("head", ask_name(place.key), words, title="Change the name")

    heads = (tag("th", "own", name(one), scope="col", style=page.paint(one)) for one in places)
    body = (
        tag("tr", "", tag("th", "", head, scope="row"), (tag("td", tints[one.key], cell(one)) for one in places))
        for head, cell in rows
    )
    totals = (
        tag("td", tints[one.key] + (" unsure" if not play.is_sure(one.key) else ""), one.player.total) for one in places
    )
    sheet = tag(
        "table",
        "sheet",
        tag("thead", "", tag("tr", "", tag("td", "corner"), heads)),
        tag("tbody", "", body),
        tag("tfoot", "", tag("tr", "", tag("th", "", "Total", scope="row"), totals)),
        aria_label=label,
    )
    return tag("div", "sheet-frame", sheet)


def _cell(context: PageContext, line_name: str, place: Place) -> Html:
    seat, key, name, line = place.seat, place.key, place.player.name, place.player.line(line_name)
    unsure = (key, line.name) in context.play.unsure_lines
    own = (", own count" if line.overridden else "") + (", unsure" if unsure else "")
    return button(
        "score" + (" unsure" if unsure else ""),
        show_line(seat, key, line.name),
        line.points,
        tag("small", "", "own count") if line.overridden else None,
        aria_label=f"{name}, {line.name}: {line.points}{own}",
    )
