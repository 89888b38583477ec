"""How a garden scores, shown with plots of the player's own deck once a person has checked them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product
from typing import TYPE_CHECKING

import numpy as np

from scorer.deck import Deck
from scorer.questions.garden.answers import can_join
from scorer.rules import Garden, Side, garden_from_text
from scorer.rules.garden import Cell
from scorer.ui.games.garden.known_cards import cards_of
from scorer.ui.games.garden.plots import KINDS
from scorer.ui.markup import Content, Html, icon, tag
from scorer.ui.runtime.media import picture_url
from scorer.vision.garden.views import MARGIN
from scorer.vision.photo.decode import encode_jpeg

if TYPE_CHECKING:
    from scorer.vision.garden.learn.known import KnownPlot

# Each line's example as a sketch, and its rule. In these sketches a side that is not marked may be anything.
_LINES = {
    "plants": (
        "root flower fruit",
        "5 points for each fruit that a vine joins to a root, by way of one flower or more.",
    ),
    "water": ("water", "3 points for each water plot. A bird bath is not water."),
    "path": ("gravel=t root=t", "1 point for each plot length of your longest path, which uses no stretch twice."),
    "gravel": ("gravel", "Each gravel plot costs 2 points."),
    "sculpture": ("statue gravel", "Advanced: gravel beside a statue gives 1 point, and costs nothing."),
    "wildlife": ("birdbath beehive", "Advanced: two, three or four bird baths and beehives give 3, 6 or 9 points."),
    "pools": ("water water", "Advanced: each water plot that joins another gives 2 points more."),
}


def scoring_card(deck: Deck) -> Iterator[tuple[str, Content, str]]:
    known = [plot for card in cards_of(deck) if card.checked for plot in card.plots.values()]
    known.sort(key=lambda one: one.plot.sides.count(Side.PATH))  # a path that the example does not need would puzzle
    for line, (sketch, rule) in _LINES.items():
        example = garden_from_text(sketch)
        yield line, tag("div", "example", (_picture(example, cell, known, line) for cell in example.plots)), rule


def _picture(example: Garden, cell: Cell, known: Sequence[KnownPlot], line: str) -> Html:
    """A known plot, turned to show the paths and joins that the example needs. Failing that, an icon."""
    plot = example.plots[cell]
    needed = {edge: side for edge, side in enumerate(plot.sides) if side == Side.PATH}
    joins = {edge: Side.OPEN for edge in range(4) if line != "path" and can_join(example, cell, edge)}
    for one, turns in product(known, (0, 2, 1, 3)):
        turned = one.plot.turned(turns)
        fits = all(turned.sides[edge] == side for edge, side in (needed | joins).items())
        if fits and (needed or turned.kind == plot.kind):
            pixels = np.ascontiguousarray(np.rot90(one.picture[MARGIN:-MARGIN, MARGIN:-MARGIN], -turns))
            return tag("img", src=picture_url(encode_jpeg(pixels)), alt=KINDS[turned.kind])
    return tag("span", "paved" if needed else "", None if needed else icon(plot.kind))
