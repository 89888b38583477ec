"""The cards that a deck knows, for a person to look through and put right."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from scorer.deck import Deck, Lesson
from scorer.errors import InputError
from scorer.rules import Garden
from scorer.rules.garden import GARDEN_GAME, Cell, Plot
from scorer.vision.common.arrays import Pixels
from scorer.vision.common.threads import one_blas_thread
from scorer.vision.garden.beliefs import Beliefs
from scorer.vision.garden.cards.stacking import QUADRANTS
from scorer.vision.garden.grid import Grid
from scorer.vision.garden.labels import TURNED, to_labels, to_plot
from scorer.vision.garden.learn.lessons import lesson_labels, lesson_views, relabelled
from scorer.vision.garden.learn.loading import learn, load_gallery
from scorer.vision.garden.parameters import PARAMS, GardenParameters
from scorer.vision.garden.result import GardenReading
from scorer.vision.garden.views import MARGIN, VIEW_PLOT, turn_views
from scorer.vision.photo.decode import Photo


@dataclass(frozen=True, eq=False)
class KnownPlot:
    """As it lies on its card."""

    picture: Pixels  # straightened, with a margin
    plot: Plot
    decided: tuple[bool, ...]  # whether a person set its kind and each side
    source: tuple[str, int, int]  # the lesson's id, the picture's row in it, and the quarter turns since


@dataclass(frozen=True, eq=False)
class KnownCard:
    plots: Mapping[Cell, KnownPlot]  # by row and column on the card; those never seen are missing
    checked: bool  # whether all four have been checked by a person

    @property
    def whole(self) -> bool:
        return len(self.plots) == len(QUADRANTS)


@one_blas_thread()
def known_cards(deck: Deck, params: GardenParameters = PARAMS) -> list[KnownCard]:
    """In the order by which a reading's cards give the one that was `taught`."""
    if not (gallery := load_gallery(deck, params)):
        return []

    def known(picture: int, turns: int) -> KnownPlot:
        number, row = gallery.catalogue.sources[picture].tolist()
        return KnownPlot(
            picture=turn_views(gallery.views[picture, None], turns)[0],
            plot=to_plot(gallery.labels[picture, TURNED[turns]]),
            decided=tuple(gallery.strong[picture, TURNED[turns]].tolist()),
            source=(gallery.lesson_ids[number], row, turns),
        )

    checked = gallery.catalogue.checked | gallery.strong.all(1)
    return [
        KnownCard(
            {
                cell: known(*divmod(template, 4))
                for cell, template in zip(QUADRANTS, card, strict=True)
                if template >= 0
            },
            checked=all(template >= 0 and checked[template // 4] for template in card),
        )
        for card in gallery.catalogue.cards.tolist()
    ]


def as_photographed(card: KnownCard) -> tuple[Photo, GardenReading]:
    """A whole card as a picture and its reading, in which all that was not checked is in doubt."""
    inner = {cell: one.picture[MARGIN:-MARGIN, MARGIN:-MARGIN] for cell, one in card.plots.items()}
    pixels = np.vstack([np.hstack([inner[row, 0], inner[row, 1]]) for row in (0, 1)])
    plots = {cell: one.plot for cell, one in card.plots.items()}
    beliefs = replace(Beliefs.of_labels(plots), known=frozenset(plots if card.checked else ()))
    photo = Photo(pixels, name="a known card", digest=hashlib.sha256(pixels.tobytes()).hexdigest()[:24])
    return photo, GardenReading(Garden(plots), Grid(np.diag([VIEW_PLOT, VIEW_PLOT, 1.0])), beliefs)


def lesson_plots(lesson: Lesson) -> list[KnownPlot]:
    """As that one lesson has them."""
    taught = lesson_labels(lesson)
    rows = enumerate(zip(lesson_views(lesson), taught.plots.values(), taught.strong.tolist(), strict=False))
    return [KnownPlot(picture, plot, tuple(strong), (lesson.id, row, 0)) for row, (picture, plot, strong) in rows]


@one_blas_thread()
def relabel(deck: Deck, known: KnownPlot, plot: Plot, params: GardenParameters = PARAMS) -> None:
    """Set what `plot` changes of `known`, and keep all else. Its lesson becomes the newest, so the change wins."""
    lesson_id, row, turns = known.source
    lesson = next((lesson for lesson in deck.lessons(GARDEN_GAME) if lesson.id == lesson_id), None)
    if lesson is None or row >= len((taught := lesson_labels(lesson)).plots):
        raise InputError("That card has just been forgotten or taught again; choose it once more.")
    before, after = to_labels([known.plot.turned(-turns), plot.turned(-turns)])
    strong = taught.strong.copy()
    strong[row] = (before != after) | np.array(known.decided)[TURNED[-turns]]
    plots = {**taught.plots, list(taught.plots)[row]: to_plot(after)}
    overruled = np.full(strong.shape, -1) if taught.overruled is None else taught.overruled.copy()
    own = to_labels(taught.plots.values())[row]
    overruled[row] = np.where((before != after) & (overruled[row] < 0), own, overruled[row])
    learn(deck, relabelled(lesson, replace(taught, plots=plots, strong=strong, overruled=overruled)), params)
