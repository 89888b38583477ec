"""The lines of `score_flower` for thousands of flowers at once."""

import numpy as np

from scorer.questions.dandelions.posterior import CARD, COLOUR, GARDENS, PIPS, THERE
from scorer.vision.common.arrays import Ints


def rescore(dice: Ints, values: Ints, players: int, split_ties: bool) -> Ints:
    """The points (flowers, players, lines) of `dice` (flowers, rows, 4) on cards worth `values` (flowers, 5)."""
    shape = len(dice), players, len(GARDENS)
    slots = (np.arange(len(dice))[:, None] * players + dice[..., COLOUR]) * len(GARDENS) + dice[..., CARD]
    held, pips = (
        np.bincount(slots.ravel(), weights.ravel(), np.prod(shape)).reshape(shape)[..., 1:].astype(int)
        for weights in (dice[..., THERE], dice[..., THERE] * dice[..., PIPS])
    )
    leading = held == held.max(1, keepdims=True)
    lowest = np.where(leading, pips, np.iinfo(int).max).min(1, keepdims=True)
    winning = leading & (pips == lowest)
    seeds = winning * (lowest // winning.sum(1, keepdims=True) if split_ties else lowest)
    return np.stack([(held * values[:, None]).sum(2), seeds.sum(2)], -1)
