"""Questions about a garden, and what a person has decided."""

from dataclasses import dataclass, field
from typing import Any

from scorer.errors import InputError
from scorer.rules.documents import shown
from scorer.rules.garden import EDGES, Cell, Kind, Side
from scorer.rules.words import listed

NO_PLOT = "none"
KIND_ANSWERS = (*(kind.value for kind in Kind), NO_PLOT)
EDGE_ANSWERS = ("path", "joined", "apart")
OWN_ANSWERS = tuple(side.value for side in Side)


@dataclass(frozen=True)
class Question:
    """About a plot's kind, an edge as seen with both plots beside it, or with `own` that plot's half of it."""

    garden: int  # or, in teaching, the photo
    cell: Cell  # as its reading counts
    about: str  # "kind", or one of EDGES
    own: bool = False
    likely: tuple[str, ...] = field(default=(), compare=False)  # the answers to offer, the likeliest first

    @property
    def choices(self) -> tuple[str, ...]:
        return KIND_ANSWERS if self.about == "kind" else OWN_ANSWERS if self.own else EDGE_ANSWERS

    @property
    def edge(self) -> int:
        return EDGES.index(self.about)

    def to_json(self) -> dict[str, Any]:
        place = {"garden": self.garden, "row": self.cell[0], "col": self.cell[1], "about": self.about}
        return place | ({"own": True} if self.own else {})


@dataclass(frozen=True)
class Answer:
    """What a person said. A correction in the editor is one too, to a question that nobody asked."""

    question: Question
    value: str

    def __post_init__(self) -> None:
        if self.value not in self.question.choices:
            raise InputError(
                f"{shown(self.value)} is no answer to this question; give {listed(self.question.choices, 'or')}."
            )
