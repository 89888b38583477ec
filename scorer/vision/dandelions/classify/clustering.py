"""Sorting the dice into sets by comparing them with each other. No colour is expected, and none is named here.

A die's features are its hue as a point on a circle, which shrinks for grey plastic, its saturation and its value.
Each is in units of a die's usual deviation from its set.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import scipy  # loads its optimisers on first use, which only a crowded set comes to
from scipy.cluster.hierarchy import fcluster, ward

from scorer.rules.flower import COLOURS, DICE_PER_COLOUR
from scorer.vision.common.arrays import Array, Ints, Mask
from scorer.vision.dandelions.classify.lighting import student_cost
from scorer.vision.dandelions.classify.palette import CIRCLE, USUAL, hue_steps
from scorer.vision.dandelions.parameters import ColourParameters

_QUALITIES = np.eye(3)[[0, 0, 1, 2]]  # which of hue, saturation and value each feature tells of


@dataclass(frozen=True, eq=False)
class DiceSets:
    members: Ints  # the set of each die
    middles: Array  # (sets, features)
    spreads: Array  # of hue, saturation and value, which all sets share

    def costs(self, features: Array) -> Array:
        """Minus the log density (dice, sets). Glare and shadow make outliers, and in one quality at a time."""
        strays = np.sqrt(np.square(features[:, None] - self.middles) @ _QUALITIES)
        return np.asarray(student_cost(strays / self.spreads).sum(2) + np.log(self.spreads).sum())


def features_of(hsvs: Array, params: ColourParameters) -> Array:
    """(..., 4) from `hsvs` (..., 3)."""
    hue, saturation, value = np.moveaxis(hsvs, -1, 0)
    angle, radius = (
        hue_steps(hue) * 2 * np.pi / CIRCLE,
        np.interp(saturation, params.hue_range, (0, 1)) * CIRCLE / 2 / np.pi,
    )
    features = np.stack([radius * np.cos(angle), radius * np.sin(angle), saturation, np.log(value + 0.1)], -1)
    return np.asarray(features / (_QUALITIES @ params.within))


def log_density(features: Array) -> Array:
    """The log of a kernel density at each die, summed, for each row of `features` (lights, dice, 4)."""
    lengths = np.square(features).sum(2)
    squares = lengths[:, None] + lengths[..., None] - 2 * features @ features.swapaxes(1, 2)
    return np.asarray(np.log(np.exp(-squares / 2).sum(2)).sum(1))


def fitted(features: Array, members: Ints, params: ColourParameters) -> DiceSets:
    used, members = np.unique(members, return_inverse=True)
    ranked = [np.sort(features[members == one], axis=0) for one in range(len(used))]
    middles = np.array([(own[len(own) // 2] + own[(len(own) - 1) // 2]) / 2 for own in ranked])
    squares = np.minimum(np.square(features - middles[members]) @ _QUALITIES, 9).sum(0)
    return DiceSets(
        members, middles, np.sqrt((squares + params.within_dice) / (len(features) - len(used) + params.within_dice))
    )


def _assigned(costs: Array, counting: bool, params: ColourParameters) -> Ints:
    """The cheapest set for each die. If `counting`, each has eleven free places, filled by the Hungarian method."""
    nearest = costs.argmin(1)
    if not counting or np.bincount(nearest).max() <= DICE_PER_COLOUR:
        return np.asarray(nearest)
    places = np.tile(np.arange(len(costs)) >= DICE_PER_COLOUR, costs.shape[1]) * params.twelfth_cost
    return np.asarray(
        scipy.optimize.linear_sum_assignment(np.repeat(costs, len(costs), axis=1) + places)[1] // len(costs)
    )


def _apart(features: Array, second: Mask, in_game: bool, params: ColourParameters) -> bool:
    """Whether two sets differ plainly."""
    means, fewer = np.array([features[own].mean(0) for own in (~second, second)]), min(second.sum(), (~second).sum())
    gaps = np.sqrt(np.square(means[1] - means[0]) @ _QUALITIES)
    scatters = np.sqrt(np.var(features - means[second.astype(int)], axis=0) @ _QUALITIES)
    plainness = gaps / np.clip(params.gap_scatters * scatters, *params.gap_range)
    if fewer >= params.min_for_tone or not in_game:
        return bool(np.linalg.norm(plainness) > 1)
    # Glare and shadow pale a few dice, so a small set needs a hue of its own.
    saturation = min(np.median(features[own, 2]) for own in (second, ~second)) * params.within[1]
    return bool(gaps[0] > params.gap_range[1] and saturation > params.min_vivid)


def _starts(features: Array, most: int, counting: bool) -> Iterator[Ints]:
    """One set, Ward's for each number up to `most`, and in a game equal runs of hue from red upwards."""
    yield np.zeros(len(features), int)
    if len(features) > 1:
        tree = ward(features)
        yield from (fcluster(tree, count, "maxclust") for count in range(2, min(most, len(features)) + 1))
    if counting:
        ranks = ((np.arctan2(features[:, 1], features[:, 0]) + 1) % (2 * np.pi)).argsort().argsort()
        yield ranks * round(len(features) / DICE_PER_COLOUR) // len(features)


def cluster(features: Array, in_game: bool, params: ColourParameters) -> DiceSets:
    """The likeliest sets of those that plainly differ. A count may tip a doubt, but not make a colour.

    Each initial partition is refined by k-medians.
    """
    found, counting = [], in_game and len(features) >= params.min_for_count
    for start in _starts(features, len(COLOURS) + 1 if in_game else len(USUAL), counting):
        sets = fitted(features, start, params)
        for _ in range(4):
            if ((members := _assigned(sets.costs(features), counting, params)) == sets.members).all():
                break
            sets = fitted(features, members, params)
        sizes = np.bincount(sets.members)
        by_size = np.interp(np.abs(sizes - DICE_PER_COLOUR), params.miscounts, params.miscount_costs) * counting
        cost = sets.costs(features)[np.arange(len(features)), sets.members].sum()
        found.append((float(cost + (by_size - sizes * np.log(sizes / len(features))).sum()), sets))

    def plain(sets: DiceSets) -> bool:
        pairs = ((np.isin(sets.members, pair), pair[1]) for pair in combinations(range(len(sets.middles)), 2))
        return all(_apart(features[both], sets.members[both] == second, in_game, params) for both, second in pairs)

    return next(sets for _, sets in sorted(found, key=lambda one: one[0]) if plain(sets))
