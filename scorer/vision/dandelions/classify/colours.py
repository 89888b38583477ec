"""Naming the dice's colours by comparing them with each other, under the light that suits them best."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from scipy import special

from scorer.vision.common.arrays import Array, Ints, Mask
from scorer.vision.common.probability import softmax
from scorer.vision.dandelions.beliefs import Namings, possible
from scorer.vision.dandelions.classify.bodies import Bodies, hue_of
from scorer.vision.dandelions.classify.clustering import cluster, merge_alike
from scorer.vision.dandelions.classify.lighting import Lights, Whites, any_light, one_lamp, student_cost
from scorer.vision.dandelions.classify.palette import hue_steps, palette_of
from scorer.vision.dandelions.parameters import ColourParameters, DandelionsParameters


@dataclass(frozen=True, eq=False)
class Colouring:
    names: list[str]  # of each die; "" if it is like no set
    probabilities: list[dict[str, float]]  # of each die's set, by name
    namings: Namings

    def __getitem__(self, rows: Mask) -> "Colouring":
        chosen = np.flatnonzero(rows)
        return Colouring([self.names[n] for n in chosen], [self.probabilities[n] for n in chosen], self.namings)


def _hues(bodies: Bodies, lights: Lights | None) -> Array:
    """In steps, (lights, dice)."""
    return hue_steps(hue_of(bodies.rgb * lights.gains(bodies.at) if lights else bodies.rgb[None]))


def _colourless(bodies: Bodies, in_game: bool, params: ColourParameters) -> Mask:
    """Which are white or black. In a game that takes a whole set: a few pale dice are glare."""
    grey = np.asarray(bodies.saturation < params.grey)
    max_saturation = np.percentile(bodies.saturation, 80) / params.grey_contrast
    if in_game and (grey.sum() < params.min_grey_set or np.median(bodies.saturation[grey]) > max_saturation):
        grey[:] = False
    return grey


def _find_sets(
    bodies: Bodies, palette: Array, whites: Whites | None, params: DandelionsParameters
) -> tuple[Ints, Lights | None]:
    """Each die's row of `palette`, and the light under which those sets fit best. Only a flower has `whites`."""
    lights = any_light(whites, params.lighting) if whites else None
    hues, counting = _hues(bodies, lights), whites is not None and len(bodies) >= params.colours.min_for_count
    costs, sets = cluster(hues, palette, counting, params.colours)
    best = int(np.argmin(costs + (lights.costs if lights else 0)))
    return merge_alike(hues[best], bodies.at, sets[best], params.colours), lights and lights[np.array([best])]


def _namings(
    hues: Array, light_costs: Array, members: Mask, palette: Array, params: ColourParameters
) -> tuple[Ints, Array]:
    """Each way to give rising rows of `palette` to the sets, and its probability over all the lights.

    `hues` are (lights, dice), and `members` (sets, dice) says which dice are in each set.
    """
    ways = np.array(list(combinations(range(len(palette)), len(members))))
    means = hues @ members.T / members.sum(1)
    strays = (means[:, None] - palette[ways, 0]) / params.between
    costs = (strays**2 / 2 + palette[ways, 1]).sum(2) + light_costs[:, None]
    return ways, softmax(special.logsumexp(-costs, axis=0))


def _likelihoods(hues: Array, members: Mask, params: ColourParameters) -> Array:
    """The log likelihood (dice, sets) of each hue in each set, whose spread is taken from its `members`."""
    middles = np.array([np.median(hues[own]) for own in members])
    strays = hues[:, None] - middles
    spreads = np.sqrt((members.T * strays**2).sum(0) / members.sum(1) + params.min_spread**2)
    return np.asarray(-student_cost(strays / spreads) - np.log(spreads))


def name_colours(
    bodies: Bodies, kept: Mask, taught: Mapping[str, float], whites: Whites | None, params: DandelionsParameters
) -> Colouring:
    """The `kept` dice make the sets, and each other one joins the set that it is like. `taught` holds hues by name."""
    names = np.where(bodies.value > params.colours.white, "white", "black").astype(object)
    grey = np.zeros(len(bodies), bool)
    if kept.any():
        grey[kept] = _colourless(bodies[kept], whites is not None, params.colours)
        grey[~kept] = grey.any() & (bodies.saturation[~kept] < params.colours.grey)
    vivid = kept & ~grey
    if not vivid.any():
        return Colouring(np.where(grey, names, "").tolist(), [{name: 1.0} for name in names], {})

    known = palette_of(taught, whites is not None, params.colours)
    palette, sets = np.array(list(known.values())), np.full(len(bodies), -1)
    sets[vivid], light = _find_sets(bodies[vivid], palette, whites, params)
    members = sets == np.unique(sets[vivid])[:, None]
    lights = one_lamp(light.whites, params.lighting, light.contrast[0]) if light else None
    ways, chances = _namings(
        _hues(bodies, lights), lights.costs if lights else np.zeros(1), members, palette, params.colours
    )
    ways_named = np.array(list(known))[ways].tolist()
    called = ways_named[chances.argmax()]

    hues = _hues(bodies, light)[0]
    probabilities = softmax(_likelihoods(hues, members, params.colours) * params.colours.sharpening)
    places = np.column_stack([hues, params.colours.saturation_steps * bodies.saturation])
    distances = np.linalg.norm(places[:, None] - places[vivid], axis=2)
    nearest = np.array(called)[members[:, vivid].argmax(0)][distances.argmin(1)]
    names[~grey] = np.where(distances.min(1) < params.colours.same_set, nearest, "")[~grey]
    return Colouring(
        names=names.tolist(),
        probabilities=[
            {name: 1.0} if plain else dict(zip(called, row, strict=True))
            for name, plain, row in zip(names, grey, probabilities.tolist(), strict=True)
        ],
        namings=possible({tuple(zip(called, way, strict=True)): p for way, p in zip(ways_named, chances, strict=True)}),
    )


def hues_by_name(bodies: Bodies, names: Sequence[str], light: Lights, params: ColourParameters) -> dict[str, float]:
    """The hue in degrees of each named set that has one, with the `light` undone."""
    hues = hue_of(bodies.rgb * light.gains(bodies.at)[0])
    sets = {name: np.array(names) == name for name in sorted(set(names))}
    vivid = {name: own for name, own in sets.items() if np.median(bodies.saturation[own]) > params.grey}
    return {name: round(float(np.median(hues[own])), 1) for name, own in vivid.items()}
