"""From a deck on disk to its Gallery, working nothing out twice."""

import hashlib
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached

from scorer.deck import Deck, Lesson
from scorer.rules.garden import GARDEN_GAME
from scorer.vision.common.arrays import Ints, Pixels
from scorer.vision.common.network import fingerprint
from scorer.vision.garden.cards.stacking import cards_apart, likeliest_stack, stack_of
from scorer.vision.garden.classify.catalogue import Catalogue
from scorer.vision.garden.classify.features import PlotFeatures, extract_features
from scorer.vision.garden.classify.gallery import Arrays, Gallery
from scorer.vision.garden.classify.matching import Matches, Templates
from scorer.vision.garden.classify.motifs import MOTIF_NETWORK
from scorer.vision.garden.classify.network import NETWORK
from scorer.vision.garden.learn.corrections import propagate_labels
from scorer.vision.garden.learn.lessons import lesson_id, lesson_labels, lesson_views
from scorer.vision.garden.learn.merging import lesson_catalogue, merged
from scorer.vision.garden.parameters import GardenParameters
from scorer.vision.photo.decode import Photo

_VERSION = 9  # of what is cached; raise it when features or a Gallery would come out otherwise
_CATALOGUES = 8  # kept, up to each of the newest lessons, since a game that is undone or corrected takes those out
_TOLD_EVERY = 20  # lessons; a few seconds' work
_progress = logging.getLogger("scorer.progress")


class _NotCachedError(Exception):
    pass


def _not_cached(_: Lesson) -> Arrays:
    raise _NotCachedError


def _lesson_features(params: GardenParameters, lesson: Lesson) -> Arrays:
    features = extract_features(lesson_views(lesson), params.networks)
    return {name: array.astype(np.float16) for name, array in vars(features).items()}


class _Lessons:
    """The lessons of one deck, each decoded at most once."""

    def __init__(self, deck: Deck, lessons: Sequence[Lesson], params: GardenParameters) -> None:
        self.deck, self.lessons, self.params = deck, lessons, params
        self.version = f"{list(map(fingerprint, (NETWORK, MOTIF_NETWORK)))} {_VERSION} {params}"
        self.views = cache(lambda number: lesson_views(lessons[number]))
        # What is worked out from the first so many lessons is cached under the last of them, by a key for them all.
        content, self.keys = hashlib.sha256(self.version.encode()), []
        for lesson in lessons:
            content.update(repr((lesson.id, lesson.taught, getattr(lesson, "fingerprint", ""))).encode())
            self.keys.append(content.hexdigest())
        # With its row added, this names a picture wherever its lesson comes to stand.
        self.names = np.array([int(getattr(lesson, "fingerprint", "")[:12], 16) << 12 for lesson in lessons])

    def features(self, number: int) -> PlotFeatures:
        stored = self.deck.derived(self.lessons[number], self.version, partial(_lesson_features, self.params))
        return PlotFeatures(**{name: array.astype(np.float32) for name, array in stored.items()})

    def pictures(self, sources: Ints) -> Pixels:
        return np.array([self.views(number)[row] for number, row in sources.tolist()])

    def cached(self, number: int, name: str, work: Callable[[Lesson], Arrays]) -> Arrays:
        return self.deck.derived(self.lessons[number], f"{name} {self.keys[number]}", work)

    def _matches(self, before: Catalogue, number: int) -> Matches:
        """Of a lesson's plots with the pictures `before` it. No picture that it has met is matched again."""
        names = self.names[before.sources[:, 0]] + before.sources[:, 1]
        shortlist = self.params.catalogue.shortlist

        def against(rows: Ints) -> Arrays:
            found = Templates(self.pictures(before.sources[rows])).match(self.views(number), shortlist)
            return vars(found) | {"templates": names[rows][found.templates]}

        keep = partial(self.deck.derived, self.lessons[number], f"matches {self.version}")
        found = keep(lambda _: against(np.arange(len(names))) | {"met": names})
        if len(fresh := np.flatnonzero(~np.isin(names, met := found.pop("met")))):
            more = {name: np.concatenate([found[name], array], 1) for name, array in against(fresh).items()}
            found = keep(lambda _: more | {"met": np.r_[met, names[fresh]]}, again=True)
            del found["met"]
        # A match with a picture that has left the catalogue counts for nothing.
        order = np.argsort(names)
        rows = order[np.searchsorted(names, found["templates"], sorter=order) % len(names)]
        return Matches(
            **found | {"templates": rows, "scores": np.where(names[rows] == found["templates"], found["scores"], 0)}
        )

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
        return merged(before, new, self._matches(before, number), self.params.catalogue) if before else new

    def _keep(self, number: int, catalogue: Catalogue) -> None:
        self.cached(number, "catalogue", lambda _: vars(catalogue))

    def catalogue(self) -> Catalogue | None:
        """Going on from the most lessons whose catalogue is cached."""
        catalogue, done, count = None, 0, len(self.lessons)
        for number in reversed(range(count)):
            with suppress(_NotCachedError):
                catalogue, done = Catalogue(**self.cached(number, "catalogue", _not_cached)), number + 1
                break
        for number in range(done, count):
            if (number - done) % _TOLD_EVERY == 0 and count - done > _TOLD_EVERY:
                _progress.info("Studying lesson %d of %d...", number + 1, count)
            if (catalogue := self._with_lesson(catalogue, number)) and number >= count - _CATALOGUES:
                self._keep(number, catalogue)
        _progress.info("")  # done
        return catalogue

    def prune(self) -> None:
        """Drop what was worked out for other lessons than these, or by other networks."""
        newest = [
            f"{name} {key}" for key in self.keys[-_CATALOGUES:] for name in ("catalogue", "labels", "kinds", "sides")
        ]
        self.deck.keep_derived(GARDEN_GAME, [self.version, f"matches {self.version}", *newest])


def _build(source: _Lessons) -> Gallery | None:
    lessons, params = source.lessons, source.params
    if not (catalogue := source.catalogue()):
        return None
    numbers, rows = catalogue.sources.T
    features = PlotFeatures.join([source.features(n).take(rows[numbers == n]) for n in np.unique(numbers).tolist()])
    views = source.pictures(catalogue.sources)

    def on_disk(name: str, work: Callable[[], Arrays]) -> Arrays:
        return source.cached(len(lessons) - 1, name, lambda _: work())

    if np.ptp(numbers) and catalogue.strong.any():
        settle = partial(propagate_labels, catalogue, views, params.gallery)
        labels, strong = on_disk("labels", lambda: {"settled": settle()})["settled"]
        catalogue = replace(catalogue, labels=labels, strong=strong > 0)
    return Gallery(catalogue, views, features, params.probe, [lesson.id for lesson in lessons], on_disk)


def load_gallery(deck: Deck, params: GardenParameters, without: Photo | None = None) -> Gallery | None:
    """What `deck` knows of gardens, leaving out what one photo taught it. None if that is nothing."""
    lessons = deck.lessons(GARDEN_GAME)
    return _gallery(deck, params, tuple(one.id for one in lessons if without and one.id == lesson_id(without)))


@cached(LRUCache(3), key=lambda deck, params, left_out: (deck.revision, params, left_out), lock=Lock())
def _gallery(deck: Deck, params: GardenParameters, left_out: tuple[str, ...]) -> Gallery | None:
    source = _Lessons(deck, [lesson for lesson in deck.lessons(GARDEN_GAME) if lesson.id not in left_out], params)
    gallery = _build(source)
    if not left_out:
        source.prune()
    return gallery


def learn(deck: Deck, lesson: Lesson, params: GardenParameters) -> None:
    """Add a lesson, in place of any from the same photo, and work out now what the next reading would wait for."""
    deck.add(lesson)
    if gallery := load_gallery(deck, params):
        _ = gallery.probes
