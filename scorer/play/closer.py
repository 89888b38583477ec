"""A second photo that adds to a seat's first, where a retake would replace it."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from scorer.deck import Deck
from scorer.errors import InputError
from scorer.play.actions import Action, Seated
from scorer.play.model import Model, Reading, model_of
from scorer.play.seat import Seat, StoredPhoto, new_id
from scorer.play.sighting import Sighting, Source, decoded, stored
from scorer.vision.photo.decode import Photo


class Closer(NamedTuple):
    old: Seat
    seat: Seat  # in its place, with its answers
    photo: Photo  # of the new seat: both photos as one
    back: Callable[[Any], Reading]  # to the pixels of the old seat's photo

    @property
    def actions(self) -> list[Action]:
        return [Seated((replace(self.seat, answers=()),), (self.old.id,)), *self.seat.answers]


def closer(
    model: Model, seats: Sequence[Seat], photo_of: Callable[[StoredPhoto], Photo], photo: Photo, deck: Deck
) -> Closer:
    """For the first of `seats` that `photo` shows a part of."""
    for old in seats:
        if old.reading and old.photo and (joined := model.joined(old, first := photo_of(old.photo), photo, deck)):
            digest = hashlib.sha256(f"{first.digest}{photo.digest}".encode()).hexdigest()[:24]
            both = replace(joined.photo, name=f"{first.name} with {photo.name}", digest=digest)
            id, reading = new_id(), model.reading_from_json(joined.reading.to_json())
            answers = tuple(replace(one, question=replace(one.question, seat=id)) for one in joined.answers)
            seat = Seat(id, reading, answers=answers, number=old.number, photo=stored(both), sample=old.sample)
            return Closer(old, seat, both, joined.back)
    raise InputError(
        f"{photo.name} fits nowhere in the earlier photo, so nothing has changed; "
        "take it so that both show at least one card clearly."
    )


def seats_with(sightings: Sequence[Sighting], table: bool, also: Sequence[Source], deck: Deck) -> list[Seat]:
    """The seats that a command wants, each with what the closer photos `also` show, in its own photo's pixels."""
    seats = [seat for one in sightings for seat in one.wanted(table)]
    photos = {stored(one.photo): one.photo for one in sightings}
    now, steps = list(seats), list[tuple[int, Closer]]()
    for source in also:
        step = closer(model_of(sightings[0].game), now, photos.__getitem__, decoded(source), deck)
        now[place := now.index(step.old)], photos[stored(step.photo)] = step.seat, step.photo
        steps.append((place, step))
    for place, step in reversed(steps):
        now[place] = replace(seats[place], reading=step.back(now[place].reading))
    return now
