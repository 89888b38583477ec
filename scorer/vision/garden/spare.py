"""A card that lies beside a garden, read as it would stand among the garden's cards."""

from dataclasses import replace

import numpy as np

from scorer.deck import Deck
from scorer.rules import Garden
from scorer.vision.common.arrays import Points
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.common.threads import one_blas_thread
from scorer.vision.garden.cards.stacking import QUADRANTS
from scorer.vision.garden.detect.detection import fit_grid
from scorer.vision.garden.detect.layout import find_cards
from scorer.vision.garden.labels import to_plot
from scorer.vision.garden.learn.decks import classify_by_deck
from scorer.vision.garden.learn.loading import load_gallery
from scorer.vision.garden.parameters import PARAMS, GardenParameters
from scorer.vision.garden.quality import layout_doubts
from scorer.vision.garden.result import GardenReading
from scorer.vision.garden.views import plot_views
from scorer.vision.photo.decode import Photo

_OTHER_SIZE = 2  # ratio of areas; perspective makes less of a difference, and clutter more
_SQUARE = 1.15  # long side over short; the shape of such a plot does not tell which way its card stands


def _sides(quads: Points) -> Points:
    """The mean top and left side of the plots, as vectors."""
    return np.asarray((quads[:, [1, 3]] - quads[:, :1]).mean(0))


def _standing_like(card: Points, plots: Points) -> Points:
    """The card's quads, turned by a quarter if its long sides would otherwise lie along the garden's short ones."""
    own, theirs = _sides(card), _sides(plots)
    shapes = np.log([np.divide(*np.linalg.norm(sides, axis=1)) for sides in (own, theirs)])
    if np.abs(shapes).min() > np.log(_SQUARE):
        crosswise = shapes.prod() < 0
    else:
        crosswise = abs(own[0] @ theirs[1]) > abs(own[0] @ theirs[0])
    return np.roll(card, 1, axis=(0, 1)) if crosswise else card


@one_blas_thread()
def read_spare_card(
    photo: Photo, garden: GardenReading, deck: Deck, params: GardenParameters = PARAMS
) -> GardenReading | None:
    """The nearest, as a garden of four plots. None if the photo shows no card but the garden's."""
    pyramid, grid, cells = Pyramid(photo.pixels), garden.grid.scaled(1 / photo.scale), list(garden.garden.plots)
    plots = grid.quads(cells)

    def is_spare(card: Points) -> bool:
        ratio = abs(np.linalg.det(_sides(card)) / np.linalg.det(_sides(plots)))
        return bool(1 / _OTHER_SIZE < ratio < _OTHER_SIZE) and set(cells).isdisjoint(grid.cells_at(card.mean(1)))

    if not (cards := [card for row in find_cards(pyramid, params.layout) for card in row if is_spare(card)]):
        return None
    nearest = min(cards, key=lambda card: np.linalg.norm(plots.mean(1) - card.mean((0, 1)), axis=1).min())
    quads = _standing_like(nearest, plots)
    # Four plots say little of a deck's conventions, so they are classified together with the garden's.
    own = {(max(cells)[0] + 3 + row, col): (row, col) for row, col in QUADRANTS}
    every, views = [*cells, *own], plot_views(pyramid, np.concatenate([plots, quads]))
    seen = classify_by_deck(views, every, load_gallery(deck, params), deck.side_by_side, params)
    doubts = layout_doubts(pyramid, np.concatenate([plots, quads]), views, every, seen.p_match, params.quality)
    beliefs = replace(seen, known=() if doubts.everywhere else seen.known).beliefs(every, views, np.ones(len(every)))
    hidden = tuple(own[cell] for cell in doubts.hidden if cell in own)
    return GardenReading(
        garden=Garden(dict(zip(QUADRANTS, map(to_plot, seen.labels[len(cells) :]), strict=True))),
        grid=fit_grid(QUADRANTS, quads).scaled(photo.scale),
        beliefs=beliefs.only(own),
        warnings=tuple(doubts.warnings) if hidden else (),
        hidden=hidden,
    )
