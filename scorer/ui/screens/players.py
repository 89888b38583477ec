"""Saying who played what: the recent names as chips beside each garden or colour."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from scorer.history.people import MAX_NAME, clean_text, person
from scorer.rules import Player
from scorer.ui.games.registry import page_game
from scorer.ui.markup import Html, button, join, tag
from scorer.ui.state.context import PageContext
from scorer.ui.state.result import PlayerSlot
from scorer.ui.state.taps import seen, tap, tap_with_input

CHIPS = 8
RECENT_GAMES = 40


def named(names: Mapping[str, str], key: str, name: str, playing: Collection[str]) -> dict[str, str]:
    """`names` with `name` for the player `key`. Whoever had that name gets theirs; an empty one names nobody."""
    swapped = {
        other: names.get(key, "") if other in playing else ""
        for other, held in names.items()
        if person(held) == person(name)
    }
    return {other: held for other, held in {**names, **swapped, key: name}.items() if held}


def _name(context: PageContext, key: str, typed: str) -> None:
    name = clean_text(typed)
    name = next(
        (known for known in context.history.people(without=context.table.id) if person(known) == person(name)), name
    )
    playing = {slot.key for slot in context.result.slots} | {str(seat.number) for seat in context.table.seats}
    context.change(lambda table: replace(table, names=named(table.names, key, name, playing)))


@tap
def choose(context: PageContext, key: str, name: str) -> None:
    _name(context, key, name)


@tap_with_input
def rename(context: PageContext, typed: str, key: str) -> None:
    if typed.strip():
        _name(context, key, typed)


def players_view(context: PageContext) -> Html:
    table, result = context.table, context.result
    if not result.slots:
        return join()
    recent = context.history.people(RECENT_GAMES, without=table.id)[:CHIPS]
    playing = [table.names[slot.key] for slot in result.slots if slot.key in table.names]
    # In the order of the alphabet, so that choosing one moves none.
    chips = sorted({person(name): name for name in (*recent, *playing)}.values(), key=person)
    rows = [_player(context, *pair, chips) for pair in zip(result.slots, result.sheet.players, strict=True)]
    return join(tag("h2", "", "Who played?"), tag("div", "players", rows))


def _player(context: PageContext, slot: PlayerSlot, player: Player, chips: list[str]) -> Html:
    game, name = page_game(context), context.table.names.get(slot.key, "")
    buttons = [
        button(
            "name",
            choose(slot.key, "" if (own := person(chip) == person(name)) else chip),
            tag("bdi", "", chip),
            pressed=own,
        )
        for chip in chips
    ]
    field = tag(
        "input",
        value="",
        placeholder="New name",
        aria_label=f"Name of {slot.unnamed}",
        maxlength=MAX_NAME,
        autocomplete="off",
        enterkeyhint="done",
        data_change=rename(slot.key),
    )
    portrait = None if context.table.pad else game.portrait(context, slot)
    return tag(
        "div",
        "player",
        tag("div", "portrait", portrait or tag("small", "", slot.unnamed), tag("b", "", player.total)),
        tag("div", "names", buttons, field),
        role="group",
        aria_label=f"Who is {slot.unnamed}",
        data_seen=seen(context.table.seat(slot.seat)),
    )
