"""What lies on the table after some actions."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import assert_never

from scorer.errors import InputError
from scorer.play import actions
from scorer.play.seat import Seat, Taught
from scorer.questions.common import Answer


@dataclass(frozen=True)
class Table:
    seats: tuple[Seat, ...] = ()  # by number
    waiting: tuple[Seat, ...] = ()  # until someone says whether they are retakes, new players or a new game
    pad: int = 0  # the players on a score pad, which has no seats
    names: Mapping[str, str] = field(default_factory=dict)  # by player
    guessed: frozenset[str] = frozenset()  # the players whose names nobody has agreed to
    counts: Mapping[str, Mapping[str, int]] = field(default_factory=dict)  # by player and line
    rules: frozenset[str] = frozenset()
    notes: Mapping[str, str] = field(default_factory=dict)
    confirmed: tuple[int, ...] = ()  # the entries that were last vouched for
    confirmed_rules: frozenset[str] = frozenset()  # those in play then

    @property
    def given_names(self) -> dict[str, str]:
        return {key: name for key, name in self.names.items() if key not in self.guessed}

    def after(self, action: actions.Action, entry: int) -> "Table":
        """What is said of a seat that has gone changes nothing, since another phone may undo its photo."""
        match action:
            case Answer(question):
                return self._edited(question.seat, lambda seat: replace(seat, answers=(*seat.answers, action)))
            case actions.Skipped(question):
                return self._edited(question.seat, lambda seat: replace(seat, skipped=seat.skipped | {question}))
            case actions.Seated():
                return self._seated(action)
            case actions.PadSized(players):
                return replace(self._without(set(range(players + 1, self.pad + 1))), pad=players)
            case actions.Named(player, name, guessed):
                names = {key: one for key, one in {**self.names, player: name}.items() if one}
                others = self.guessed - {player}
                return replace(self, names=names, guessed=others | {player} if name and guessed else others)
            case actions.Counted(player, line, points):
                lines = {key: n for key, n in {**self.counts.get(player, {}), line: points}.items() if n is not None}
                counts = {key: own for key, own in {**self.counts, player: lines}.items() if own}
                return replace(self, counts=counts)
            case actions.Switched(rule, on):
                return replace(self, rules=self.rules | {rule} if on else self.rules - {rule})
            case actions.Turned(id, turn):
                return self._edited(id, lambda seat: replace(seat, turn=turn))
            case actions.Grown(id, cell):
                return self._edited(id, lambda seat: replace(seat, reach=(*seat.reach, cell)))
            case actions.Dismissed(id, warning):
                return self._edited(id, lambda seat: replace(seat, dismissed=(*seat.dismissed, warning)))
            case actions.Noted(about, text):
                return replace(self, notes={**self.notes, about: text})
            case actions.Confirmed(deck, lessons, entries, insist):
                taught = {id: Taught(lesson, deck, entry, insist) for id, lesson in lessons}
                seats = tuple(replace(seat, taught=taught.get(seat.id)) for seat in self.seats)
                return replace(self, seats=seats, confirmed=entries, confirmed_rules=self.rules)
            case _:
                assert_never(action)

    def _edited(self, id: str, edit: Callable[[Seat], Seat]) -> "Table":
        return replace(self, seats=tuple(edit(seat) if seat.id == id else seat for seat in self.seats))

    def _seated(self, action: actions.Seated) -> "Table":
        every = [*(seat for seat in (*self.seats, *self.waiting) if seat.id not in action.replacing), *action.seats]
        seats = tuple(sorted((seat for seat in every if seat.number), key=lambda seat: seat.number))
        numbers = {seat.number for seat in seats}
        if len(numbers) < len(seats):
            raise InputError("Another photo has taken that place since; remove it, and add the earlier one again.")
        table = self._without({seat.number for seat in self.seats} - numbers)
        table = table if seats or not self.seats else replace(table, names={}, guessed=frozenset(), counts={})
        waiting = tuple(seat for seat in every if not seat.number)
        guessed = table.guessed | (table.names.keys() & map(str, action.unlike))
        return replace(table, seats=seats, waiting=waiting, guessed=guessed)

    def _without(self, players: set[int]) -> "Table":
        """A name and own counts go with their player."""
        gone = set(map(str, players))
        names = {key: name for key, name in self.names.items() if key not in gone}
        counts = {key: own for key, own in self.counts.items() if key not in gone}
        return replace(self, names=names, guessed=self.guessed - gone, counts=counts)
