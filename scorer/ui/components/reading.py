"""Reading a photo for the score screen: which game it shows, and whether it is a whole table."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from scorer.deck import Deck
from scorer.errors import InputError
from scorer.games import game_in
from scorer.ui.state.context import PageContext
from scorer.ui.state.model import GameModel
from scorer.ui.state.pictures import Picture, for_storage
from scorer.ui.state.table import Seat
from scorer.vision.photo.decode import Photo

Enlarge = Callable[[], Photo]  # the same photo with the pixels that a whole table needs


@dataclass(frozen=True)
class Read:
    game: GameModel
    picture: Picture
    seat: Seat  # with its trouble, if the photo could not be read


def read_photo(context: PageContext, photo: Photo, enlarge: Enlarge | None, *, sample: bool, told: bool) -> Read:
    """Unless the game is `told`, the photo decides it."""
    game, picture = context.game, for_storage(photo)
    seat = Seat(0, photo=picture.stored, sample=sample)
    deck = context.deck_for(seat)
    if context.teaching:
        game.definition.refuse_other_games(photo)
        found = Read(game, picture, seat.with_draft(game.teaching_flow.read(photo, deck)))
    else:
        games = [game] if told or sample else _likeliest(context, photo)
        found = _first_read(games, Read(game, picture, seat), photo, enlarge, deck)
    context.session.notices += [notice for notice in deck.notices if notice not in context.session.notices]
    return found


def _likeliest(context: PageContext, photo: Photo) -> list[GameModel]:
    """A game that the photo gives evidence of is sure. Otherwise the chosen one is tried too, if need be."""
    chosen, shown = context.game, context.games[game_in(photo).name]
    if shown.definition.evidence:
        return [shown]
    return [shown, chosen] if chosen.definition.evidence else [chosen]


def _first_read(games: list[GameModel], blank: Read, photo: Photo, enlarge: Enlarge | None, deck: Deck) -> Read:
    for game in games:
        try:
            found = replace(blank, game=game, seat=game.read(blank.seat, photo, deck))
        except InputError as error:
            found = replace(blank, game=game, seat=replace(blank.seat, trouble=str(error)))
        if enlarge and game.may_be_table(found.seat):
            with suppress(InputError):
                larger = enlarge()
                picture = for_storage(larger)
                found = Read(game, picture, game.read_table(replace(blank.seat, photo=picture.stored), larger, deck))
        if found.seat.draft is not None:
            break
    return found
