"""All that people can do to a play besides answering. Players go by their keys: a seat's number, or a colour."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, TypeAlias

from scorer.play.seat import Seat
from scorer.questions.common import Answer, Question
from scorer.rules.garden import Cell


class Purpose(StrEnum):
    """What photos are read for, if not to score a game. They then enter no history and teach nothing."""

    STANDING = "standing"  # who is ahead during a game
    ADVICE = "advice"  # where a card would score most; the first seat is the garden, and the second that card
    BATCH = "batch"  # an evening's photos, while they are sorted into games and checked


@dataclass(frozen=True)
class Seated:
    """Photos added, retaken, read again or removed."""

    seats: tuple[Seat, ...]
    replacing: tuple[str, ...] = ()
    unlike: tuple[int, ...] = ()  # the places that now show something else than before, so that their names are guesses


@dataclass(frozen=True)
class Skipped:
    """Nobody can tell. The question is not asked again, and its doubt stays."""

    question: Question


@dataclass(frozen=True)
class PadSized:
    players: int


@dataclass(frozen=True)
class Named:
    player: str
    name: str  # empty for nobody
    guessed: bool = False  # then it counts in no record until someone has seen it and gone on


@dataclass(frozen=True)
class Counted:
    """A player's own count, or a field of the score pad."""

    player: str
    line: str
    points: int | None


@dataclass(frozen=True)
class Switched:
    rule: str
    on: bool


@dataclass(frozen=True)
class Turned:
    seat: str
    turn: int


@dataclass(frozen=True)
class Grown:
    seat: str
    cell: Cell


@dataclass(frozen=True)
class Dismissed:
    seat: str
    warning: str


@dataclass(frozen=True)
class Noted:
    """The `starter` is a player's key. Until someone says so, it is whoever has the name that was `drawn`.

    A rematch has the id of the play that it comes `after`, and that play's `party`: a line for each player's name.
    A play that was sorted out of an evening's photos has the id of the `next`. One that is no game has a `Purpose`.
    """

    about: Literal[
        "played", "place", "note", "minutes", "starter", "drawn", "sample", "after", "party", "next", "purpose"
    ]
    text: str  # a time in ISO format


@dataclass(frozen=True)
class Confirmed:
    deck: str
    lessons: tuple[tuple[str, str], ...]  # each seat's id, and that of its lesson
    entries: tuple[int, ...]  # those that the players vouch for; it lapses once there are others
    insist: bool = False  # even against what the deck knows


Action: TypeAlias = (
    Answer | Skipped | Seated | PadSized | Named | Counted | Switched | Turned | Grown | Dismissed | Noted | Confirmed
)
