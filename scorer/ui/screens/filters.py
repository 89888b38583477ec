"""The filter above the history and a player's page."""

from dataclasses import replace
from datetime import date

from scorer.errors import InputError
from scorer.history import Summary
from scorer.history.people import person
from scorer.history.selection import Selection
from scorer.rules.words import counted
from scorer.ui.components.controls import field, row, select
from scorer.ui.markup import Html, button, icon, tag
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import Focus
from scorer.ui.state.taps import tap, tap_with_input


def _select(context: PageContext, selection: Selection) -> None:
    context.session.selection = selection
    context.set_focus(Focus())


@tap_with_input
def set_rules(context: PageContext, rules: str) -> None:
    _select(context, replace(context.session.selection, rules=rules))


@tap_with_input
def add_player(context: PageContext, name: str) -> None:
    now = context.session.selection
    _select(context, replace(now, players=tuple(dict.fromkeys(filter(None, (*now.players, name))))))


@tap
def drop_player(context: PageContext, name: str) -> None:
    now = context.session.selection
    _select(context, replace(now, players=tuple(one for one in now.players if one != name)))


@tap_with_input
def set_day(context: PageContext, typed: str, last: bool) -> None:
    now = context.session.selection
    try:
        day = date.fromisoformat(typed) if typed else None
    except ValueError as error:
        raise InputError("That is not a date; choose another, or clear it.") from error
    _select(context, replace(now, last=day) if last else replace(now, first=day))


@tap
def clear(context: PageContext) -> None:
    _select(context, Selection())


def filtered(context: PageContext) -> tuple[list[Summary], Html]:
    """The games that are chosen, and the filter."""
    game, now = context.game, context.session.selection
    every = context.history.recent(game.name)
    games, played = now.among(every, game), {one.rules for one in every}
    rules = {"": "Any"} | {way: way for way in sorted(map(game.scoring, played)) if way}
    rules |= {one.name: one.label for one in game.switches if any(one.name in used for used in played)}
    people = {person(score.player): score.player for one in reversed(every) for score in one.scores if score.named}
    others = {name: name for _, name in sorted(people.items()) if name not in now.players}
    chips = (
        button(
            "name", drop_player(name), tag("bdi", "", name), icon("close"), aria_label=f"Drop {name} from the filter"
        )
        for name in now.players
    )
    on = now != Selection()
    return games, tag(
        "details",
        "filter",
        tag(
            "summary",
            "",
            f"Filter: {len(games):,} of {len(every):,} games" if on else f"Filter {counted(len(every), 'game')}",
        ),
        row(
            select("Rules", rules | {now.rules: rules.get(now.rules, now.rules)}, now.rules, set_rules()),
            select("With the player", {"": "And also" if now.players else "Anyone"} | others, "", add_player()),
            cls="fields",
        ),
        row(
            field("From", str(now.first or ""), set_day(False), type="date"),
            field("To", str(now.last or ""), set_day(True), type="date"),
            cls="fields",
        ),
        row(button("", clear(), "Show all", disabled=not on), chips),
        hidden=not (every or on),
    )
