"""Giving each plot its kind and sides: from the network, the deck's heads, and the taught plots that it matches."""

from dataclasses import dataclass

import numpy as np

from scorer.vision.arrays import Array, Pixels
from scorer.vision.garden.labels import CLOSED, IS_PLANT, OPEN, PATH, SIDES, TURNED, can_close, softmax
from scorer.vision.garden.matching import Matches
from scorer.vision.garden.memory import Memory, with_kind
from scorer.vision.garden.study import Study, study

SURE = 0.8  # a plot less likely than this to be wholly right is marked
RECOGNISED = 0.62  # the correlation at which a match is as likely as a plot never seen
_SHARPNESS = 30  # log odds for a whole unit of correlation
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
    if memory and (taught := memory.open_vines + memory.closed_vines) >= 20:
        if not memory.closed_vines or memory.closed_vines > 0.04 * taught:
            return not memory.closed_vines
    sides = softmax(seen.sides[IS_PLANT[kinds]])
    return bool(sides[..., OPEN].sum() < _FEW_VINES * (1 - sides[..., PATH]).sum())


def _match_weights(memory: Memory, matches: Matches, seen: Study, sides: Array) -> Array:
    """How likely each plot is to be each template on its shortlist; what is left of one is for a plot never seen."""
    parts = TURNED[matches.turns][..., 1:] - 1
    rows = matches.templates[..., None]
    # A deck may repeat a drawing with other sides, so each side must agree with the template's label or its look.
    labelled = np.eye(len(SIDES))[memory.labels[:, 1:][rows, parts]]
    either = ~can_close(memory.labels[rows, 0], not memory.closed_vines) & (labelled[..., PATH] == 0)
    labelled[either] = np.arange(len(SIDES)) != PATH
    by_label = (labelled * sides[:, None]).sum(3)
    by_look = (softmax(memory.seen.sides[rows, parts]) * softmax(seen.sides)[:, None]).sum(3)
    agreement = np.log(np.maximum(by_label, by_look) + 0.02).sum(2)
    odds = _SHARPNESS * (matches.scores - RECOGNISED) + agreement
    return softmax(np.c_[odds, np.zeros(len(odds))])[:, :-1]


def _blend(own: Array, taught: Array, strong: Array, weights: Array) -> Array:
    """`own` beliefs (count, classes) mixed with the labels of the matched templates (count, shortlist)."""
    label = np.eye(own.shape[1])[taught]
    nudged = own[:, None] * (1 + _NUDGE * label)
    said = np.where(strong[..., None], label, nudged / nudged.sum(2, keepdims=True))
    return np.asarray((weights[..., None] * said).sum(1) + (1 - weights.sum(1, keepdims=True)) * own)


def name_plots(views: Pixels, memory: Memory | None, side_by_side: bool) -> Names:
    """Name the straightened plots of one photo."""
    seen = study(views)
    kinds, sides, recognised = softmax(seen.kinds), softmax(seen.sides), np.zeros(len(views))
    if memory:
        kinds = softmax(memory.kind_head(seen.kinds, seen.kind_features))
        sides = softmax(memory.side_head(seen.sides, with_kind(seen.side_features, kinds.argmax(1))))
        matches = memory.templates.match(views)
        weights = _match_weights(memory, matches, seen, sides)
        where = matches.templates[..., None], TURNED[matches.turns]
        taught, strong, recognised = memory.labels[where], memory.strong[where], weights.sum(1)
        kinds = _blend(kinds, taught[..., 0], strong[..., 0], weights)
        sides = np.stack([_blend(sides[:, e], taught[..., 1 + e], strong[..., 1 + e], weights) for e in range(4)], 1)
    kind = kinds.argmax(1)
    always_open = ~can_close(kind, side_by_side or _lie_side_by_side(seen, kind, memory))
    sides[always_open, :, OPEN] += sides[always_open, :, CLOSED]
    sides[always_open, :, CLOSED] = 0
    return Names(kinds, sides, seen, recognised)
