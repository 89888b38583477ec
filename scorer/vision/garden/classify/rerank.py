"""Re-ranking: which template on its shortlist each plot is, if any, by its picture."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from scorer.rules.garden import Cell
from scorer.vision.common.arrays import Array, Ints, Mask, Pixels
from scorer.vision.common.network import WEIGHTS
from scorer.vision.common.probability import softmax
from scorer.vision.garden.classify.features import FeatureExtractor, PlotFeatures
from scorer.vision.garden.classify.gallery import Gallery
from scorer.vision.garden.classify.matching import REGION_MEASURES, SIDE_REGIONS, Matches
from scorer.vision.garden.labels import SIDES, TURNED, as_scored, neighbours
from scorer.vision.garden.parameters import GardenParameters, RerankParameters

RERANKER = WEIGHTS / "garden_reranker.npz"
SLOPE = 12  # logits for a unit of correlation; the re-ranker is trained to correct this


@dataclass(frozen=True, eq=False)
class Candidates:
    """Each plot's shortlist of templates, and the re-ranker's features of each pair, by name and in its order."""

    features: PlotFeatures
    kinds: Array  # (count, 9): the probes' probabilities
    sides: Array  # (count, 4, 3)
    matches: Matches
    agreement: Array  # (count, 4 * templates): the log likelihood that the kinds and sides are the same
    whole: Mapping[str, ArrayLike]  # each broadcasts to (count, shortlist)
    side: Mapping[str, ArrayLike]  # each broadcasts to (count, shortlist, 4)


@dataclass(frozen=True, eq=False)
class _Agreement:
    """How likely each plot is to agree with each template: with its label, or with the network's view of it."""

    kind_by_label: Array  # (count, templates)
    kind_by_network: Array
    side_by_label: Array  # (count, 4 * templates, 4): at each turn, for each side
    side_by_network: Array


def _at_each_turn(sides: Array) -> Array:
    """(templates, 4, 3) to (4 * templates, 4, 3), numbered as `Templates` numbers them."""
    return sides[:, TURNED[:, 1:] - 1].reshape(-1, 4, len(SIDES))


def _agreement(features: PlotFeatures, kinds: Array, sides: Array, gallery: Gallery) -> _Agreement:
    def by_side(own: Array, taught: Array) -> Array:
        return np.asarray(own.transpose(1, 0, 2) @ _at_each_turn(taught).transpose(1, 2, 0)).transpose(1, 2, 0)

    return _Agreement(
        kind_by_label=kinds[:, gallery.labels[:, 0]],
        kind_by_network=softmax(features.kind_logits) @ softmax(gallery.features.kind_logits).T,
        side_by_label=by_side(sides, gallery.allowed_sides),
        side_by_network=by_side(softmax(features.side_logits), softmax(gallery.features.side_logits)),
    )


def _log_agreement(agreement: _Agreement) -> tuple[Array, Array]:
    """On the sides and on the kind, each (count, 4 * templates)."""
    on_sides = np.log(np.maximum(agreement.side_by_label, agreement.side_by_network) + 0.05).sum(2)
    return on_sides, np.log(np.maximum(agreement.kind_by_label, agreement.kind_by_network) + 0.01).repeat(4, 1)


def _unfamiliar(matches: Matches, labels: Ints, gallery: Gallery, params: RerankParameters) -> Mask:
    """The plots with no good match, or with other `labels` than their best match."""
    best = np.arange(len(labels)), matches.scores.argmax(1)
    taught = gallery.labels[matches.templates[best][:, None], TURNED[matches.turns[best]]]
    differs = (as_scored(labels) != as_scored(taught)).any(1)
    return np.asarray((matches.scores[best] < params.familiar) | differs)


def find_candidates(views: Pixels, cells: Sequence[Cell], gallery: Gallery, params: GardenParameters) -> Candidates:
    """Retrieval by template matching, guided by the networks. Familiar plots are spared test-time augmentation."""
    extractor = FeatureExtractor(views, params.networks)
    features = extractor.features(augmented=np.zeros(len(views), bool))
    kinds, sides = gallery.predict(features)
    on_sides, on_kind = _log_agreement(agreement := _agreement(features, kinds, sides, gallery))
    bonus = params.rerank.side_bonus * on_sides + params.rerank.kind_bonus * on_kind
    matches, regions = gallery.templates.match_by_region(views, params.rerank.shortlist, bonus)

    if (unfamiliar := _unfamiliar(matches, np.c_[kinds.argmax(1), sides.argmax(2)], gallery, params.rerank)).any():
        features = extractor.features(augmented=unfamiliar)
        kinds, sides = gallery.predict(features)
        on_sides, on_kind = _log_agreement(agreement := _agreement(features, kinds, sides, gallery))
    return Candidates(
        features=features,
        kinds=kinds,
        sides=sides,
        matches=matches,
        agreement=on_sides + on_kind,
        whole=_whole_features(matches, regions, agreement, gallery),
        side=_side_features(matches, regions, agreement, gallery, cells, sides),
    )


def _scaled_log(probabilities: Array) -> Array:
    return np.asarray(np.log(probabilities + 0.01) / 3)


def _second_best(scores: Array) -> Array:
    return np.sort(scores)[:, -2:][:, :1]


def _whole_features(matches: Matches, regions: Array, agreement: _Agreement, gallery: Gallery) -> dict[str, ArrayLike]:
    chosen = np.arange(len(matches.scores))[:, None], matches.templates
    heart = regions[:, :, 0]
    best, best_heart = matches.scores.max(1, keepdims=True), heart[..., 0].max(1, keepdims=True)
    return {
        "score": matches.scores,
        "best score": best,
        # These are high where the deck is known and the photo is clear.
        "photo's median best score": np.median(best),
        "photo's median best heart": np.median(best_heart),
        "photo's low best score": np.percentile(best, 15),
        "photo's low best heart": np.percentile(best_heart, 15),
        # These tell of other plots with the same drawing, which a deck that repeats its drawings has.
        "best heart": best_heart,
        "second best heart": _second_best(heart[..., 0]),
        "photo's median second best heart": np.median(_second_best(heart[..., 0])),
        "second best score": _second_best(matches.scores),
        "offset": np.linalg.norm(matches.offsets, axis=2) / 4,
        "laid out": gallery.catalogue.laid_out[matches.templates],
        "kind agrees with label": _scaled_log(agreement.kind_by_label[chosen]),
        "kind agrees with network": _scaled_log(agreement.kind_by_network[chosen]),
        **{f"heart {measure}": heart[..., n] for n, measure in enumerate(REGION_MEASURES)},
    }


def _side_features(
    matches: Matches, regions: Array, agreement: _Agreement, gallery: Gallery, cells: Sequence[Cell], sides: Array
) -> dict[str, ArrayLike]:
    turned = 4 * matches.templates + matches.turns
    chosen, allowed = (np.arange(len(turned))[:, None], turned), _at_each_turn(gallery.allowed_sides)[turned]
    by_side = regions[:, :, 1:].reshape(*turned.shape, 4, len(SIDE_REGIONS), len(REGION_MEASURES))
    return {
        "side agrees with label": _scaled_log(agreement.side_by_label[chosen]),
        "side agrees with network": _scaled_log(agreement.side_by_network[chosen]),
        **{f"template may be {side.value}": allowed[..., n] for n, side in enumerate(SIDES)},
        **{f"plot seems {side.value}": sides[:, None, :, n] for n, side in enumerate(SIDES)},
        "has neighbour": neighbours(cells)[:, None] >= 0,  # only a neighbour can hide a side
        "laid out": gallery.catalogue.laid_out[matches.templates, None],
        "score": matches.scores[..., None],
        "heart correlation": regions[:, :, 0, :1],
        "offset": np.linalg.norm(matches.offsets, axis=2, keepdims=True) / 4,
        **{
            f"{region} {measure}": by_side[..., r, m]
            for r, region in enumerate(SIDE_REGIONS)
            for m, measure in enumerate(REGION_MEASURES)
        },
    }


def stack_features(named: Mapping[str, ArrayLike]) -> Array:
    """The features along a last axis, in their order."""
    return np.stack(np.broadcast_arrays(*named.values()), -1, dtype=np.float32)


@cache
def _weights() -> dict[str, Array]:
    with np.load(RERANKER) as weights:
        return dict(weights)


def _perceptron(weights: Mapping[str, Array], part: str, named: Mapping[str, ArrayLike]) -> Array:
    """The logits of the re-ranker's network `part`, which has one hidden layer."""
    if list(named) != weights[f"{part}.features"].tolist() or len(named) != weights[f"{part}.0.weight"].shape[1]:
        raise RuntimeError(f"{RERANKER.name} was trained on other '{part}' features; train the re-ranker again.")
    hidden = np.maximum(stack_features(named) @ weights[f"{part}.0.weight"].T + weights[f"{part}.0.bias"], 0)
    return np.asarray(hidden @ weights[f"{part}.2.weight"][0] + weights[f"{part}.2.bias"][0])


def shortlist_logits(candidates: Candidates, weights: Mapping[str, Array]) -> Array:
    whole, sides = _perceptron(weights, "whole", candidates.whole), _perceptron(weights, "side", candidates.side)
    return np.asarray(SLOPE * candidates.matches.scores + whole + sides.sum(2))


def rerank(candidates: Candidates, params: RerankParameters) -> Array:
    """The logit that each plot is each template rather than one never seen: (count, 4 * pictures)."""
    matches = candidates.matches
    dense, shortlisted = params.min_logit + candidates.agreement, 4 * matches.templates + matches.turns
    plain = 30 * (matches.scores - 0.55) + np.take_along_axis(candidates.agreement, shortlisted, 1) / 2
    logits = shortlist_logits(candidates, _weights()) if params.learned else plain
    np.put_along_axis(dense, shortlisted, np.maximum(logits, np.take_along_axis(dense, shortlisted, 1)), 1)
    return dense
