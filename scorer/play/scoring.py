"""A table's score sheet, with what ties each player on it to their seat and name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from threading import Lock
from typing import Any

from cachetools import LRUCache, cached

from scorer.games import Game
from scorer.play.seat import Seat
from scorer.play.table import Table
from scorer.rules import Evidence, Line, Player, Sheet
from scorer.rules.pads import Column
from scorer.rules.words import distinct


@dataclass(frozen=True)
class Place:
    """A player as the table knows them."""

    key: str
    seat: str  # empty on the score pad
    unnamed: str  # what they are called without a name
    player: Player
    column: Column | None = None  # on the score pad


@dataclass(frozen=True)
class Scores:
    sheet: Sheet
    places: tuple[Place, ...]  # in the order of the sheet's players
    warnings: Mapping[str, Sequence[str]]  # by seat

    @property
    def ranked(self) -> list[Place]:
        return sorted(self.places, key=lambda place: -place.player.total)

    def player(self, key: str) -> Player | None:
        return next((place.player for place in self.places if place.key == key), None)


def score(game: Game[Any], table: Table, positions: Sequence[tuple[Seat, Any]]) -> Scores:
    places, warnings = _on_pad(game, table), {}
    for seat, position in positions:
        sheet = _sheet(game, position, table.rules)
        warnings[seat.id] = [warning.removeprefix(": ") for warning in sheet.warnings]
        if seat.number > game.most_positions:
            warnings[seat.id].append(f"At most {game.most_positions} people play; check that this is a {game.noun}.")
        for player in sheet.players:
            unnamed = player.name.capitalize() or f"{game.player} {seat.number}"
            places.append(Place(player.name or str(seat.number), seat.id, unnamed, player))
    shown = {key: f"{name}?" for key, name in table.names.items()} | table.given_names
    names = distinct(shown.get(place.key, place.unnamed) for place in places)
    places = [replace(one, player=replace(one.player, name=name)) for one, name in zip(places, names, strict=True)]
    whose = {place.seat: f"{place.player.name}: " for place in places if game.player}
    told = tuple(whose.get(seat, "") + warning for seat, own in warnings.items() for warning in own)
    return Scores(Sheet(game.name, tuple(place.player for place in places), told), tuple(places), warnings)


def _on_pad(game: Game[Any], table: Table) -> list[Place]:
    """Points that were typed as such, in an earlier release, stand like an own count."""
    counts = {key: table.counts.get(key, {}) for key in map(str, range(1, table.pad + 1))}
    columns = game.pad.columns(list(counts.values()), table.rules) if game.pad else ()
    places = []
    for (key, own), column in zip(counts.items(), columns, strict=False):
        lines = (Line(name, (Evidence("", points),), own.get(name)) for name, points in column.points.items())
        places.append(Place(key, "", f"Player {key}", Player("", tuple(lines)), column))
    return places


@cached(LRUCache(64), key=lambda game, position, rules: (game.name, repr(position), rules), lock=Lock())
def _sheet(game: Game[Any], position: Any, rules: frozenset[str]) -> Sheet:
    """Cached, since a tap changes one position only, and a tangled path takes long to search."""
    return game.score(position, rules)
