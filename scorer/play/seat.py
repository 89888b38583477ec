"""What one photo shows of one position, or what is entered by hand: a garden, a flower, or cards to teach."""

import os
from dataclasses import dataclass, field
from typing import Any

from scorer.questions.common import Subject
from scorer.rules.garden import Cell


def new_id() -> str:
    return os.urandom(6).hex()


@dataclass(frozen=True)
class StoredPhoto:
    """A photo as a play remembers it. Its pixels are kept elsewhere, at the size that they were read at."""

    digest: str
    name: str
    scale: float  # full-size pixels for each kept pixel
    width: float  # at full size
    height: float


@dataclass(frozen=True)
class Taught:
    """The lesson that a seat stands for."""

    lesson: str
    deck: str
    entry: int  # the confirmation that made it
    insist: bool


@dataclass(frozen=True)
class Seat(Subject[Any, Any]):
    """Another photo or another grid makes another seat, so that nothing said of the old one lands on the new."""

    id: str = field(default_factory=new_id)
    number: int = 0  # its place at the table, which a retake keeps; 0 while it waits for one
    photo: StoredPhoto | None = None
    trouble: str = ""  # why the photo could not be read
    sample: bool = False
    remarks: tuple[str, ...] = ()  # for a command to print; they put nothing in doubt, and are not stored
    # These, like its answers and own counts, follow from the log.
    turn: int | None = None  # quarter turns clockwise at which it is shown, if someone chose
    reach: tuple[Cell, ...] = ()  # empty cells that are shown too
    taught: Taught | None = None
    dismissed: tuple[str, ...] = ()  # oddities of its position that someone has vouched for

    @property
    def corrections(self) -> int:
        """How many things people have set, as against guesses that they let pass."""
        return len({answer.question for answer in self.answers if answer.is_set})
