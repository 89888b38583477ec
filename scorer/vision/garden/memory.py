"""What a deck's lessons add up to: templates to recognise, and heads for plots that were never seen."""

from collections.abc import Hashable, Sequence
from functools import cached_property

import cv2
import numpy as np

from scorer.deck import Deck, Lesson
from scorer.rules.garden import GARDEN_GAME
from scorer.vision.arrays import Array, Pixels
from scorer.vision.garden.heads import Head, fit_head
from scorer.vision.garden.labels import (
    CLOSED,
    IS_PLANT,
    JOINS,
    KINDS,
    OPEN,
    PATH,
    SIDES,
    TURNED,
    can_close,
    neighbours,
    softmax,
    to_labels,
)
from scorer.vision.garden.lessons import Taught, lesson_facts, lesson_views, lessons_of
from scorer.vision.garden.looks import NETWORK
from scorer.vision.garden.matching import Templates
from scorer.vision.garden.study import Study, study
from scorer.vision.network import fingerprint
from scorer.vision.photo import Photo

MOST_PLOTS = 800  # four times a deck; beyond it old accepted plots give way, and reading stays quick
_SAME_PLOT, _CORRECTED_PLOT = 0.85, 0.65  # correlations that two different plots seldom reach
_WEAK = 0.2  # the weight of an accepted label beside one that was set
_STUDY_VERSION = 1  # raise it when `study` or `_LIGHTS` changes
# Each lesson is also studied as other lamps would show it: gains for red, green and blue, saturation, veil, blur.
_LIGHTS = (((1.1, 1, 0.82), 0.75, 0.15, 0.9), ((0.92, 1, 1.14), 1.15, 0, 0.4))
_recalled: dict[Hashable, "Memory | None"] = {}


def _relit(views: Pixels, gains: tuple[float, ...], saturation: float, veil: float, blur: float) -> Pixels:
    mix = np.diag(gains) @ (saturation * np.eye(3) + (1 - saturation) / 3) * (1 - veil)
    strip = cv2.transform(views.reshape(-1, *views.shape[2:]), np.c_[mix, np.full(3, 200 * veil)])
    return cv2.GaussianBlur(strip, (0, 0), blur).reshape(views.shape)


def _studied(lesson: Lesson) -> dict[str, Array]:
    views = lesson_views(lesson)
    if not len(views):
        return {"views": views}
    studies = [study(views), *(study(_relit(views, *light)) for light in _LIGHTS)]
    return {"views": views, **{name: array.astype(np.float16) for name, array in vars(Study.join(studies)).items()}}


def _with_kind(side_features: Array, kinds: Array) -> Array:
    """A side means one thing on a plant and another on a pond, so its head is told which it is."""
    flags = np.stack([IS_PLANT[kinds], JOINS[kinds] & ~IS_PLANT[kinds]], 1)[:, None].repeat(4, 1)
    return np.concatenate([side_features, flags], 2, dtype=np.float32)


def _mates(taught: Taught) -> Array:
    """The plots beside each one that are, or in a garden may be, printed on the same card."""
    cells = np.array(list(taught.plots)).reshape(-1, 2)
    beside = neighbours(list(taught.plots))
    return np.where(taught.laid_out & (cells[beside] // 2 != cells[:, None] // 2).any(2), -1, beside)


class Memory:
    """The taught plots of one deck, oldest first."""

    def __init__(self, lessons: Sequence[Taught], views: Pixels, studies: list[Study]) -> None:
        """`studies` are of all the `views`, under their own light and then under others."""
        counts = [len(taught.plots) for taught in lessons]
        lesson = np.repeat(np.arange(len(lessons)), counts)
        self.labels = to_labels(plot for taught in lessons for plot in taught.plots.values())
        self.strong = np.concatenate([taught.strong for taught in lessons])
        self.laid_out = np.array([taught.laid_out for taught in lessons])[lesson]
        mates = np.concatenate([_mates(taught) for taught in lessons])
        self.mates = np.where(mates < 0, -1, mates + np.cumsum([0, *counts])[lesson, None])
        self.templates, self.seen, self._studies = Templates(views), studies[0], studies
        self._pass_on_corrections(views, lesson)
        plant_sides = self.labels[IS_PLANT[self.labels[:, 0]], 1:]
        self.open_vines, self.closed_vines = (int((plant_sides == side).sum()) for side in (OPEN, CLOSED))

    def _pass_on_corrections(self, views: Pixels, lesson: Array) -> None:
        """What the player set for a plot replaces what is older or merely accepted on other pictures of it."""
        setters = np.flatnonzero(self.strong.any(1))
        if not len(setters) or lesson[0] == lesson[-1]:
            return
        set_as, was_set = self.labels.copy(), self.strong.copy()
        looks = np.c_[np.zeros(len(views), int), self.seen.sides.argmax(2)]
        matches = self.templates.match(views[setters], 8, -2.0 * (lesson[setters, None] == lesson).repeat(4, 1))
        # A corrected plot is likely one that was taught wrongly, so for it the best match may be a little weaker.
        nearly_best = (matches.scores.max(1) - 0.05).clip(_CORRECTED_PLOT, _SAME_PLOT)
        least = np.where(self.laid_out[setters], _SAME_PLOT, nearly_best)
        for row, place in zip(*np.nonzero(matches.scores > least[:, None]), strict=True):
            setter, other, parts = setters[row], matches.templates[row, place], TURNED[matches.turns[row, place]]
            # One drawing may be printed with different sides, so these must look the same as well.
            passed = was_set[setter] & (looks[setter] == looks[other, parts]) & (lesson[other] != lesson[setter])
            passed &= (lesson[other] < lesson[setter]) | ~was_set[other, parts]
            passed[1:] &= (looks[setter] == looks[other, parts]).all()
            self.labels[other, parts[passed]] = set_as[setter, passed]
            self.strong[other, parts[passed]] = True

    def believe(self, seen: Study) -> tuple[Array, Array]:
        """How likely each kind and side is for plots of this deck that look so."""
        kinds = softmax(self._kind_head(seen.kinds, seen.kind_features))
        return kinds, softmax(self._side_head(seen.sides, _with_kind(seen.side_features, kinds.argmax(1))))

    def _weights(self, strong: Array) -> Array:
        return np.tile(np.where(strong, 1, _WEAK).ravel(), len(self._studies)) / len(self._studies)

    @cached_property
    def _kind_head(self) -> Head:
        lit = Study.join(self._studies)
        allowed = np.eye(len(KINDS))[np.tile(self.labels[:, 0], len(self._studies))]
        return fit_head(lit.kinds, lit.kind_features, allowed, self._weights(self.strong[:, 0]), 0.03)

    @cached_property
    def _side_head(self) -> Head:
        lit, labels = Study.join(self._studies), np.tile(self.labels, (len(self._studies), 1))
        allowed = np.eye(len(SIDES))[labels[:, 1:]]
        either = ~can_close(labels[:, :1], not self.closed_vines) & (labels[:, 1:] != PATH)
        allowed[either, OPEN] = allowed[either, CLOSED] = 1
        features = _with_kind(lit.side_features, labels[:, 0]).reshape(4 * len(labels), -1)
        weights = self._weights(self.strong[:, 1:])
        return fit_head(lit.sides.reshape(-1, 3), features, allowed.reshape(-1, 3), weights, 0.1)


def _gather(deck: Deck, lessons: Sequence[Lesson]) -> Memory | None:
    facts = [lesson_facts(lesson) for lesson in lessons]
    # Cards laid out come first, then plots that were set, then those accepted; and of each the newest.
    ranked = sorted(
        (taught.laid_out, was_set, n, row)
        for n, taught in enumerate(facts)
        for row, was_set in enumerate(taught.strong.any(1).tolist())
    )
    kept: dict[int, list[int]] = {}
    for *_, n, row in ranked[-MOST_PLOTS:]:
        kept.setdefault(n, []).append(row)
    taught, pictures, studies = [], [], []
    for n, rows in sorted(kept.items()):
        arrays = deck.derived(lessons[n], f"{fingerprint(NETWORK)} {_STUDY_VERSION}", _studied)
        if len(views := arrays.pop("views")):
            plots = list(facts[n].plots.items())
            taught.append(Taught(dict(plots[row] for row in rows), facts[n].strong[rows], facts[n].laid_out))
            pictures.append(views[rows])
            lit = Study(**{name: array.astype(np.float32) for name, array in arrays.items()})
            studies.append([lit.take(np.add(rows, light * len(views))) for light in range(1 + len(_LIGHTS))])
    if not taught:
        return None
    return Memory(taught, np.concatenate(pictures), [Study.join(light) for light in zip(*studies, strict=True)])


def recall(deck: Deck, without: Photo | None = None) -> Memory | None:
    """What `deck` knows of gardens, leaving out what one photo taught it. None if that is nothing."""
    lessons = deck.lessons(GARDEN_GAME)
    left_out = tuple(lesson.id for lesson in lessons_of(without, deck)) if without else ()
    key = deck.revision, left_out
    memory = (
        _recalled.pop(key) if key in _recalled else _gather(deck, [one for one in lessons if one.id not in left_out])
    )
    _recalled[key] = memory
    for stale in list(_recalled)[:-3]:
        _recalled.pop(stale, None)
    return memory
