"""A score revealed line by line with the winner last: on a phone, or on the big screen as the phones find it."""

import time

from scorer.play.scoring import Place
from scorer.ui.components.controls import hint, row
from scorer.ui.games.registry import game_page
from scorer.ui.markup import Content, Html, button, icon, join, tag
from scorer.ui.screens.headline import headline_view, personal_bests
from scorer.ui.state import activity
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import Focus
from scorer.ui.state.taps import tap

LINE_SECONDS = 4.0  # for which each line is shown before the next comes by itself


@tap
def reveal(context: PageContext, step: int) -> None:
    """Step 0 hides every score, each further one adds a line, and the last names the winner."""
    context.set_focus(Focus(page=step, task_state=time.monotonic() + LINE_SECONDS if step else None))


def seconds_left(context: PageContext) -> float | None:
    """Until the next line, during a reveal."""
    due = context.focus.task_state
    return max(0, due - time.monotonic()) if isinstance(due, float) else None


def turn_to_latest(context: PageContext) -> None:
    """To the game that was touched last, on any phone."""
    touched = (id for id in activity.latest_first() if (one := context.history.load(id)) and one.summary.scores)
    stored = (game.id for game in context.history.recent(limit=1) if not context.play.places)
    latest = next(touched, None) or next(stored, context.session.play)
    if latest != context.session.play:
        context.open_play(latest)


def big_screen(context: PageContext, invitation: Content) -> Html:
    if not context.play.places:
        return tag("div", "alone", hint("The game appears here as soon as a phone adds a photo."), invitation)
    return reveal_view(context)


def reveal_view(context: PageContext, first: Html | None = None) -> Html:
    """If something must be done `first`, its button is the main one."""
    play = context.play
    lines = list(play.sheet.players[0].points)
    due = seconds_left(context) == 0
    step = min(context.focus.page + due, len(lines) + 1)
    over = step > len(lines)
    if due or over:
        context.set_focus(Focus(page=step, task_state=None if over else time.monotonic() + LINE_SECONDS))
    line = lines[step - 1] if step and not over else None
    title = tag("div", "headline", (icon(line), line.capitalize()) if line else context.game.title)
    onward = button("" if first else "primary", reveal(step + 1), "Next" if step else "Reveal the score")
    seats: dict[str, list[Place]] = {}
    for place in play.places:
        seats.setdefault(place.seat or place.key, []).append(place)
    columns = [
        tag(
            "section",
            "",
            _drawing(context, places, lines if over else [line] if line else []),
            tag(
                "div",
                "tallies",
                (_tally(context, one, lines[:step], line, over) for one in places),
            ),
        )
        for places in seats.values()
    ]
    return tag(
        "div",
        "big-screen",
        row(headline_view(play) if over else title, button("", reveal(0), "Hide again") if over else onward),
        row(first) if first else None,
        (tag("p", "best", icon("crown"), sentence) for sentence in (personal_bests(context) if over else ())),
        tag("div", "seats" + (" single" if len(columns) == 1 else ""), columns),
    )


def _drawing(context: PageContext, places: list[Place], lines: list[str]) -> Content:
    page = game_page(context)
    style = None if places[1:] else page.paint(places[0])
    return tag("div", "figure", page.drawing(context, places, lines), style=style) if places[0].seat else None


def _tally(context: PageContext, place: Place, shown: list[str], newest: str | None, over: bool) -> Html:
    play, page = context.play, game_page(context)
    player, won = place.player, over and place.player.name in play.winners
    marks = {name: "?" if (place.key, name) in play.unsure_lines else "" for name in shown}
    rows = [
        tag(
            "p",
            "newest" if name == newest else "",
            tag("span", "", icon(name), name.capitalize()),
            tag("b", "", player.points[name], marks[name]),
        )
        for name in shown
    ]
    total = tag("b", "", sum(player.points[name] for name in shown), max(marks.values())) if shown else None
    head = tag(
        "h2", "", tag("span", "", page.badge(place), tag("bdi", "", player.name), icon("crown") if won else None), total
    )
    return tag("div", "tally" + (" won" if won else ""), head, join(rows), style=page.paint(place))
