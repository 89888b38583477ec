"""How taught plots are kept in a deck: a sheet of straightened pictures, and a label for each."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from scorer.deck import Lesson
from scorer.rules.garden import GARDEN_GAME, Cell, Kind, Plot, Side
from scorer.rules.positions import MAX_PLOTS
from scorer.vision.common.arrays import Array, Ints, Mask, Pixels
from scorer.vision.garden.views import VIEW
from scorer.vision.photo.decode import Photo

_ACROSS = 8


@dataclass(frozen=True, eq=False)
class LessonLabels:
    """What a lesson says of its plots."""

    plots: Mapping[Cell, Plot]  # in the order of their pictures
    strong: Mask  # (count, 5): which kinds and sides the player set
    laid_out: bool = False  # whole cards, each on two rows and columns from an even one
    confidence: Array | None = None  # (count, 5): how sure the reader was of each kind and side
    origins: Sequence[Cell | None] = ()  # in a garden, the top left cell of each plot's card
    checked: bool = False  # whether that game or teaching went on until nothing was left to ask
    # (count, 5): for each part that a person mended in the deck itself, the label that it had; -1 for the others.
    overruled: Ints | None = None


def make_lesson(photo: Photo, views: Pixels, taught: LessonLabels) -> Lesson:
    sheet = np.zeros((-(-len(views) // _ACROSS) * _ACROSS, VIEW, VIEW, 3), np.uint8)
    sheet[: len(views)] = views
    picture = sheet.reshape(-1, _ACROSS, VIEW, VIEW, 3).swapaxes(1, 2).reshape(-1, _ACROSS * VIEW, 3)
    return Lesson(lesson_id(photo), GARDEN_GAME, photo.name, picture, _facts(taught))


def relabelled(lesson: Lesson, taught: LessonLabels) -> Lesson:
    return Lesson(lesson.id, lesson.game, lesson.title, lesson.picture, _facts(taught))


def _facts(taught: LessonLabels) -> dict[str, Any]:
    entries: list[dict[str, Any]] = []
    for row, (cell, plot) in enumerate(taught.plots.items()):
        entries.append({"at": list(cell), "kind": plot.kind.value, "sides": [side.value for side in plot.sides]})
        entries[row]["strong"] = taught.strong[row].tolist()
        if taught.confidence is not None:
            entries[row]["confidence"] = taught.confidence[row].astype(float).round(4).tolist()
        if taught.overruled is not None and taught.overruled[row].max() >= 0:
            entries[row]["overruled"] = taught.overruled[row].tolist()
        if taught.origins:
            entries[row]["card"] = taught.origins[row] and list(taught.origins[row] or ())
    return {"laid_out": taught.laid_out, "checked": taught.checked, "plots": entries}


def lesson_id(photo: Photo) -> str:
    return photo.digest or photo.name


def lesson_labels(lesson: Lesson) -> LessonLabels:
    # An imported deck may hold anything; a lesson that makes no sense teaches nothing.
    with suppress(LookupError, TypeError, ValueError, OverflowError):
        entries = lesson.facts["plots"]
        cells = [(int(row), int(col)) for row, col in (entry["at"] for entry in entries)]
        plots = [Plot(Kind(entry["kind"]), tuple(map(Side, entry["sides"]))) for entry in entries]
        if len(set(cells)) == len(plots) <= MAX_PLOTS and all(len(plot.sides) == 4 for plot in plots):
            strong = np.array([entry["strong"] for entry in entries], bool).reshape(len(plots), 5)
            confidence = np.array([entry.get("confidence", [0] * 5) for entry in entries], float).reshape(len(plots), 5)
            origins = [entry["card"] for entry in entries if "card" in entry]
            return LessonLabels(
                plots=dict(zip(cells, plots, strict=True)),
                strong=strong,
                laid_out=lesson.facts.get("laid_out") is True,
                confidence=np.nan_to_num(confidence).clip(0, 1),
                overruled=np.array([entry.get("overruled", [-1] * 5) for entry in entries], int).reshape(len(plots), 5),
                origins=[at and (int(at[0]), int(at[1])) for at in origins] if len(origins) == len(plots) else (),
                # Lessons from before this key list what was confirmed instead, or were answered in part.
                checked=bool(lesson.facts.get("checked", lesson.facts.get("confirmed", strong.any()))),
            )
    return LessonLabels(plots={}, strong=np.zeros((0, 5), bool))


def lesson_views(lesson: Lesson) -> Pixels:
    """The picture of each plot; none if the sheet does not fit the labels."""
    picture, count = lesson.picture, len(lesson_labels(lesson).plots)
    if picture.shape[:2] != (-(-count // _ACROSS) * VIEW, _ACROSS * VIEW):
        return np.zeros((0, VIEW, VIEW, 3), np.uint8)
    return picture.reshape(-1, VIEW, _ACROSS, VIEW, 3).swapaxes(1, 2).reshape(-1, VIEW, VIEW, 3)[:count]
