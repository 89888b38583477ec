"""What the next game of an evening takes over from the last: who sits where, and who has which dice."""

import math
from collections.abc import Sequence
from itertools import permutations
from typing import Any

from scorer.play.actions import Named, Noted, Seated
from scorer.play.play import Play
from scorer.play.seat import Seat, StoredPhoto

_SAME_PLACE = 0.2  # of the photo's sides, by which a garden may move when someone has joined or left


def at_table(play: Play) -> list[Seat]:
    """Every player as the latest photo of the whole table showed them, even if a closer one has followed."""
    numbers = {seat.number for seat in play.seats}
    seatings = (one for entry in reversed(play.entries) for one in entry.actions if isinstance(one, Seated))
    for seating in seatings if len(numbers) > 1 and play.model.has_grid else ():
        seats = [seat for seat in seating.seats if seat.number in numbers and seat.reading and seat.photo]
        if len(seats) == len(numbers) and all(seat.photo == seats[0].photo for seat in seats):
            return seats
    return []


def spots(play: Play) -> dict[str, tuple[float, float]]:
    """Where each player's position lies in that photo, as shares of its sides."""
    return {str(seat.number): _middle(seat.reading, seat.photo) for seat in at_table(play) if seat.photo}


def _middle(reading: Any, photo: StoredPhoto) -> tuple[float, float]:
    x, y = reading.grid.corners(reading.position.plots).mean(0).tolist()
    return x / photo.width, y / photo.height


def following(last: Play) -> list[Noted]:
    """What makes a play the rematch of `last`."""
    return [
        Noted("after", last.id),
        Noted("party", "\n".join(last.table.names.get(one.key, "") for one in last.places)),
    ]


def same_names(last: Play, play: Play) -> list[Named]:
    """Guesses, in place of any earlier ones. On a pad they are none, since each count is typed under its name."""
    names, keys, given = last.table.names, [place.key for place in play.places], play.table.given_names
    if not (play.game.player or play.table.pad):  # dice that are entered by hand have no colours yet
        pairs = [] if last.table.pad else [(key, key) for key in keys or names]
    elif spots(play) and spots(last):
        pairs = _nearest(spots(play), spots(last))
    elif play.table.pad or (play.party and not spots(play)):  # the page has asked for each garden in turn
        pairs = list(zip(keys, (place.key for place in last.places), strict=False))
    else:
        pairs = []
    guesses = {key: names[old] for key, old in pairs if old in names and names[old] not in given.values()}
    stale = {key: "" for key in play.table.guessed if play.table.names[key] in guesses.values()}
    return [Named(key, name, not play.table.pad) for key, name in (stale | guesses).items() if key not in given]


def last_name(play: Play, party: Sequence[str]) -> list[Named]:
    """If all of the `party` but one have their places, and one place is left."""
    names = [play.table.names.get(place.key) for place in play.places]
    left = [name for name in party if name not in names]
    if len(names) != len(party) or not (party[1:] and all(party)) or len(left) != 1 or None not in names:
        return []
    return [Named(play.places[names.index(None)].key, left[0], guessed=True)]


def _nearest(now: dict[str, tuple[float, float]], then: dict[str, tuple[float, float]]) -> list[tuple[str, str]]:
    """By least squares, which a shift or a zoom of the whole photo does not change."""
    count = min(len(now), len(then))
    pairings = (
        list(zip(one, other, strict=True)) for one in permutations(now, count) for other in permutations(then, count)
    )
    best = min(pairings, key=lambda pairs: sum(math.dist(now[key], then[old]) ** 2 for key, old in pairs))
    return [(key, old) for key, old in best if len(now) == len(then) or math.dist(now[key], then[old]) < _SAME_PLACE]
