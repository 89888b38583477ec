"""What the history holds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime


@dataclass(frozen=True)
class Score:
    player: str
    lines: Mapping[str, int]
    total: int
    won: bool  # never true of someone who played alone
    named: bool = True  # else `player` only stands for a seat or a colour, and is nobody
    own: tuple[str, ...] = ()  # the lines that the player counted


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
    unfinished: str = ""  # why it has no winner and stays out of the standings, as the play says
    place: str = ""
    note: str = ""
    saved: datetime | None = field(default=None, compare=False)  # when it was last changed; None for just now


@dataclass(frozen=True)
class Record:
    summary: Summary
    state: str  # its log, as JSON


@dataclass(frozen=True)
class Standing:
    player: str
    games: int
    wins: int
    best: int
    mean: float


@dataclass(frozen=True)
class Rivalry:
    """How often `player` scored more than `other`, and less."""

    player: str
    other: str
    games: int
    ahead: int
    behind: int
