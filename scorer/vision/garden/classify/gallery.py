"""What a deck's lessons add up to: templates to recognise, and probes for plots that were never taught."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scorer.vision.common.arrays import Array, Ints, Mask, Pixels
from scorer.vision.common.probability import softmax
from scorer.vision.garden.classify.catalogue import Catalogue
from scorer.vision.garden.classify.features import PlotFeatures
from scorer.vision.garden.classify.matching import Templates
from scorer.vision.garden.classify.probe import LinearProbe, fit_probe
from scorer.vision.garden.labels import CLOSED, IS_PLANT, JOINS, KINDS, OPEN, PATH, SIDES, can_close
from scorer.vision.garden.parameters import EditionParameters, ProbeParameters

Arrays = dict[str, NDArray[Any]]  # as the deck caches them
Cache = Callable[[str, Callable[[], Arrays]], Arrays]  # runs a named computation, or loads its cached result


def _with_kind(side_features: Array, kinds: Ints) -> Array:
    """A side means one thing on a plant and another on a pond, so its probe is told which it is."""
    flags = np.stack([IS_PLANT[kinds], JOINS[kinds] & ~IS_PLANT[kinds]], 1)[:, None].repeat(4, 1)
    return np.concatenate([side_features, flags], 2, dtype=np.float32)


class Gallery:
    """The taught plots of one deck, ready to be matched."""

    def __init__(
        self,
        catalogue: Catalogue,
        views: Pixels,
        features: PlotFeatures,
        params: ProbeParameters,
        lesson_ids: Sequence[str] = (),
        cached: Cache = lambda _, work: work(),
    ) -> None:
        self.catalogue, self.views, self.lesson_ids, self._params = catalogue, views, lesson_ids, params
        self.templates, self.features, self._cached = Templates(views), features, cached
        self.labels, self.strong = catalogue.labels, catalogue.strong
        plant_sides = self.labels[IS_PLANT[self.labels[:, 0]], 1:]
        self.open_vines, self.closed_vines = (int((plant_sides == side).sum()) for side in (OPEN, CLOSED))

    def is_edition_of(self, features: PlotFeatures, similarities: Array, edition: EditionParameters) -> bool:
        """Whether plots with these `features` and best correlations seem to be in the art that was taught."""
        if (
            np.median(similarities) > edition.same_motifs
            or (similarities > edition.same_plot).sum() >= edition.min_plots
        ):
            return True
        # With no plot to go by, the deck is worth the risk only where first sight fails on its art.
        if (self.catalogue.predicted[:, 0] == self.labels[:, 0]).mean() > edition.readable:
            return False
        return self.likeness(features) > edition.same_texture

    def is_whole(self, edition: EditionParameters) -> bool:
        """Whether it has nearly all the cards of a deck."""
        return bool((self.catalogue.cards >= 0).all(1).sum() >= edition.whole_deck)

    def likeness(self, features: PlotFeatures) -> float:
        """In colour and grain: the cosine between the median plot and the taught one that is most like it."""
        return float(np.median((features.textures @ self.features.textures.T).max(1)))

    def predict(self, features: PlotFeatures) -> tuple[Array, Array]:
        """How likely each kind and side is for plots of this deck that look so."""
        if not self._params.fitted:
            return softmax(features.kind_logits), softmax(features.side_logits)
        kind_probe, side_probe = self.probes
        kinds = softmax(kind_probe(features.kind_logits, features.kind_features))
        return kinds, softmax(side_probe(features.side_logits, _with_kind(features.side_features, kinds.argmax(1))))

    @cached_property
    def allowed_sides(self) -> Array:
        """How each taught side may look, (plots, 4, 3): open and closed both, where they mean the same."""
        allowed = np.eye(len(SIDES), dtype=np.float32)[self.labels[:, 1:]]
        either = ~can_close(self.labels[:, :1], not self.closed_vines) & (self.labels[:, 1:] != PATH)
        allowed[either] = np.arange(len(SIDES)) != PATH
        return allowed

    @cached_property
    def probes(self) -> tuple[LinearProbe, LinearProbe]:
        kinds, sides = self._cached("kinds", self._fit_kinds), self._cached("sides", self._fit_sides)
        return LinearProbe(**kinds), LinearProbe(**sides)

    def _fit(self, logits: Array, features: Array, allowed: Array, strong: Mask, weights: Array, l2: float) -> Arrays:
        """Fit to what was set, then add what was accepted as far as that first fit agrees: so it never overrules."""
        predicted = logits
        if strong.any():
            probe = fit_probe(logits[strong], features[strong], allowed[strong], weights[strong], l2)
            if strong.all():
                return vars(probe)
            predicted = probe(logits, features)
        agreement = ((softmax(predicted) * allowed).sum(1) / self._params.plausible).clip(0, 1)
        weights *= np.where(strong, 1, self._params.weak_weight * agreement)
        return vars(fit_probe(logits, features, allowed, weights, l2))

    def _fit_kinds(self) -> Arrays:
        seen, kinds = self.features, self.labels[:, 0]
        # A deck has few statues and hives, and these must not be outvoted.
        allowed, weights = np.eye(len(KINDS))[kinds], np.sqrt(np.bincount(kinds).max() / np.bincount(kinds)[kinds])
        return self._fit(
            seen.kind_logits, seen.kind_features, allowed, self.strong[:, 0], weights, self._params.kind_l2
        )

    def _fit_sides(self) -> Arrays:
        by_plot = self.features.side_logits, _with_kind(self.features.side_features, self.labels[:, 0])
        logits, features, allowed = map(np.concatenate, (*by_plot, self.allowed_sides))
        strong = self.strong[:, 1:].ravel()
        return self._fit(logits, features, allowed, strong, np.ones(len(strong)), self._params.side_l2)
