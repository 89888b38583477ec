"""Before the game: a reminder of the set-up and the end, and drawing a start player."""

import random
from datetime import UTC, datetime

from scorer.history.evening import evening_of, note_draw, party
from scorer.ui.components.controls import hint, row, switch
from scorer.ui.markup import Content, button, tag
from scorer.ui.screens.pad import expected_players
from scorer.ui.state.context import PageContext
from scorer.ui.state.taps import tap

_DRAWN = "drawn"  # the task whose `task_state` says who starts


@tap
def choose_players(context: PageContext, count: int) -> None:
    context.session.players, context.focus.task = count, None


@tap
def draw(context: PageContext) -> None:
    """By name if as many play as in the evening's last game, and otherwise by seat."""
    count, names = expected_players(context), party(evening_of(context.history, datetime.now(UTC)))
    seat = random.randrange(count)
    name = names[seat] if len(names) == count else ""
    note_draw(context.history, context.game.name, name)
    places = (
        "You start",
        "The player on your left starts",
        "The player opposite starts",
        "The player on your right starts",
    )
    by_seat = places[(0, 2)[seat] if count == 2 else 3 if seat == count - 1 else seat]
    context.focus.task, context.focus.task_state = _DRAWN, f"{name} starts" if name else by_seat


@tap
def set_suspense(context: PageContext, on: bool) -> None:
    context.session.suspense = on


def setup_view(context: PageContext) -> Content:
    game, count, focus = context.game, expected_players(context), context.focus
    suspense = context.session.suspense
    if not game.reminder:
        return None
    counts = (
        button("", choose_players(one), f"{one} players", pressed=one == count)
        for one in range(2, game.most_players + 1)
    )
    return tag(
        "details",
        "setup",
        tag("summary", "", "Before the game: set-up and start player"),
        row(counts),
        row(button("", draw(), "Draw a start player")),
        tag(
            "div",
            "drawn",
            f"{focus.task_state}." if focus.task == _DRAWN else hint("The draw also times the game."),
            role="status",
        ),
        switch("Keep the score hidden", "Reveal it line by line.", suspense, set_suspense(not suspense)),
        tag("ol", "reminder", (tag("li", "", sentence) for sentence in game.reminder(count, context.play.rules))),
    )
