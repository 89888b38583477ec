"""Who has done how well. Only named players count, and only in finished games without a sample."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, permutations
from statistics import fmean
from typing import NamedTuple

from scorer.history.people import person
from scorer.history.records import Score, Summary


class Result(NamedTuple):
    game: Summary
    score: Score


class Rivalry(NamedTuple):
    """How often `player` scored more than `other`, and less."""

    player: str
    other: str
    games: int
    ahead: int
    behind: int


@dataclass(frozen=True)
class Standing:
    results: list[Result]  # one person's, newest first

    @property
    def player(self) -> str:
        return self.results[0].score.player

    @property
    def games(self) -> int:
        return len(self.results)

    @property
    def wins(self) -> int:
        return sum(one.score.won for one in self.results)

    @property
    def points(self) -> int:
        return sum(one.score.total for one in self.results)

    @property
    def mean(self) -> float:
        return self.points / self.games

    @property
    def best_first(self) -> list[Result]:
        """Only a sure total is a record, and of equal ones the earliest."""
        return sorted((one for one in reversed(self.results) if not one.score.unsure), key=lambda one: -one.score.total)

    def line_means(self) -> Iterator[tuple[str, float, float]]:
        """Each line, with the player's mean and that of everyone at the same tables."""
        own, table = defaultdict[str, list[int]](list), defaultdict[str, list[int]](list)
        for game, score in self.results:
            for line, points in score.lines.items():
                own[line].append(points)
                table[line] += [other.lines[line] for other in game.scores if line in other.lines]
        return ((line, fmean(points), fmean(table[line])) for line, points in own.items())

    def records(self) -> Iterator[tuple[str, int, Summary]]:
        """Each with its figure, and the game that set it."""
        sure = self.best_first
        for game, score in sure[:1]:
            yield "Best total", score.total, game
        for line in dict.fromkeys(line for one in sure for line in one.score.lines):
            game, score = max(sure, key=lambda one: one.score.lines.get(line, 0))
            if score.lines.get(line, 0) > 0:  # nobody is proud of their gravel
                yield f"Best {line}", score.lines[line], game
        if wins := [one.game for one in sure if one.score.won and not any(other.unsure for other in one.game.scores)]:
            yield "Widest win", _margin(widest := max(wins, key=_margin)), widest
        if runs := [list(run) for won, run in groupby(self.results, lambda one: one.score.won) if won]:
            yield "Most wins in a row", len(longest := max(runs, key=len)), longest[0].game


def _margin(game: Summary) -> int:
    totals = sorted(one.total for one in game.scores)[-2:]
    return totals[-1] - totals[0]


def standings(games: Iterable[Summary]) -> list[Standing]:
    """Of games that come newest first; most wins first."""
    results = defaultdict(list)
    for game in games:
        for score in game.scores if game.counts else ():
            if score.named:
                results[person(score.player)].append(Result(game, score))
    return sorted(map(Standing, results.values()), key=lambda one: (-one.wins, -one.mean, one.player))


def rivalries(games: Iterable[Summary]) -> list[Rivalry]:
    """Each two people who have played each other, those with most games first."""
    names: dict[str, str] = {}
    met, ahead = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for game in games:
        named = [(names.setdefault(person(one.player), one.player), one.total) for one in game.scores if one.named]
        for (one, own), (other, theirs) in permutations(named if game.counts else [], 2):
            met[one, other] += 1
            ahead[one, other] += own > theirs
    return [
        Rivalry(one, other, count, ahead[one, other], ahead[other, one])
        for (one, other), count in met.most_common()
        if (ahead[one, other], other) > (ahead[other, one], one)
    ]
