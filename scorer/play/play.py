"""One game as it was played. Its positions, its sheet and its next question all follow from its log."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from enum import StrEnum
from functools import cached_property
from threading import Lock
from typing import TYPE_CHECKING, Any

from cachetools import LRUCache, cached

from scorer.errors import InputError
from scorer.games import Game, rules_for
from scorer.play import actions
from scorer.play.log import NOBODY, Log
from scorer.play.model import Model
from scorer.play.scoring import Place, Scores, score
from scorer.play.seat import Seat
from scorer.questions.common import Answer, Assessment, Estimate
from scorer.rules import Sheet

if TYPE_CHECKING:
    from scorer.deck import Deck, Shelf
    from scorer.play.photos import Source


class Unfinished(StrEnum):
    """Why a play stays out of the standings. Only an unsure one has a winner."""

    UNREAD = "unread"  # a photo could not be read, or has no place yet
    EMPTY = "empty"  # a player has nothing to score
    NO_GAME = "no game"  # it has another purpose
    INCOMPLETE = "incomplete"  # dice are missing or too many, or the pad has a blank or a count that cannot be
    ALONE = "alone"  # it was left after the first player, or before the last of a rematch
    OPEN = "open"  # a doubt could change the winner
    UNSURE = "unsure"  # a doubt could change a total


@dataclass(frozen=True)
class Final:
    """How a play stood when it was finished. It holds until its entries change, even in a later release."""

    positions: Mapping[str, Any]  # by seat
    position_entries: tuple[int, ...]  # the numbers of the entries that the positions follow from
    result_entries: tuple[int, ...]  # of the others that the result follows from
    unsure: tuple[str, ...] = ()  # the players whose totals were accepted in doubt


@dataclass(frozen=True, eq=False)
class Play(Log):
    final: Final | None = None

    @classmethod
    def of(cls, game: Game[Any], rules: Iterable[str] = (), seats: Sequence[Seat] = ()) -> Play:
        """With `seats` as the players, in that order."""
        placed = tuple(replace(seat, number=number) for number, seat in enumerate(seats, 1))
        switched = (actions.Switched(rule, True) for rule in sorted(rules_for(game, rules)))
        return cls(game).after(*switched, *([actions.Seated(placed)] if placed else []), by=NOBODY)

    @classmethod
    def from_photos(
        cls,
        photos: Sequence[Source],
        decks: Deck | Shelf,
        rules: Iterable[str] = (),
        *,
        game: Game[Any] | None = None,
        table: bool = False,
        also: Sequence[Source] = (),
        reader_options: Mapping[str, Any] | None = None,
    ) -> Play:
        """A position from each photo, or with `table` all that it shows. The first photo tells the `game`."""
        from scorer.play.closer import with_closer_photos
        from scorer.play.photos import read_game

        found = read_game(photos, decks, game, table, reader_options)
        return cls.of(found[0].game, rules, [seat for own in with_closer_photos(found, table, also) for seat in own])

    @property
    def rules(self) -> frozenset[str]:
        return self.table.rules

    @property
    def begun(self) -> bool:
        return bool(self.table.seats or self.table.pad)

    @property
    def sample(self) -> bool:
        return "sample" in self.table.notes or any(seat.sample for seat in self.table.seats)

    @property
    def starter(self) -> str:
        """The key of the start player, if that is known."""
        drawn = (key for key, name in self.table.names.items() if name == self.table.notes.get("drawn"))
        return self.table.notes.get("starter", next(drawn, ""))

    @property
    def party(self) -> list[str]:
        """Who played the game of which this is the rematch, with "" for each who had no name."""
        return self.table.notes["party"].split("\n") if "party" in self.table.notes else []

    @property
    def awaited(self) -> list[str]:
        """Those of the party who are still to come, while a rematch is photographed one garden at a time."""
        seats = self.table.seats
        singly = self.game.player and len({seat.photo for seat in seats}) == len(seats) > 0
        return self.party[len(seats) :] if singly and not self.table.confirmed else []

    def agreeing_to_names(self) -> list[actions.Named]:
        """Whoever goes on from a result has seen the guessed names beside the gardens."""
        return [actions.Named(key, self.table.names[key]) for key in sorted(self.table.guessed)]

    @cached_property
    def played(self) -> datetime:
        noted = self.table.notes.get("played")
        return datetime.fromisoformat(noted) if noted else datetime.now(UTC)

    @cached_property
    def assessment(self) -> Assessment[Estimate[Any]]:
        if all(seat.position is not None and not (seat.answers or seat.overrides) for seat in self.seats):
            return Assessment(tuple(Estimate(position=seat.position) for seat in self.seats))  # with no reader loaded
        found = _assessed(self.model, self.seats, self.rules)
        if self._was_sure:
            return Assessment(tuple(one.settled() for one in found.estimates))
        return found

    def estimate(self, seat: Seat) -> Estimate[Any]:
        estimate = super().estimate(seat)
        if self.purpose or not (self.final and self.has_final_positions):
            return estimate
        return replace(
            estimate, position=replace(self.final.positions[seat.id], overrides=self.seat(seat.id).overrides)
        )

    @cached_property
    def scores(self) -> Scores:
        return self.scores_under(self.rules)

    def scores_under(self, rules: frozenset[str]) -> Scores:
        positions = [(seat, self.estimate(seat).position) for seat in self.seats]
        return score(self.game, replace(self.table, rules=rules), positions)

    @property
    def sheet(self) -> Sheet:
        return self.scores.sheet

    @property
    def places(self) -> tuple[Place, ...]:
        return self.scores.places

    @property
    def confidence(self) -> float:
        """The probability that every line of every player is right."""
        chance = 1.0
        for estimate in self.assessment.estimates:
            chance *= estimate.confidence
        return chance

    @cached_property
    def unsure_lines(self) -> frozenset[tuple[str, str]]:
        """By the player's key and the line's name."""
        return frozenset(
            (player or str(seat.number), line)
            for seat in self.seats
            for player, line in self.estimate(seat).unsure_lines
        )

    def is_sure(self, player: str) -> bool:
        return all(key != player for key, _ in self.unsure_lines)

    @property
    def unsure_players(self) -> tuple[str, ...]:
        """For the history, where a finished play stays as it was stored."""
        if self.final and self._is_final:
            return self.final.unsure
        return tuple(place.key for place in self.places if not self.is_sure(place.key))

    def warnings(self, seat: Seat) -> list[str]:
        return [*self.photo_warnings(seat), *self.problems(seat)]

    def problems(self, seat: Seat) -> list[str]:
        """What no finished game would leave on the table, unless someone has vouched for it."""
        if seat.trouble or not self.game.size((estimate := self.estimate(seat)).position):
            return []
        vouched = [warning for warning, answer in estimate.miscounts.items() if answer in seat.answers]
        return [warning for warning in self.scores.warnings[seat.id] if warning not in (*seat.dismissed, *vouched)]

    @cached_property
    def unfinished(self) -> Unfinished | None:
        """The one rule for whether there is a result. By confirming, the players vouch for what is in doubt."""
        table, estimates = self.table, [self.estimate(seat) for seat in self.seats]
        if table.waiting or len(self.seats) < len(table.seats):
            return Unfinished.UNREAD
        if self._is_final and not self.purpose:
            return None
        blank_seat = any(not (self.game.size(one.position) or one.position.overrides) for one in estimates)
        if not self.places or blank_seat or len(table.counts) < table.pad:
            return Unfinished.EMPTY
        if self.purpose:
            return Unfinished.NO_GAME
        if self.confirmed:
            return None
        if (
            self._pad_has_faults
            or self.seems_midgame
            or any(one in self.estimate(seat).miscounts for seat in self.seats for one in self.problems(seat))
        ):
            return Unfinished.INCOMPLETE
        if len(self.places) < 2 or self.awaited:
            return Unfinished.ALONE
        return Unfinished.OPEN if not self.assessment.winner_sure else Unfinished.UNSURE if self.unsure_lines else None

    @property
    def winners(self) -> tuple[str, ...]:
        """Nobody wins alone, or while that is in doubt."""
        return self.sheet.winners if self.places[1:] and self.unfinished in (None, Unfinished.UNSURE) else ()

    @cached_property
    def entries_to_confirm(self) -> tuple[int, ...]:
        return self._entries_with(Answer, actions.Seated, actions.Counted, actions.PadSized)

    @property
    def confirmed(self) -> bool:
        """Nobody has vouched for the blanks or doubts that other rules bring."""
        if not self.entries_to_confirm or self.table.confirmed != self.entries_to_confirm:
            return False
        return self.table.confirmed_rules == self.rules or not (self._pad_has_faults or self.unsure_lines)

    @property
    def seems_midgame(self) -> bool:
        """Unless someone has vouched for what is odd about it."""
        return any(self.problems(seat) and self.game.seems_midgame(self.estimate(seat).position) for seat in self.seats)

    @property
    def _pad_has_faults(self) -> bool:
        return any(place.column and place.column.fault for place in self.places)

    @property
    def can_confirm(self) -> bool:
        return self.unfinished not in (Unfinished.UNREAD, Unfinished.EMPTY, Unfinished.NO_GAME)

    def confirmation(self, deck: str, insist: bool = False) -> actions.Confirmed:
        if not self.can_confirm:
            raise InputError("A photo is unread or a player has nothing to score; mend or remove that first.")
        return actions.Confirmed(deck, tuple(self.lesson_ids.items()), self.entries_to_confirm, insist)

    def finalised(self, positions: Mapping[str, Any] | None = None) -> Play:
        """With its final positions stored if it is finished, or with those that it is known to have ended on."""
        if positions is None and self.unfinished:
            return self
        unsure = self.unsure_players if positions is None else ()
        if unsure and self.final and not self.final.unsure and self.has_final_positions:
            return self  # it is still sure under the rules that it ended on, to which it may come back
        positions = positions or {seat.id: self.estimate(seat).position for seat in self.seats}
        return replace(self, final=Final(positions, self._position_entries, self._result_entries, unsure))

    @property
    def has_final_positions(self) -> bool:
        """Whether its final positions still stand."""
        return bool(self.final and self.final.position_entries == self._position_entries)

    @cached_property
    def _is_final(self) -> bool:
        """Whether it stands as it was when finished. A rule that was switched on and off again changes nothing."""
        if not (
            self.final and self.has_final_positions and set(self.final.result_entries) <= set(self._result_entries)
        ):
            return False
        since = set(self._result_entries).difference(self.final.result_entries)
        then = replace(self, entries=tuple(one for one in self.entries if one.number not in since)).table
        return (then.rules, then.counts, then.pad) == (self.rules, self.table.counts, self.table.pad)

    @property
    def _was_sure(self) -> bool:
        """A score that was sure when it was finished stays so, whatever a later release would have asked."""
        return bool(self.final and self._is_final and not self.final.unsure)

    @cached_property
    def _position_entries(self) -> tuple[int, ...]:
        return self._entries_with(Answer, actions.Seated)

    @cached_property
    def _result_entries(self) -> tuple[int, ...]:
        return self._entries_with(
            actions.Counted, actions.Switched, actions.PadSized, actions.Confirmed, actions.Dismissed
        )

    def _entries_with(self, *kinds: type) -> tuple[int, ...]:
        return tuple(entry.number for entry in self.entries if any(isinstance(one, kinds) for one in entry.actions))


@cached(
    LRUCache(32),
    key=lambda _, seats, rules: (rules, *((seat.id, seat.said, repr(seat.overrides)) for seat in seats)),
    lock=Lock(),
)
def _assessed(model: Model, seats: Sequence[Seat], rules: frozenset[str]) -> Assessment[Estimate[Any]]:
    return model.assess(seats, rules)
