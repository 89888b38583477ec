"""The big screen: the game that the phones are scoring, revealed line by line with the winner last."""

import time

from scorer.rules import Player
from scorer.ui.components.controls import hint, row
from scorer.ui.games.registry import page_game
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
    stored = (game.id for game in context.history.recent(limit=1) if not context.table.seats)
    latest = next(touched, None) or next(stored, context.session.table)
    if latest != context.session.table:
        context.session.table = latest
        context.set_focus(Focus())


def big_screen(context: PageContext, invitation: Content) -> Html:
    result = context.result
    if not result.slots:
        return tag("div", "alone", hint("The game appears here as soon as a phone adds a photo."), invitation)
    lines = list(result.sheet.players[0].points)
    due = seconds_left(context) == 0
    step = min(context.focus.page + due, len(lines) + 1)
    over = step > len(lines)
    if due or over:
        context.set_focus(Focus(page=step, task_state=None if over else time.monotonic() + LINE_SECONDS))
    line = lines[step - 1] if step and not over else None
    title = tag("div", "headline", (icon(line), line.capitalize()) if line else context.game.definition.title)
    onward = button("primary", reveal(step + 1), "Next" if step else "Reveal the score")
    columns = [
        tag("section", "", _drawing(context, seat.number, line), tag("div", "tallies", tallies))
        for seat in context.table.filled
        if (
            tallies := [
                _tally(player, lines[:step], line, over and player.name in context.winners)
                for slot, player in zip(result.slots, result.sheet.players, strict=True)
                if slot.seat == seat.number
            ]
        )
    ]
    return tag(
        "div",
        "big-screen",
        row(headline_view(context) if over else title, button("", reveal(0), "Hide again") if over else onward),
        (tag("p", "best", icon("crown"), sentence) for sentence in (personal_bests(context) if over else ())),
        tag("div", "seats" + " single" * (len(columns) == 1), columns),
    )


def _drawing(context: PageContext, seat: int, line: str | None) -> Content:
    if context.table.pad:
        return None
    result = context.result
    players = (one for slot, one in zip(result.slots, result.sheet.players, strict=True) if slot.seat == seat)
    lines = [player.line(line) for player in players] if line else []
    return tag("div", "drawing", page_game(context).drawing(context, context.table.seat(seat), lines))


def _tally(player: Player, shown: list[str], newest: str | None, won: bool) -> Html:
    rows = [
        tag(
            "p",
            "newest" * (name == newest),
            tag("span", "", icon(name), name.capitalize()),
            tag("b", "", player.points[name]),
        )
        for name in shown
    ]
    total = tag("b", "", sum(player.points[name] for name in shown)) if shown else None
    head = tag("h2", "", tag("span", "", icon("crown") if won else None, tag("bdi", "", player.name)), total)
    return tag("div", "tally" + " won" * won, head, join(rows))
