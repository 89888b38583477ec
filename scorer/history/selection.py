"""Choosing among the games of the history."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Any

from scorer.games import Game
from scorer.history.people import person
from scorer.history.records import Summary


@dataclass(frozen=True)
class Selection:
    rules: str = ""  # a way of scoring, or the name of a rule
    players: tuple[str, ...] = ()  # who all played
    first: date | None = None
    last: date | None = None

    def among(self, games: Iterable[Summary], game: Game[Any]) -> list[Summary]:
        wanted = set(map(person, self.players))

        def chosen(one: Summary) -> bool:
            return (
                (not self.rules or self.rules in (game.scoring(one.rules), *one.rules))
                and (not wanted or wanted <= {person(score.player) for score in one.scores if score.named})
                and (not self.first or self.first <= one.played.astimezone().date())
                and (not self.last or one.played.astimezone().date() <= self.last)
            )

        return list(filter(chosen, games))


def by_scoring(games: Iterable[Summary], game: Game[Any]) -> dict[str, list[Summary]]:
    """Basic and advanced totals do not compare. The way that was played last comes first."""
    groups: dict[str, list[Summary]] = {}
    for one in games:
        groups.setdefault(game.scoring(one.rules), []).append(one)
    return groups
