"""The log that a play and a teaching share: all else is worked out from it, and Undo takes an entry off."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self, TypeVar

from scorer.errors import InputError
from scorer.games import Game
from scorer.play.actions import Action, Dismissed, Purpose, Seated
from scorer.play.model import Model, model_of
from scorer.play.seat import Seat, new_id
from scorer.play.table import Table
from scorer.questions.common import Answer, Assessment, Estimate, Question

ANYONE, NOBODY = "", "-"  # in place of a phone, as who may undo an entry
SomeLog = TypeVar("SomeLog", bound="Log")


@dataclass(frozen=True)
class Entry:
    """One thing done."""

    number: int
    actions: tuple[Action, ...]
    words: str = ""  # what Undo says it takes back
    by: str = ANYONE
    tap: int = 0  # as that phone counts its taps, so that one sent again after a restart is known


@dataclass(frozen=True, eq=False)
class Log(ABC):
    game: Game[Any]
    id: str = field(default_factory=new_id)
    entries: tuple[Entry, ...] = ()
    undone: tuple[Entry, ...] = ()  # for Redo, the latest last

    @property
    def model(self) -> Model:
        return model_of(self.game)

    @cached_property
    def table(self) -> Table:
        table = Table()
        for entry in self.entries:
            for action in entry.actions:
                table = table.after(action, entry.number)
        return table

    @property
    def purpose(self) -> str:
        """Empty for a game."""
        return self.table.notes.get("purpose", "")

    @cached_property
    def seats(self) -> tuple[Seat, ...]:
        """Those that were read or entered, each with its own counts."""
        counts, alone = self.table.counts, self.game.player
        midgame, in_full = self.purpose == Purpose.STANDING, self.purpose == Purpose.ADVICE
        return tuple(
            replace(
                seat, overrides=counts.get(str(seat.number), {}) if alone else counts, midgame=midgame, in_full=in_full
            )
            for seat in self.table.seats
            if not seat.trouble
        )

    def seat(self, id: str) -> Seat:
        if seat := next((seat for seat in (*self.seats, *self.table.seats) if seat.id == id), None):
            return seat
        raise InputError("That photo has just been replaced or removed, so the tap was dropped; look again.")

    @property
    def photos(self) -> set[str]:
        """The digest of each photo that is on the table, or that Undo or Redo can bring back."""
        seatings = (one for entry in (*self.entries, *self.undone) for one in entry.actions if isinstance(one, Seated))
        return {seat.photo.digest for seating in seatings for seat in seating.seats if seat.photo}

    @property
    def lesson_ids(self) -> dict[str, str]:
        """By seat. A lesson replaces the last from the same photo, so each garden in one photo has an id of its own."""
        ids = {seat.id: seat.taught.lesson for seat in self.seats if seat.taught}
        for seat in () if self.purpose else self.seats:
            if seat.photo and not seat.sample and seat.id not in ids:
                free = (seat.photo.digest + (f"-{count}" if count > 0 else "") for count in range(len(self.seats)))
                ids[seat.id] = next(id for id in free if id not in ids.values())
        return ids

    @property
    @abstractmethod
    def assessment(self) -> Assessment[Estimate[Any]]:
        """Of `seats`."""

    @property
    def question(self) -> Question | None:
        return self.assessment.question

    def estimate(self, seat: Seat) -> Estimate[Any]:
        return self.assessment.estimates[[one.id for one in self.seats].index(seat.id)]

    def photo_warnings(self, seat: Seat) -> list[str]:
        """Each lasts until what it puts in doubt has been checked."""
        return [seat.trouble] if seat.trouble else list(self.estimate(seat).warnings)

    def dismissal(self, seat: Seat, warning: str) -> Action:
        """Whoever puts away a warning about the number of pieces vouches for that number."""
        return self.estimate(seat).miscounts.get(warning) or Dismissed(seat.id, warning)

    def reading(self, seat: Seat) -> dict[str, Any]:
        """As `scorer read --json` prints it."""
        report = self.model.report(seat, self.estimate(seat))
        return report | {"warnings": [*report["warnings"], *seat.remarks]}

    def readings(self) -> list[dict[str, Any]]:
        return list(map(self.reading, self.seats))

    @property
    def clock(self) -> int:
        """The number of the next entry."""
        return 1 + max((entry.number for entry in (*self.entries, *self.undone)), default=0)

    def after(self, *actions: Action, words: str = "", by: str = ANYONE, tap: int = 0) -> Self:
        """With one more entry, unless it changes nothing."""
        brought = {seat.id for one in actions if isinstance(one, Seated) for seat in one.seats}  # with their answers
        for action in actions:
            if isinstance(action, Answer) and action.question.seat not in brought:
                self.model.check(self.seat(action.question.seat), action)
        entry = Entry(self.clock, actions, words, by, tap)
        later = replace(self, entries=(*self.entries, entry), undone=tuple(one for one in self.undone if one.by != by))
        return self if later.table == self.table else later

    def amended(self, number: int, *actions: Action) -> Self:
        """With what follows from an entry put into it, so that Undo takes back both. Its own last action stays last."""
        entries = (
            replace(one, actions=(*one.actions[:-1], *actions, one.actions[-1])) if one.number == number else one
            for one in self.entries
        )
        return replace(self, entries=tuple(entries))

    def answer_since(self, question: Question, clock: int) -> Answer | None:
        """The latest."""
        answers = (one for entry in reversed(self.entries) if entry.number >= clock for one in entry.actions)
        return next((one for one in answers if isinstance(one, Answer) and one.question == question), None)

    def photos_of_tap(self, by: str, tap: int) -> set[str]:
        return replace(
            self, entries=tuple(one for one in self.entries if (one.by, one.tap) == (by, tap)), undone=()
        ).photos

    def has_tap(self, by: str, tap: int) -> bool:
        return any((entry.by, entry.tap) == (by, tap) for entry in (*self.entries, *self.undone))

    def to_undo(self, by: str = ANYONE) -> Entry | None:
        """Each phone takes back its own."""
        return next((entry for entry in reversed(self.entries) if entry.by in (by, ANYONE)), None)

    def to_redo(self, by: str = ANYONE) -> Entry | None:
        return next((entry for entry in reversed(self.undone) if entry.by == by), None)

    def undo(self, by: str = ANYONE) -> Self:
        if (entry := self.to_undo(by)) is None:
            return self
        entries = tuple(one for one in self.entries if one is not entry)
        return replace(self, entries=entries, undone=(*self.undone, replace(entry, by=by)))._checked()

    def redo(self, by: str = ANYONE) -> Self:
        if (entry := self.to_redo(by)) is None:
            return self
        undone = tuple(one for one in self.undone if one is not entry)
        return replace(self, entries=(*self.entries, entry), undone=undone)._checked()

    def _checked(self) -> Self:
        _ = self.table  # refuses two photos in one place
        return self
