"""Giving a photo, or an entry by hand, its place at the table."""

from collections.abc import Sequence
from dataclasses import replace

from scorer.errors import InputError
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import Focus
from scorer.ui.state.table import Seat, Table

MAX_WAITING = 48  # photos of cards that wait to be taught: one for each card


def paired(context: PageContext, found: Sequence[Seat], retake: Seat | None) -> list[tuple[Seat | None, Seat]]:
    """The seats to make of what one photo shows, each after the one that it replaces, if any.

    A neighbour that is in the game already, and only happens to be in view, keeps its own photo.
    """
    if context.teaching or context.table.pad or found[0].draft is None:
        return [(retake, found[0])]
    unmatched = [old for old in context.table.filled if old.photo]
    pairs: list[tuple[Seat | None, Seat]] = []
    for new in found:
        pairs.append((next((old for old in unmatched if context.game.shows_the_same(old, new)), None), new))
        unmatched = [old for old in unmatched if old is not pairs[-1][0]]
    fresh = [new for old, new in pairs if old is None]
    if retake and retake.draft is None and fresh:
        return [(retake, fresh[0]), *((None, new) for new in fresh[1:])]
    if retake and (own := [new for old, new in pairs if old and old.number == retake.number] or fresh):
        return [(retake, own[0])]
    return [(None, new) for new in fresh] or pairs


def add_seat(context: PageContext, seat: Seat, spared: frozenset[int] = frozenset()) -> Seat:
    """Put `seat` in the first free place.

    An unread photo may be another player's, so it gives way only if nothing was read yet or no other place is free,
    and last of all if it is `spared`.
    """
    game = context.game
    limit = MAX_WAITING if context.teaching else game.definition.most_positions
    placed = seat

    def place(table: Table) -> Table:
        nonlocal placed
        free = [number for number in range(1, limit + 1) if number not in {one.number for one in table.filled}]
        if not free:
            what = seat.photo.name if seat.photo else f"Another {game.noun}"
            way_on = "teach or discard those first" if context.teaching else "remove one or start a new game"
            raise InputError(f"{what} was left out, because there are {limit} already; {way_on}.")
        kept = {one.number for one in table.seats if table.filled}
        placed = replace(seat, number=min(free, key=lambda number: (number in spared, number in kept)))
        return table.with_seat(placed)

    context.change(place)
    if not context.teaching:
        context.history.remember("game", game.definition.name)
    context.set_focus(Focus(placed.number))
    return placed


def replace_seat(context: PageContext, old: Seat, new: Seat) -> Seat:
    """A retake keeps its player and their own counts."""
    seat = replace(new, number=old.number)
    if old.draft and new.draft and not context.teaching:
        seat = context.game.retaken(old, seat)
        player = context.table.names.get(str(old.number))
        whose = f"{player}'s" if player else "that"
        context.session.notices.append(f"This photo has replaced the earlier one of {whose} {context.game.noun}.")
    context.change(lambda table: table.with_seat(seat))
    context.set_focus(Focus(seat.number))
    return seat
