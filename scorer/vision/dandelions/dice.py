"""From possible dice to the dice that are there."""

import numpy as np

from scorer.vision.common.arrays import Array, Points
from scorer.vision.dandelions.crops import Pyramid
from scorer.vision.dandelions.pips import Looks, look_at
from scorer.vision.dandelions.spots import apart

HOPELESS = 0.03
SETTLED = 0.95
CLOSEST = 0.55  # edges between the middles of two top faces, seen from a steep angle


def examine(pyramid: Pyramid, spots: Array) -> Looks:
    """What stands at `spots`: one look at each, and three more, centred, wherever that leaves doubt."""
    first = look_at(pyramid, spots[:, :2], spots[:, 2])
    hopeful = (first.being > HOPELESS) | (spots[:, 3] > 0.4)
    looks, heat = first[hopeful], spots[hopeful, 3]
    moved = np.linalg.norm(looks.at - spots[hopeful, :2], axis=1) / looks.size
    again = (looks.chances[:, 1:].max(1) < SETTLED) | (moved > 0.15) | (heat < 0.4)
    views = ((0, 1), (0.45, 0.92), (-0.45, 1.08))
    more = [look_at(pyramid, looks.at[again], looks.size[again] * zoom, angle) for angle, zoom in views]
    for field in ("at", "size", "drop", "chances"):
        getattr(looks, field)[again] = np.mean([getattr(look, field) for look in more], axis=0)
    # The finder saw more of the surroundings, so its opinion counts too.
    return looks.weighted((heat / 0.55) ** 4)


def distinct(looks: Looks) -> Looks:
    """One look for each die, the surest first."""
    looks = looks[looks.being > HOPELESS]
    return looks[apart(looks.at, looks.size, looks.chances[:, 1:].max(1), CLOSEST)]


def _plane(at: Points, values: Array, trusted: Array) -> Array:
    """The linear function of place that fits `values` (count, n) at the `trusted` places, taken at all of `at`."""
    spread = at[trusted].std() + 1
    terms = np.column_stack([(at - at[trusted].mean(0)) / spread, np.ones(len(at))])
    weights = trusted.astype(float)
    for _ in range(3):
        normal = terms.T @ (terms * weights[:, None]) + np.diag([0.05, 0.05, 0])
        fitted = terms @ np.linalg.solve(normal, terms.T @ (values * weights[:, None]))
        errors = np.linalg.norm(fitted - values, axis=1)
        weights = trusted / (1 + (errors / (2 * np.median(errors[trusted]) + 1e-6)) ** 2)
    return np.asarray(fitted)


def of_usual_size(looks: Looks) -> Looks:
    """Even dice from several games differ by less than double, unlike a pip or a plate taken for a die."""
    trusted = looks.being > 0.9
    if trusted.sum() < 3:
        return looks
    odd_size = np.abs(np.log(looks.size / np.median(looks.size[trusted])))
    return looks.weighted(np.exp(-8 * np.maximum(odd_size - 0.55, 0)))


def as_one_set(looks: Looks) -> Looks:
    """Uses that a game's dice are of one size and that one camera sees them all.

    What is too small (the dice printed on the start space), too large, or leans the wrong way (a side face) becomes
    unlikely, and each die's drop is taken from its fellows.
    """
    trusted = looks.being > 0.9
    if trusted.sum() < 8:
        return looks
    sizes = np.log(looks.size)[:, None]
    odd_size = np.abs(sizes - _plane(looks.at, sizes, trusted))[:, 0]
    drop = _plane(looks.at, looks.drop, trusted)
    odd_drop = np.linalg.norm(looks.drop - drop, axis=1) / looks.size
    oddness = np.maximum(odd_size - 0.14, 0) * 35 + np.maximum(odd_drop - 0.3, 0) * 12
    return Looks(looks.at, looks.size, drop, looks.chances).weighted(np.exp(-oddness))
