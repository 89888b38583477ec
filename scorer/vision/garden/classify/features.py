"""The logits and features of straightened plots: all that can be said of them without a deck."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scorer.vision.common.arrays import Array, Ints, Pixels
from scorer.vision.garden.classify.colours import palette, strips, tones
from scorer.vision.garden.classify.network import KIND_FEATURES, Predictions, predict
from scorer.vision.garden.views import turn_views

# The scale of each part sets how freely a probe, with its one penalty, may use it. The re-ranker is trained on these.
_KIND_WEIGHT, _SIDE_WEIGHT, _PALETTE_WEIGHT = 0.25, 0.15, 2


@dataclass(frozen=True, eq=False)
class PlotFeatures:
    """A row for each plot. The logits are the network's, and sides are told as they look."""

    kind_logits: Array  # (count, 9)
    side_logits: Array  # (count, 4, 3)
    kind_features: Array  # (count, features)
    side_features: Array  # (count, 4, features)

    @property
    def palettes(self) -> Array:
        return np.asarray(self.kind_features[:, KIND_FEATURES:] / _PALETTE_WEIGHT)

    def take(self, rows: Ints) -> "PlotFeatures":
        return PlotFeatures(*(array[rows] for array in vars(self).values()))

    @classmethod
    def join(cls, parts: Sequence["PlotFeatures"]) -> "PlotFeatures":
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))


def extract_features(views: Pixels) -> PlotFeatures:
    """Of the plots of one photo, with test-time augmentation by quarter turns: how it was held makes no difference."""
    outputs = predict(np.concatenate([turn_views(views, turns) for turns in range(4)])).outputs
    by_turn = [Predictions(part) for part in np.split(outputs, 4)]
    kind_features = np.mean([turned.kind_features for turned in by_turn], axis=0)
    # Each side as it looked when turned to the top, the right, the bottom and the left.
    by_side = [np.hstack([by_turn[(at - edge) % 4].side_features[:, at] for at in range(4)]) for edge in range(4)]
    toned = tones(views)
    return PlotFeatures(
        kind_logits=np.mean([turned.kind_logits for turned in by_turn], axis=0),
        side_logits=np.mean([np.roll(turned.side_logits, -n, axis=1) for n, turned in enumerate(by_turn)], axis=0),
        kind_features=np.hstack([kind_features * _KIND_WEIGHT, palette(toned) * _PALETTE_WEIGHT]),
        side_features=np.concatenate([np.stack(by_side, 1) * _SIDE_WEIGHT, strips(toned)], 2),
    )
