"""Where a new photo belongs: it retakes a seat, brings new players, or starts the next game. In doubt it waits."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import count, groupby
from typing import Any, NamedTuple

from scorer.errors import InputError
from scorer.games import Game
from scorer.play.actions import Action, Noted, Seated
from scorer.play.model import model_of
from scorer.play.play import Play
from scorer.play.seat import Seat
from scorer.rules.words import counted

EARLIEST_YEAR = 2020  # in which either game can have been played
ONE_SITTING = timedelta(minutes=10)  # within which the photos of one game are taken
# Shares of the pieces that agree. Two different positions agree on a third to a half at best.
_SAME = 0.7  # of the larger position
_ALIKE = 0.6  # of the smaller, which may be cut off
_FEWEST = 14  # pieces; smaller positions can agree by chance, and so count as this large


class _Pair(NamedTuple):
    old: Seat
    new: Seat
    same: bool
    alike: bool


def arrival(
    play: Play, found: Sequence[Seat], retake: Seat | None = None, taken: datetime | None = None, follows: bool = False
) -> Seated | None:
    """What the seats of one photo do to the play, or None if they start the next.

    A photo that `follows` was chosen together with the one before it, and so is of the same game.
    """
    _refuse_repeat(play, found[0], retake)
    seated = _arrival(play, found, retake, taken, follows)
    return Seated(tuple(found)) if seated and corrections_lost(play, [seated]) else seated


def corrections_lost(play: Play, actions: Sequence[Action]) -> int:
    """A photo that would drop any waits until someone has said that it may."""
    replaced = {id for action in actions if isinstance(action, Seated) for id in action.replacing}
    return sum(seat.corrections for seat in play.table.seats if seat.id in replaced)


def _arrival(
    play: Play, found: Sequence[Seat], retake: Seat | None, taken: datetime | None, follows: bool
) -> Seated | None:
    if retake:
        return _retake(play, found, retake)
    table, alone = play.table, not play.game.player
    follows = follows and not alone
    if table.waiting and (alone or found[0].trouble):
        raise InputError(f"{_what(play, found)} was left out; say first what the photo before it is.")
    if table.waiting:
        return Seated(tuple(found))
    if table.pad:
        return None
    if not play.seats:  # so an unread photo is nobody else's
        return placed(play, found, () if follows else table.seats)
    same = [pair for pair in _pairs(play, table.seats, found) if pair.same]
    fresh = [seat for seat in found if all(pair.new is not seat for pair in same)]
    if follows or not fresh or (found[0].trouble and not play.confirmed) or (play.awaited and not found[1:]):
        return placed(play, found)
    others = [seat for seat in table.seats if seat.photo and all(pair.old is not seat for pair in same)]
    room = has_room(play, len(fresh))
    poor = not play.confirmed and (any(map(play.warnings, others)) or (not (room or alone) and len(fresh) == 1))
    retakes = bool(others) and (poor or any(pair.alike for pair in _pairs(play, others, fresh)))
    late = abs((taken or datetime.now(UTC)) - play.played) > ONE_SITTING
    singly = len({seat.photo for seat in table.seats}) == len(table.seats) > 1 and len(found) == 1
    joins = room and (bool(same) or not play.confirmed or (singly and not late))
    starts = not same and (not joins or late or len(table.seats) > 1 or len(found) > 1)
    if retakes + joins + starts > 1:
        return Seated(tuple(found))
    return None if starts else placed(play, found, others if retakes or not joins else ())


def placed(play: Play, found: Sequence[Seat], retaken: Sequence[Seat] = ()) -> Seated:
    """Each of `found` takes the seat that shows the same, or else the likest of those `retaken`, or else a free one.

    A neighbour that only happens to be in view keeps its own photo, unless that is a poor one.
    """
    seats = play.table.seats
    same = [pair for pair in _pairs(play, seats, found) if pair.same]
    fresh = [seat for seat in found if all(pair.new is not seat for pair in same)]
    meant = {seat.id for seat in retaken}
    pairs = _pairs(play, [seat for seat in retaken if all(pair.old.id != seat.id for pair in same)], fresh)
    added = [seat for seat in fresh if all(pair.new is not seat for pair in pairs)]
    incidental = bool(fresh) or any(pair.old.id in meant for pair in same)
    pairs += [pair for pair in same if not incidental or pair.old.id in meant or play.warnings(pair.old)]
    if play.seats and added and not has_room(play, len(added)):
        most = play.game.most_positions
        way_on = "remove one or start a new game" if play.game.player else "retake that one or start a new game"
        cause = f"a game has at most {counted(most, play.game.noun)}"
        raise InputError(f"{_what(play, found)} was left out, because {cause}; {way_on}.")
    free = (number for number in count(1) if all(seat.number != number for seat in seats))
    numbered = [replace(pair.new, number=pair.old.number) for pair in pairs]
    numbered += [replace(seat, number=next(free)) for seat in added]
    unlike = [pair.old for pair in pairs if pair.old.reading and not pair.alike]
    # Where nothing is like what it retakes, it is another table, and none of the old one may stay.
    strange = found[1:] and not same and not any(pair.alike for pair in pairs)
    replaced = retaken if strange else [pair.old for pair in pairs]
    return Seated(tuple(numbered), tuple(seat.id for seat in replaced), tuple(seat.number for seat in unlike))


def has_room(play: Play, more: int = 1) -> bool:
    return len(play.table.seats) + more <= play.game.most_positions


def believable(taken: datetime | None) -> datetime | None:
    """A camera whose clock was never set is not believed."""
    return taken if taken and taken.year >= EARLIEST_YEAR and taken < datetime.now(UTC) else None


def dating(play: Play, taken: datetime | None = None) -> list[Action]:
    """The first photo says when the game was played."""
    played = believable(taken) or datetime.now(UTC)
    return [] if play.seats or play.table.pad else [Noted("played", played.astimezone(UTC).isoformat())]


def could_join(play: Play) -> bool:
    """Whether all the photos that wait can be new players, with nothing lost."""
    try:
        return not corrections_lost(play, settling(play, play.table.waiting))
    except InputError:
        return False


def leaving(play: Play) -> list[Action]:
    return [Seated((), tuple(seat.id for seat in play.table.waiting))]


def settling(play: Play, waiting: Sequence[Seat], retaken: Sequence[Seat] = ()) -> list[Action]:
    """Seat the photos that waited, as new players or in place of those `retaken`."""
    actions = leaving(play)
    for _, found in groupby(waiting, lambda seat: seat.photo):
        now = play.after(*actions)
        actions.append(
            placed(now, list(found), [seat for seat in retaken if seat.id in {one.id for one in now.table.seats}])
        )
    return actions


def without_waiting(play: Play) -> Play:
    """As if the photos that wait had never come, since they are of another game."""
    ids = {seat.id for seat in play.table.waiting}
    kept = (
        entry
        for entry in play.entries
        if not any(isinstance(one, Seated) and ids & {seat.id for seat in one.seats} for one in entry.actions)
    )
    return replace(play, entries=tuple(kept))


def _retake(play: Play, found: Sequence[Seat], seat: Seat) -> Seated:
    """A photo of several positions retakes all that the old photo showed."""
    if found[0].trouble and not seat.trouble:
        raise InputError(f"{found[0].trouble} The earlier photo stays.")
    if len(found) == 1:
        return placed(play, found, [seat])
    group = [old for old in play.table.seats if old.id == seat.id or (old.photo and old.photo == seat.photo)]
    # It may show the other half of the table instead, or another game.
    pairs = _pairs(play, group, found)
    unlike = [pair.old for pair in pairs if not pair.alike] if any(pair.alike for pair in pairs) else group
    strangers = [old for old in unlike if not play.warnings(old)]
    if any(old.reading for old in strangers) and (has_room(play, len(strangers)) or strangers[1:]):
        return Seated(tuple(found))
    return placed(play, found, group)


def likeness(game: Game[Any], one: Any, other: Any) -> tuple[float, bool, bool]:
    """Of two positions: the share that agrees, whether they are the same, and whether one may be part of the other."""
    agreeing, (smaller, larger) = model_of(game).agreeing(one, other), sorted(map(game.size, (one, other)))
    share = agreeing / max(larger, _FEWEST)
    return share, share >= _SAME, agreeing >= _ALIKE * max(smaller, _FEWEST)


def _pairs(play: Play, olds: Sequence[Seat], found: Sequence[Seat]) -> list[_Pair]:
    """As many pairs as can be, the likest first."""
    rated = []
    for old in olds:
        for new in found:
            share, same, alike = (
                likeness(play.game, play.estimate(old).position, new.reading.position)
                if old.reading and new.reading
                else (0, False, False)
            )
            rated.append((share, _Pair(old, new, same, alike)))
    pairs: list[_Pair] = []
    for _, pair in sorted(rated, key=lambda one: -one[0]):
        if all(pair.old is not other.old and pair.new is not other.new for other in pairs):
            pairs.append(pair)
    return pairs


def _refuse_repeat(play: Play, new: Seat, retake: Seat | None) -> None:
    olds = [retake] if retake else [*play.seats, *play.table.waiting]
    if new.photo and any(old.photo and not old.trouble and old.photo.digest == new.photo.digest for old in olds):
        raise InputError(f"{new.photo.name} is in this game already, so it was left out; choose another photo.")


def _what(play: Play, found: Sequence[Seat]) -> str:
    return found[0].photo.name if found[0].photo else f"Another {play.game.noun}"
