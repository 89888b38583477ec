"""Which card is which, from the printed numbers and their rising order."""

from dataclasses import dataclass
from itertools import permutations

import numpy as np

from scorer.rules.flower import CARD_VALUES
from scorer.vision.common.arrays import Array, Points
from scorer.vision.common.network import run_network
from scorer.vision.dandelions.cards import area, card_width, depths
from scorer.vision.dandelions.crops import Pyramid, softmax, standardised
from scorer.vision.dandelions.frames import through

NUMBERS = "dandelions-numbers"
# The ways to lay the flower: for each clockwise card, its index in CARD_VALUES.
ORDERS = np.array(list(permutations(range(5))))
_STEPS = np.diff(ORDERS) % 5
# Their logarithmic odds: most tables lay the cards rising clockwise, some the other way, and a few muddle them.
USUAL = np.select([(_STEPS == 1).all(1), (_STEPS == 4).all(1)], [0.7, 0], -7)
SURE = 0.95
PLAIN = 5.0  # the logarithmic evidence of a number in plain view
_GLYPH = (np.argwhere(np.ones((5, 5))) - 2) * 0.18  # points on a number, in its heights
MOST = 14
LARGEST = 0.45  # of a card's width


@dataclass(frozen=True)
class Numbering:
    values: tuple[int, ...]  # of the cards, clockwise
    sure: bool


def _read(pyramid: Pyramid, at: Points, sizes: Array, hidden: Array) -> Array:
    """The chance of each card value at each place; the rest is the chance of no number."""
    crops = np.concatenate([pyramid.crops(at, sizes), pyramid.crops(at, sizes * 1.1, 2.3)])
    scores = run_network(NUMBERS, standardised(crops)).reshape(2, len(at), -1)
    # Half a 5 passes for a 3, so a number counts for less the more of it lies under dice.
    points = at[:, None] + _GLYPH * sizes[:, None, None]
    covered = (np.linalg.norm(points[:, :, None] - hidden[:, :2], axis=3) < 0.7 * hidden[:, 2]).any(2).mean(1)
    return np.asarray(softmax(scores.mean(0))[:, 1:] * (1 - 0.8 * covered[:, None]))


def read_numbers(pyramid: Pyramid, outlines: tuple[Points, ...], frames: Array, spots: Array, hidden: Array) -> Array:
    """The logarithmic evidence (card, value) of the numbers at `spots`, rows of x, y, size and heat.

    `hidden` holds the discs (x, y, radius) that dice cover.
    """
    inside = depths(outlines, spots[:, :2])
    kept = np.flatnonzero((inside.max(1) > 0) & (spots[:, 2] < LARGEST * card_width(outlines)))[:MOST]
    if not len(kept):
        return np.zeros((5, 5))
    spots, owners = spots[kept], inside[kept].argmax(1)
    chances = _read(pyramid, spots[:, :2], spots[:, 2], hidden)
    places = np.array([through(np.linalg.inv(frames[card]), at) for card, at in zip(owners, spots[:, :2], strict=True)])
    # An edition prints its numbers at one place on every card: believe that place most, and look there on the others.
    strength, together = chances.max(1) * spots[:, 3] ** 2, np.linalg.norm(places[:, None] - places, axis=2) < 0.15
    votes = sum((together * strength * (owners == card)).max(1) for card in range(5))
    usual = together[np.argmax(votes)]
    chances[~usual] *= spots[~usual, 3:] ** 2
    best = np.zeros((5, 5))
    np.maximum.at(best, owners, chances)
    missing = np.setdiff1d(np.arange(5), owners[usual])
    if len(missing):
        place = np.average(places[usual], axis=0, weights=strength[usual] + 1e-6)
        widths = np.sqrt([area(outline) for outline in outlines])
        sizes = np.median(spots[usual, 2] / widths[owners[usual]]) * widths[missing]
        guessed = _read(pyramid, np.array([through(frames[card], place) for card in missing]), sizes, hidden)
        best[missing] = np.maximum(best[missing], 0.7 * guessed)
    return PLAIN * best**1.25  # faint guesses at hidden numbers must not add up to outvote a plain one


def order_scores(evidence: Array) -> Array:
    """The sum of `evidence` (card, value) under each of ORDERS."""
    return np.asarray(evidence[np.arange(5), ORDERS].sum(1))


def choose_values(evidence: Array) -> Numbering:
    chances = softmax(order_scores(evidence) + USUAL)
    return Numbering(tuple(CARD_VALUES[index] for index in ORDERS[chances.argmax()]), bool(chances.max() > SURE))
