"""From a photo to seats: which game and deck it shows, whether it is a whole table, and its readings.

The page, the commands and the benchmarks all read their photos here.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeAlias

from scorer.deck import Deck, Shelf
from scorer.errors import InputError
from scorer.games import GAMES, Game, refuse_too_many
from scorer.play.decks import other_deck_for
from scorer.play.model import Reading, model_of
from scorer.play.seat import Seat, StoredPhoto
from scorer.vision.photo.decode import TABLE_SIDE, WORKING_SIDE, Photo, decode_photo


class PhotoFile(NamedTuple):
    name: str
    data: bytes


Source: TypeAlias = Photo | PhotoFile  # only a file can be decoded again, with the pixels that a whole table needs


@dataclass(frozen=True)
class PhotoReading:
    game: Game[Any]
    photo: Photo  # as it was read
    table: bool  # whether it was read as one
    deck: Deck  # by which it was read
    seats: tuple[Seat, ...]  # one with its trouble, if the photo could not be read

    def wanted(self, table: bool) -> list[Seat]:
        """For a caller who has said whether the photo is a `table`, and has no way on from an unread one."""
        if trouble := self.seats[0].trouble:
            raise InputError(trouble)
        if table or len(self.seats) == 1:
            return list(self.seats)
        seat = max(self.seats, key=lambda seat: seat.reading.area if seat.reading else 0)
        warning = f"The photo shows {len(self.seats)} {self.game.noun}s and one was taken; add --table to take all."
        return [replace(seat, remarks=(warning,))]


def read_seats(
    source: Source,
    decks: Deck | Shelf,
    *,
    game: Game[Any] | None = None,
    expected: Game[Any] | None = None,
    table: bool = False,
    midgame: bool = False,
    options: Mapping[str, Any] | None = None,
) -> PhotoReading:
    """Unless the `game` is given, the photo tells it. A photo of another game than the given one is refused.

    Of a shelf, the deck in use reads it, unless only another deck has these cards.
    """
    options = {**(options or {}), **({"midgame": True} if midgame else {})}
    if isinstance(decks, Deck):
        return _read_with_deck(source, decks, game, expected, table, options)
    found = _read_with_deck(source, decks.current(), game, expected, table, options)
    if other := other_deck_for(found.game, found.photo, found.seats, decks):
        return _read_with_deck(source, other, found.game, None, table, options)
    return found


def _read_with_deck(
    source: Source,
    deck: Deck,
    game: Game[Any] | None,
    expected: Game[Any] | None,
    table: bool,
    options: Mapping[str, Any],
) -> PhotoReading:
    photo, failures = decoded(source, table), {}
    for candidate in [game] if game else likeliest_games(photo, expected):
        found = _read(candidate, photo, deck, table, options)
        readings = [seat.reading for seat in found.seats if seat.reading]
        if game and not (readings and model_of(game).is_plain(readings[0])):
            refuse_other_games(game, photo)
        if not table and "frame" not in options and model_of(candidate).may_be_table(readings, photo):
            larger = _read(candidate, decoded(source, True), deck, True, options)
            found = found if larger.seats[0].trouble else larger
        if not found.seats[0].trouble:
            return found
        failures[candidate] = found
    return failures[expected if expected in failures else next(iter(failures))]


def read_game(
    photos: Sequence[Source],
    decks: Deck | Shelf,
    game: Game[Any] | None,
    table: bool,
    options: Mapping[str, Any] | None = None,
) -> list[PhotoReading]:
    """The photos of one game. Unless the `game` is given, the first of them tells it."""
    found: list[PhotoReading] = []
    for photo in photos:
        found.append(read_seats(photo, decks, game=game, table=table, options=options))
        refuse_too_many(game := found[0].game, len(photos), "photos")
    return found


def read_cards(photo: Photo, deck: Deck, game: Game[Any], options: Mapping[str, Any] | None = None) -> Seat:
    refuse_other_games(game, photo)
    return _seats(game, photo, [model_of(game).read_cards(photo, deck, **options or {})])[0]


def likeliest_games(photo: Photo, expected: Game[Any] | None = None) -> list[Game[Any]]:
    """A game that shows plainly is sure. Else those that cannot be told by sight come first.

    Amid a play only its own game is tried besides, so that a poor photo is not taken for a few stray dice.
    """
    if shown := [game for game in GAMES.values() if model_of(game).shown_in(photo)]:
        return shown[:1]
    games = sorted(GAMES.values(), key=lambda game: model_of(game).recognisable)
    if expected is None:
        return games
    return [games[0], expected] if model_of(expected).recognisable else [expected]


def refuse_other_games(game: Game[Any], photo: Photo) -> None:
    for other in GAMES.values():
        if other is not game and model_of(other).shown_in(photo):
            raise InputError(f"{photo.name} shows {other.title} and not {game.title}; score it as {other.title}.")


def stored(photo: Photo) -> StoredPhoto:
    height, width = (float(side * photo.scale) for side in photo.pixels.shape[:2])
    return StoredPhoto(photo.digest or photo.name, photo.name, float(photo.scale), width, height)


def decoded(source: Source, table: bool = False) -> Photo:
    if isinstance(source, Photo):
        return source
    return decode_photo(source.data, source.name, side=TABLE_SIDE if table else WORKING_SIDE)


def _read(game: Game[Any], photo: Photo, deck: Deck, table: bool, options: Mapping[str, Any]) -> PhotoReading:
    try:
        seats = _seats(game, photo, model_of(game).read(photo, deck, table, **options))
    except InputError as error:
        seats = (
            Seat(photo=stored(photo), trouble=str(error) if photo.name in str(error) else f"{photo.name}: {error}"),
        )
    return PhotoReading(game, photo, table, deck, seats)


def _seats(game: Game[Any], photo: Photo, readings: Sequence[Reading]) -> tuple[Seat, ...]:
    """Each reading is rounded as for storing, so that a command, a benchmark and a saved play all weigh the same."""
    return tuple(Seat(reading=model_of(game).reading_from_json(one.to_json()), photo=stored(photo)) for one in readings)
