"""Where one more card would score most. It covers at least one plot, and lies upright or upside down."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

from scorer.rules.garden import Cell, Garden, Plot
from scorer.rules.garden_score import line_names
from scorer.rules.rescoring import rescorer

CARD_CELLS = (0, 0), (0, 1), (1, 0), (1, 1)


@dataclass(frozen=True)
class Placement:
    row: int  # of the top left cell that the card covers
    col: int
    turned: bool  # upside down
    points: Mapping[str, int]  # of each line afterwards

    @property
    def total(self) -> int:
        return sum(self.points.values())

    def to_json(self) -> dict[str, Any]:
        return {
            "row": self.row,
            "col": self.col,
            "turned": self.turned,
            "lines": dict(self.points),
            "total": self.total,
        }


def laid(card: Garden, row: int, col: int, turned: bool = False) -> dict[Cell, Plot]:
    """The card's plots, with its top left corner at that cell."""
    plots = card.turned(2 if turned else 0).plots
    top, left = min(plots)
    return {(row + down - top, col + right - left): plot for (down, right), plot in plots.items()}


def is_card(garden: Garden) -> bool:
    return bool(garden.plots) and laid(garden, 0, 0).keys() == set(CARD_CELLS)


def placements(garden: Garden, card: Garden, rules: frozenset[str]) -> list[Placement]:
    """Every legal one, the best first. A line that the player counted changes by what the rules would add to it."""
    scorer = rescorer(garden, rules)
    now = {line: garden.overrides.get(line, scorer.points[line]) for line in line_names(rules)}
    corners = sorted({(row - down, col - right) for row, col in garden.plots for down, right in CARD_CELLS})
    found = []
    for (row, col), turned in product(corners, (False, True)):
        gains = scorer.gains(tuple(laid(card, row, col, turned).items()))
        found.append(Placement(row, col, turned, {line: points + gains.get(line, 0) for line, points in now.items()}))
    return sorted(found, key=lambda one: -one.total)
