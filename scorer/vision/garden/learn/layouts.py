"""Teaching a deck from cards laid out in rows: the reader proposes labels, and a person answers its doubts."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from scorer.deck import Deck
from scorer.errors import InputError
from scorer.rules.garden import Cell, Plot
from scorer.vision.common.arrays import Pixels, Points
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.common.threads import one_blas_thread
from scorer.vision.garden.cards.stacking import QUADRANTS
from scorer.vision.garden.detect.layout import find_cards
from scorer.vision.garden.detect.search import detect_gardens
from scorer.vision.garden.labels import to_labels, to_plot
from scorer.vision.garden.learn.checks import check_against_deck
from scorer.vision.garden.learn.decks import classify_by_deck
from scorer.vision.garden.learn.earlier import earlier_lesson
from scorer.vision.garden.learn.lessons import LessonLabels, make_lesson
from scorer.vision.garden.learn.loading import learn, load_gallery
from scorer.vision.garden.parameters import PARAMS, GardenParameters
from scorer.vision.garden.quality import layout_doubts
from scorer.vision.garden.result import LayoutReading
from scorer.vision.garden.views import plot_views
from scorer.vision.photo.decode import Photo

LAY_OUT = "lay the cards side by side on a plain table and photograph them from above"


def _shows_a_garden(pyramid: Pyramid, found: Points, params: GardenParameters) -> bool:
    """By two independent signs: cards seem covered, and plots lie outside those `found` on whole cards."""
    for detection in detect_gardens(pyramid, None, params.search.scales[:1], params)[:1]:
        covered = sum(len(card.shown) < 4 for card in detection.stack)
        left = len(set(detection.cells).difference(detection.grid.cells_at(found.mean(1))))
        return (
            covered / max(1, len(detection.stack)) + left / len(detection.cells) > params.checks.garden_signs
            and covered + left > params.checks.stray_signs
            and detection.loose_cards <= params.apart.max_loose_cards
        )
    return False


@one_blas_thread()
def read_layout(photo: Photo, deck: Deck, params: GardenParameters = PARAMS) -> LayoutReading:
    """Propose a label for each plot of the cards laid out in `photo`."""
    pyramid = Pyramid(photo.pixels)
    rows = find_cards(pyramid, params.layout)
    quads: Points = np.array([card for row in rows for card in row]).reshape(-1, 4, 2)
    if _shows_a_garden(pyramid, quads, params):
        raise InputError(f"{photo.name} shows a garden, whose cards overlap; score it as a game, or {LAY_OUT}.")
    if not rows:
        raise InputError(f"No whole cards were found in {photo.name}; {LAY_OUT}.")
    cells = [(2 * r + dr, 2 * c + dc) for r, row in enumerate(rows) for c in range(len(row)) for dr, dc in QUADRANTS]
    views: Pixels = plot_views(pyramid, quads)
    gallery = load_gallery(deck, params)
    seen = classify_by_deck(views, cells, gallery, deck.side_by_side, params, apart=True)
    doubts = layout_doubts(pyramid, quads, views, cells, seen.p_match, params.quality)
    beliefs = replace(seen, known=() if doubts.everywhere else seen.known).beliefs(cells, views, np.ones(len(cells)))
    return LayoutReading(quads * photo.scale, beliefs, tuple(doubts.warnings), tuple(doubts.hidden))


@one_blas_thread()
def teach_layout(
    photo: Photo,
    layout: LayoutReading,
    plots: Mapping[Cell, Plot],
    decided: Mapping[Cell, Sequence[bool]],
    confidence: Mapping[Cell, Sequence[float]],
    deck: Deck,
    checked: bool = False,
    params: GardenParameters = PARAMS,
    insist: bool = False,
) -> None:
    """Of each plot's kind and four sides, only those that a person `decided` are taken as certain.
    What was decided when this photo was last taught stays, unless it has been decided again.

    With `insist`, the lesson is kept even if it contradicts the deck.
    """
    strong, chances = (np.array([parts[cell] for cell in plots]) for parts in (decided, confidence))
    views = plot_views(Pyramid(photo.pixels), np.array([layout.quad(cell) for cell in plots]) / photo.scale)
    earlier = earlier_lesson(photo, views, deck, params.gallery)
    labels = np.where(earlier.strong & ~strong, earlier.labels, to_labels(plots.values()))
    plots, strong = dict(zip(plots, map(to_plot, labels), strict=True)), strong | earlier.strong
    if not insist:
        check_against_deck(photo.name, plots, views, deck, True, params)
    learn(
        deck,
        make_lesson(photo, views, LessonLabels(plots, strong, laid_out=True, confidence=chances, checked=checked)),
        params,
    )
