"""A player who looks at the table: a label set against what was read, and the true answer to each question."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import permutations, product
from typing import Any

from scorer.play import Answer, Question
from scorer.questions.dandelions.answers import About, Corrected
from scorer.questions.garden.answers import KIND, NO_PLOT, cell_of
from scorer.rules import Die, Garden
from scorer.rules.flower import CARD_VALUES, DICE_PER_COLOUR
from scorer.rules.garden import EDGES, JOINING, PLANTS, STEPS, Cell, Plot, Side
from scorer.vision.dandelions.result import SeenDie

Label = Mapping[str, Any]  # a position file; each die in it has a `box`, and may lack its colour and garden


def as_scored(plot: Plot) -> Plot:
    """Open and closed differ only for plants and water."""
    sides = tuple(side if plot.kind in JOINING or side is Side.PATH else Side.OPEN for side in plot.sides)
    return Plot(plot.kind, sides)


def laid_on(true: Garden, read: Garden) -> dict[Cell, Plot]:
    """The `true` plots in the rows and columns of `read`, by the quarter turn and shift that suit it best."""
    turned, votes = [true.turned(turns).plots for turns in range(4)], Counter[tuple[int, int, int]]()
    seen = {cell: as_scored(plot) for cell, plot in read.plots.items()}
    for turns, plots in enumerate(turned):
        real = {cell: as_scored(plot) for cell, plot in plots.items()}
        for (at, plot), (cell, other) in product(real.items(), seen.items()):
            votes[turns, cell[0] - at[0], cell[1] - at[1]] += 2 + (plot.kind is other.kind) + (plot == other)
    turns, down, right = max(votes, key=votes.__getitem__, default=(0, 0, 0))
    return {(row + down, col + right): plot for (row, col), plot in turned[turns].items()}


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


def true_dice(label: Label, dice: Mapping[int, SeenDie]) -> tuple[dict[int, Die], list[Die]]:
    """What each of `dice` really is, if it is a die, and the dice that were missed. The earlier have first pick."""
    left, found = list(label["dice"]), {}

    def miss(true: Label, seen: SeenDie) -> float:
        """In half widths of the die's box."""
        x0, y0, x1, y1 = true["box"]
        return math.dist(seen.at, ((x0 + x1) / 2, (y0 + y1) / 2)) * 2 / float(max(x1 - x0, y1 - y0))

    def die(true: Label, otherwise: Die) -> Die:
        return replace(otherwise, **{fact: true[fact] for fact in ("colour", "value", "garden") if fact in true})

    for number, seen in dice.items():
        if left and miss(nearest := min(left, key=lambda true: miss(true, seen)), seen) < 1:
            found[number] = die(nearest, seen.die)
            left.remove(nearest)
    return found, [die(true, Die("unknown", 1, None)) for true in left]


def flower_answer(question: Question, label: Label, now: Corrected) -> Answer:
    truth, missed = true_dice(label, now.dice | now.faint)
    pairs = [(seen.die, truth[number]) for number, seen in now.dice.items() if number in truth]
    if question.about == About.VALUES:
        votes, cards = Counter((read.garden, true.garden) for read, true in pairs), [one.value for one in now.cards]
        best = max(permutations(CARD_VALUES), key=lambda way: sum(votes[pair] for pair in zip(cards, way, strict=True)))
        return Answer(question, best)
    if question.about == About.NAME:
        names = Counter(true.colour for read, true in pairs if read.colour == question.piece)
        return Answer(question, max(names, key=names.__getitem__, default=str(question.piece)))
    if question.about == About.DIE:
        return Answer(question, next((die for number, die in truth.items() if number == question.piece), None))
    # Asked about a count, the player puts right one die of that colour, or else vouches for the count.
    colour, about_die = str(question.piece), replace(question, about=About.DIE)
    for number, seen in now.seen.items():
        read = number in now.dice and seen.die.colour == colour
        if seen.size and read != (number in truth and truth[number].colour == colour):
            return Answer(replace(about_die, piece=number), truth.get(number))
    lacking = Counter([*truth.values(), *missed]) - Counter(now.flower.dice)
    if now.count(colour) < DICE_PER_COLOUR and (own := [die for die in lacking if die.colour == colour]):
        return Answer(replace(about_die, piece=max(now.seen) + 1), own[0])
    return Answer(question, now.count(colour))
