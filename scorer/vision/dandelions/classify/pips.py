"""The pips network's predictions for each possible die: whether it is one, its pips, and where it stands."""

from dataclasses import dataclass, replace

import numpy as np

from scorer.vision.common.arrays import Array, Ints, Mask, Points
from scorer.vision.common.network import run_network
from scorer.vision.common.probability import softmax
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.dandelions.views import crops, standardise

PIPS = "dandelions-pips"
# Its outputs. Shift and drop are in edges, and zoom is a logarithm.
_LOGITS, _SHIFT, _ZOOM, _DROP = slice(7), slice(7, 9), 9, slice(10, 12)


@dataclass(frozen=True, eq=False)
class DiePredictions:
    """One row for each possible die."""

    at: Points  # the middle of the top face
    size: Array  # of an edge
    drop: Points  # from there to the middle of the bottom face
    probabilities: Array  # (count, 7): of no die, then of 1 to 6 pips

    def __getitem__(self, rows: Ints | Mask) -> "DiePredictions":
        return DiePredictions(**{name: values[rows] for name, values in vars(self).items()})

    def __len__(self) -> int:
        return len(self.size)

    def __add__(self, other: "DiePredictions") -> "DiePredictions":
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return DiePredictions(*(np.concatenate(pair) for pair in pairs))

    @property
    def objectness(self) -> Array:
        """The probability that each is a die."""
        return np.asarray(1 - self.probabilities[:, 0])

    @property
    def confidence(self) -> Array:
        """The probability that each is a die that shows its likeliest value."""
        return np.asarray(self.probabilities[:, 1:].max(1))

    @property
    def values(self) -> Ints:
        return np.asarray(self.probabilities[:, 1:].argmax(1) + 1)

    @property
    def feet(self) -> Points:
        return np.asarray(self.at + self.drop)

    def weighted(self, factors: Array) -> "DiePredictions":
        """The same, with the odds of each being a die multiplied by `factors`."""
        odds = np.column_stack([self.probabilities[:, 0], self.probabilities[:, 1:] * factors[:, None]]) + 1e-12
        return replace(self, probabilities=odds / odds.sum(1, keepdims=True))


def predict_dice(pyramid: Pyramid, at: Points, sizes: Array, angle: float = 0) -> DiePredictions:
    """Reads the places `at`, each turned by `angle`, and corrects them and their `sizes`."""
    if not len(at):
        return DiePredictions(at=at, size=sizes, drop=at.copy(), probabilities=np.zeros((0, 7)))
    outputs = run_network(PIPS, standardise(crops(pyramid, at, sizes, angle))).astype(float)
    back = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    shift, drop = (outputs[:, part] @ back * sizes[:, None] for part in (_SHIFT, _DROP))
    return DiePredictions(
        at=at + shift,
        size=sizes * np.exp(np.clip(outputs[:, _ZOOM], -0.5, 0.5)),
        drop=drop,
        probabilities=softmax(outputs[:, _LOGITS]),
    )
