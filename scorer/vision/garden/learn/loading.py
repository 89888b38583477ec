"""From a deck on disk to its Gallery, working nothing out twice."""

import hashlib
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial

import numpy as np

from scorer.deck import Deck, Lesson
from scorer.rules.garden import GARDEN_GAME
from scorer.vision.common.arrays import Ints, Pixels
from scorer.vision.common.network import fingerprint
from scorer.vision.garden.cards.stacking import cards_apart, likeliest_stack, stack_of
from scorer.vision.garden.classify.catalogue import Catalogue
from scorer.vision.garden.classify.context import CONTEXT
from scorer.vision.garden.classify.features import PlotFeatures, extract_features
from scorer.vision.garden.classify.gallery import Arrays, Gallery
from scorer.vision.garden.classify.matching import Templates
from scorer.vision.garden.classify.motifs import MOTIF_NETWORK
from scorer.vision.garden.classify.network import NETWORK
from scorer.vision.garden.labels import neighbours
from scorer.vision.garden.learn.corrections import propagate_labels
from scorer.vision.garden.learn.lessons import confirmed_in, lesson_id, lesson_labels, lesson_views
from scorer.vision.garden.learn.merging import lesson_catalogue, merged
from scorer.vision.garden.parameters import GardenParameters
from scorer.vision.photo.decode import Photo

_VERSION = 5  # of what is cached; raise it when features or a Gallery would come out otherwise
_loaded: dict[Hashable, Gallery | None] = {}


class _NotCachedError(Exception):
    pass


def _not_cached(_: Lesson) -> Arrays:
    raise _NotCachedError


def _lesson_features(params: GardenParameters, lesson: Lesson) -> Arrays:
    taught = lesson_labels(lesson)
    beside = neighbours(list(taught.plots), taught.laid_out)
    features = extract_features(lesson_views(lesson), beside, params.networks)
    return {name: array.astype(np.float16) for name, array in vars(features).items()}


class _Lessons:
    """The lessons of one deck, each decoded at most once."""

    def __init__(self, deck: Deck, lessons: Sequence[Lesson], params: GardenParameters) -> None:
        self.deck, self.lessons, self.params = deck, lessons, params
        self.version = f"{list(map(fingerprint, (NETWORK, MOTIF_NETWORK, CONTEXT.stem)))} {_VERSION} {params}"
        self.views = cache(lambda number: lesson_views(lessons[number]))
        # What is worked out from the first so many lessons is cached under the last of them, by a key for them all.
        content, self.keys = hashlib.sha256(self.version.encode()), []
        for lesson in lessons:
            content.update(repr((lesson.id, lesson.taught, getattr(lesson, "fingerprint", ""))).encode())
            self.keys.append(content.hexdigest())

    def features(self, number: int) -> PlotFeatures:
        stored = self.deck.derived(self.lessons[number], self.version, partial(_lesson_features, self.params))
        return PlotFeatures(**{name: array.astype(np.float32) for name, array in stored.items()})

    def pictures(self, sources: Ints) -> Pixels:
        return np.array([self.views(number)[row] for number, row in sources.tolist()])

    def cached(self, number: int, name: str, work: Callable[[Lesson], Arrays]) -> Arrays:
        return self.deck.derived(self.lessons[number], f"{name} {self.keys[number]}", work)

    def _with_lesson(self, before: Catalogue | None, number: int) -> Catalogue | None:
        if not len(self.views(number)):
            return before
        taught, seen = lesson_labels(self.lessons[number]), self.features(number)
        cells = list(taught.plots)
        if taught.laid_out or taught.origins:
            stack = stack_of(cells, taught.origins) if taught.origins else cards_apart(cells)
        else:
            stack = likeliest_stack(cells, seen.diamond_logits, seen.mate_logits, self.params.stacking)
        new = lesson_catalogue(number, taught, np.c_[seen.kind_logits.argmax(1), seen.side_logits.argmax(2)], stack)
        if before is None:
            return new
        matches = Templates(self.pictures(before.sources)).match(self.views(number), self.params.catalogue.shortlist)
        return merged(before, new, matches, self.params.catalogue)

    def _keep(self, number: int, catalogue: Catalogue) -> None:
        self.cached(number, "catalogue", lambda _: vars(catalogue))

    def catalogue(self) -> Catalogue | None:
        """Going on from the most lessons whose catalogue is cached."""
        catalogue, done = None, 0
        for number in reversed(range(len(self.lessons))):
            with suppress(_NotCachedError):
                catalogue, done = Catalogue(**self.cached(number, "catalogue", _not_cached)), number + 1
                break
        for number in range(done, len(self.lessons)):
            if catalogue := self._with_lesson(catalogue, number):
                self._keep(number, catalogue)
        return catalogue


def _build(deck: Deck, lessons: Sequence[Lesson], params: GardenParameters) -> Gallery | None:
    source = _Lessons(deck, lessons, params)
    if not (catalogue := source.catalogue()):
        return None
    numbers, rows = catalogue.sources.T
    features = PlotFeatures.join([source.features(n).take(rows[numbers == n]) for n in np.unique(numbers).tolist()])
    views = source.pictures(catalogue.sources)

    def cached(name: str, work: Callable[[], Arrays]) -> Arrays:
        return source.cached(len(lessons) - 1, name, lambda _: work())

    if np.ptp(numbers) and catalogue.strong.any():
        settle = partial(propagate_labels, catalogue, views, params.gallery)
        labels, strong = cached("labels", lambda: {"settled": settle()})["settled"]
        catalogue = replace(catalogue, labels=labels, strong=strong > 0)
    confirmed = (sort for lesson in lessons for sort in confirmed_in(lesson))
    return Gallery(catalogue, views, features, params.probe, [lesson.id for lesson in lessons], cached, confirmed)


def load_gallery(deck: Deck, params: GardenParameters, without: Photo | None = None) -> Gallery | None:
    """What `deck` knows of gardens, leaving out what one photo taught it. None if that is nothing."""
    lessons = deck.lessons(GARDEN_GAME)
    left_out = [lesson.id for lesson in lessons if without and lesson.id == lesson_id(without)]
    key = deck.revision, params, *left_out
    try:
        gallery = _loaded.pop(key)
    except KeyError:
        gallery = _build(deck, [lesson for lesson in lessons if lesson.id not in left_out], params)
    _loaded[key] = gallery
    for stale in list(_loaded)[:-3]:
        _loaded.pop(stale, None)
    return gallery


def learn(deck: Deck, lesson: Lesson, params: GardenParameters) -> None:
    """Add a lesson, in place of any from the same photo, and work out now what the next reading would wait for."""
    deck.add(lesson)
    if gallery := load_gallery(deck, params):
        _ = gallery.probes
