"""Naming the dice's colours by comparing them with each other."""

from collections import Counter
from collections.abc import Mapping, Sequence

import cv2
import numpy as np

from scorer.rules.flower import COLOURS, DICE_PER_COLOUR
from scorer.vision.common.arrays import Array, Points
from scorer.vision.dandelions.crops import CROP, SPAN, Pyramid
from scorer.vision.dandelions.pips import Looks

HUES = {"red": -4.0, "orange": 23.0, "yellow": 48.0, "green": 115.0, "blue": 212.0, "purple": 290.0}
# Hue in degrees against a scale on which lamps and glare move every colour about equally.
_EVEN = ((-35, 70, 100, 180, 325), (-35, 70, 84, 102, 190))
WITHIN, BETWEEN = 3.5, 7.0  # how far on that scale a die strays from its set, and a set from its usual hue
AMBER_LAMP = 0.7  # what the warmest of lamps does to the hues from red to green
GREY = 0.15  # the saturation below which plastic has no hue
_PLACES = (np.argwhere(np.ones((CROP, CROP)))[:, ::-1] - (CROP - 1) / 2) * SPAN / CROP  # of a crop's pixels, in edges


def _plastic(looks: Looks, index: int) -> Array:
    """Which pixels of its crop show one die: the top, and what no neighbour hides of the sides, which glare spares."""

    def within(radius: float, points: Points) -> Array:
        return np.asarray((np.linalg.norm(_PLACES[:, None] - points, axis=2) < radius).any(1))

    others = np.delete(looks.at - looks.at[index], index, 0) / looks.size[index]
    sides = within(0.45, np.outer((0, 0.7), looks.drop[index] / looks.size[index]))
    return np.asarray(within(0.4, np.zeros(2)) | sides & ~within(0.72, others[np.abs(others).max(1) < 2]))


def body_colours(pyramid: Pyramid, looks: Looks) -> Array:
    """Hue in degrees, saturation and value of the plastic between each die's pips, (count, 3)."""
    bodies = np.zeros((len(looks), 3))
    for index, crop in enumerate(pyramid.crops(looks.at, looks.size)):
        pixels = crop.reshape(-1, 3)[_plastic(looks, index)].astype(np.float32) / 255
        saturations = np.ptp(pixels, axis=1) / (pixels.max(1) + 0.2)
        ranked, count = saturations.argsort(), len(pixels)
        vivid = pixels[ranked[int(0.66 * count) : int(0.93 * count)]].mean(0)
        hue = cv2.cvtColor(vivid[None, None], cv2.COLOR_RGB2HSV)[0, 0, 0]
        bodies[index] = (hue + 35) % 360 - 35, saturations[ranked[int(0.66 * count)]], np.median(pixels.max(1))
    return bodies


def _split(hues: Array, trust: Array, palette: Mapping[str, float]) -> tuple[float, list[str]]:
    """The cost and names of the cheapest cut of sorted `hues` into runs, at most one for each colour of `palette`."""
    first, last = np.indices((len(hues) + 1,) * 2)
    running = np.array([np.concatenate([[0], np.cumsum(trust * hues**power)]) for power in range(3)])
    weight, sums, squares = running[:, last] - running[:, first]
    mean = sums / np.maximum(weight, 1e-6)
    scatter = (squares - weight * mean**2) / (2 * WITHIN**2)
    miscount = (
        np.interp(np.abs(last - first - DICE_PER_COLOUR), (0, 1, 6), (0, 3, 10))
        if len(hues) > DICE_PER_COLOUR + 3
        else 0
    )
    cheapest, starts = np.where(np.arange(len(hues) + 1), np.inf, 0), []
    for name, hue in palette.items():
        cost = scatter + miscount + (mean - hue) ** 2 / (2 * BETWEEN**2) + (2 if name in COLOURS else 4)
        totals = cheapest[:, None] + np.where(last > first, cost, np.where(last == first, 0, np.inf))
        cheapest = totals.min(0)
        starts.append(totals.argmin(0))
    names: list[str] = []
    for name, start in zip(reversed(list(palette)), reversed(starts), strict=True):
        end = len(hues) - len(names)
        names = [name] * (end - start[end]) + names
    return float(cheapest[-1]), names


def _palette(taught: Mapping[str, float]) -> dict[str, float]:
    """The colours to choose from, by rising hue on the even scale. A taught name displaces a usual one near it."""
    known = {name: float(np.interp(hue, *_EVEN)) for name, hue in (HUES | dict(taught)).items()}
    renamed = [known[name] for name, hue in taught.items() if name not in COLOURS or abs(hue - HUES[name]) > 60]
    kept = [name for name in known if name in taught or all(abs(known[name] - hue) > 15 for hue in renamed)]
    return {name: known[name] for name in sorted(kept, key=known.__getitem__)}


def hues_by_name(bodies: Array, names: Sequence[str]) -> dict[str, float]:
    """The hue of each named set that has one."""
    sets = {name: np.median(bodies[np.array(names) == name], axis=0) for name in sorted(set(names))}
    return {name: round(float(body[0]), 1) for name, body in sets.items() if body[1] > GREY}


def nearest_names(bodies: Array, named: Array, names: Sequence[str]) -> Array:
    """For each of `bodies` the name of the most similar of `named`, or "" if none is similar."""
    own, known = (np.column_stack([np.interp(rows[:, 0], *_EVEN), 40 * rows[:, 1]]) for rows in (bodies, named))
    distances = np.linalg.norm(own[:, None] - known, axis=2)
    return np.where(distances.min(1) < 4 * WITHIN, np.array(names)[distances.argmin(1)], "")


def _colourless(bodies: Array, in_game: bool) -> Array:
    """Which are white or black. In a game that takes a whole set: a few pale dice are glare."""
    grey = np.asarray(bodies[:, 1] < GREY)
    if in_game and (grey.sum() < 8 or np.median(bodies[grey, 1]) > np.percentile(bodies[:, 1], 80) / 3.5):
        grey[:] = False
    return grey


def name_colours(bodies: Array, taught: Mapping[str, float], in_game: bool = True) -> tuple[list[str], Array]:
    """The name of each of `bodies`, and which of them lie between two sets. `taught` holds hues by name."""
    names = np.where(bodies[:, 2] > 0.4, "white", "black").astype(object)
    hues, unsure = np.interp(bodies[:, 0], *_EVEN), np.zeros(len(bodies), bool)
    if not len(bodies):
        return [], unsure
    vivid = np.flatnonzero(~_colourless(bodies, in_game))
    vivid = vivid[np.argsort(hues[vivid])]
    # The hue of a pale or burnt-out die says less.
    trust = np.clip(bodies[:, 1] / (np.median(bodies[:, 1]) + 1e-3), 0.4, 1) ** 2 * np.where(
        bodies[:, 2] > 0.98, 0.4, 1
    )
    palette = _palette(taught)
    reddened = {name: hue * AMBER_LAMP if 0 < hue < 100 else hue for name, hue in palette.items()}
    (cost, usual), (amber_cost, amber) = (_split(hues[vivid], trust[vivid], lit) for lit in (palette, reddened))
    names[vivid] = amber if amber_cost + 2.5 < cost else usual
    middles = [np.median(hues[names == name]) for name in set(names[vivid])]
    if len(middles) > 1:
        nearest = np.sort(np.abs(hues[vivid, None] - middles), axis=1)
        own = np.abs(hues[vivid] - [np.median(hues[names == name]) for name in names[vivid]])
        whole = set(Counter(names).values()) == {DICE_PER_COLOUR}  # then mistakes could only come in pairs
        unsure[vivid] = own > (0.95 if whole else 0.65) * nearest[:, 1]
    return names.tolist(), unsure
