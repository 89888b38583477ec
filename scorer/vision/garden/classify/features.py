"""The logits and features of straightened plots: all that can be said of them without a deck."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from scorer.vision.common.arrays import Array, Ints, Mask, Pixels
from scorer.vision.garden.classify.colours import palette, strips, tones
from scorer.vision.garden.classify.consensus import consensus
from scorer.vision.garden.classify.motifs import with_second_opinion
from scorer.vision.garden.classify.network import KIND_FEATURES, TEXTURE_FEATURES, Predictions, predict
from scorer.vision.garden.parameters import NetworkParameters

# The scale of each part sets how freely a probe, with its one penalty, may use it. The re-ranker is trained on these.
_KIND_WEIGHT, _SIDE_WEIGHT, _PALETTE_WEIGHT = 0.25, 0.3, 2


@dataclass(frozen=True, eq=False)
class PlotFeatures:
    """A row for each plot. The logits are the networks', and sides are told as they look."""

    kind_logits: Array  # (count, 9)
    side_logits: Array  # (count, 4, 3)
    diamond_logits: Array  # (count, 4), as in `Predictions`
    mate_logits: Array  # (count, 4)
    kind_features: Array  # (count, features)
    side_features: Array  # (count, 4, features)

    @property
    def palettes(self) -> Array:
        return np.asarray(self.kind_features[:, KIND_FEATURES:] / _PALETTE_WEIGHT)

    @property
    def textures(self) -> Array:
        """Unit vectors of the plot network's early features, which tell of colour and grain more than of meaning."""
        early = self.kind_features[:, KIND_FEATURES - TEXTURE_FEATURES : KIND_FEATURES]
        centred = early - early.mean()
        return np.asarray(centred / np.linalg.norm(centred, axis=1, keepdims=True))

    def take(self, rows: Ints) -> "PlotFeatures":
        return PlotFeatures(*(array[rows] for array in vars(self).values()))

    @classmethod
    def join(cls, parts: Sequence["PlotFeatures"]) -> "PlotFeatures":
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))


class FeatureExtractor:
    """For the plots of one photo. It runs the plot network on each of them once, and keeps the result."""

    def __init__(self, views: Pixels, params: NetworkParameters) -> None:
        self._views, self._params, self._unturned, toned = views, params, predict(views), tones(views)
        self._palettes, self._strips = palette(toned), strips(toned)

    def features(self, augmented: Mask) -> PlotFeatures:
        """The plots that are `augmented` take five times as long, and are read more surely."""
        plots = self._averaged_over_turns(augmented)
        plots.kind_logits[augmented] = with_second_opinion(
            self._views[augmented], plots.kind_logits[augmented], self._params
        )
        return self._features(plots)

    def first_sight(self, beside: Ints) -> tuple[PlotFeatures, Array]:
        """With the consensus network, which is too slow for a taught photo, and its coupling of facing sides."""
        params, every = self._params, np.ones(len(self._views), bool)
        if not params.consensus_share:
            return self.features(every), np.zeros((len(every), 4, 3, 3))
        plots = self._averaged_over_turns(every)
        together = consensus(self._views, plots, beside)
        features = replace(
            self._features(plots),
            kind_logits=with_second_opinion(self._views, together["kinds"], params, params.first_sight_effort),
            side_logits=params.consensus_share * together["sides"] + (1 - params.consensus_share) * plots.side_logits,
        )
        return features, together["coupling"]

    def _averaged_over_turns(self, augmented: Mask) -> Predictions:
        """Test-time augmentation by quarter turns, so that how the photo was held makes no difference."""
        outputs = self._unturned.outputs.copy()
        if augmented.any():
            turned = [predict(self._views[augmented], turns).outputs for turns in self._params.turns]
            outputs[augmented] = np.mean([outputs[augmented], *turned], axis=0)
        return Predictions(outputs)

    def _features(self, plots: Predictions) -> PlotFeatures:
        return PlotFeatures(
            kind_logits=plots.kind_logits,
            side_logits=plots.side_logits,
            diamond_logits=plots.diamond_logits,
            mate_logits=plots.mate_logits,
            kind_features=np.hstack([plots.kind_features * _KIND_WEIGHT, self._palettes * _PALETTE_WEIGHT]),
            side_features=np.concatenate([plots.side_features * _SIDE_WEIGHT, self._strips], 2),
        )


def extract_features(views: Pixels, params: NetworkParameters) -> PlotFeatures:
    return FeatureExtractor(views, params).features(augmented=np.ones(len(views), bool))
