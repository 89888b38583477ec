"""Teaching a deck: from a corrected garden, or from cards laid out in rows."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from scorer.deck import Deck
from scorer.errors import InputError
from scorer.rules.documents import standardise
from scorer.rules.garden import Cell, Garden, Plot
from scorer.rules.positions import garden_from_json
from scorer.vision.common.arrays import Ints, Pixels, Points
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.common.threads import one_blas_thread
from scorer.vision.garden.classify.fusion import classify_plots
from scorer.vision.garden.classify.similarity import group_by_similarity
from scorer.vision.garden.detect.detection import align_grid
from scorer.vision.garden.detect.layout import QUARTERS, find_cards
from scorer.vision.garden.grid import Grid
from scorer.vision.garden.labels import CLOSED, JOINS, OPEN, to_labels, to_plot
from scorer.vision.garden.learn.lessons import LessonLabels
from scorer.vision.garden.learn.loading import learn, load_gallery
from scorer.vision.garden.parameters import PARAMS
from scorer.vision.garden.quality import picture_doubts
from scorer.vision.garden.result import LaidPlot, LayoutReading, grid_round
from scorer.vision.garden.views import plot_views
from scorer.vision.photo.decode import Photo

_LAY_OUT = "lay them upright in rows, a finger's width apart, on a plain table, and photograph them from above"


@one_blas_thread()
def teach(photo: Photo, label: Mapping[str, Any], deck: Deck) -> None:
    """Teach `deck` what a position file says of `photo`: a garden if it has corners, else cards laid out."""
    source = f"The label of {photo.name}"
    garden, corners = garden_from_json(label, source), standardise(label, source).get("corners")
    if not garden.plots:
        raise InputError(f"{source} has no plots; list the plots that the photo shows.")
    if corners is None:
        _teach_cards(photo, garden, deck)
    else:
        teach_garden(photo, garden, _grid(garden, corners, source), deck)


def _grid(garden: Garden, corners: object, source: str) -> Grid:
    try:
        return grid_round(garden, corners)
    except (InputError, TypeError, ValueError, OverflowError) as error:
        raise InputError(
            f"{source} has corners that frame no garden; give four [x, y], clockwise from the top left."
        ) from error


@one_blas_thread()
def teach_garden(
    photo: Photo,
    garden: Garden,
    grid: Grid,
    deck: Deck,
    as_read: Garden | None = None,
    decided: Mapping[Cell, Sequence[bool]] | None = None,
) -> None:
    """What differs from `as_read` (by default, from what the deck reads without this photo) the player has set."""
    pyramid, grid = Pyramid(photo.pixels), grid.scaled(1 / photo.scale)
    cells = sorted(garden.plots)
    middles = grid.quads(cells).mean(1) if cells else []
    cells = [cell for cell, at in zip(cells, middles, strict=True) if (at > 0).all() and (at < pyramid.size).all()]
    if not cells:
        raise InputError(f"None of the garden's plots lies within {photo.name}; check its corners.")
    labelled = np.full(len(cells), PARAMS.gallery.labelled_logit)
    views = plot_views(pyramid, align_grid(pyramid, grid, cells, labelled)[1])
    plots = {cell: garden.plots[cell] for cell in cells}
    if as_read is None:
        read = classify_plots(views, cells, load_gallery(deck, without=photo), deck.side_by_side).labels
    else:
        read = to_labels(as_read.plots.get(cell, garden.plots[cell]) for cell in cells)
        read[[cell not in as_read.plots for cell in cells], 0] = -1
    labels = to_labels(plots.values())
    strong = _as_scored(labels, labels) != _as_scored(read, labels)
    if decided is not None:
        strong = np.array([decided.get(cell, (False,) * 5) for cell in cells])
    learn(deck, photo, views, LessonLabels(plots=plots, strong=strong))


def _as_scored(labels: Ints, truth: Ints) -> Ints:
    same = labels.copy()
    same[:, 1:][~JOINS[truth[:, :1]] & (labels[:, 1:] == CLOSED)] = OPEN
    return same


def _teach_cards(photo: Photo, garden: Garden, deck: Deck) -> None:
    top, left = np.min(list(garden.plots), axis=0).tolist()
    cards = sorted({((row - top) // 2, (col - left) // 2) for row, col in garden.plots})
    wanted = [sum(row == number for row, _ in cards) for number in sorted({row for row, _ in cards})]
    pyramid = Pyramid(photo.pixels)
    rows = find_cards(pyramid, len(cards))
    if (found := [len(row) for row in rows]) != wanted:
        shown = f"rows of {', '.join(map(str, found))} cards" if found else "no cards lying apart"
        raise InputError(
            f"{photo.name} shows {shown}, but its label has rows of {', '.join(map(str, wanted))}; "
            f"{_LAY_OUT}, or add 'corners' to the label of a garden."
        )
    quads = {
        (2 * row + r, 2 * col + c): quad
        for (row, col), card in zip(cards, (card for row in rows for card in row), strict=True)
        for (r, c), quad in zip(QUARTERS, card, strict=True)
    }
    plots = {(row - top, col - left): plot for (row, col), plot in garden.plots.items()}
    _keep_cards(photo, plot_views(pyramid, np.array([quads[cell] for cell in plots])), plots, deck)


def _keep_cards(photo: Photo, views: Pixels, plots: Mapping[Cell, Plot], deck: Deck) -> None:
    learn(deck, photo, views, LessonLabels(plots=plots, strong=np.ones((len(plots), 5), bool), laid_out=True))


@one_blas_thread()
def read_layout(photo: Photo, deck: Deck) -> LayoutReading:
    """Propose a label for each plot of the cards laid out in `photo`."""
    pyramid = Pyramid(photo.pixels)
    rows = find_cards(pyramid)
    if not rows:
        raise InputError(f"No cards lying apart were found in {photo.name}; {_LAY_OUT}.")
    cells = [(2 * r + dr, 2 * c + dc) for r, row in enumerate(rows) for c in range(len(row)) for dr, dc in QUARTERS]
    quads: Points = np.concatenate([card for row in rows for card in row])
    views: Pixels = plot_views(pyramid, quads)
    classification = classify_plots(views, cells, load_gallery(deck, without=photo), deck.side_by_side)
    labels, confidence = classification.labels, classification.confidence.prod(1)
    unsure = confidence < PARAMS.fusion.sure
    plots = tuple(
        LaidPlot(
            cell=cell,
            quad=quads[n] * photo.scale,
            picture=views[n],
            plot=to_plot(labels[n]),
            confidence=float(confidence[n]),
            unsure=bool(unsure[n]),
        )
        for n, cell in enumerate(cells)
    )
    return LayoutReading(
        plots=plots,
        beliefs=classification.beliefs(cells, np.ones(len(cells))),
        groups=group_by_similarity(classification, unsure),
        warnings=tuple(picture_doubts(quads, views, classification.p_match)),
    )


@one_blas_thread()
def teach_layout(photo: Photo, plots: Sequence[LaidPlot], deck: Deck) -> None:
    """Teach the plots of `read_layout` once the player has checked them all."""
    _keep_cards(photo, np.array([laid.picture for laid in plots]), {laid.cell: laid.plot for laid in plots}, deck)
