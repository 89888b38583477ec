"""Giving each plot its kind and sides: from the network, the deck's probes, and the taught plots that it matches."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scorer.rules.garden import Cell
from scorer.vision.common.arrays import Array, Ints, Mask, Pixels
from scorer.vision.common.probability import softmax
from scorer.vision.garden.beliefs import Beliefs, unit_vectors
from scorer.vision.garden.classify.features import PlotFeatures, extract_features
from scorer.vision.garden.classify.lighting import in_taught_light
from scorer.vision.garden.classify.rerank import find_candidates, rerank
from scorer.vision.garden.labels import CLOSED, IS_PLANT, OPEN, PATH, TURNED, can_close
from scorer.vision.garden.learn.gallery import Gallery
from scorer.vision.garden.parameters import PARAMS

_PARAMS = PARAMS.fusion


@dataclass(frozen=True, eq=False)
class Classification:
    """How likely each plot is to be of each kind (count, 9) and to have each side (count, 4, 3)."""

    kinds: Array
    sides: Array
    features: PlotFeatures
    p_match: Array  # how likely each is to be a taught plot

    @property
    def labels(self) -> Ints:
        return np.asarray(np.c_[self.kinds.argmax(1), self.sides.argmax(2)])

    @property
    def confidence(self) -> Array:
        """Of the kind and of each side: (count, 5)."""
        return np.asarray(np.c_[self.kinds.max(1), self.sides.max(2)])

    def beliefs(self, cells: Sequence[Cell], present: Array) -> Beliefs:
        sides = self.features.side_features[..., :128].reshape(len(cells), 4, 4, 32).mean(2)
        return Beliefs(
            cells=tuple(cells),
            present=present,
            kinds=self.kinds,
            sides=self.sides,
            coupling=np.zeros((len(cells), 4, 3, 3)),
            kind_embeddings=unit_vectors(self.features.kind_features[:, :64]),
            side_embeddings=unit_vectors(sides - sides.mean((0, 1))),
        )


def _lie_side_by_side(features: PlotFeatures, kinds: Ints, gallery: Gallery | None) -> bool:
    """Whether the plants seem to have no vines. Read as they look, no plant of such a deck would ever join."""
    reached, bare = (gallery.open_vines, gallery.closed_vines) if gallery else (0, 0)
    if reached + bare >= _PARAMS.min_taught_sides and not 0 < bare < _PARAMS.stray_closed * reached:
        return not bare
    sides = softmax(features.side_logits[IS_PLANT[kinds]])
    return bool(sides[..., OPEN].sum() < _PARAMS.few_vines * (1 - sides[..., PATH]).sum())


def _blend(own: Array, taught: Ints, strong: Mask, weights: Array) -> Array:
    """`own` probabilities (count, classes) mixed with the labels of the matched templates (count, shortlist)."""
    label = np.eye(own.shape[1])[taught]
    nudged = own[:, None] * (1 + _PARAMS.weak_label_odds * label)
    said = np.where(strong[..., None], label, nudged / nudged.sum(2, keepdims=True))
    return np.asarray((weights[..., None] * said).sum(1) + (1 - weights.sum(1, keepdims=True)) * own)


def classify_plots(views: Pixels, cells: Sequence[Cell], gallery: Gallery | None, side_by_side: bool) -> Classification:
    """Classify the straightened plots of one photo."""
    views = in_taught_light(views, gallery.templates) if gallery else views
    features = extract_features(views)
    kinds, sides, p_match = softmax(features.kind_logits), softmax(features.side_logits), np.zeros(len(views))
    if gallery:
        kinds, sides = gallery.predict(features)
        candidates = find_candidates(views, cells, features, kinds, sides, gallery)
        matches, weights = candidates.matches, rerank(candidates, cells, gallery)
        where = matches.templates[..., None], TURNED[matches.turns]
        taught, strong, p_match = gallery.labels[where], gallery.strong[where], weights.sum(1)
        kinds = _blend(kinds, taught[..., 0], strong[..., 0], weights)
        sides = np.stack([_blend(sides[:, e], taught[..., 1 + e], strong[..., 1 + e], weights) for e in range(4)], 1)
    kind = kinds.argmax(1)
    always_open = ~can_close(kind, side_by_side or _lie_side_by_side(features, kind, gallery))
    sides[always_open, :, OPEN] += sides[always_open, :, CLOSED]
    sides[always_open, :, CLOSED] = 0
    return Classification(kinds=kinds, sides=sides, features=features, p_match=p_match)
