"""What the history holds."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Score:
    player: str
    lines: Mapping[str, int]
    total: int
    won: bool  # never true of someone who played alone


@dataclass(frozen=True)
class Summary:
    """A game as the list shows it."""

    id: str
    game: str
    played: datetime
    scores: tuple[Score, ...] = ()
    rules: tuple[str, ...] = ()
    sample: bool = False  # left out of the standings
    confirmed: bool = False


@dataclass(frozen=True)
class Record:
    summary: Summary
    state: str  # all that the page needs to reopen the game, as JSON


@dataclass(frozen=True)
class Standing:
    player: str
    games: int
    wins: int
    best: int
    mean: float
