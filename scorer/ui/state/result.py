"""A table's score, with what ties each player on the sheet to their seat and name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from scorer.rules import Player, Sheet


@dataclass(frozen=True)
class PlayerSlot:
    """A player as the table knows them."""

    key: str  # in Table.names
    seat: int
    unnamed: str  # what they are called without a name


@dataclass(frozen=True)
class Doubt:
    """How sure a result is."""

    questions: int = 0  # about as many are left
    winner_open: bool = False
    lines: frozenset[tuple[str, str]] = frozenset()  # that may be wrong, by the player's key and the line's name

    @property
    def settled(self) -> bool:
        return not (self.questions or self.winner_open or self.lines)


@dataclass(frozen=True)
class Result:
    sheet: Sheet  # under the players' names
    slots: tuple[PlayerSlot, ...]  # in the order of the sheet's players
    warnings: Mapping[int, Sequence[str]]  # by seat

    def player(self, key: str) -> Player | None:
        return next((player for slot, player in self.ranked() if slot.key == key), None)

    def ranked(self) -> list[tuple[PlayerSlot, Player]]:
        return sorted(zip(self.slots, self.sheet.players, strict=True), key=lambda pair: -pair[1].total)


def with_names(sheet: Sheet, slots: Sequence[PlayerSlot], names: Mapping[str, str]) -> Sheet:
    """`sheet` with each player called by their name, and no two alike."""
    players: list[Player] = []
    for slot, player in zip(slots, sheet.players, strict=True):
        name = names.get(slot.key, slot.unnamed)
        while name in (other.name for other in players):
            name += f" ({slot.unnamed})"
        players.append(replace(player, name=name))
    return replace(sheet, players=tuple(players))
