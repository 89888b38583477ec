"""What can be said of a garden: a plot's kind, an edge as seen with both plots beside it, or one plot's own side."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import TypeAlias, cast

from scorer.questions.common import Answer, Estimate, Question, Subject
from scorer.rules.garden import EDGES, PLANTS, Cell, Garden, Kind, Plot, Side, beyond
from scorer.vision.garden.result import GardenReading

KIND, NO_PLOT = "kind", "none"
HIDDEN = "hidden"  # begins the topic of a question about something that the photo does not show
KIND_ANSWERS = (*(kind.value for kind in Kind), NO_PLOT)
EDGE_ANSWERS = ("path", "joined", "apart")
OWN_ANSWERS = tuple(side.value for side in Side)

GardenSubject: TypeAlias = Subject[GardenReading, Garden]


@dataclass(frozen=True, eq=False, kw_only=True)
class GardenEstimate(Estimate[Garden]):
    # Five values for each plot, of its kind and its sides: how likely each is right, and whether a person fixed it.
    parts: dict[Cell, tuple[float, ...]] = field(default_factory=dict)
    decided: dict[Cell, tuple[bool, ...]] = field(default_factory=dict)
    hidden: frozenset[Cell] = frozenset()  # where the photo shows too little, so that a person must look at the table


def choices(question: Question) -> tuple[str, ...]:
    return KIND_ANSWERS if question.about == KIND else OWN_ANSWERS if question.own else EDGE_ANSWERS


def cell_of(question: Question) -> Cell:
    return cast(Cell, question.piece)


def can_join(garden: Garden, cell: Cell, edge: int) -> bool:
    """Whether plants lie on both sides of that edge, or water does."""
    kinds = {plot.kind if (plot := garden.plots.get(one)) else None for one in (cell, beyond(cell, edge))}
    return kinds <= PLANTS or kinds == {Kind.WATER}


def edge_answer(garden: Garden, cell: Cell, edge: int) -> str:
    """Which of EDGE_ANSWERS holds there."""
    halves = (cell, edge), (beyond(cell, edge), (edge + 2) % 4)
    sides = {garden.plots[one].sides[own] for one, own in halves if one in garden.plots}
    return (
        "path" if Side.PATH in sides else "joined" if sides == {Side.OPEN} and can_join(garden, cell, edge) else "apart"
    )


def with_edge(garden: Garden, cell: Cell, edge: int, answer: str) -> dict[Cell, Plot]:
    """The plots beside that edge, each with the side that gives that one of EDGE_ANSWERS."""
    side = (Side.PATH, Side.OPEN, Side.CLOSED)[EDGE_ANSWERS.index(answer)]
    halves = (cell, edge), (beyond(cell, edge), (edge + 2) % 4)
    return {one: sided(garden.plots[one], own, side) for one, own in halves if one in garden.plots}


def latest(answers: Iterable[Answer]) -> list[Answer]:
    """The last answer to each question, in the order given."""
    last: dict[Question, Answer] = {}
    for answer in reversed(list(answers)):
        last.setdefault(answer.question, answer)
    return list(last.values())[::-1]


def kind_is(seat: str, cell: Cell, kind: str) -> Answer:
    return Answer(Question(seat, cell, KIND), str(kind))


def side_is(seat: str, cell: Cell, edge: int, side: str) -> Answer:
    return Answer(Question(seat, cell, EDGES[edge], own=True), str(side))


def plot_is(seat: str, cell: Cell, plot: Plot | None) -> list[Answer]:
    """That the cell holds just this."""
    sides = (side_is(seat, cell, edge, side) for edge, side in enumerate(plot.sides if plot else ()))
    return [kind_is(seat, cell, plot.kind if plot else NO_PLOT), *sides]


def sided(plot: Plot, edge: int, side: Side) -> Plot:
    return replace(plot, sides=tuple(side if index == edge else old for index, old in enumerate(plot.sides)))


def entered(subject: GardenSubject) -> Garden:
    """A garden without a reading is just what was said of it."""
    given = subject.position or Garden({})
    plots = dict(given.plots)
    for answer in subject.answers:
        cell, value = cell_of(answer.question), str(answer.value)
        if value == NO_PLOT:
            plots.pop(cell, None)
        elif answer.question.about == KIND:
            plots[cell] = replace(plots.get(cell, Plot(Kind.OTHER)), kind=Kind(value))
        elif not answer.question.own:
            plots |= with_edge(Garden(plots), cell, EDGES.index(answer.question.about), value)
        elif cell in plots:
            plots[cell] = sided(plots[cell], EDGES.index(answer.question.about), Side(value))
    return Garden(plots, {**given.overrides, **subject.overrides})
