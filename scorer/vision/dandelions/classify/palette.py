"""The colours that dice may have, on a scale of hue that lamps and glare move about evenly."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from scorer.rules.flower import COLOURS
from scorer.vision.common.arrays import Array
from scorer.vision.dandelions.parameters import ColourParameters

HUES = {"red": -4.0, "orange": 23.0, "yellow": 48.0, "green": 115.0, "blue": 212.0, "purple": 290.0}
_DEGREES, _STEPS = (-35, 70, 100, 180, 325), (-35, 70, 84, 102, 190)


def hue_steps(degrees: ArrayLike) -> Array:
    return np.asarray(np.interp(np.asarray(degrees, float), _DEGREES, _STEPS))


def palette_of(taught: Mapping[str, float], in_game: bool, params: ColourParameters) -> dict[str, tuple[float, float]]:
    """The hue in steps of each colour, rising, and the cost of its use. A taught name displaces a usual one near it."""
    known = {name: float(hue_steps(hue)) for name, hue in (HUES | dict(taught)).items()}
    renamed = [
        known[name] for name, hue in taught.items() if name not in COLOURS or abs(hue - HUES[name]) > params.renamed
    ]
    kept = [
        name for name in known if name in taught or all(abs(known[name] - hue) > params.same_hue for hue in renamed)
    ]
    other_cost = params.foreign_set_cost if in_game else params.other_set_cost
    return {
        name: (known[name], params.set_cost if name in COLOURS or name in taught else other_cost)
        for name in sorted(kept, key=known.__getitem__)
    }
