"""How taught plots are kept in a deck: a sheet of straightened pictures, and a label for each."""

import re
from collections.abc import Sequence
from contextlib import suppress

import cv2
import numpy as np

from scorer.deck import Deck, Lesson
from scorer.rules.garden import GARDEN_GAME, Kind, Plot, Side
from scorer.vision.arrays import Array, Pixels, Points
from scorer.vision.garden.inputs import VIEW
from scorer.vision.garden.labels import to_labels
from scorer.vision.photo import Photo

_ACROSS = 8


def keep_lesson(
    deck: Deck, photo: Photo, views: Pixels, plots: Sequence[Plot], strong: Array, within: Points | None = None
) -> None:
    """Teach plots in place of what the photo taught before, or only of what it taught `within` an outline.

    `strong` (count, 5) says which kinds and sides the player set.
    """
    sheet = np.zeros((-(-len(views) // _ACROSS) * _ACROSS, VIEW, VIEW, 3), np.uint8)
    sheet[: len(views)] = views
    picture = sheet.reshape(-1, _ACROSS, VIEW, VIEW, 3).swapaxes(1, 2).reshape(-1, _ACROSS * VIEW, 3)
    facts = [
        {"kind": plot.kind.value, "sides": [side.value for side in plot.sides], "strong": set_by_player}
        for plot, set_by_player in zip(plots, strong.tolist(), strict=True)
    ]
    # One photo may hold several gardens, so a garden's lesson is named after its middle too.
    place = "" if within is None else "@{:.0f},{:.0f}".format(*within.mean(0))
    stale = [old.id for old in lessons_of(photo, deck) if within is None or _lies_within(old, within)]
    lesson = Lesson(_photo_id(photo) + place, GARDEN_GAME, photo.name, picture, {"plots": facts})
    deck.add(lesson)
    for old in set(stale) - {lesson.id}:
        deck.remove(old)


def lessons_of(photo: Photo, deck: Deck) -> list[Lesson]:
    return [lesson for lesson in deck.lessons(GARDEN_GAME) if lesson.id.partition("@")[0] == _photo_id(photo)]


def _photo_id(photo: Photo) -> str:
    return photo.digest or photo.name.replace("@", "")


def _lies_within(lesson: Lesson, outline: Points) -> bool:
    place = re.search(r"@(-?\d{1,9}),(-?\d{1,9})$", lesson.id)
    return not place or cv2.pointPolygonTest(outline.astype(np.float32), (int(place[1]), int(place[2])), False) >= 0


def _facts(lesson: Lesson) -> tuple[list[Plot], Array]:
    # An imported deck may hold anything; a lesson that makes no sense teaches nothing.
    with suppress(KeyError, TypeError, ValueError):
        entries = lesson.facts["plots"]
        plots = [Plot(Kind(entry["kind"]), tuple(map(Side, entry["sides"]))) for entry in entries]
        if all(len(plot.sides) == 4 for plot in plots):
            return plots, np.array([entry["strong"] for entry in entries], bool).reshape(len(plots), 5)
    return [], np.zeros((0, 5), bool)


def lesson_labels(lesson: Lesson) -> tuple[Array, Array]:
    """The label of each plot, and which of its five parts are strong."""
    plots, strong = _facts(lesson)
    return to_labels(plots), strong


def lesson_views(lesson: Lesson) -> Pixels:
    """The picture of each plot; none if the sheet does not fit the labels."""
    picture, count = lesson.picture, len(_facts(lesson)[0])
    if picture.shape[:2] != (-(-count // _ACROSS) * VIEW, _ACROSS * VIEW):
        return np.zeros((0, VIEW, VIEW, 3), np.uint8)
    return picture.reshape(-1, VIEW, _ACROSS, VIEW, 3).swapaxes(1, 2).reshape(-1, VIEW, VIEW, 3)[:count]


def taught_plots(lesson: Lesson) -> list[tuple[Pixels, Plot, bool]]:
    """Each plot's picture, its label, and whether the player set any of it."""
    plots, strong = _facts(lesson)
    return list(zip(lesson_views(lesson), plots, strong.any(1).tolist(), strict=False))
