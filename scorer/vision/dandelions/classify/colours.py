"""The colour of each die: they are sorted into sets under the light that suits them best, and those are named."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from scorer.vision.common.arrays import Array, Mask
from scorer.vision.common.probability import softmax
from scorer.vision.dandelions.beliefs import Namings
from scorer.vision.dandelions.classify.bodies import Bodies, hue_of, saturation_of
from scorer.vision.dandelions.classify.clustering import cluster, features_of, log_density
from scorer.vision.dandelions.classify.lighting import Lights, Whites, any_light, any_warmth
from scorer.vision.dandelions.classify.naming import name_loose_sets, name_sets
from scorer.vision.dandelions.classify.palette import VIVID, Hsv, Taught
from scorer.vision.dandelions.parameters import DandelionsParameters


@dataclass(frozen=True, eq=False)
class Colouring:
    names: list[str]  # of each die; "" if there is no set
    probabilities: list[dict[str, float]]  # of each die's set, by name
    namings: Namings
    taught: tuple[str, ...] = ()  # the names that the deck knows

    def __getitem__(self, rows: Mask) -> "Colouring":
        chosen = np.flatnonzero(rows)
        return replace(
            self, names=[self.names[n] for n in chosen], probabilities=[self.probabilities[n] for n in chosen]
        )


def _balanced(bodies: Bodies, lights: Lights | None) -> Array:
    """(lights, dice, 4): the red, green and blue of each die with each light undone, then its value."""
    rgb = bodies.rgb * lights.gains(bodies.at) if lights else bodies.rgb[None]
    value = np.minimum(bodies.top.max(1) / (max(lights.whites.value, 0.3) if lights else 0.9), 1.1)
    return np.dstack([rgb, np.broadcast_to(value, rgb.shape[:2])])


def _hsv(balanced: Array) -> Array:
    return np.stack([hue_of(balanced[..., :3]), saturation_of(balanced[..., :3]), balanced[..., 3]], -1)


def _hsv_of_sets(bodies: Bodies, members: Sequence[Mask], lights: Lights | None) -> Array:
    """(lights, sets, 3). Glare pales every set, so saturations are scaled by that of the most vivid."""
    balanced = _balanced(bodies, lights)
    hsvs = _hsv(np.stack([np.median(balanced[:, own], axis=1) for own in members], 1))
    hsvs[..., 1] *= VIVID[1] / np.clip(hsvs[..., 1].max(1, keepdims=True), *VIVID) if len(members) > 1 else 1
    return hsvs


def name_colours(
    bodies: Bodies, kept: Mask, taught: Taught, whites: Whites | None, params: DandelionsParameters
) -> Colouring:
    """The `kept` dice make the sets, and each other one joins the set that it is like. Only a flower has `whites`."""
    if not kept.any():
        return Colouring([""] * len(bodies), [{} for _ in range(len(bodies))], {})
    own, lights = params.colours, any_light(whites, params.lighting) if whites else None
    features, light_costs = features_of(_hsv(_balanced(bodies, lights)), own), lights.costs if lights else np.zeros(1)
    light = int(np.argmin(light_costs - log_density(features[:, kept])))
    features = features[light]
    sets = cluster(features[kept], whites is not None, own)

    costs = sets.costs(features)
    chosen = costs.argmin(1)
    chosen[kept] = sets.members
    members = [kept & (chosen == one) for one in range(len(sets.middles))]
    if lights:
        warmths = any_warmth(lights.whites, params.lighting, lights.contrast[light])
        called, namings = name_sets(_hsv_of_sets(bodies, members, warmths), warmths.costs, taught, own)
    else:
        dark_pips = np.array([bodies.dark_pips[one].mean() > 0.5 for one in members])
        called, namings = name_loose_sets(_hsv_of_sets(bodies, members, None)[0], dark_pips, taught, own), {}

    names = sorted(set(called))
    probabilities = softmax(-costs) @ np.equal.outer(called, names)
    return Colouring(
        names=[called[one] for one in chosen],
        probabilities=[dict(zip(names, row, strict=True)) for row in probabilities.tolist()],
        namings=namings,
        taught=tuple(name for name in names if name in taught),
    )


def hsv_by_name(bodies: Bodies, names: Sequence[str], light: Lights) -> Taught:
    """Of each named set, with the `light` undone."""
    called = sorted(set(names))
    hsvs = _hsv_of_sets(bodies, [np.equal(names, name) for name in called], light)[0].tolist() if called else []
    return {name: Hsv(*hsv) for name, hsv in zip(called, hsvs, strict=True)}
