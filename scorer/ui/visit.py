"""What one browser is looking at. Losing it loses nothing: the game itself is on disk."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from scorer.errors import InputError


@dataclass
class Focus:
    seat: int | None = None
    piece: Any = None  # the plot, die or lesson that is open
    line: tuple[str, str] | None = None  # a player's key and the line of their score that is drawn on the photo
    task: str | None = None  # something of several taps, such as placing corners
    work: Any = None  # what the task or the open piece has gathered so far
    asking: str | None = None  # the deletion that waits for its second tap
    page: int = 0  # of a long list


@dataclass
class Visit:
    screen: str = "score"
    table: str = ""  # the id of the game that is being scored
    game: str = ""  # which game a new table is for, and which one the other screens show
    address: dict[str, str] = field(default_factory=dict)  # the query last written to the browser
    focus: Focus = field(default_factory=Focus)
    form: bool = False  # whether the plain form is open
    errors: list[str] = field(default_factory=list)  # shown until the next tap or upload
    news: list[str] = field(default_factory=list)  # likewise
    hushes: int = 0  # how often they have been cleared
    last_tap: int = 0
    reveal: tuple[int, str] = (0, "")  # a count, so that the browser sees it change, and a CSS selector
    uploads: int = 0  # the uploaders' key, which changes to empty them
    taken: set[str] = field(default_factory=set)  # files in the uploaders that have been dealt with

    def scroll_to(self, selector: str) -> None:
        self.reveal = self.reveal[0] + 1, selector

    def hush(self) -> None:
        self.errors, self.news, self.hushes = [], [], self.hushes + 1

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Turn a refusal inside the block into a sentence on the page."""
        try:
            yield
        except InputError as error:
            if str(error) not in self.errors:
                self.errors.append(str(error))
