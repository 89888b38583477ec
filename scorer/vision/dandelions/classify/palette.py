"""The colours that dice may have, and how well a set's hue, saturation and value suit each name."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from scorer.vision.common.arrays import Array
from scorer.vision.dandelions.parameters import ColourParameters


class Hsv(NamedTuple):
    hue: float  # in degrees
    saturation: float
    value: float  # as a share of the whites'


Taught = Mapping[str, Hsv]
Palette = Mapping[str, tuple[Hsv, tuple[float, float, float]]]  # with the sigma of each, that of the hue in steps

_DEGREES, _STEPS = (-35, 70, 100, 180, 325), (-35, 70, 84, 102, 190)
CIRCLE = _STEPS[-1] - _STEPS[0]
_ANY_HUE = CIRCLE / 2.5  # a sigma that gives every hue the same density
VIVID = 0.33, 0.55  # the saturation of a game's most vivid set, in glare and without
USUAL: Palette = {
    "red": (Hsv(-2, 0.56, 0.8), (5, 0.11, 0.2)),
    "orange": (Hsv(23, 0.53, 0.92), (6.5, 0.11, 0.17)),
    "yellow": (Hsv(51, 0.53, 0.92), (6.5, 0.11, 0.17)),
    "green": (Hsv(120, 0.43, 0.68), (7, 0.12, 0.2)),
    "blue": (Hsv(214, 0.5, 0.75), (7, 0.12, 0.2)),
    "purple": (Hsv(276, 0.4, 0.68), (9, 0.12, 0.2)),
    "pink": (Hsv(-23, 0.38, 0.95), (9, 0.13, 0.15)),
    "white": (Hsv(0, 0.06, 0.95), (_ANY_HUE, 0.07, 0.15)),
    "black": (Hsv(0, 0.08, 0.33), (_ANY_HUE, 0.08, 0.25)),
}


def hue_steps(degrees: ArrayLike) -> Array:
    """On a scale along which lamps and glare move every hue about evenly."""
    return np.asarray(np.interp(np.asarray(degrees, float), _DEGREES, _STEPS))


def steps_apart(one: ArrayLike, other: ArrayLike) -> Array:
    return np.asarray(np.abs((hue_steps(one) - hue_steps(other) + CIRCLE / 2) % CIRCLE - CIRCLE / 2))


def usual_hsv(hue: float) -> Hsv:
    """Of plastic whose hue alone is known."""
    return Hsv(hue, 0.55, 0.8)


def alike(one: Hsv, other: Hsv, params: ColourParameters) -> bool:
    """Whether these could be one set on two evenings."""
    hueless = max(one.saturation, other.saturation) < params.grey
    tones = np.abs(np.subtract(one[1:], other[1:])) < 2 * np.array(params.taught_spread[1:])
    return bool(tones.all() and (hueless or steps_apart(one.hue, other.hue) < params.same_hue))


def palette_of(taught: Taught, params: ColourParameters) -> Palette:
    """A name that was taught for dice of a usual colour replaces that colour's usual name."""
    hue, saturation, value = params.taught_spread
    own = {
        name: (hsv, (hue if hsv.saturation > params.grey else _ANY_HUE, saturation, value))
        for name, hsv in taught.items()
    }
    displaced = {
        list(USUAL)[misfits(np.array(hsv), USUAL).argmin()] for name, hsv in taught.items() if name not in USUAL
    }
    return {name: usual for name, usual in USUAL.items() if name not in displaced} | own


def misfits(hsvs: Array, palette: Palette) -> Array:
    """Minus the log density (..., names) of `hsvs` (..., 3) under each name."""
    middles, spreads = np.array(list(palette.values())).swapaxes(0, 1)
    strays = hsvs[..., None, :] - middles
    strays[..., 0] = steps_apart(hsvs[..., None, 0], middles[:, 0]) * (spreads[:, 0] < _ANY_HUE)
    return np.asarray(((strays / spreads) ** 2 / 2 + np.log(spreads)).sum(-1))
