"""What the sets of a game are called."""

from itertools import permutations

import numpy as np
import scipy  # loads its optimisers on first use
from scipy import special

from scorer.rules.flower import COLOURS
from scorer.vision.common.arrays import Array, Mask
from scorer.vision.common.probability import softmax
from scorer.vision.dandelions.beliefs import Namings, possible
from scorer.vision.dandelions.classify.palette import Taught, misfits, palette_of, steps_apart
from scorer.vision.dandelions.parameters import ColourParameters

_CANDIDATES = 4  # names for each set, at least as many as there can be sets


def name_sets(hsvs: Array, light_costs: Array, taught: Taught, params: ColourParameters) -> tuple[list[str], Namings]:
    """A name for each set, no two alike. `hsvs` are (lights, sets, 3)."""
    palette, sets = palette_of(taught, params), np.arange(hsvs.shape[1])
    names, costs = np.array(list(palette)), misfits(hsvs, palette)
    near = np.unique((costs + light_costs[:, None, None]).min(0).argsort(1)[:, :_CANDIDATES])
    ways = np.array(list(permutations(near, len(sets))))
    foreign = ~np.isin(names, [*COLOURS, *taught])[ways]
    priors = params.foreign_cost * foreign.any(1) + foreign.sum(1)
    chances = softmax(special.logsumexp(-costs[:, sets, ways].sum(2) - light_costs[:, None], axis=0) - priors)
    called = names[ways[chances.argmax()]].tolist()
    likely = chances > 1e-4
    pairs = (tuple(zip(called, way, strict=True)) for way in names[ways[likely]].tolist())
    return called, possible(dict(zip(pairs, chances[likely], strict=True)))


def name_loose_sets(hsvs: Array, dark_pips: Mask, taught: Taught, params: ColourParameters) -> list[str]:
    """Loose dice are no players, and shade can split one colour in two. So sets of one hue may share a name."""
    palette = palette_of(taught, params)
    names, costs = np.array(list(palette)), misfits(hsvs, palette)
    costs[np.ix_(dark_pips, names == "black")] = np.inf  # these are white dice in shade
    chosen, vivid = costs.argmin(1), hsvs[:, 1] > params.min_vivid
    for name in set(chosen):
        own = np.flatnonzero(vivid & (chosen == name))
        if len(own) and steps_apart(hsvs[own, :1], hsvs[own, 0]).max() > params.same_hue / 2:
            chosen[own] = scipy.optimize.linear_sum_assignment(costs[own])[1]
    return list(map(str, names[chosen]))
