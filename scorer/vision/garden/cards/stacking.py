"""Which card shows at each plot: the likeliest stack, by a beam search from the top card down.

Whatever the order, a card shows exactly those of its four cells that no higher card covers. So every stack that the
search can build is one that could really be laid.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import log_expit, log_softmax, softmax

from scorer.rules.garden import Cell
from scorer.vision.common.arrays import Array, Ints
from scorer.vision.garden.parameters import StackingParameters

QUADRANTS = ((0, 0), (0, 1), (1, 1), (1, 0))  # of a card, clockwise; quadrant q has the diamond at its corner q + 2
SHOWN = (np.arange(16)[:, None] >> np.arange(4) & 1).astype(bool)  # the sets of quadrants that may show

# For the rows of a card's four quadrants, more log likelihood for each set of SHOWN.
Evidence = Callable[[Ints], Array]


@dataclass(frozen=True)
class Placement:
    origin: Cell  # of the card's top left plot
    rows: tuple[int, ...]  # for each of its QUADRANTS the plot that shows it, or -1 where it is covered

    @property
    def shown(self) -> list[int]:
        return [row for row in self.rows if row >= 0]

    @property
    def footprint(self) -> list[Cell]:
        return [(self.origin[0] + down, self.origin[1] + right) for down, right in QUADRANTS]


def _log_likelihoods(rows: Ints, diamonds: Array, mates: Array, params: StackingParameters) -> Array:
    """For each card's `rows` (cards, 4) and each set of SHOWN.

    Its plots have the diamond in the right corner, and meet only each other on their card.
    """
    quadrant = np.arange(4)
    total = (diamonds[rows, (quadrant + 2) % 4] + params.mate_weight * log_expit(-mates).sum(1)[rows]) @ SHOWN.T
    for step, side in ((1, (quadrant + 1) % 4), (-1, (quadrant + 2) % 4)):  # to the next quadrant, and the one before
        total = total + params.mate_weight * mates[rows, side] @ (SHOWN & np.roll(SHOWN, -step, 1)).T
    return np.asarray(total)


def likeliest_stack(
    cells: Sequence[Cell],
    diamond_logits: Array,
    mate_logits: Array,
    params: StackingParameters,
    evidence: Evidence | None = None,
) -> list[Placement]:
    """The cards from the bottom up; none if the plots are plainly not on cards. A plot may be left on no card."""
    row_of = {cell: row for row, cell in enumerate(cells)}
    blocks = {cell: [row_of.get((cell[0] + down, cell[1] + right), -1) for down, right in QUADRANTS] for cell in cells}
    cards = {origin: np.array(rows) for origin, rows in blocks.items() if min(rows) >= 0}
    if not cards:
        return []
    diamonds = log_softmax(diamond_logits, axis=1).clip(-params.max_logit)
    mates = mate_logits.clip(-params.max_logit, params.max_logit)
    seen = dict(zip(cards, _log_likelihoods(np.array(list(cards.values())), diamonds, mates, params), strict=True))
    scores = {origin: seen[origin] + (evidence(rows) if evidence else 0) for origin, rows in cards.items()}

    # Stacks that cover different plots compete, so each plot is charged against the best that it could get.
    best = np.full(len(cells), -np.inf)
    for origin, rows in cards.items():
        shares = np.where(SHOWN, (scores[origin] / SHOWN.sum(1).clip(1))[:, None], -np.inf)
        best[rows] = np.maximum(best[rows], shares.max(0))
    stack = _search(
        {origin: (rows, SHOWN @ best[rows] - scores[origin]) for origin, rows in cards.items()}, len(cells), params
    )
    fit = sum(seen[card.origin][sum(1 << n for n, row in enumerate(card.rows) if row >= 0)] for card in stack)
    cardless = len(cells) - sum(len(card.shown) for card in stack)
    allowed = params.max_misfit_taught if evidence else params.max_misfit
    return stack if -fit + params.cardless * cardless < allowed * len(cells) else []


def _search(cards: dict[Cell, tuple[Ints, Array]], count: int, params: StackingParameters) -> list[Placement]:
    """`cards` has each one's rows and its cost for each set of SHOWN. A state is the bit mask of the covered plots."""
    moves = []
    for origin, (rows, costs) in cards.items():
        bits = [1 << row for row in rows.tolist()]
        by_mask = dict(zip((SHOWN @ np.array(bits, object)).tolist(), costs.tolist(), strict=True))
        moves.append((origin, sum(bits), by_mask))
    levels: list[dict[int, tuple[float, tuple[tuple[Cell, int], ...]]]] = [{} for _ in range(count + 1)]
    levels[0][0] = 0.0, ()
    for level in levels:
        beam = sorted(level.items(), key=lambda item: item[1][0])[: params.beam]
        for covered, (cost, laid) in beam:
            if cost > beam[0][1][0] + params.max_logit:
                break
            for origin, footprint, by_mask in moves:
                if shows := footprint & ~covered:
                    after, total = covered | shows, cost + by_mask[shows]
                    if total < levels[after.bit_count()].get(after, (np.inf,))[0]:
                        levels[after.bit_count()][after] = total, ((origin, shows), *laid)
    [(_, laid)] = next(level for level in reversed(levels) if level).values()
    return [
        Placement(origin, tuple(row if shows >> row & 1 else -1 for row in cards[origin][0].tolist()))
        for origin, shows in laid
    ]


def needed_cells(cells: Sequence[Cell], diamond_logits: Array, params: StackingParameters) -> set[Cell]:
    """Every plot belongs to a card of four. These cells are empty, though a plot's card likely covers them."""
    needed = set()
    for (row, col), quadrants in zip(cells, np.roll(softmax(diamond_logits, axis=1), 2, axis=1), strict=True):
        chances = Counter[Cell]()
        for (down, right), chance in zip(QUADRANTS, quadrants, strict=True):
            chances.update(dict.fromkeys(Placement((row - down, col - right), ()).footprint, chance))
        needed |= {cell for cell, chance in chances.items() if chance > params.needed}
    needed.difference_update(cells)
    return needed if len(needed) < len(QUADRANTS) else set()  # more show that these are single tiles, and no cards


def stack_of(cells: Sequence[Cell], origins: Sequence[Cell | None]) -> list[Placement]:
    """The cards of plots whose `origins` are known, in no particular order."""
    rows: dict[Cell, list[int]] = {}
    for row, (cell, origin) in enumerate(zip(cells, origins, strict=True)):
        if origin and (quadrant := (cell[0] - origin[0], cell[1] - origin[1])) in QUADRANTS:
            rows.setdefault(origin, [-1] * 4)[QUADRANTS.index(quadrant)] = row
    return [Placement(origin, tuple(shown)) for origin, shown in rows.items()]


def cards_apart(cells: Sequence[Cell]) -> list[Placement]:
    """Of cards that are laid out, each on two rows and columns from an even one."""
    return stack_of(cells, [(row - row % 2, col - col % 2) for row, col in cells])
