"""What people set in a lesson, for when the same photo is taught again and would replace it."""

from typing import NamedTuple

import numpy as np

from scorer.deck import Deck
from scorer.rules.garden import GARDEN_GAME
from scorer.vision.common.arrays import Ints, Mask, Pixels
from scorer.vision.garden.classify.matching import Templates
from scorer.vision.garden.labels import TURNED, as_scored, to_labels
from scorer.vision.garden.learn.lessons import lesson_id, lesson_labels, lesson_views
from scorer.vision.garden.parameters import GalleryParameters
from scorer.vision.photo.decode import Photo


class Earlier(NamedTuple):
    """A row of five parts for each plot of the new lesson, as in `LessonLabels`."""

    labels: Ints
    strong: Mask
    overruled: Ints


def earlier_lesson(photo: Photo, views: Pixels, deck: Deck, params: GalleryParameters) -> Earlier:
    before = next((one for one in deck.lessons(GARDEN_GAME) if one.id == lesson_id(photo)), None)
    nothing = np.full((len(views), 5), -1)
    if before is None or not len(pictures := lesson_views(before)):
        return Earlier(nothing, nothing >= 0, nothing)
    taught, matches = lesson_labels(before), Templates(pictures).match(views, 1)
    where, same = (matches.templates, TURNED[matches.turns[:, 0]]), matches.scores > params.same_plot
    overruled = nothing if taught.overruled is None else np.where(same, taught.overruled[where], -1)
    return Earlier(as_scored(to_labels(taught.plots.values()))[where], taught.strong[where] & same, overruled)
