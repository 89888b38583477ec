"""Naming the dice's colours by comparing them with each other."""

from collections import Counter
from collections.abc import Mapping, Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from scorer.rules.flower import COLOURS, DICE_PER_COLOUR
from scorer.vision.common.arrays import Array, Mask, Points
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.dandelions.classify.pips import DiePredictions
from scorer.vision.dandelions.parameters import PARAMS
from scorer.vision.dandelions.views import CROP, SPAN, crops

_PARAMS = PARAMS.colours
HUES = {"red": -4.0, "orange": 23.0, "yellow": 48.0, "green": 115.0, "blue": 212.0, "purple": 290.0}
# Hue in degrees against a scale on which lamps and glare move every colour about equally.
_EVEN = ((-35, 70, 100, 180, 325), (-35, 70, 84, 102, 190))
_PLACES = (np.argwhere(np.ones((CROP, CROP)))[:, ::-1] - (CROP - 1) / 2) * SPAN / CROP  # of a crop's pixels, in edges


def _plastic(dice: DiePredictions, index: int) -> Mask:
    """Which pixels of its crop show one die: the top, and what no neighbour hides of the sides, which glare spares."""

    def within(radius: float, points: Points) -> Mask:
        return np.asarray((np.linalg.norm(_PLACES[:, None] - points, axis=2) < radius).any(1))

    others = np.delete(dice.at - dice.at[index], index, 0) / dice.size[index]
    sides = within(0.45, np.outer((0, 0.7), dice.drop[index] / dice.size[index]))
    return np.asarray(within(0.4, np.zeros(2)) | sides & ~within(0.72, others[np.abs(others).max(1) < 2]))


def body_colours(pyramid: Pyramid, dice: DiePredictions) -> Array:
    """Hue in degrees, saturation and value of the plastic between each die's pips, (count, 3)."""
    bodies = np.zeros((len(dice), 3))
    for index, crop in enumerate(crops(pyramid, dice.at, dice.size)):
        pixels = crop.reshape(-1, 3)[_plastic(dice, index)].astype(np.float32) / 255
        saturations = np.ptp(pixels, axis=1) / (pixels.max(1) + 0.2)
        ranked = saturations.argsort()
        low, high = (int(quantile * len(pixels)) for quantile in _PARAMS.vivid_range)
        vivid = pixels[ranked[low:high]].mean(0)
        hue = cv2.cvtColor(vivid[None, None], cv2.COLOR_RGB2HSV)[0, 0, 0]
        bodies[index] = (hue + 35) % 360 - 35, saturations[ranked[low]], np.median(pixels.max(1))
    return bodies


def _segment(hues: Array, weights: Array, palette: Mapping[str, float]) -> tuple[float, list[str]]:
    """The cost and names of the cheapest cut of sorted `hues` into runs, at most one for each colour of `palette`.

    This is optimal one-dimensional clustering by dynamic programming (Fisher, 1958). `hues` and `weights` are (dice,),
    and `palette` rises in hue too. A run's cost is minus a log probability: of its dice about their mean, of that mean
    about its colour's hue, of its length, and of that colour being in use at all.
    """
    # Each of these is (dice + 1, dice + 1), and tells of the run hues[start:end].
    start, end = np.indices((len(hues) + 1,) * 2)
    cumulative = np.array([np.concatenate([[0], np.cumsum(weights * hues**power)]) for power in range(3)])
    weight, sums, squares = cumulative[:, end] - cumulative[:, start]
    mean = sums / np.maximum(weight, 1e-6)
    run_cost = (squares - weight * mean**2) / (2 * _PARAMS.within**2)
    if len(hues) >= _PARAMS.min_for_count:
        run_cost += np.interp(np.abs(end - start - DICE_PER_COLOUR), _PARAMS.miscounts, _PARAMS.miscount_costs)

    # cheapest[n] is the cost of giving the first n dice the colours so far. An empty run leaves a colour out.
    cheapest, best_starts = np.where(np.arange(len(hues) + 1), np.inf, 0), []
    for name, hue in palette.items():
        in_use = _PARAMS.set_cost if name in COLOURS else _PARAMS.other_set_cost
        cost = run_cost + (mean - hue) ** 2 / (2 * _PARAMS.between**2) + in_use
        totals = cheapest[:, None] + np.where(end > start, cost, np.where(end == start, 0, np.inf))
        cheapest = totals.min(0)
        best_starts.append(totals.argmin(0))

    names: list[str] = []
    for name, starts in zip(reversed(list(palette)), reversed(best_starts), strict=True):
        left = len(hues) - len(names)
        names = [name] * (left - starts[left]) + names
    return float(cheapest[-1]), names


def _palette(taught: Mapping[str, float]) -> dict[str, float]:
    """The colours to choose from, by rising hue on the even scale. A taught name displaces a usual one near it."""
    known = {name: float(np.interp(hue, *_EVEN)) for name, hue in (HUES | dict(taught)).items()}
    renamed = [
        known[name] for name, hue in taught.items() if name not in COLOURS or abs(hue - HUES[name]) > _PARAMS.renamed
    ]
    kept = [
        name for name in known if name in taught or all(abs(known[name] - hue) > _PARAMS.same_hue for hue in renamed)
    ]
    return {name: known[name] for name in sorted(kept, key=known.__getitem__)}


def hues_by_name(bodies: Array, names: Sequence[str]) -> dict[str, float]:
    """The hue of each named set that has one."""
    sets = {name: np.median(bodies[np.array(names) == name], axis=0) for name in sorted(set(names))}
    return {name: round(float(body[0]), 1) for name, body in sets.items() if body[1] > _PARAMS.grey}


def nearest_names(bodies: Array, named: Array, names: Sequence[str]) -> NDArray[np.str_]:
    """For each of `bodies` the name of the most similar of `named`, or "" if none is similar."""
    own, known = (
        np.column_stack([np.interp(rows[:, 0], *_EVEN), _PARAMS.saturation_steps * rows[:, 1]])
        for rows in (bodies, named)
    )
    distances = np.linalg.norm(own[:, None] - known, axis=2)
    return np.where(distances.min(1) < _PARAMS.same_set, np.array(names)[distances.argmin(1)], "")


def _colourless(bodies: Array, in_game: bool) -> Mask:
    """Which are white or black. In a game that takes a whole set: a few pale dice are glare."""
    grey = np.asarray(bodies[:, 1] < _PARAMS.grey)
    max_saturation = np.percentile(bodies[:, 1], 80) / _PARAMS.grey_contrast
    if in_game and (grey.sum() < _PARAMS.min_grey_set or np.median(bodies[grey, 1]) > max_saturation):
        grey[:] = False
    return grey


def name_colours(bodies: Array, taught: Mapping[str, float], in_game: bool = True) -> tuple[list[str], Mask]:
    """The name of each of `bodies`, and which of them lie between two sets. `taught` holds hues by name."""
    names = np.where(bodies[:, 2] > _PARAMS.white, "white", "black").astype(object)
    hues, unsure = np.interp(bodies[:, 0], *_EVEN), np.zeros(len(bodies), bool)
    if not len(bodies):
        return [], unsure
    vivid = np.flatnonzero(~_colourless(bodies, in_game))
    vivid = vivid[np.argsort(hues[vivid])]
    weights = np.clip(bodies[:, 1] / (np.median(bodies[:, 1]) + 1e-3), _PARAMS.min_weight, 1) ** 2
    weights[bodies[:, 2] > _PARAMS.burnt_out] *= _PARAMS.min_weight
    palette = _palette(taught)
    reddened = {name: hue * _PARAMS.amber_lamp if 0 < hue < 100 else hue for name, hue in palette.items()}
    (cost, usual), (amber_cost, amber) = (_segment(hues[vivid], weights[vivid], lit) for lit in (palette, reddened))
    names[vivid] = amber if amber_cost + _PARAMS.amber_cost < cost else usual
    middles = [np.median(hues[names == name]) for name in set(names[vivid])]
    if len(middles) > 1:
        nearest = np.sort(np.abs(hues[vivid, None] - middles), axis=1)
        own = np.abs(hues[vivid] - [np.median(hues[names == name]) for name in names[vivid]])
        whole = set(Counter(names).values()) == {DICE_PER_COLOUR}
        unsure[vivid] = own > (_PARAMS.unsure_ratio_whole if whole else _PARAMS.unsure_ratio) * nearest[:, 1]
    return names.tolist(), unsure
