"""What a deck's lessons add up to: templates to recognise, and heads for plots that were never seen."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from scorer.vision.common.arrays import Array, Pixels
from scorer.vision.garden.classify.features import Study
from scorer.vision.garden.classify.matching import Templates
from scorer.vision.garden.classify.probe import Head, fit_head
from scorer.vision.garden.labels import (
    CLOSED,
    IS_PLANT,
    JOINS,
    KINDS,
    OPEN,
    PATH,
    SIDES,
    can_close,
    neighbours,
    softmax,
    to_labels,
)
from scorer.vision.garden.learn.corrections import pass_on
from scorer.vision.garden.learn.lessons import Taught

Arrays = dict[str, Array]
Keeper = Callable[[str, Callable[[], Arrays]], Arrays]  # runs a named computation, or recalls its result

_WEAK = 0.2  # the weight of an accepted label beside one that was set
_PLAUSIBLE = 0.15  # it counts for less still where it seems less likely than this


def _with_kind(side_features: Array, kinds: Array) -> Array:
    """A side means one thing on a plant and another on a pond, so its head is told which it is."""
    flags = np.stack([IS_PLANT[kinds], JOINS[kinds] & ~IS_PLANT[kinds]], 1)[:, None].repeat(4, 1)
    return np.concatenate([side_features, flags], 2, dtype=np.float32)


def _mates(taught: Taught) -> Array:
    """The plots beside each one that are, or in a garden may be, printed on the same card."""
    beside, cards = neighbours(list(taught.plots)), np.array([(row // 2, col // 2) for row, col in taught.plots])
    return np.where(taught.laid_out & (cards[beside] != cards[:, None]).any(2), -1, beside)


class Memory:
    """The taught plots of one deck, oldest first."""

    def __init__(
        self, lessons: Sequence[Taught], views: Pixels, studies: list[Study], keep: Keeper = lambda _, work: work()
    ) -> None:
        """`studies` are of all the `views`, under their own light and then under others."""
        counts = [len(taught.plots) for taught in lessons]
        lesson = np.repeat(np.arange(len(lessons)), counts)
        self.laid_out = np.array([taught.laid_out for taught in lessons])[lesson]
        mates = np.concatenate([_mates(taught) for taught in lessons])
        self.mates = np.where(mates < 0, -1, mates + np.cumsum([0, *counts])[lesson, None])
        self.templates, self.seen, self._studies, self._keep = Templates(views), studies[0], studies, keep
        self.labels = to_labels(plot for taught in lessons for plot in taught.plots.values())
        self.strong = np.concatenate([taught.strong for taught in lessons])
        if len(lessons) > 1 and self.strong.any():
            self.labels, strong = keep("labels", lambda: {"settled": self._settle(views, lesson)})["settled"]
            self.strong = strong > 0
        plant_sides = self.labels[IS_PLANT[self.labels[:, 0]], 1:]
        self.open_vines, self.closed_vines = (int((plant_sides == side).sum()) for side in (OPEN, CLOSED))

    def _settle(self, views: Pixels, lesson: Array) -> Array:
        setters = self.strong.any(1)
        matches = self.templates.match(views[setters], 8, -2.0 * (lesson[setters, None] == lesson).repeat(4, 1))
        return pass_on(self.labels, self.strong, lesson, self.laid_out, self.seen.sides.argmax(2), matches)

    def familiarity(self, views: Pixels) -> Array:
        """The best correlation of each view with a taught plot."""
        return np.asarray(self.templates.match(views, 4).scores.max(1))

    def believe(self, seen: Study) -> tuple[Array, Array]:
        """How likely each kind and side is for plots of this deck that look so."""
        kind_head, side_head = self.heads
        kinds = softmax(kind_head(seen.kinds, seen.kind_features))
        return kinds, softmax(side_head(seen.sides, _with_kind(seen.side_features, kinds.argmax(1))))

    @cached_property
    def allowed_sides(self) -> Array:
        """The looks that each taught side may have, (plots, 4, 3): open and closed both, where they mean the same."""
        allowed = np.eye(len(SIDES), dtype=np.float32)[self.labels[:, 1:]]
        either = ~can_close(self.labels[:, :1], not self.closed_vines) & (self.labels[:, 1:] != PATH)
        allowed[either] = np.arange(len(SIDES)) != PATH
        return allowed

    @cached_property
    def heads(self) -> tuple[Head, Head]:
        return Head(**self._keep("kinds", self._fit_kinds)), Head(**self._keep("sides", self._fit_sides))

    def _fit(
        self, logits: Array, features: Array, allowed: Array, strong: Array, weights: Array, stiffness: float
    ) -> Arrays:
        """Fit to what was set, then add what was accepted as far as that first fit agrees: so it never overrules."""
        lights = len(self._studies)
        allowed, strong = np.tile(allowed, (lights, 1)), np.tile(strong.ravel(), lights)
        weights, believed = np.tile(weights.ravel(), lights) / lights, logits
        if strong.any():
            head = fit_head(logits[strong], features[strong], allowed[strong], weights[strong], stiffness)
            if strong.all():
                return vars(head)
            believed = head(logits, features)
        weights *= np.where(strong, 1, _WEAK * ((softmax(believed) * allowed).sum(1) / _PLAUSIBLE).clip(0, 1))
        return vars(fit_head(logits, features, allowed, weights, stiffness))

    def _fit_kinds(self) -> Arrays:
        lit = Study.join(self._studies)
        kinds = self.labels[:, 0]
        # A deck has few statues and hives, and these must not be outvoted.
        weights = np.sqrt(np.bincount(kinds).max() / np.bincount(kinds)[kinds])
        return self._fit(lit.kinds, lit.kind_features, np.eye(len(KINDS))[kinds], self.strong[:, 0], weights, 0.03)

    def _fit_sides(self) -> Arrays:
        lit = Study.join(self._studies)
        features = _with_kind(lit.side_features, np.tile(self.labels[:, 0], len(self._studies)))
        rows = lit.sides.reshape(-1, 3), features.reshape(-1, features.shape[2]), self.allowed_sides.reshape(-1, 3)
        return self._fit(*rows, self.strong[:, 1:], np.ones((len(self.labels), 4)), 0.1)
