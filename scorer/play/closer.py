"""A second photo that adds to a seat's first, where a retake would replace it."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from scorer.deck import Deck
from scorer.errors import InputError
from scorer.play.actions import Action, Seated, Skipped
from scorer.play.model import Joined, Model, model_of
from scorer.play.photos import PhotoReading, Source, decoded, stored
from scorer.play.seat import Seat
from scorer.questions.common import Answer, Question
from scorer.vision.photo.decode import Photo


class Closer(NamedTuple):
    old: Seat
    seat: Seat  # in its place
    photo: Photo  # of the new seat: both photos as one
    joined: Joined

    def actions(self, old: Seat) -> list[Action]:
        """With all that has been said of the `old` seat, as it is by now."""

        def moved(question: Question) -> Question:
            return replace(self.joined.moved(question), seat=self.seat.id)

        said = (Answer(moved(answer.question), answer.value) for answer in old.answers)
        return [Seated((self.seat,), (old.id,)), *said, *(Skipped(moved(question)) for question in old.skipped)]


def closer(model: Model, seats: Sequence[Seat], photo_of: Callable[[Seat], Photo], photo: Photo, deck: Deck) -> Closer:
    """For the first of `seats` that `photo` shows a part of."""
    for old in seats:
        if old.reading and (joined := model.joined(old, first := photo_of(old), photo, deck)):
            digest = hashlib.sha256(f"{first.digest}{photo.digest}".encode()).hexdigest()[:24]
            both = replace(joined.photo, name=f"{first.name} with {photo.name}", digest=digest)
            reading = model.reading_from_json(joined.reading.to_json())
            seat = Seat(reading=reading, number=old.number, photo=stored(both), sample=old.sample)
            return Closer(old, seat, both, joined)
    raise InputError(
        f"{photo.name} fits nowhere in the earlier photo, so nothing has changed; "
        "take it so that both show at least one card clearly."
    )


def with_closer_photos(found: Sequence[PhotoReading], table: bool, also: Sequence[Source]) -> list[list[Seat]]:
    """The seats that a command wants of each photo, with what the photos in `also` add, in that photo's own pixels."""
    wanted = [one.wanted(table) for one in found]
    seats, photos = list(chain(*wanted)), {seat.id: one.photo for one in found for seat in one.seats}
    now, steps = list(seats), list[tuple[int, Closer]]()
    for source in also:
        step = closer(model_of(found[0].game), now, lambda seat: photos[seat.id], decoded(source), found[0].deck)
        now[place := now.index(step.old)], photos[step.seat.id] = step.seat, step.photo
        steps.append((place, step))
    for place, step in reversed(steps):
        now[place] = replace(seats[place], reading=step.joined.back(now[place].reading))
    return [[now[seats.index(seat)] for seat in own] for own in wanted]
