"""What each tap on a flower does."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from scorer.errors import InputError
from scorer.rules import Die
from scorer.ui.controls import review_next
from scorer.ui.dandelions import draft as edits
from scorer.ui.dandelions.draft import FlowerDraft, draft_of
from scorer.ui.dandelions.faces import described
from scorer.ui.sitting import Sitting
from scorer.ui.taps import entry, tap
from scorer.ui.visit import Focus
from scorer.vision.dandelions.pipeline import card_at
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


def edit(sitting: Sitting, seat: int, change: Callable[[FlowerDraft], FlowerDraft]) -> None:
    sitting.redraft(seat, lambda draft: change(FlowerDraft.from_json(draft)).to_json())


@tap
def pick(sitting: Sitting, seat: int, number: int) -> None:
    sitting.look(Focus(seat, number))


@tap
def begin(sitting: Sitting, seat: int, task: str) -> None:
    sitting.look(Focus(seat, task=task))
    sitting.visit.scroll_to(".flower")


@entry
def touch(sitting: Sitting, where: Sequence[float], seat: int) -> None:
    """A tap on the photo: x, y, and the photo's pixels in one of the screen's."""
    x, y, zoom = where
    at, draft, task = (round(x, 1), round(y, 1)), draft_of(sitting.table.seat(seat)), sitting.focus.task
    if task == NUMBERING:
        return _number(sitting, seat, draft, at)
    reach = max(REACH * zoom, 0.7 * draft.die_size(0))
    distances = {number: math.dist(seen.at, at) for number, seen in draft.dice.items() if seen.size}
    nearest = min(distances, key=distances.__getitem__, default=None)
    if task != POINTING and nearest is not None and distances[nearest] <= reach:
        return sitting.look(Focus(seat, nearest))
    card = card_at(draft.reading, at)
    return sitting.look(Focus(seat, work=NewDie(draft.wanting, card.value if card else None, at)))


def _number(sitting: Sitting, seat: int, draft: FlowerDraft, at: Point) -> None:
    first: Point | None = sitting.focus.work
    if card_at(draft.reading, at) is None:
        raise InputError(f"That tap is on no card; tap card {2 if first else 1}.")
    sitting.look(Focus(seat, task=NUMBERING, work=None if first else at))
    if first:
        edit(sitting, seat, lambda latest: edits.numbered(latest, first, at))
        sitting.look(Focus(seat))


@tap
def propose(sitting: Sitting, seat: int, colour: str, garden: int | None, at: Point | None) -> None:
    sitting.look(Focus(seat, work=NewDie(colour, garden, at)))


@tap
def add(sitting: Sitting, seat: int, value: int) -> None:
    """By hand the panel stays as it is, so that each further die is one tap."""
    new, photo = sitting.focus.work, sitting.table.seat(seat).photo
    if not isinstance(new, NewDie):
        return
    die, at = Die(new.colour, value, new.garden), new.at
    if at and photo:
        edit(sitting, seat, lambda draft: edits.added(draft, die, at, draft.die_size(photo.width / 25)))
        sitting.look(Focus(seat, max(draft_of(sitting.table.seat(seat)).dice)))
    else:
        edit(sitting, seat, lambda draft: edits.added(draft, die))


def _change(sitting: Sitting, seat: int, number: int, **facts: Any) -> None:
    def change(draft: FlowerDraft) -> FlowerDraft:
        if number not in draft.dice:
            raise InputError("That die has just been removed on another phone; add it again.")
        return edits.with_die(draft, number, replace(draft.dice[number].die, **facts))

    edit(sitting, seat, change)


@tap
def set_fact(sitting: Sitting, seat: int, number: int, fact: str, value: object) -> None:
    _change(sitting, seat, number, **{fact: value})


@entry
def choose_fact(sitting: Sitting, chosen: str, seat: int, number: int, fact: str) -> None:
    _change(sitting, seat, number, **{fact: chosen if fact == "colour" else int(chosen) or None})


@tap
def accept(sitting: Sitting, seat: int, number: int, go_on: bool) -> None:
    _change(sitting, seat, number)
    if go_on:
        review_next(sitting)
    else:
        sitting.look(Focus(seat))


@tap
def remove(sitting: Sitting, seat: int, number: int, go_on: bool) -> None:
    edit(sitting, seat, lambda draft: edits.removed(draft, number))
    if go_on:
        review_next(sitting)
    else:
        sitting.look(Focus(seat))


@entry
def add_typed(sitting: Sitting, fields: Mapping[str, str], seat: int) -> None:
    die = Die(edits.colour_name(fields["colour"]), int(fields["value"]), int(fields["garden"]) or None)
    edit(sitting, seat, lambda draft: edits.added(draft, die))
    sitting.visit.news.append(f"Added: {described(die).lower()}.")


@entry
def number_typed(sitting: Sitting, fields: Mapping[str, str], seat: int) -> None:
    def number(draft: FlowerDraft) -> FlowerDraft:
        middles = {str(card.value): card.at for card in draft.cards}
        return edits.numbered(draft, middles[fields["one"]], middles[fields["two"]])

    edit(sitting, seat, number)


@entry
def rename_colour(sitting: Sitting, typed: str, seat: int, old: str) -> None:
    new = edits.colour_name(typed)
    edit(sitting, seat, lambda draft: edits.recoloured(draft, old, new))
    if old in sitting.table.names:
        sitting.change(lambda table: replace(table, names={new: table.names.get(old, new), **table.names}))
    swapped = old != new and old in draft_of(sitting.table.seat(seat)).flower.colours
    sitting.visit.news.append(
        f"The {old} and {new} dice have swapped names." if swapped else f"Those dice are now {new}."
    )
