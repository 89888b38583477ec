"""Where one more card would score most: the garden and the card as the two seats of a play.

The reader is imported where it is needed, so that two position files get their answer at once.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from scorer.errors import InputError
from scorer.play import Play
from scorer.play.actions import Action, Noted, Purpose, Seated, Turned
from scorer.play.seat import Seat
from scorer.rules import Garden
from scorer.rules.placing import Placement, is_card, laid, placements

if TYPE_CHECKING:
    from scorer.play.photos import PhotoReading
    from scorer.vision.garden.learn.known import KnownCard
    from scorer.vision.photo.decode import Photo

GARDEN, CARD = 1, 2  # the seats' numbers


def asking(garden: Seat, card: Seat | None) -> list[Action]:
    """What makes an empty play into this question."""
    seats = replace(garden, number=GARDEN), *([replace(card, number=CARD)] if card else [])
    return [Noted("purpose", Purpose.ADVICE), Seated(seats)]


def card_of(play: Play) -> Garden | None:
    """As it stands among the garden's cards. None until there is one, with four plots in a square."""
    cards = (play.estimate(seat).position.turned(seat.turn or 0) for seat in play.seats if seat.number == CARD)
    return next(filter(is_card, cards), None)


def best_places(play: Play) -> list[Placement]:
    card = card_of(play)
    return placements(play.estimate(play.seats[0]).position, card, play.rules) if card else []


def spare_card(found: PhotoReading, garden: Seat) -> Seat | None:
    """That which lies beside the garden in its photo."""
    from scorer.vision.garden.spare import read_spare_card

    reading = garden.reading and read_spare_card(found.photo, garden.reading, found.deck)
    return Seat(reading=type(reading).from_json(reading.to_json()), photo=garden.photo) if reading else None


def choosing(play: Play, cards: Sequence[KnownCard], number: int) -> tuple[list[Action], Photo]:
    """What makes that known card the one to place, and a picture of it."""
    from scorer.play.photos import stored
    from scorer.vision.garden.learn.known import as_photographed

    if not (0 <= number < len(cards) and cards[number].whole):
        raise InputError("That card has just been forgotten or taught again; choose it once more.")
    photo, reading = as_photographed(cards[number])
    seat, before = Seat(reading=reading, number=CARD, photo=stored(photo)), tuple(one.id for one in play.seats[1:])
    return [Seated((seat,), before), Turned(seat.id, _quarter_turns(cards, number, play.seats[0]))], photo


def _quarter_turns(cards: Sequence[KnownCard], number: int, garden: Seat) -> int:
    """Whether that known card must be turned to stand like the garden's, going by those of them that the deck knows.

    Cards that were taught in one photo stand alike, so they count for most.
    """
    votes, lesson = [0, 0], next(iter(cards[number].plots.values())).source[0]
    for seen in garden.reading.cards if garden.reading else ():
        if garden.reading and seen.taught is not None and seen.taught < len(cards) and cards[seen.taught].whole:
            known = cards[seen.taught].plots
            card, shown = Garden({cell: one.plot for cell, one in known.items()}), garden.reading.garden.plots
            for turns in range(4):
                plots = laid(card.turned(turns), *seen.cell)
                if all(plots[cell].kind == shown[cell].kind for cell in seen.shows):
                    votes[turns % 2] += 10 if known[0, 0].source[0] == lesson else 1
    return int(votes[1] > votes[0])
