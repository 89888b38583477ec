"""Where each tag goes, so that it hides no die's face and no other tag."""

from collections.abc import Iterable, Mapping

import numpy as np

from scorer.vision.common.arrays import Points
from scorer.vision.dandelions.result import Point, SeenDie, to_point

_WAYS = np.array([(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)])  # the favourite first


def tag_places(dice: Mapping[int, SeenDie], size: tuple[float, float]) -> dict[int, Point]:
    """The middle of each tag of that width and height: beside its die or a little off, wherever it covers least."""
    half = np.array(size) / 2
    middles = [np.array(seen.at) for seen in dice.values()]
    halves = [np.full(2, 0.6 * seen.size) for seen in dice.values()]
    places = {}
    for number, seen in dice.items():
        options = np.array(seen.at) + np.vstack([_WAYS * (0.6 * seen.size + far * half) for far in (1, 2, 3)])
        overlap = (np.array(halves) + half - np.abs(options[:, None] - np.array(middles))).clip(0).prod(2)
        overlap[:, : len(dice)] *= 30  # a hidden die is worse than a hidden tag
        best = options[overlap.sum(1).round(3).argmin()]
        places[number] = to_point(best)
        middles.append(best)
        halves.append(half)
    return places


def clear_spot(options: Points, size: Point, dice: Iterable[SeenDie]) -> Point:
    """The first of `options` at which a label of that width and height covers least of the dice."""
    covered = np.zeros(len(options))
    for seen in dice:
        covered += (0.6 * seen.size + np.array(size) / 2 - np.abs(options - seen.at)).clip(0).prod(1) * bool(seen.size)
    return to_point(options[covered.argmin()])
