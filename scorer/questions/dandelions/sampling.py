"""Drawing whole flowers from the beliefs, given that a finished game has eleven dice of each colour."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from scorer.questions.dandelions.parameters import PARAMS
from scorer.questions.dandelions.posterior import Posterior
from scorer.rules.flower import COLOURS, DICE_PER_COLOUR
from scorer.vision.common.arrays import Array, Ints, Mask
from scorer.vision.dandelions.beliefs import Choice

_FEWEST, _MOST = DICE_PER_COLOUR - 2, DICE_PER_COLOUR + 2  # counts beyond these are all alike to the prior


@dataclass(frozen=True, eq=False)
class Samples:
    dice: Ints  # (samples, rows, 4)
    values: Ints  # (samples, 5), the true values of the cards that were read as 1, 2, 3, 5 and 8
    misnamed: Mask  # (samples, players)
    miscounted: Mask  # (samples, players): a die is missing or too many, and nothing tells which


def _draw(rng: np.random.Generator, weights: Array) -> Ints:
    """For each sample, indexes into the last axis of `weights`, whose first axis is of the samples or of length 1."""
    cumulative = weights.cumsum(-1)
    chance = rng.random((PARAMS.samples, *weights.shape[1:-1])) * cumulative[..., -1]
    return np.asarray(sum(cumulative[..., choice] <= chance for choice in range(weights.shape[-1])))


def _draw_from(rng: np.random.Generator, choices: Mapping[Choice, float]) -> Ints:
    return _draw(rng, np.array([list(choices.values())]))


def _draw_colours(rng: np.random.Generator, posterior: Posterior, counted: list[int]) -> Ints:
    """The player of each die, (samples, rows), where one beyond the last means no die.

    The prior on the counts of the `counted` players couples the dice. Sampling is exact all the same: a backward pass
    over the counts so far, then a forward one, as for a hidden Markov model.
    """
    options = np.column_stack([posterior.there[:, None] * posterior.colours, 1 - posterior.there])
    counts = np.indices((_MOST + 1,) * len(counted)).reshape(len(counted), (_MOST + 1) ** len(counted))
    following = np.tile(np.arange(counts.shape[1])[:, None], options.shape[1])  # (state, option)
    for axis, player in enumerate(counted):
        following[:, player] += (counts[axis] < _MOST) * (_MOST + 1) ** (len(counted) - 1 - axis)
    ahead = [np.array(PARAMS.count_odds)[np.maximum(counts - _FEWEST, 0)].prod(0)]
    for row in options[:0:-1]:
        ahead.append(ahead[-1][following] @ row)
    state, drawn = np.zeros(PARAMS.samples, int), np.zeros((PARAMS.samples, len(options)), int)
    for index, (row, odds) in enumerate(zip(options, reversed(ahead), strict=False)):
        drawn[:, index] = _draw(rng, row * odds[following[state]])
        state = following[state, drawn[:, index]]
    return drawn


def sample(posterior: Posterior) -> Samples:
    """The same beliefs give the same samples."""
    rng, players = np.random.default_rng(0), len(posterior.players)
    largest = np.argsort(-posterior.counts, kind="stable")[: len(COLOURS)].tolist()
    drawn = _draw_colours(rng, posterior, [player for player in largest if player in posterior.uncounted])
    facts = [drawn < players, _draw(rng, posterior.pips[None]), drawn, _draw(rng, posterior.cards[None])]
    dice = np.stack(facts, -1)
    dice[drawn == players] = (posterior.shown * (0, 1, 1, 1))[np.nonzero(drawn == players)[1]]

    counts = (drawn[..., None] == np.arange(players)).sum(1)
    odd = (counts != DICE_PER_COLOUR) & (counts > 0) & np.isin(np.arange(players), posterior.uncounted)
    names = [[dict(pairs).get(player, player) != player for player in posterior.players] for pairs in posterior.namings]
    return Samples(
        dice=dice,
        values=np.array(list(posterior.numberings))[_draw_from(rng, posterior.numberings)],
        misnamed=np.array(names, bool)[_draw_from(rng, posterior.namings)],
        miscounted=odd & (rng.random((PARAMS.samples, 1)) < PARAMS.miscount_wrong),
    )
