"""Teaching a deck from labels: those of a corrected garden, or of cards laid out in rows."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from scorer.deck import Deck
from scorer.errors import InputError
from scorer.rules.documents import standardise
from scorer.rules.garden import Cell, Garden
from scorer.rules.positions import garden_from_json
from scorer.vision.common.arrays import Array, Ints, Mask
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.common.threads import one_blas_thread
from scorer.vision.garden.cards.poses import by_card
from scorer.vision.garden.cards.stacking import QUADRANTS, likeliest_stack
from scorer.vision.garden.classify.fusion import Classification
from scorer.vision.garden.detect.detection import align_grid
from scorer.vision.garden.detect.layout import find_cards
from scorer.vision.garden.grid import Grid
from scorer.vision.garden.labels import as_scored, to_labels, to_plot
from scorer.vision.garden.learn.checks import check_against_deck
from scorer.vision.garden.learn.decks import classify_by_deck
from scorer.vision.garden.learn.earlier import earlier_lesson
from scorer.vision.garden.learn.layouts import LAY_OUT
from scorer.vision.garden.learn.lessons import LessonLabels, lesson_id, make_lesson
from scorer.vision.garden.learn.loading import learn, load_gallery
from scorer.vision.garden.parameters import PARAMS, GalleryParameters, GardenParameters
from scorer.vision.garden.result import grid_round
from scorer.vision.garden.views import plot_views
from scorer.vision.photo.decode import Photo


@one_blas_thread()
def teach(photo: Photo, label: Mapping[str, Any], deck: Deck, params: GardenParameters = PARAMS) -> None:
    """Teach `deck` what a position file says of `photo`: a garden if it has corners, else cards laid out."""
    source = f"The label of {photo.name}"
    garden, corners = garden_from_json(label, source), standardise(label, source).get("corners")
    if not garden.plots:
        raise InputError(f"{source} has no plots; list the plots that the photo shows.")
    insist = standardise(label, source).get("replace") is True
    if corners is None:
        _teach_cards(photo, garden, deck, insist, params)
    else:
        teach_garden(photo, garden, _grid(garden, corners, source), deck, insist=insist, params=params)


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
    decided: Mapping[Cell, Sequence[bool]] | None = None,
    insist: bool = False,
    checked: bool = True,
    confidence: Mapping[Cell, Sequence[float]] | None = None,
    params: GardenParameters = PARAMS,
) -> bool:
    """Keep those cards of a corrected garden that add to what the deck knows. False if none does.

    `decided` says which kinds and sides a person set. Without it they are those that differ from what the deck
    reads without this photo. `confidence` is theirs after the answers, since one about an edge may decide neither
    side, and yet leave no doubt. With `insist`, it is kept even if it contradicts the deck.
    """
    pyramid, grid = Pyramid(photo.pixels), grid.scaled(1 / photo.scale)
    cells = sorted(garden.plots)
    middles = grid.quads(cells).mean(1) if cells else []
    cells = [cell for cell, at in zip(cells, middles, strict=True) if (at > 0).all() and (at < pyramid.size).all()]
    if not cells:
        raise InputError(f"None of the garden's plots lies within {photo.name}; check its corners.")
    aligned = align_grid(pyramid, grid, cells, np.full(len(cells), params.gallery.labelled_logit), params.detection)
    stack = likeliest_stack(cells, aligned.predictions.diamond_logits, aligned.predictions.mate_logits, params.stacking)
    views = plot_views(pyramid, by_card(stack, aligned.grid, cells, aligned.quads, params.poses))
    labels = as_scored(to_labels(garden.plots[cell] for cell in cells))
    # A mend that was made in the deck stands, unless the game has come to say something else than what it mended.
    earlier = earlier_lesson(photo, views, deck, params.gallery)
    mended = earlier.overruled == labels
    labels = np.where(mended, earlier.labels, labels)
    plots = {
        cell: to_plot(label) if changed.any() else garden.plots[cell]
        for cell, label, changed in zip(cells, labels, mended, strict=True)
    }
    if not insist:
        check_against_deck(photo.name, plots, views, deck, False, params)
    gallery = load_gallery(deck, params, without=photo)
    seen = classify_by_deck(views, cells, gallery, deck.side_by_side, params)
    if decided is not None:
        strong = np.array([decided.get(cell, (False,) * 5) for cell in cells])
    else:
        strong = _edited(labels, seen, params.gallery)
    strong |= earlier.strong & (earlier.labels == labels)
    before = np.where(labels == seen.labels, seen.confidence, 0)
    after = np.array([(confidence or {}).get(cell, own) for cell, own in zip(cells, before, strict=True)])
    rows = _rows_to_keep(seen, before, after, checked, params.gallery)
    if not rows:
        deck.remove(lesson_id(photo))
        return False
    origins = {row: card.origin for card in seen.stack for row in card.shown}
    taught = LessonLabels(
        plots={cells[row]: plots[cells[row]] for row in rows},
        strong=strong[rows],
        confidence=after[rows],
        origins=[origins.get(row) for row in rows],
        checked=checked,
        overruled=np.where(mended, earlier.overruled, -1)[rows],
    )
    learn(deck, make_lesson(photo, views[rows], taught), params)
    return True


def _edited(labels: Ints, seen: Classification, params: GalleryParameters) -> Mask:
    """Which parts differ from the reading.

    A reading settles each edge as a whole, and so may give a side that is only nearly the likeliest. That is no edit.
    """
    chances = np.c_[
        np.take_along_axis(seen.kinds, labels[:, :1], 1), np.take_along_axis(seen.sides, labels[:, 1:, None], 2)[..., 0]
    ]
    return np.asarray((labels != seen.labels) & (chances < params.edited))


def _rows_to_keep(
    seen: Classification, before: Array, after: Array, checked: bool, params: GalleryParameters
) -> list[int]:
    """The plots of all but the cards that the deck recognised and read surely and rightly: a deck stops growing.

    `before` and `after` are the confidence of each part without the answers, and with them.
    """
    known = (seen.p_match > params.known) & (before.min(1) > params.known)
    known &= (after - before).max(1) < params.doubt_removed
    known &= np.isin(range(len(known)), seen.known) | (not checked)  # that it has now been checked is news too
    old = [card.shown for card in seen.stack if known[card.shown].all()] if seen.taught is not None else []
    return sorted(set(range(len(known))).difference(*old))


def _teach_cards(photo: Photo, garden: Garden, deck: Deck, insist: bool, params: GardenParameters) -> None:
    top, left = np.min(list(garden.plots), axis=0).tolist()
    cards = sorted({((row - top) // 2, (col - left) // 2) for row, col in garden.plots})
    wanted = [sum(row == number for row, _ in cards) for number in sorted({row for row, _ in cards})]
    pyramid = Pyramid(photo.pixels)
    rows = find_cards(pyramid, params.layout, len(cards))
    if (found := [len(row) for row in rows]) != wanted:
        shown = f"rows of {', '.join(map(str, found))} cards" if found else "no whole cards"
        raise InputError(
            f"{photo.name} shows {shown}, but its label has rows of {', '.join(map(str, wanted))}; "
            f"{LAY_OUT}, or add 'corners' to the label of a garden."
        )
    quads = {
        (2 * row + r, 2 * col + c): quad
        for (row, col), card in zip(cards, (card for row in rows for card in row), strict=True)
        for (r, c), quad in zip(QUADRANTS, card, strict=True)
    }
    plots = {(row - top, col - left): plot for (row, col), plot in garden.plots.items()}
    views = plot_views(pyramid, np.array([quads[cell] for cell in plots]))
    if not insist:
        check_against_deck(photo.name, plots, views, deck, True, params)
    learn(
        deck,
        make_lesson(
            photo, views, LessonLabels(plots=plots, strong=np.ones((len(plots), 5), bool), laid_out=True, checked=True)
        ),
        params,
    )
