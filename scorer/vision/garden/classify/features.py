"""The logits and features of straightened plots: all that can be said of them without a deck."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from scorer.vision.common.arrays import Array, Ints, Mask, Pixels
from scorer.vision.garden.classify.colours import palette, strips, tones
from scorer.vision.garden.classify.consensus import consensus
from scorer.vision.garden.classify.context import Logits, context_inputs, context_weights, forward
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
    diamond_logits: Array  # (count, 4), as in `Logits`
    mate_logits: Array  # (count, 4)
    coupling: Array  # (count, 4, 3, 3); as in `Beliefs`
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
    """For the plots of one photo. `beside` is as `neighbours` gives it."""

    def __init__(self, views: Pixels, beside: Ints, params: NetworkParameters) -> None:
        self._params = params
        self._views, self._beside, self._unturned, toned = views, beside, predict(views), tones(views)
        self._palettes, self._strips = palette(toned), strips(toned)

    def context_inputs(self, augmented: Mask) -> dict[str, Array]:
        return self._inputs(self._one_by_one(augmented))

    def _inputs(self, lone: Predictions) -> dict[str, Array]:
        logits = Logits(lone.kind_logits, lone.side_logits, lone.diamond_logits, lone.mate_logits)
        sides = np.concatenate([lone.side_features, self._strips], 2)
        return context_inputs(logits, lone.kind_features, sides, self._beside)

    def _turned(self, augmented: Mask) -> Predictions:
        """Test-time augmentation is by quarter turns, so that how the photo was held makes no difference."""
        outputs = self._unturned.outputs.copy()
        if augmented.any():
            turned = [predict(self._views[augmented], turns).outputs for turns in self._params.turns]
            outputs[augmented] = np.mean([outputs[augmented], *turned], axis=0)
        return Predictions(outputs)

    def _one_by_one(self, augmented: Mask) -> Predictions:
        lone = self._turned(augmented)
        lone.kind_logits[augmented] = with_second_opinion(
            self._views[augmented], lone.kind_logits[augmented], self._params
        )
        return lone

    def features(self, augmented: Mask) -> PlotFeatures:
        """The plots read together. Those that are `augmented` take five times as long, and are read more surely."""
        return self._together(self._one_by_one(augmented))

    def first_sight(self) -> PlotFeatures:
        """As surely as can be with no deck to go by. This is too slow for a taught photo."""
        params, every = self._params, np.ones(len(self._views), bool)
        if not params.consensus_share:
            return self.features(every)
        lone = self._turned(every)
        agreed = consensus(self._views, lone, self._beside)
        lone.kind_logits[:] = with_second_opinion(self._views, agreed["kinds"], params, params.first_sight_effort)
        seen = self._together(lone)
        sides = params.consensus_share * agreed["sides"] + (1 - params.consensus_share) * seen.side_logits
        return replace(seen, side_logits=sides, coupling=agreed["coupling"])

    def _together(self, lone: Predictions) -> PlotFeatures:
        together, count = forward(context_weights(), inputs := self._inputs(lone)), len(self._views)
        if not self._params.context:
            together |= {"kinds": inputs["kind logs"], "sides": inputs["side logs"], "mates": inputs["mates"]}
        return PlotFeatures(
            kind_logits=together["kinds"],
            side_logits=together["sides"].reshape(count, 4, 3),
            diamond_logits=lone.diamond_logits,
            mate_logits=together["mates"].reshape(count, 4),
            coupling=together["coupling"].reshape(count, 4, 3, 3),
            kind_features=np.hstack([lone.kind_features * _KIND_WEIGHT, self._palettes * _PALETTE_WEIGHT]),
            side_features=np.concatenate([lone.side_features * _SIDE_WEIGHT, self._strips], 2),
        )


def extract_features(views: Pixels, beside: Ints, params: NetworkParameters) -> PlotFeatures:
    return FeatureExtractor(views, beside, params).features(augmented=np.ones(len(views), bool))
