"""Plays and teachings in the history, with their photos, and with the decks kept in step."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from scorer.deck import Deck, Shelf
from scorer.errors import InputError
from scorer.games import Game
from scorer.history.evening import carried_over
from scorer.history.pictures import Picture, stored_picture
from scorer.history.queries import DELETED
from scorer.history.records import Record
from scorer.history.saved import from_record, to_record
from scorer.history.store import History
from scorer.play import Play, Teaching, lessons
from scorer.play.log import Log, SomeLog
from scorer.play.seat import Seat, Taught
from scorer.vision.photo.decode import Photo

_LATEST = "latest play"  # the setting that names the one play whose rules the next inherits
_UNLEARNED = "unlearned"  # the setting that names a play whose lessons are being taught, and those that it had before


class Plays:
    def __init__(self, history: History, shelf: Shelf) -> None:
        self._history, self._shelf = history, shelf

    def open(self, id: str, game: Game[Any]) -> Play:
        """If none is stored under that id, an empty one of `game`, under the rules last played."""
        record = self._history.load(id)
        return from_record(record, Play) if record else self.blank(id, game)

    def blank(self, id: str, game: Game[Any]) -> Play:
        remembered: list[str] = self._history.setting(f"rules:{game.name}", [])
        return replace(Play.of(game, [one.name for one in game.switches if one.name in remembered]), id=id)

    @staticmethod
    def teaching_id(game: Game[Any]) -> str:
        return f"cards-{game.name}"

    def teaching(self, game: Game[Any]) -> Teaching:
        """The photos of that game's cards that wait to be taught."""
        record = self._history.load(id := self.teaching_id(game))
        return from_record(record, Teaching) if record else Teaching(game, id)

    def change(
        self,
        log: SomeLog,
        edit: Callable[[SomeLog], SomeLog],
        pictures: Iterable[Picture] = (),
        *,
        reopened: bool = False,
    ) -> tuple[SomeLog, lessons.Learned]:
        """Apply `edit` to the log as it is stored now, so that another phone's change survives.

        `pictures` are those that the edit may add. The rules of a game that was `reopened` are not the next one's.
        """
        history, states = self._history, list[Any]()

        def apply(record: Record | None) -> Record:
            before: Any = from_record(record, type(log)) if record else log
            before = lessons.with_decks_named(before, self._shelf) if isinstance(before, Play) else before
            after = edit(before)
            if (taught := _taught(before)) != _taught(after):
                history.remember_with_change(_UNLEARNED, [log.id, sorted(one.lesson for one in taught)])
            states[:] = record is None, before, after
            for picture in pictures:  # first, so that a kill leaves no seat without its photo
                if picture.stored.digest in after.photos:
                    history.add_photo(log.id, picture.stored.digest, picture.jpeg)
            if before.photos - after.photos:
                history.keep_only(log.id, after.photos)
            return to_record(after)

        if self.was_deleted(log.id):
            raise InputError("That game has just been deleted on another phone; start a new one.")
        record = history.change(log.id, apply)
        new, before, after = states
        if not isinstance(after, Play):
            return after, lessons.Learned()
        if after.clock > before.clock and (more := carried_over(history, before, after)):
            number = after.entries[-1].number
            record = history.change(
                log.id, lambda now: to_record(from_record(now or record, Play).amended(number, *more))
            )
            states[2] = after = from_record(record, Play)
        if new:
            history.remember(_LATEST, log.id)
        if after.begun and not before.begun:
            history.remember("game", after.game.name)
        if after.rules != before.rules and not reopened and history.setting(_LATEST, "") == log.id:
            history.remember(f"rules:{after.game.name}", sorted(after.rules))
        learned = lessons.keep_in_step(before, after, self._shelf, lambda seat: self.photo(log, seat))
        if _taught(before) != _taught(after):
            history.remember(_UNLEARNED, [])
        if not after.unfinished and (new or before.unfinished or after.confirmed > before.confirmed):
            history.back_up()
        return states[2], learned

    def finish_teaching(self) -> None:
        """Bring the decks in step with the play that was teaching them when the program was stopped, if any."""
        with suppress(ValueError, TypeError, InputError):
            id, earlier = self._history.setting(_UNLEARNED, list[Any]())
            if record := self._history.load(id):
                play = from_record(record, Play)
                lessons.forget(self._shelf, set(earlier) - {one.lesson for one in _taught(play)})
                lessons.keep_in_step(Play(play.game), play, self._shelf, lambda seat: self.photo(play, seat))
            self._history.remember(_UNLEARNED, [])

    def picture(self, log: Log, seat: Seat) -> Picture | None:
        """If its file has gone, the position can still be corrected without it."""
        return stored_picture(self._history, log.id, seat.photo) if seat.photo else None

    def photo(self, log: Log, seat: Seat) -> Photo:
        if picture := self.picture(log, seat):
            return picture.photo
        raise InputError(f"{seat.photo.name if seat.photo else 'That photo'} is no longer on the disk; add it again.")

    def decks_with_pictures(self, id: str) -> list[Deck]:
        return lessons.decks_with(self._shelf, self._lessons(id))

    def delete(self, id: str, with_lessons: bool = False) -> list[Deck]:
        """Returns the decks that held pictures of it."""
        held = lessons.forget(self._shelf, self._lessons(id)) if with_lessons else self.decks_with_pictures(id)
        self._history.delete(id)
        self._history.remember(DELETED + id, True)  # one that was never saved has no row to say so
        return held

    def was_deleted(self, id: str) -> bool:
        return self._history.setting(DELETED + id, False)

    def _lessons(self, id: str) -> set[str]:
        """Those that its photos have, even if they were taught some other way."""
        with suppress(InputError):
            if record := self._history.load(id):
                return set(from_record(record, Play).lesson_ids.values())
        return set()


def _taught(log: Log) -> set[Taught]:
    return {seat.taught for seat in log.seats if seat.taught}
