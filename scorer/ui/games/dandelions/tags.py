"""Where each die's tag goes, so that it hides no die's face and no other tag."""

from collections.abc import Mapping

import numpy as np

from scorer.vision.dandelions.result import Point, SeenDie, to_point

_WAYS = np.array([(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)])  # the favourite first


def tag_places(dice: Mapping[int, SeenDie], size: tuple[float, float]) -> dict[int, Point]:
    """The middle of each tag of that width and height: beside its die, wherever it covers least."""
    half = np.array(size) / 2
    middles = [np.array(seen.at) for seen in dice.values()]
    halves = [np.full(2, 0.6 * seen.size) for seen in dice.values()]
    places = {}
    for number, seen in dice.items():
        options = np.array(seen.at) + _WAYS * (0.6 * seen.size + half)
        overlap = (np.array(halves) + half - np.abs(options[:, None] - np.array(middles))).clip(0).prod(2)
        overlap[:, : len(dice)] *= 3  # a hidden die is worse than a hidden tag
        best = options[overlap.sum(1).round(3).argmin()]
        places[number] = to_point(best)
        middles.append(best)
        halves.append(half)
    return places
