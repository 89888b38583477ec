"""Cutting the dice into sets by their hues, which are in steps."""

from itertools import pairwise

import numpy as np

from scorer.rules.flower import DICE_PER_COLOUR
from scorer.vision.common.arrays import Array, Ints, Mask, Points, as_floats
from scorer.vision.dandelions.parameters import ColourParameters


def cluster(hues: Array, palette: Array, counting: bool, params: ColourParameters) -> tuple[Array, Ints]:
    """For each row of `hues` (lights, dice), the cost of the cheapest sets, and each die's row of `palette`.

    This is optimal one-dimensional clustering by dynamic programming (Fisher, 1958). `palette` holds rising hues with
    the cost of using each. A set's cost is minus a log probability: of its dice about their mean, of that mean about
    its colour's hue, of that colour being in use and, if `counting`, of its size.
    """
    (lights, dice), order = hues.shape, hues.argsort(1)
    ranked = np.take_along_axis(hues, order, 1)
    cumulative = np.array([np.pad(ranked**power, ((0, 0), (1, 0))).cumsum(1) for power in (1, 2)])
    # Each of these is (lights, end, start), and tells of the run ranked[start:end].
    sums, squares = cumulative[..., None] - cumulative[..., None, :]
    length = np.subtract.outer(np.arange(dice + 1), np.arange(dice + 1))
    mean = sums / np.maximum(length, 1)
    scatter = (squares - sums * mean) / (2 * params.within**2)
    by_size = np.interp(np.abs(length - DICE_PER_COLOUR), params.miscounts, params.miscount_costs) * counting
    run_cost, mean = as_floats(np.where(length > 0, scatter + by_size, np.inf)), as_floats(mean)

    # cheapest[:, n] is the cost of giving the first n dice the colours so far. An empty run leaves a colour out.
    cheapest, best_starts = as_floats(np.tile(np.where(np.arange(dice + 1), np.inf, 0), (lights, 1))), []
    for hue, in_use in palette.tolist():
        totals = cheapest[:, None] + run_cost + (mean - hue) ** 2 / (2 * params.between**2) + in_use
        totals[:, length == 0] = cheapest
        best_starts.append(totals.argmin(2))
        cheapest = np.take_along_axis(totals, best_starts[-1][..., None], 2)[..., 0]

    sets, end = np.zeros((lights, dice), int), np.full(lights, dice)
    for starts in best_starts[:0:-1]:
        end = starts[np.arange(lights), end]
        sets += order.argsort(1) >= end[:, None]
    return cheapest[:, -1], sets


def _apart(hues: Array, at: Points, second: Mask, params: ColourParameters) -> bool:
    """Whether two sets differ plainly in hue, beyond what a light across the table explains."""
    terms = np.column_stack([second, np.ones(len(at))])
    if min(second.sum(), (~second).sum()) >= params.min_for_slope:
        terms = np.column_stack([terms, (at - at.mean(0)) / (at.std() + 1)])
    fitted = np.linalg.lstsq(terms, hues)[0]
    scatter = np.std(hues - terms @ fitted)
    return bool(fitted[0] > np.clip(params.gap_scatters * scatter, *params.gap_range))


def merge_alike(hues: Array, at: Points, sets: Ints, params: ColourParameters) -> Ints:
    """`sets`, without any cut that the hues do not plainly show. A prior may tip a doubt, but not make a colour."""
    sets = sets.copy()
    for low, high in pairwise(np.unique(sets)):
        pair = np.isin(sets, (low, high))
        if not _apart(hues[pair], at[pair], sets[pair] == high, params):
            sets[pair] = high
    return sets
