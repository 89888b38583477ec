"""A reading set against the scene that was drawn, place by place."""

from dataclasses import dataclass

import numpy as np

from scorer.rules import Garden, score_gardens
from tools.benchmark.player import as_scored


@dataclass(frozen=True)
class Result:
    plots: int  # that are there or were reported
    kinds: int
    items: int
    found: bool


def truth_for(reading, scene):
    """The scene's plots in the rows and columns of `reading`, and turned as it is."""
    truth = {}
    for cell, plot in scene.plots.items():
        quad = reading.grid.to_grid(scene.quads[cell])
        (col, row), (x, y) = np.floor(quad.mean(0)), quad[1] - quad[0]
        if plot:
            truth[int(row), int(col)] = plot.turned(round(np.arctan2(y, x) / (np.pi / 2)))
    return truth


def judge(reading, scene):
    read, truth = reading.garden.plots, truth_for(reading, scene)
    both = read.keys() & truth.keys()
    right = {cell for cell in both if as_scored(read[cell]) == as_scored(truth[cell])}
    return Result(
        len(read) + len(scene.plots) - len(both),
        sum(read[cell].kind == truth[cell].kind for cell in both),
        len(right),
        len(both) == len(read) == len(scene.plots),
    )


def lazily_corrected(read, truth):
    """The garden of a player who fixes a plot only if the true garden would score otherwise with the mistake in it."""

    def lines(plots):
        return [line.points for line in score_gardens([("gardener", Garden(plots))]).players[0].lines]

    right = lines(truth)
    slips = {cell: plot for cell, plot in read.plots.items() if truth.get(cell, plot) != plot}
    return Garden(truth | {cell: plot for cell, plot in slips.items() if lines(truth | {cell: plot}) == right})
