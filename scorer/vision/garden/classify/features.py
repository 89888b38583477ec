"""All that can be said of straightened plots without a deck."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scorer.vision.common.arrays import Array, Pixels
from scorer.vision.garden.classify.colours import palette, strips, tones
from scorer.vision.garden.classify.network import KIND_FEATURES, Looks, look_at, turn_views

_PALETTE_WEIGHT = 2


@dataclass(frozen=True, eq=False)
class Study:
    """A row for each plot. Kinds and sides are the network's logits, and sides are told as they look."""

    kinds: Array  # (count, 9)
    sides: Array  # (count, 4, 3)
    kind_features: Array  # (count, features)
    side_features: Array  # (count, 4, features)

    @property
    def palettes(self) -> Array:
        return np.asarray(self.kind_features[:, KIND_FEATURES:] / _PALETTE_WEIGHT)

    def take(self, rows: Array) -> "Study":
        return Study(*(array[rows] for array in vars(self).values()))

    @classmethod
    def join(cls, studies: Sequence["Study"]) -> "Study":
        return cls(*map(np.concatenate, zip(*(vars(study).values() for study in studies), strict=True)))


def study(views: Pixels) -> Study:
    """Study the plots of one photo at all four quarter turns, so that how the photo was held makes no difference."""
    answers = look_at(np.concatenate([turn_views(views, turns) for turns in range(4)])).answers
    looks = [Looks(part) for part in np.split(answers, 4)]
    sides = np.mean([np.roll(seen.sides, -turns, axis=1) for turns, seen in enumerate(looks)], axis=0)
    # Each side as it looked when turned to the top, the right, the bottom and the left.
    by_side = [np.hstack([looks[(at - edge) % 4].side_features[:, at] for at in range(4)]) for edge in range(4)]
    toned = tones(views)
    return Study(
        np.mean([seen.kinds for seen in looks], axis=0),
        sides,
        np.hstack([np.mean([seen.kind_features for seen in looks], axis=0) * 0.25, palette(toned) * _PALETTE_WEIGHT]),
        np.concatenate([np.stack(by_side, 1) * 0.15, strips(toned)], 2),
    )
