"""What the sets of a game are called, and how far that has been earned on this deck."""

from itertools import permutations

import numpy as np
from scipy import special

from scorer.rules.flower import COLOURS
from scorer.vision.common.arrays import Array
from scorer.vision.common.probability import softmax
from scorer.vision.dandelions.beliefs import Namings, possible
from scorer.vision.dandelions.classify.palette import Taught, misfits, palette_of
from scorer.vision.dandelions.parameters import ColourParameters

_CANDIDATES = 4  # names for each set, at least as many as there can be sets


def name_sets(
    looks: Array, light_costs: Array, as_taken: Array, burnt: float, taught: Taught, params: ColourParameters
) -> tuple[list[str], Namings]:
    """A name for each set, no two alike. `looks` are (lights, sets, 3), and `as_taken` those with no light undone.

    A name is sure only with two witnesses among these: the looks as the camera balanced them, the looks as the cards'
    whites balance them, a lesson, and the rulebook, if the sets have its colours and the one left over is far off.
    Looks are no witness if the photo is `burnt`.
    """
    palette, sets = palette_of(taught, params), np.arange(len(as_taken))
    names, costs = np.array(list(palette)), misfits(looks, palette)
    near = np.unique((costs + light_costs[:, None, None]).min(0).argsort(1)[:, :_CANDIDATES])
    ways = np.array(list(permutations(near, len(sets))))
    foreign = ~np.isin(names, [*COLOURS, *taught])[ways]
    priors = params.foreign_cost * foreign.any(1) + foreign.sum(1)
    chances = softmax(special.logsumexp(-costs[:, sets, ways].sum(2) - light_costs[:, None], axis=0) - priors)
    best = ways[chances.argmax()]
    called = names[best].tolist()

    by_whites, spare = costs[light_costs.argmin()], np.isin(names, list(set(COLOURS) - set(called)))
    by_rules = (by_whites[:, spare] - by_whites[sets, best, None] > params.far_off).all(1) & (
        set(called) <= set(COLOURS)
    )
    witnesses = np.isin(called, list(taught)).astype(int) + by_rules
    for opinion in (misfits(as_taken, palette), by_whites) if burnt < params.max_burnt else ():
        rivals = np.where(np.arange(len(names)) == best[:, None], np.inf, opinion).min(1)
        witnesses += rivals - opinion[sets, best] > params.told
    for one in sets[witnesses < 2]:
        other = np.where(ways[:, one] != best[one], np.log(chances + 1e-300), -np.inf)
        chances += params.unearned * (softmax(other) - chances)
    likely = chances > 1e-4
    pairs = (tuple(zip(called, way, strict=True)) for way in names[ways[likely]].tolist())
    return called, possible(dict(zip(pairs, chances[likely], strict=True)))
