"""An evening's photos while they wait to become games. Each is stored as it is read, so a restart loses none.

A photo is a play of its own that has no scores. One setting lists them, and one more play holds all their gardens
while those are checked together.
"""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct, field

from scorer.errors import InputError
from scorer.history import History
from scorer.history.pictures import Picture, for_storage
from scorer.history.plays import Plays
from scorer.history.saved import from_record
from scorer.play import Play
from scorer.play.actions import Action, Noted, Purpose, Seated, Skipped
from scorer.play.log import NOBODY
from scorer.play.model import model_of
from scorer.play.seat import Seat, new_id
from scorer.play.seating import believable, dating
from scorer.play.sorting import Shot, into_games, players

if TYPE_CHECKING:
    from scorer.play.photos import PhotoReading

MAX_BATCH = 100  # photos
LEFT_OUT = ""  # in place of a game's key
_SETTING = "batch"


class Item(Struct):
    id: str
    name: str
    digest: str
    taken: datetime | None = None
    useless: str = ""  # why it can be in no game
    moved: str | None = None  # the key of the game that a person put it in


class _Stored(Struct):
    format: int = 1
    id: str = field(default_factory=new_id)
    items: list[Item] = []
    day: date | None = None  # of the photos that have no time


class Batch:
    def __init__(self, history: History) -> None:
        self._history, self._stored = history, _Stored()
        with suppress(msgspec.ValidationError):
            self._stored = msgspec.convert(history.setting(_SETTING, dict[str, Any]()), _Stored)
        self.id, self.items, self.day = self._stored.id, self._stored.items, self._stored.day

    @property
    def ids(self) -> list[str]:
        return [self.id, *(item.id for item in self.items)]

    def save(self) -> None:
        self._stored.day = self.day
        self._history.remember(_SETTING, msgspec.to_builtins(self._stored))

    def has(self, digest: str) -> bool:
        return any(item.digest == digest for item in self.items)

    def add(self, plays: Plays, found: PhotoReading) -> None:
        photo, seats = found.photo, tuple(replace(seat, number=count) for count, seat in enumerate(found.seats, 1))
        useless = ""
        if not all(seat.reading and model_of(found.game).is_game(seat.reading) for seat in seats):
            useless = "No game was found in it."
        elif any(game.scores for game in self._history.games_with_photo(photo.digest)):
            useless = "It is in the history already."
        play = Play(found.game)
        plays.change(play, lambda now: now.after(Noted("purpose", Purpose.BATCH), Seated(seats)), [for_storage(photo)])
        self.items.append(Item(play.id, photo.name, photo.digest, believable(photo.taken), useless))
        self.save()

    def games(self) -> dict[str, list[Shot]]:
        """By a key that photos can be moved to, in the order in which they were played."""
        usable = {item.id: item for item in self.items if not item.useless}
        games: dict[str, list[Shot]] = {}
        for own in _sorted(self._history, tuple((item.id, item.taken) for item in usable.values())):
            for shot in own:
                games.setdefault(own[0].id, [])
                key = own[0].id if (moved := usable[shot.id].moved) is None else moved
                games.setdefault(key, []).append(shot)
        return {key: shots for key, shots in games.items() if shots and key != LEFT_OUT}

    def with_all_gardens(self, play: Play) -> Play:
        """`play`, which has the batch's id, with each garden that counts. What was answered of them stays."""
        wanted = [seat for own in self.games().values() if own[0].game is play.game for seat in players(own)]
        held, last = {seat.id for seat in play.seats}, max((seat.number for seat in play.seats), default=0)
        new = (replace(seat, number=last + count) for count, seat in enumerate(wanted, 1) if seat.id not in held)
        gone = tuple(held - {seat.id for seat in wanted})
        return play.after(Noted("purpose", Purpose.BATCH), Seated(tuple(new), gone), by=NOBODY)

    def pictures(self, shots: Iterable[Shot]) -> Iterator[Picture]:
        for shot in shots:
            with suppress(InputError):  # a position can be scored without its photo
                if stored := shot.seats[0].photo:
                    yield Picture(stored, self._history.photo(shot.id, stored.digest))

    def finish(self, plays: Plays, checked: Play) -> list[str]:
        """Make the games, with what was said of their gardens in `checked`, and return their ids."""
        games = self.games()
        ids = [hashlib.sha256(f"{self.id} {key}".encode()).hexdigest()[:12] for key in games]  # the same after a kill
        latest: dict[str, str] = {}
        undated = datetime.combine(self.day, time(20)).astimezone() if self.day else datetime.now(UTC)
        for count, (id, shots) in enumerate(zip(ids, games.values(), strict=True)):
            game = shots[0].game
            played = next((shot.taken for shot in shots if shot.taken), undated - timedelta(seconds=len(ids) - count))
            notes = [Noted("after", latest.get(game.name, "")), Noted("next", next(iter(ids[count + 1 :]), ""))]
            edit = partial(_as_game, players(shots), played, notes, checked)
            plays.change(
                replace(Play.of(game, checked.rules), id=id) if game is checked.game else plays.blank(id, game),
                edit,
                self.pictures(shots),
            )
            latest[game.name] = id
        self.discard()
        return ids

    def discard(self) -> None:
        self._history.remember(_SETTING, {})
        for id in self.ids:
            self._history.delete(id)


def _as_game(seats: Sequence[Seat], played: datetime, notes: Sequence[Noted], checked: Play, play: Play) -> Play:
    """Gardens that were checked down to a clean sheet among the others stay sure on their own."""
    if play.begun:
        return play
    seated = Seated(tuple(replace(seat, number=number) for number, seat in enumerate(seats, 1)))
    own = [seat for seat in checked.seats if seat.id in {one.id for one in seats}]
    said: list[Action] = [*(one for seat in own for one in seat.answers)]
    said += [Skipped(question) for seat in own for question in seat.skipped]
    play = play.after(*dating(play, played), *notes, seated, *said, by=NOBODY)
    if own[1:] and all(checked.estimate(seat).sure for seat in own):
        return play.finalised({seat.id: checked.estimate(seat).position for seat in own})
    return play


@lru_cache(maxsize=2)
def _sorted(history: History, photos: tuple[tuple[str, datetime | None], ...]) -> list[list[Shot]]:
    shots = []
    for id, taken in photos:
        if record := history.load(id):
            play = from_record(record, Play)
            shots.append(Shot(id, play.game, play.table.seats, taken))
    return into_games(shots)
