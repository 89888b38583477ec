"""What the history holds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

MAX_NOTE, MAX_MINUTES, MAX_PLAYERS = 300, 999, 16


@dataclass(frozen=True)
class Score:
    player: str
    lines: Mapping[str, int]
    total: int
    won: bool  # never true of someone who played alone
    named: bool = True  # else `player` only stands for a seat or a colour, and is nobody
    own: tuple[str, ...] = ()  # the lines that the player counted
    unsure: bool = False  # a doubt could change the total, which is then no record
    started: bool = False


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
    unfinished: str = ""  # why it stays out of the standings, as the play says
    place: str = ""
    note: str = ""
    minutes: int = 0  # its length, if that is known
    saved: datetime | None = field(default=None, compare=False)  # when it was last changed; None for just now

    @property
    def counts(self) -> bool:
        return not (self.sample or self.unfinished)


@dataclass(frozen=True)
class Record:
    summary: Summary
    state: str  # its log, as JSON
