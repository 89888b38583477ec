"""A close look at each possible die: whether it is one, its pips, and where it stands."""

from dataclasses import dataclass

import numpy as np

from scorer.vision.common.arrays import Array, Points
from scorer.vision.common.network import run_network
from scorer.vision.dandelions.crops import Pyramid, softmax, standardised

PIPS = "dandelions-pips"


@dataclass(frozen=True, eq=False)
class Looks:
    """One row for each possible die."""

    at: Points  # the middle of the top face
    size: Array
    drop: Points  # from there to the middle of the bottom face
    chances: Array  # of no die, then of 1 to 6 pips

    def __getitem__(self, rows: Array) -> "Looks":
        return Looks(self.at[rows], self.size[rows], self.drop[rows], self.chances[rows])

    def __len__(self) -> int:
        return len(self.size)

    def __add__(self, other: "Looks") -> "Looks":
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return Looks(*(np.concatenate(pair) for pair in pairs))

    @property
    def being(self) -> Array:
        """The chance that each is a die."""
        return np.asarray(1 - self.chances[:, 0])

    @property
    def values(self) -> Array:
        return np.asarray(self.chances[:, 1:].argmax(1) + 1)

    @property
    def feet(self) -> Points:
        return np.asarray(self.at + self.drop)

    def weighted(self, factors: Array) -> "Looks":
        """The same, with the odds of each being a die multiplied by `factors`."""
        odds = np.column_stack([self.chances[:, 0], self.chances[:, 1:] * factors[:, None]]) + 1e-12
        return Looks(self.at, self.size, self.drop, odds / odds.sum(1, keepdims=True))


def look_at(pyramid: Pyramid, at: Points, sizes: Array, angle: float = 0) -> Looks:
    """Reads the places `at`, each turned by `angle`, and corrects them and their `sizes`."""
    if not len(at):
        return Looks(at, sizes, at.copy(), np.zeros((0, 7)))
    answers = run_network(PIPS, standardised(pyramid.crops(at, sizes, angle))).astype(float)
    back = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    shift, drop = (answers[:, part] @ back * sizes[:, None] for part in (slice(7, 9), slice(10, 12)))
    return Looks(at + shift, sizes * np.exp(np.clip(answers[:, 9], -0.5, 0.5)), drop, softmax(answers[:, :7]))
