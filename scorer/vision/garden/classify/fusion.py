"""Giving each plot its kind and sides: from the network, the deck's heads, and the taught plots that it matches."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scorer.rules.garden import Cell
from scorer.vision.common.arrays import Array, Pixels
from scorer.vision.garden.classify.features import Study, study
from scorer.vision.garden.classify.lighting import in_taught_light
from scorer.vision.garden.classify.rerank import gather_clues, recognise
from scorer.vision.garden.labels import CLOSED, IS_PLANT, OPEN, PATH, TURNED, can_close, softmax
from scorer.vision.garden.learn.gallery import Memory

SURE = 0.95  # a plot less likely than this to be wholly right is marked
_NUDGE = 4  # the odds that an accepted label adds
_FEW_VINES = 0.2  # of the plants' unpaved sides


@dataclass(frozen=True, eq=False)
class Names:
    """How likely each plot is to be of each kind (count, 9) and to have each side (count, 4, 3)."""

    kinds: Array
    sides: Array
    seen: Study
    recognised: Array  # how likely each is to be a taught plot

    @property
    def labels(self) -> Array:
        return np.asarray(np.c_[self.kinds.argmax(1), self.sides.argmax(2)])

    @property
    def sureness(self) -> Array:
        """Of the kind and of each side: (count, 5)."""
        return np.asarray(np.c_[self.kinds.max(1), self.sides.max(2)])

    @property
    def runners_up(self) -> Array:
        """The labels with the weakest part of each changed to its second choice."""
        labels, rows, weakest = self.labels, np.arange(len(self.kinds)), self.sureness.argmin(1)
        seconds = np.c_[self.kinds.argsort(1)[:, -2], self.sides.argsort(2)[..., -2]]
        labels[rows, weakest] = seconds[rows, weakest]
        return labels


def _lie_side_by_side(seen: Study, kinds: Array, memory: Memory | None) -> bool:
    """Whether the plants seem to have no vines. Read as they look, no plant of such a deck would ever join."""
    reached, bare = (memory.open_vines, memory.closed_vines) if memory else (0, 0)
    if reached + bare >= 20 and not 0 < bare < 0.04 * reached:  # a stray mark or two settles nothing
        return not bare
    sides = softmax(seen.sides[IS_PLANT[kinds]])
    return bool(sides[..., OPEN].sum() < _FEW_VINES * (1 - sides[..., PATH]).sum())


def _blend(own: Array, taught: Array, strong: Array, weights: Array) -> Array:
    """`own` beliefs (count, classes) mixed with the labels of the matched templates (count, shortlist)."""
    label = np.eye(own.shape[1])[taught]
    nudged = own[:, None] * (1 + _NUDGE * label)
    said = np.where(strong[..., None], label, nudged / nudged.sum(2, keepdims=True))
    return np.asarray((weights[..., None] * said).sum(1) + (1 - weights.sum(1, keepdims=True)) * own)


def name_plots(views: Pixels, cells: Sequence[Cell], memory: Memory | None, side_by_side: bool) -> Names:
    """Name the straightened plots of one photo."""
    views = in_taught_light(views, memory.templates) if memory else views
    seen = study(views)
    kinds, sides, recognised = softmax(seen.kinds), softmax(seen.sides), np.zeros(len(views))
    if memory:
        kinds, sides = memory.believe(seen)
        clues = gather_clues(views, cells, seen, kinds, sides, memory)
        matches, weights = clues.matches, recognise(clues, cells, memory)
        where = matches.templates[..., None], TURNED[matches.turns]
        taught, strong, recognised = memory.labels[where], memory.strong[where], weights.sum(1)
        kinds = _blend(kinds, taught[..., 0], strong[..., 0], weights)
        sides = np.stack([_blend(sides[:, e], taught[..., 1 + e], strong[..., 1 + e], weights) for e in range(4)], 1)
    kind = kinds.argmax(1)
    always_open = ~can_close(kind, side_by_side or _lie_side_by_side(seen, kind, memory))
    sides[always_open, :, OPEN] += sides[always_open, :, CLOSED]
    sides[always_open, :, CLOSED] = 0
    return Names(kinds, sides, seen, recognised)
