"""A player who looks at the cards and answers truly."""

from collections.abc import Mapping

from scorer.play import Question
from scorer.questions.garden.answers import KIND, NO_PLOT, cell_of
from scorer.rules.garden import EDGES, JOINING, PLANTS, STEPS, Cell, Plot, Side


def true_answer(question: Question, truth: Mapping[Cell, Plot]) -> str:
    row, col = cell_of(question)
    plot = truth.get((row, col))
    if question.about == KIND:
        return plot.kind.value if plot else NO_PLOT
    edge = EDGES.index(question.about)
    if question.own:
        return (plot.sides[edge] if plot else Side.OPEN).value
    other = truth.get((row + STEPS[edge][0], col + STEPS[edge][1]))
    sides = [one.sides[(edge + turn) % 4] for one, turn in ((plot, 0), (other, 2)) if one]
    kinds = {one.kind for one in (plot, other) if one}
    joined = sides == [Side.OPEN] * 2 and kinds in (kinds & PLANTS, JOINING - PLANTS)
    return "path" if Side.PATH in sides else "joined" if joined else "apart"
