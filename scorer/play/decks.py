"""Which of the player's decks has the cards that a photo shows."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from scorer.deck import Deck, Shelf
from scorer.errors import InputError
from scorer.games import Game
from scorer.play.model import model_of
from scorer.play.seat import Seat
from scorer.vision.photo.decode import Photo


def other_deck_for(game: Game[Any], photo: Photo, seats: Sequence[Seat], shelf: Shelf) -> Deck | None:
    """Another deck than the one in use, if only that has these cards. One that was just made stays in use."""
    current = shelf.current()
    others = [deck for deck in shelf.decks() if deck.folder != current.folder and knows(game, deck)]
    if not others or (current.folder.exists() and not current.lessons()) or fits(game, photo, seats, current):
        return None
    return next((deck for deck in others if fits(game, photo, seats, deck)), None)


def knows(game: Game[Any], deck: Deck) -> bool:
    with suppress(InputError):  # a deck from a newer version
        return bool(deck.lessons(game.name))
    return False


def fits(game: Game[Any], photo: Photo, seats: Sequence[Seat], deck: Deck, loosely: bool = False) -> bool:
    readings = (seat.reading for seat in seats if seat.reading)
    return knows(game, deck) and any(model_of(game).fits(photo, reading, deck, loosely) for reading in readings)
