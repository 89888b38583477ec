"""Teaching a deck from photos of its cards: the same questions as a play's, until the deck is right."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from threading import Lock
from typing import TYPE_CHECKING, Any

from cachetools import LRUCache, cached

from scorer.errors import InputError
from scorer.games import Game
from scorer.play.actions import Seated
from scorer.play.log import NOBODY, Log
from scorer.play.model import Model
from scorer.play.seat import Seat
from scorer.questions.common import Assessment, Estimate

if TYPE_CHECKING:
    from scorer.deck import Deck
    from scorer.vision.photo.decode import Photo

MAX_PHOTOS = 48  # one for each card


@dataclass(frozen=True, eq=False)
class Teaching(Log):
    """Each seat is a photo that waits to be taught."""

    @classmethod
    def from_photos(
        cls,
        photos: Sequence[Photo],
        deck: Deck,
        *,
        game: Game[Any] | None = None,
        reader_options: Mapping[str, Any] | None = None,
    ) -> Teaching:
        from scorer.play.photos import likeliest_games, read_cards

        teaching = cls(game or likeliest_games(photos[0])[0])
        for photo in photos:
            teaching = teaching.after(teaching.adding(read_cards(photo, deck, teaching.game, reader_options)))
        return teaching

    @cached_property
    def assessment(self) -> Assessment[Estimate[Any]]:
        return _assessed(self.model, self.seats) if self.seats else Assessment(())

    def adding(self, seat: Seat, retake: Seat | None = None) -> Seated:
        assert seat.photo
        if any(old.photo and old.photo.digest == seat.photo.digest for old in self.seats):
            raise InputError(f"{seat.photo.name} waits to be taught already, so it was left out; choose another photo.")
        if samples := [old for old in self.seats if old.sample != seat.sample]:  # another edition's cards give way
            if seat.sample:
                raise InputError("Your own photos wait to be taught, so the sample was left out; teach those first.")
            return Seated((replace(seat, number=1),), tuple(old.id for old in samples))
        if retake:
            return Seated((replace(seat, number=retake.number),), (retake.id,))
        if len(self.seats) >= MAX_PHOTOS:
            raise InputError(
                f"{seat.photo.name} was left out, because there are {MAX_PHOTOS} already; teach or discard those first."
            )
        return Seated((replace(seat, number=self.clock + max((old.number for old in self.seats), default=0)),))

    def without(self, taught: Collection[str]) -> Teaching:
        """Photos that were taught leave for good, and Undo starts afresh."""
        kept = tuple(replace(seat, answers=(), dismissed=()) for seat in self.seats if seat.id not in taught)
        said = (answer for seat in self.seats if seat.id not in taught for answer in seat.answers)
        return Teaching(self.game, self.id).after(Seated(kept), by=NOBODY).after(*said, by=NOBODY)

    def teach(self, seat: Seat, photo: Photo, deck: Deck, insist: bool = False, **options: Any) -> None:
        """Only what was answered is taught as certain."""
        self.model.teach_cards(photo, seat, self.estimate(seat), deck, insist, **options)


@cached(LRUCache(8), key=lambda _, seats: tuple((seat.id, seat.said) for seat in seats), lock=Lock())
def _assessed(model: Model, seats: Sequence[Seat]) -> Assessment[Estimate[Any]]:
    return model.assess_cards(seats)
