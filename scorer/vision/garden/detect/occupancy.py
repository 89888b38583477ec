"""Second opinions on which cells hold a plot: from this photo's colours, the deck, and the shape of cards."""

import numpy as np

from scorer.rules.garden import Cell
from scorer.vision.common.arrays import Array, Pixels, at_most
from scorer.vision.garden.classify.colours import palette, tones
from scorer.vision.garden.learn.gallery import Memory

_SURE = 4  # a logit
_STRANGE = 2  # times further from any plot than plots are from each other
_WEIGHT, _MOST = 6, 9
_IN_NO_CARD = 4
_KNOWN = 0.5  # a correlation with a taught plot


def _distances(colours: Array, others: Array) -> Array:
    """For each row of `colours`, the distance to each of `others`."""
    squares = (colours**2).sum(1)[:, None] + (others**2).sum(1) - 2 * colours @ others.T
    return np.asarray(np.sqrt(squares.clip(0)))


def by_likeness(views: Pixels, odds: Array, taught: Array | None) -> Array:
    """`odds` raised for cells coloured like other plots or the `taught` palettes, and lowered for those like table."""
    if (odds > _SURE).sum() < 4:
        return odds
    colours = palette(tones(views, among=odds > 0))
    apart = _distances(colours, colours) + np.diag(np.full(len(views), np.inf))
    clear = odds >= min(2 * _SURE + 1, np.median(odds[odds > _SURE]))  # else mistakes would vouch for each other
    from_taught = np.inf if taught is None else _distances(colours, taught).min(1)
    from_plots = np.minimum(apart[:, clear].min(1), from_taught) + 0.05
    strange = _STRANGE * np.median(from_plots[clear])
    # Only what is unlike every plot may stand for the table.
    table = (odds < -_SURE) & (from_plots > 0.7 * strange)
    from_table = np.minimum(apart[:, table].min(1, initial=np.inf) + 0.05, strange)
    return np.asarray(odds + (_WEIGHT * np.log(from_table / from_plots)).clip(-_MOST, _MOST))


def by_recognition(views: Pixels, odds: Array, memory: Memory) -> Array:
    """Where the deck knows the plain plots, a doubtful cell is a plot if it knows that too."""
    doubtful, plain = np.abs(odds) < 1.5 * _SURE, views[odds >= 1.5 * _SURE]
    if not doubtful.any() or not len(plain) or memory.familiarity(at_most(10, plain)).min() < _KNOWN:
        return odds
    revised = odds.copy()
    revised[doubtful] += (20 * (memory.familiarity(views[doubtful]) - _KNOWN)).clip(-5, 3)
    return revised


def _blocks(row: int, col: int) -> list[list[Cell]]:
    """The other three cells of each card that could cover this one."""
    return [[(row + dr, col), (row, col + dc), (row + dr, col + dc)] for dr in (-1, 1) for dc in (-1, 1)]


def by_card_shape(presence: dict[Cell, float]) -> dict[Cell, float]:
    """Every plot of a garden lies in a block of four. Single tiles, which plainly break that, are left be."""

    def support(row: int, col: int) -> float:
        """The logit of the weakest other cell in the best block round this one."""
        return max(min(presence.get(cell, -_MOST) for cell in block) for block in _blocks(row, col))

    if any(logit > 2 * _SURE and support(*cell) < -_SURE for cell, logit in presence.items()):
        return presence
    revised = {cell: logit - _IN_NO_CARD * (support(*cell) < -2) for cell, logit in presence.items()}
    for (row, col), logit in presence.items():
        if logit > _SURE and support(row, col) < 0:  # its card must be somewhere
            for cell in max(
                _blocks(row, col), key=lambda block: sum(min(0, presence.get(at, -2 * _MOST)) for at in block)
            ):
                if cell in presence:
                    revised[cell] = presence[cell] + _IN_NO_CARD
    return revised
