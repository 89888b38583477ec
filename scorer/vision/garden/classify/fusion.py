"""Giving each plot its kind and sides: from the networks, the deck's probes, and the taught cards that it matches."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from scorer.rules.garden import Cell, Kind
from scorer.vision.common.arrays import Array, Ints, Mask, Pixels
from scorer.vision.common.probability import logit, softmax
from scorer.vision.garden.beliefs import Beliefs
from scorer.vision.garden.cards.identity import CardMatcher
from scorer.vision.garden.cards.stacking import Evidence, Placement, cards_apart, likeliest_stack
from scorer.vision.garden.classify.embeddings import embeddings
from scorer.vision.garden.classify.features import FeatureExtractor, PlotFeatures
from scorer.vision.garden.classify.gallery import Gallery
from scorer.vision.garden.classify.lighting import in_taught_light
from scorer.vision.garden.classify.rerank import find_candidates, rerank
from scorer.vision.garden.labels import CLOSED, IS_PLANT, JOINS, KINDS, OPEN, PATH, TURNED, as_scored, neighbours
from scorer.vision.garden.parameters import FusionParameters, GardenParameters, StackingParameters

_MIRRORED = [0, 3, 2, 1]  # sides


@dataclass(frozen=True, eq=False)
class Classification:
    """How likely each plot is to be of each kind (count, 9) and to have each side (count, 4, 3)."""

    kinds: Array
    sides: Array
    coupling: Array  # as in `Beliefs`
    features: PlotFeatures
    stack: list[Placement]
    p_match: Array  # how likely each is to be a taught plot
    taught: list[int | None] | None = None  # for each card of the stack, which of the player's deck it is
    same_edition: bool = False  # the gallery's art is this photo's
    other_edition: bool = False  # the player's deck was left out, since it is not
    known: Sequence[int] = ()  # as in `Beliefs`, by row

    @property
    def labels(self) -> Ints:
        return as_scored(np.c_[self.kinds.argmax(1), self.sides.argmax(2)])

    @property
    def confidence(self) -> Array:
        """Of the kind and of each side as scored: (count, 5)."""
        labels = self.labels[:, None, None, :1].repeat(4, 1).repeat(3, 2)
        states = as_scored(np.concatenate([labels, np.broadcast_to(np.arange(3)[:, None], labels.shape)], 3))[..., 1]
        return np.asarray(np.c_[self.kinds.max(1), (self.sides * (states == self.labels[:, 1:, None])).sum(2)])

    def beliefs(self, cells: Sequence[Cell], views: Pixels, present: Array) -> Beliefs:
        kind_embeddings, side_embeddings = embeddings(views, self.features)
        return Beliefs(
            cells=tuple(cells),
            present=present,
            kinds=self.kinds,
            sides=self.sides,
            coupling=self.coupling,
            kind_embeddings=kind_embeddings,
            side_embeddings=side_embeddings,
            known=frozenset(cells[row] for row in self.known),
        )

    def mirrored(self) -> "Classification":
        """For the plots with left and right swapped, and column c numbered 1 - c."""
        by_side = ("side_logits", "mate_logits", "side_features")
        features = {name: getattr(self.features, name)[:, _MIRRORED] for name in by_side}
        features["diamond_logits"] = self.features.diamond_logits[:, [1, 0, 3, 2]]
        stack = [
            Placement((card.origin[0], -card.origin[1]), tuple(card.rows[n] for n in (1, 0, 3, 2)))
            for card in self.stack
        ]
        sides, coupling = self.sides[:, _MIRRORED], self.coupling[:, _MIRRORED]
        return replace(self, sides=sides, coupling=coupling, features=replace(self.features, **features), stack=stack)


def _lie_side_by_side(features: PlotFeatures, kinds: Ints, gallery: Gallery | None, params: FusionParameters) -> bool:
    """Whether the plants seem to have no vines. Read as they look, no plant of such a deck would ever join."""
    reached, bare = (gallery.open_vines, gallery.closed_vines) if gallery else (0, 0)
    if reached + bare >= params.min_taught_sides and not 0 < bare < params.stray_closed * reached:
        return not bare
    sides = softmax(features.side_logits[IS_PLANT[kinds]])
    return bool(sides[..., OPEN].sum() < params.few_vines * (1 - sides[..., PATH]).sum())


def _blend(
    own: Array, taught: Ints, strong: Mask, confidence: Array, weights: Array, params: FusionParameters
) -> Array:
    """`own` probabilities (count, classes) mixed with the labels of the matched templates (count, matches).

    A label that was only accepted is as sure as it was when read. Two readings of one plot tend to err alike, so
    where they agree the surer counts, and not both.
    """
    label = np.eye(own.shape[1])[taught]
    then = logit(confidence.clip(0.5, params.max_weak_confidence))
    now = logit((own[:, None] * label).sum(2).clip(0.5, params.max_weak_confidence))
    nudged = own[:, None] * (1 + label * np.maximum(params.weak_label_odds, np.exp(then - now))[..., None])
    said = np.where(strong[..., None], label, nudged / nudged.sum(2, keepdims=True))
    return np.asarray((weights[..., None] * said).sum(1) + (1 - weights.sum(1, keepdims=True)) * own)


def _stack(
    features: PlotFeatures,
    cells: Sequence[Cell],
    apart: bool,
    params: StackingParameters,
    evidence: Evidence | None = None,
) -> list[Placement]:
    if apart:
        return cards_apart(cells)
    return likeliest_stack(cells, features.diamond_logits, features.mate_logits, params, evidence)


def _first_sight(views: Pixels, cells: Sequence[Cell], apart: bool, params: GardenParameters) -> Classification:
    features, coupling = FeatureExtractor(views, params.networks).first_sight(neighbours(cells, apart))
    return Classification(
        kinds=softmax(features.kind_logits / params.fusion.temperature),
        sides=softmax(features.side_logits / params.fusion.temperature),
        coupling=coupling,
        features=features,
        stack=_stack(features, cells, apart, params.stacking),
        p_match=np.zeros(len(cells)),
    )


def _by_gallery(
    views: Pixels, cells: Sequence[Cell], gallery: Gallery, apart: bool, params: GardenParameters
) -> Classification:
    views = in_taught_light(views, gallery.templates, params.lighting)
    candidates = find_candidates(views, cells, gallery, params)
    features, kinds, sides = candidates.features, candidates.kinds, candidates.sides
    matcher = CardMatcher(rerank(candidates, params.rerank), gallery.catalogue.cards, params.identity)
    evidence = matcher.evidence if len(gallery.catalogue.cards) else None
    stack = _stack(features, cells, apart, params.stacking, evidence)
    found = matcher.identify(stack if params.identity.by_card else [])
    best = np.argsort(-found.templates, axis=1)[:, : params.fusion.matches]
    weights = np.take_along_axis(found.templates, best, 1) * params.fusion.max_match
    where = best[..., None] // 4, TURNED[best % 4]
    taught, strong, confidence = (
        rows[where] for rows in (gallery.labels, gallery.strong, gallery.catalogue.confidence)
    )
    parts = [
        _blend(own, taught[..., n], strong[..., n], confidence[..., n], weights, params.fusion)
        for n, own in enumerate([kinds, *sides.swapaxes(0, 1)])
    ]
    # The probes learned from unchecked cards, and so cannot vouch for them: their doubt must show in the game.
    unchecked = gallery.catalogue.laid_out[best // 4, None] & ~strong
    doubts = (weights[..., None] * unchecked * (1 - confidence.clip(0.5))).sum(1)
    parts = [part + doubt[:, None] * (1 / part.shape[1] - part) for part, doubt in zip(parts, doubts.T, strict=True)]
    known = (weights * (gallery.catalogue.checked[best // 4] | strong.all(2))).sum(1) > 0.5
    # A grainy table matches the gravel of any card, so gravel that shows alone is known only if its card is.
    for card, named in zip(stack, found.cards, strict=False):
        if named is None and [KINDS[kind] for kind in parts[0][card.shown].argmax(1)] == [Kind.GRAVEL]:
            known[card.shown] = False
    return Classification(
        kinds=parts[0],
        sides=np.stack(parts[1:], 1),
        coupling=np.zeros((len(cells), 4, 3, 3)),
        features=features,
        stack=stack,
        p_match=weights.sum(1),
        taught=found.cards,
        known=np.flatnonzero(known).tolist(),
        same_edition=gallery.is_edition_of(features, candidates.matches.scores.max(1), params.edition),
    )


def classify_plots(
    views: Pixels,
    cells: Sequence[Cell],
    gallery: Gallery | None,
    side_by_side: bool,
    params: GardenParameters,
    apart: bool = False,
) -> Classification:
    """Classify the straightened plots of one photo, and stack their cards unless they lie `apart`."""
    found = _by_gallery(views, cells, gallery, apart, params) if gallery else _first_sight(views, cells, apart, params)
    kinds = found.kinds.argmax(1)
    if side_by_side or _lie_side_by_side(found.features, kinds, gallery, params.fusion):
        # A statue's sides too, since the player may yet say that it is a root.
        plants = IS_PLANT[np.where(JOINS, found.kinds, -1).argmax(1)]
        found.sides[plants, :, OPEN] += found.sides[plants, :, CLOSED]
        found.sides[plants, :, CLOSED] = 0
    return found
