"""Which card is which, from the printed numbers and their rising order."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations

import numpy as np

from scorer.rules.flower import CARD_VALUES
from scorer.vision.common.arrays import Array, Points
from scorer.vision.common.geometry import project
from scorer.vision.common.network import run_network
from scorer.vision.common.probability import softmax
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.dandelions.beliefs import Numberings, possible
from scorer.vision.dandelions.cards.shapes import depths
from scorer.vision.dandelions.parameters import NumberParameters
from scorer.vision.dandelions.views import crops, standardise

NUMBERS = "dandelions-numbers"
# The ways to lay the flower: for each clockwise card, its index in CARD_VALUES.
ORDERS = np.array(list(permutations(range(5))))
_STEPS = np.diff(ORDERS) % 5
_RISING = [(_STEPS == 1).all(1), (_STEPS == 4).all(1)]  # clockwise, and the other way


@dataclass(frozen=True)
class Numbering:
    values: tuple[int, ...]  # of the cards, clockwise
    others: Numberings  # every way that is possible, with this one
    legible: int  # cards that show their own value
    taught: bool = False  # whether the deck knows their art


def _read(pyramid: Pyramid, at: Points, sizes: Array, mirrored: bool) -> Array:
    """The probability of each card value at each place; the rest is the probability of no number."""
    views = np.concatenate([crops(pyramid, at, sizes), crops(pyramid, at, sizes * 1.1, 2.3)])
    logits = run_network(NUMBERS, standardise(views[:, ::-1] if mirrored else views)).reshape(2, len(at), -1)
    return np.asarray(softmax(logits.mean(0))[:, 1:])


def read_numbers(
    pyramid: Pyramid,
    outlines: tuple[Points, ...],
    frames: Array,
    proposals: Array,
    mirrored: bool,
    params: NumberParameters,
) -> Array:
    """The logarithmic evidence (card, value) of the numbers at `proposals`, rows of x, y, size and score."""
    inside = depths(outlines, proposals[:, :2])
    kept = np.flatnonzero(inside.max(1) > 0)[: params.max_numbers]
    if not len(kept):
        return np.zeros((5, 5))
    proposals, owners = proposals[kept], inside[kept].argmax(1)
    probabilities = _read(pyramid, proposals[:, :2], proposals[:, 2], mirrored)
    places = np.array(
        [project(np.linalg.inv(frames[card]), at) for card, at in zip(owners, proposals[:, :2], strict=True)]
    )
    # An edition prints its numbers at one place on every card: a number there is believed most.
    strength = probabilities.max(1) * proposals[:, 3] ** 2
    together = np.linalg.norm(places[:, None] - places, axis=2) < params.same_place
    votes = sum((together * strength * (owners == card)).max(1) for card in range(5))
    usual = together[np.argmax(votes)]
    probabilities[~usual] *= proposals[~usual, 3:] ** 2
    best = np.zeros((5, 5))
    np.maximum.at(best, owners, probabilities)
    return params.plain * best


def rises(values: Sequence[int]) -> bool:
    """Whether the `values` of the cards, in their order round the flower, rise one way or the other."""
    steps = np.diff([CARD_VALUES.index(value) for value in values]) % 5
    return bool((steps == 1).all() or (steps == 4).all())


def order_scores(evidence: Array) -> Array:
    """The sum of `evidence` (card, value) under each of ORDERS."""
    return np.asarray(evidence[np.arange(5), ORDERS].sum(1))


def choose_values(evidence: Array, params: NumberParameters, if_mirrored: Array | None = None) -> Numbering:
    """`evidence` is (card, value). `if_mirrored` is the same, supposing that the photo is a mirror image."""
    scores = order_scores(evidence) + np.select(_RISING, [params.clockwise, 0], params.muddled)
    if if_mirrored is not None:
        prior = np.select(_RISING, [0, params.clockwise], params.muddled) + params.mirrored
        scores = np.logaddexp(scores, order_scores(if_mirrored) + prior)
    probabilities = softmax(scores)
    best, values = ORDERS[probabilities.argmax()], np.array(CARD_VALUES)
    readings = (one for one in (evidence, if_mirrored) if one is not None)
    legible = max(int(((one.argmax(1) == best) & (np.ptp(one, axis=1) > params.told)).sum()) for one in readings)
    others = map(tuple, values[ORDERS[:, best.argsort()]].tolist())
    return Numbering(
        values=tuple(values[best].tolist()),
        others=possible(dict(zip(others, probabilities, strict=True))),
        legible=legible,
    )
