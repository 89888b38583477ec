"""What a game has taught the decks, kept in step with the game."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from scorer.deck import Deck, Shelf
from scorer.errors import InputError
from scorer.rules.words import listed
from scorer.ui.state.table import Seat


def lesson_ids(seats: Iterable[Seat]) -> dict[int, str]:
    """By seat. A lesson replaces the last from the same photo, so each garden in one photo needs an id of its own."""
    seats = [seat for seat in seats if not seat.sample]
    ids, uses = {seat.number: seat.lesson for seat in seats if seat.lesson}, Counter[str]()
    for seat in seats:
        while seat.photo and seat.number not in ids:
            digest = seat.photo.digest
            id = f"{digest}-{uses[digest]}" if uses[digest] else digest
            uses[digest] += 1
            if id not in ids.values():
                ids[seat.number] = id
    return ids


def as_if_taught(seats: Sequence[Seat]) -> list[Seat]:
    """The seats with the lessons that their photos have, even if they were taught some other way."""
    ids = lesson_ids(seats)
    return [replace(seat, lesson=ids[seat.number]) for seat in seats if seat.number in ids]


def decks_taught(shelf: Shelf, seats: Iterable[Seat]) -> list[Deck]:
    """The decks that now hold a lesson, and so a picture, of any of these seats."""
    ids = {seat.lesson for seat in seats if seat.lesson}
    found = []
    for deck in shelf.decks() if ids else ():
        with suppress(InputError):  # a deck from a newer version
            if ids.intersection(lesson.id for lesson in deck.lessons()):
                found.append(deck)
    return found


def forget(shelf: Shelf, seats: Iterable[Seat], *, sparing: Deck | None = None) -> list[Deck]:
    """Take the seats' lessons out of the decks, and return the decks that held any."""
    seats = list(seats)
    decks = [deck for deck in decks_taught(shelf, seats) if not sparing or deck.folder != sparing.folder]
    for deck in decks:
        for seat in seats:
            deck.remove(seat.lesson)
    return decks


def deck_names(decks: Iterable[Deck]) -> str:
    names = [f"'{deck.name}'" for deck in decks]
    return f"the deck{'s' * (len(names) > 1)} {listed(names)}"
