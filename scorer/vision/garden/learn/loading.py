"""From a deck on disk to its Gallery, working nothing out twice."""

import hashlib
from collections.abc import Callable, Hashable, Sequence

import numpy as np

from scorer.deck import Deck, Lesson
from scorer.rules.garden import GARDEN_GAME
from scorer.vision.common.arrays import Pixels
from scorer.vision.common.network import fingerprint
from scorer.vision.garden.classify.features import PlotFeatures, extract_features
from scorer.vision.garden.classify.lighting import under_each_light
from scorer.vision.garden.classify.network import NETWORK
from scorer.vision.garden.learn.gallery import Arrays, Gallery
from scorer.vision.garden.learn.lessons import LessonLabels, lesson_id, lesson_labels, lesson_views, make_lesson
from scorer.vision.garden.parameters import PARAMS
from scorer.vision.photo.decode import Photo

_VERSION = 2  # of what is cached; raise it when features or a Gallery would come out otherwise
_loaded: dict[Hashable, Gallery | None] = {}


def _lesson_features(lesson: Lesson) -> Arrays:
    features = PlotFeatures.join([extract_features(views) for views in under_each_light(lesson_views(lesson))])
    return {name: array.astype(np.float16) for name, array in vars(features).items()}


def _most_useful(facts: Sequence[LessonLabels]) -> dict[int, list[int]]:
    """The plots to keep of each lesson: those that were corrected or laid out, then the accepted; the newest first."""
    ranked = sorted(
        (was_set, n, row) for n, one in enumerate(facts) for row, was_set in enumerate(map(any, one.strong))
    )
    most = PARAMS.gallery.max_plots
    # However many corrections pile up, they never crowd out the newest whole deck.
    cards = [entry for entry in ranked if facts[entry[1]].laid_out][-most * 2 // 3 :]
    played = [entry for entry in ranked if not facts[entry[1]].laid_out][len(cards) - most :]
    kept: dict[int, list[int]] = {}
    for _, n, row in cards + played:
        kept.setdefault(n, []).append(row)
    return dict(sorted(kept.items()))


def _build(deck: Deck, lessons: Sequence[Lesson]) -> Gallery | None:
    facts, version = [lesson_labels(lesson) for lesson in lessons], f"{fingerprint(NETWORK)} {_VERSION}"
    taught, pictures, features, content = [], [], [], hashlib.sha256()
    for n, rows in _most_useful(facts).items():
        if not len(views := lesson_views(lessons[n])):
            continue
        plots = list(facts[n].plots.items())
        taught.append(LessonLabels(dict(plots[row] for row in rows), facts[n].strong[rows], facts[n].laid_out))
        pictures.append(views[rows])
        content.update(repr((rows, lessons[n].facts)).encode() + pictures[-1][:, ::8, ::8].tobytes())
        stored = deck.derived(lessons[n], version, _lesson_features)
        lit = PlotFeatures(**{name: array.astype(np.float32) for name, array in stored.items()})
        features.append([lit.take(np.add(rows, first)) for first in range(0, len(lit.kind_logits), len(views))])
    if not taught:
        return None

    def cached(name: str, work: Callable[[], Arrays]) -> Arrays:
        return deck.derived(lessons[-1], f"{version} {name} {content.hexdigest()}", lambda _: work())

    return Gallery(
        taught, np.concatenate(pictures), [PlotFeatures.join(light) for light in zip(*features, strict=True)], cached
    )


def load_gallery(deck: Deck, without: Photo | None = None) -> Gallery | None:
    """What `deck` knows of gardens, leaving out what one photo taught it. None if that is nothing."""
    lessons = deck.lessons(GARDEN_GAME)
    left_out = [lesson.id for lesson in lessons if without and lesson.id == lesson_id(without)]
    key = deck.revision, *left_out
    try:
        gallery = _loaded.pop(key)
    except KeyError:
        gallery = _build(deck, [lesson for lesson in lessons if lesson.id not in left_out])
    _loaded[key] = gallery
    for stale in list(_loaded)[:-3]:
        _loaded.pop(stale, None)
    return gallery


def learn(deck: Deck, photo: Photo, views: Pixels, taught: LessonLabels) -> None:
    """Add a lesson, in place of any from the same photo, and work out now what the next reading would wait for."""
    deck.add(make_lesson(photo, views, taught))
    if gallery := load_gallery(deck):
        _ = gallery.probes
