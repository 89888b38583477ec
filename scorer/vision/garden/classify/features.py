"""The logits and features of straightened plots: all that can be said of them without a deck."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scorer.vision.common.arrays import Array, Ints, Pixels
from scorer.vision.garden.beliefs import unit_vectors
from scorer.vision.garden.classify.colours import palette, strips, tones
from scorer.vision.garden.classify.context import Logits, context_inputs, context_weights, forward
from scorer.vision.garden.classify.network import KIND_FEATURES, TEXTURE_FEATURES, Predictions, predict
from scorer.vision.garden.views import turn_views

# The scale of each part sets how freely a probe, with its one penalty, may use it. The re-ranker is trained on these.
_KIND_WEIGHT, _SIDE_WEIGHT, _PALETTE_WEIGHT = 0.25, 0.15, 2


@dataclass(frozen=True, eq=False)
class PlotFeatures:
    """A row for each plot. The logits are the networks', and sides are told as they look."""

    kind_logits: Array  # (count, 9)
    side_logits: Array  # (count, 4, 3)
    diamond_logits: Array  # (count, 4), as in `Logits`
    mate_logits: Array  # (count, 4)
    coupling: Array  # (count, 4, 3, 3); this and the embeddings are as in `Beliefs`
    kind_embeddings: Array
    side_embeddings: Array
    kind_features: Array  # (count, features)
    side_features: Array  # (count, 4, features)

    @property
    def palettes(self) -> Array:
        return np.asarray(self.kind_features[:, KIND_FEATURES:] / _PALETTE_WEIGHT)

    @property
    def textures(self) -> Array:
        """Unit vectors of the plot network's early features, which tell of colour and grain more than of meaning."""
        early = self.kind_features[:, KIND_FEATURES - TEXTURE_FEATURES : KIND_FEATURES]
        return unit_vectors(early - early.mean())

    def take(self, rows: Ints) -> "PlotFeatures":
        return PlotFeatures(*(array[rows] for array in vars(self).values()))

    @classmethod
    def join(cls, parts: Sequence["PlotFeatures"]) -> "PlotFeatures":
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))


@dataclass(frozen=True, eq=False)
class LonePlots:
    """What the plot network and plain colour measures say of each plot by itself."""

    logits: Logits
    kind_features: Array  # (count, KIND_FEATURES)
    side_features: Array  # (count, 4, turn, features): as each side looked when turned to the top, the right and so on
    palettes: Array
    strips: Array

    def context_inputs(self, beside: Ints) -> dict[str, Array]:
        sides = np.concatenate([self.side_features.mean(2), self.strips], 2)
        return context_inputs(self.logits, self.kind_features, sides, beside)


def one_by_one(views: Pixels) -> LonePlots:
    """With test-time augmentation by quarter turns: how the photo was held makes no difference."""
    outputs = predict(np.concatenate([turn_views(views, turns) for turns in range(4)])).outputs
    by_turn, toned = [Predictions(part) for part in np.split(outputs, 4)], tones(views)

    def turned_back(by_side: list[Array]) -> Array:
        return np.asarray(np.mean([np.roll(rows, -turns, axis=1) for turns, rows in enumerate(by_side)], axis=0))

    by_side = [[by_turn[(at - edge) % 4].side_features[:, at] for at in range(4)] for edge in range(4)]
    return LonePlots(
        logits=Logits(
            kinds=np.mean([turned.kind_logits for turned in by_turn], axis=0),
            sides=turned_back([turned.side_logits for turned in by_turn]),
            diamonds=turned_back([turned.diamond_logits for turned in by_turn]),
            mates=turned_back([turned.mate_logits for turned in by_turn]),
        ),
        kind_features=np.mean([turned.kind_features for turned in by_turn], axis=0),
        side_features=np.moveaxis(np.array(by_side), 2, 0),
        palettes=palette(toned),
        strips=strips(toned),
    )


def extract_features(views: Pixels, beside: Ints) -> PlotFeatures:
    """Of the plots of one photo, read together. `beside` is as `neighbours` gives it."""
    lone, count = one_by_one(views), len(views)
    together = forward(context_weights(), lone.context_inputs(beside))
    return PlotFeatures(
        kind_logits=together["kinds"],
        side_logits=together["sides"].reshape(count, 4, 3),
        diamond_logits=lone.logits.diamonds,
        mate_logits=together["mates"].reshape(count, 4),
        coupling=together["coupling"].reshape(count, 4, 3, 3),
        kind_embeddings=unit_vectors(together["kind embeddings"]),
        side_embeddings=unit_vectors(together["side embeddings"]).reshape(count, 4, -1),
        kind_features=np.hstack([lone.kind_features * _KIND_WEIGHT, lone.palettes * _PALETTE_WEIGHT]),
        side_features=np.concatenate([lone.side_features.reshape(count, 4, -1) * _SIDE_WEIGHT, lone.strips], 2),
    )
