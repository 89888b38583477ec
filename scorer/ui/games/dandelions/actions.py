"""What each tap on a flower does."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from scorer.errors import InputError
from scorer.rules import Die
from scorer.ui.games.dandelions import draft as edits
from scorer.ui.games.dandelions.draft import FlowerDraft, draft_of
from scorer.ui.games.dandelions.faces import described
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import Focus
from scorer.ui.state.table import Table
from scorer.ui.state.taps import tap, tap_with_input
from scorer.vision.dandelions.result import Point

POINTING = "pointing"  # the next tap on the photo adds a die, however near another it lies
NUMBERING = "numbering"
REACH = 22  # screen pixels from a die's middle within which a tap means that die


@dataclass(frozen=True)
class NewDie:
    """A die that is added once its pips are chosen."""

    colour: str
    garden: int | None
    at: Point | None = None


def edit(context: PageContext, seat: int, change: Callable[[FlowerDraft], FlowerDraft]) -> None:
    context.edit_draft(seat, lambda draft: change(FlowerDraft.from_json(draft)).to_json())


@tap
def pick(context: PageContext, seat: int, number: int) -> None:
    context.set_focus(Focus(seat, number))


@tap
def begin(context: PageContext, seat: int, task: str) -> None:
    context.set_focus(Focus(seat, task=task))
    context.session.scroll_to(".flower")


@tap_with_input
def touch(context: PageContext, where: Sequence[float], seat: int) -> None:
    """A tap on the photo: x, y, and the photo's pixels in one of the screen's."""
    x, y, zoom = where
    at, draft, task = (round(x, 1), round(y, 1)), draft_of(context.table.seat(seat)), context.focus.task
    if task == NUMBERING:
        return _number(context, seat, draft, at)
    reach = max(REACH * zoom, 0.7 * draft.die_size(0))
    distances = {number: math.dist(seen.at, at) for number, seen in draft.dice.items() if seen.size}
    nearest = min(distances, key=distances.__getitem__, default=None)
    if task != POINTING and nearest is not None and distances[nearest] <= reach:
        return context.set_focus(Focus(seat, nearest))
    card = draft.card_at(at)
    return context.set_focus(Focus(seat, task_state=NewDie(draft.short_colour, card.value if card else None, at)))


def _number(context: PageContext, seat: int, draft: FlowerDraft, at: Point) -> None:
    first: Point | None = context.focus.task_state
    if draft.card_at(at) is None:
        raise InputError(f"That tap is on no card; tap card {2 if first else 1}.")
    context.set_focus(Focus(seat, task=NUMBERING, task_state=None if first else at))
    if first:
        edit(context, seat, lambda latest: edits.numbered(latest, first, at))
        context.set_focus(Focus(seat))


@tap
def propose(context: PageContext, seat: int, colour: str, garden: int | None, at: Point | None) -> None:
    context.set_focus(Focus(seat, task_state=NewDie(colour, garden, at)))


@tap
def add(context: PageContext, seat: int, value: int) -> None:
    """By hand the panel stays as it is, so that each further die is one tap."""
    new, photo = context.focus.task_state, context.table.seat(seat).photo
    if not isinstance(new, NewDie):
        raise InputError("That die was not added, because its panel closed or the scorer restarted; add it again.")
    die, at = Die(new.colour, value, new.garden), new.at
    if at and photo:
        edit(context, seat, lambda draft: edits.added(draft, die, at, draft.die_size(photo.width / 25)))
        context.set_focus(Focus(seat, max(draft_of(context.table.seat(seat)).dice)))
    else:
        edit(context, seat, lambda draft: edits.added(draft, die))


def _change(context: PageContext, seat: int, number: int, **facts: Any) -> None:
    def change(draft: FlowerDraft) -> FlowerDraft:
        if number not in draft.dice:
            raise InputError("That die has just been removed on another phone; add it again.")
        return edits.with_die(draft, number, replace(draft.dice[number].die, **facts))

    edit(context, seat, change)


@tap
def set_fact(context: PageContext, seat: int, number: int, fact: str, value: object) -> None:
    _change(context, seat, number, **{fact: value})


@tap_with_input
def choose_fact(context: PageContext, chosen: str, seat: int, number: int, fact: str) -> None:
    _change(context, seat, number, **{fact: chosen if fact == "colour" else int(chosen) or None})


@tap
def accept(context: PageContext, seat: int, number: int) -> None:
    _change(context, seat, number)
    context.set_focus(Focus(seat))


@tap
def remove(context: PageContext, seat: int, number: int) -> None:
    edit(context, seat, lambda draft: edits.removed(draft, number))
    context.set_focus(Focus(seat))


@tap
def settle_die(context: PageContext, seat: int, number: int, facts: tuple[str, int, int | None] | None) -> None:
    if facts is None:
        edit(context, seat, lambda draft: edits.removed(draft, number))
    else:
        _change(context, seat, number, **vars(Die(*facts)))


@tap
def settle_faint(context: PageContext, seat: int, index: int, facts: tuple[str, int, int | None] | None) -> None:
    edit(context, seat, lambda draft: edits.with_faint(draft, index, Die(*facts) if facts else None))


@tap
def vouch(context: PageContext, seat: int, about: str, what: bool | str) -> None:
    edit(context, seat, lambda draft: edits.vouching(draft, about, what))


@tap_with_input
def add_typed(context: PageContext, fields: Mapping[str, str], seat: int) -> None:
    die = Die(edits.colour_name(fields["colour"]), int(fields["value"]), int(fields["garden"]) or None)
    edit(context, seat, lambda draft: edits.added(draft, die))
    context.session.notices.append(f"Added: {described(die).lower()}.")


@tap_with_input
def number_typed(context: PageContext, fields: Mapping[str, str], seat: int) -> None:
    def number(draft: FlowerDraft) -> FlowerDraft:
        middles = {str(card.value): card.at for card in draft.cards}
        return edits.numbered(draft, middles[fields["one"]], middles[fields["two"]])

    edit(context, seat, number)


@tap
def name_colour(context: PageContext, seat: int, old: str, new: str) -> None:
    if old not in draft_of(context.table.seat(seat)).vouched.get("names", ()):  # else a repeat would swap them back
        _recolour(context, seat, old, new)


def _recolour(context: PageContext, seat: int, old: str, new: str) -> None:
    def change(table: Table) -> Table:
        held = table.seat(seat)
        draft = edits.recoloured(draft_of(held), old, new)
        names = dict(table.names)
        if old not in draft.flower.colours and old in names:  # the player keeps their dice
            names.setdefault(new, names.pop(old))
        return replace(table.with_seat(held.with_draft(draft.to_json())), names=names)

    context.change(change)


@tap_with_input
def rename_colour(context: PageContext, typed: str, seat: int, old: str) -> None:
    new = edits.colour_name(typed)
    _recolour(context, seat, old, new)
    swapped = old != new and old in draft_of(context.table.seat(seat)).flower.colours
    context.session.notices.append(
        f"The {old} and {new} dice have swapped names." if swapped else f"Those dice are now {new}."
    )
