"""Telling a second photo of a garden from another garden."""

from collections import Counter

from scorer.rules import Garden

SAME_PLOTS = 0.7  # share of the larger garden; two gardens of one deck agree on about a third at best
FEWEST_PLOTS = 10  # smaller gardens can agree by chance


def same_garden(one: Garden, other: Garden) -> bool:
    """Whether some turn and shift lays most plots on plots of their own kind."""
    shifts = Counter(
        (turn, row - other_row, col - other_col)
        for turn in range(4)
        for (other_row, other_col), other_plot in other.turned(turn).plots.items()
        for (row, col), plot in one.plots.items()
        if plot.kind == other_plot.kind
    )
    return max(shifts.values(), default=0) >= max(FEWEST_PLOTS, SAME_PLOTS * max(len(one.plots), len(other.plots)))
