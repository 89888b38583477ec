"""What one browser is looking at. Losing it loses nothing: the game itself is on disk."""

import secrets
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from scorer.errors import InputError
from scorer.history.selection import Selection
from scorer.play import Question

ASKING = "asking"  # the task of answering questions
NAMING = "naming"  # the task of saying who the player in `task_state` is
FIX, RULES, REVEAL = "fix", "rules", "reveal"  # the views that take the place of the result
CONTEST = "contest"  # what is being confirmed when a lesson goes against the deck


@dataclass
class Focus:
    seat: str | None = None
    piece: Any = None  # the plot, die or lesson that is open
    line: tuple[str, str] | None = None  # a player's key and the line of their score that is being explained
    task: str | None = None  # something of several taps, such as placing corners
    task_state: Any = None  # what the task or the open piece has gathered so far
    confirming: str | None = None  # the deletion that waits for its second tap
    page: int = 0  # of a long list, of the reasons for a line, or of a reveal
    group: tuple[Question, ...] = ()  # they stay on show until this phone answers, whatever another does
    since: int = 0  # the clock of the log when they were put


@dataclass
class Session:
    screen: str = "score"
    play: str = ""  # the id of the one that is being scored
    game: str = ""  # which game a new play is for, and which one the other screens show
    view: str = ""  # FIX, RULES or REVEAL
    suspense: bool = False  # whether each new result starts hidden
    unlearned: str = ""  # the id of a play that was answered or corrected, and has not taught a deck since
    reopened: bool = False  # whether the play is an old one from the history
    phone: str = field(default_factory=lambda: secrets.token_hex(6))  # a cookie keeps it across sessions
    query: dict[str, str] = field(default_factory=dict)  # the address's query as last written to the browser
    focus: Focus = field(default_factory=Focus)
    kept: dict[Hashable, Any] = field(default_factory=dict)  # what a task starts from the next time
    form_open: bool = False
    selection: Selection = field(default_factory=Selection)  # of the history
    person: str = ""  # whose page the history shows
    players: int = 0  # for the reminder of the set-up, if someone chose
    zoomed: bool = False
    outlines: bool = False  # whether the cards' own outlines are drawn
    errors: list[str] = field(default_factory=list)  # shown until the next tap or upload
    notices: list[str] = field(default_factory=list)  # likewise
    times_cleared: int = 0
    last_tap: int = 0
    scroll_request: tuple[int, str] = (0, "")  # a count, so that the browser sees it change, and a CSS selector

    def scroll_to(self, selector: str) -> None:
        self.scroll_request = self.scroll_request[0] + 1, selector

    def clear_messages(self) -> None:
        self.errors, self.notices, self.times_cleared = [], [], self.times_cleared + 1

    @contextmanager
    def reporting_errors(self) -> Iterator[None]:
        """Turn a refusal inside the block into a sentence on the page."""
        try:
            yield
        except InputError as error:
            if str(error) not in self.errors:
                self.errors.append(str(error))
