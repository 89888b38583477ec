"""From a deck on disk to its Memory, working nothing out twice."""

import hashlib
from collections.abc import Callable, Hashable, Sequence

import numpy as np

from scorer.deck import Deck, Lesson
from scorer.rules.garden import GARDEN_GAME
from scorer.vision.common.arrays import Pixels
from scorer.vision.common.network import fingerprint
from scorer.vision.garden.classify.features import Study, study
from scorer.vision.garden.classify.lighting import under_each_light
from scorer.vision.garden.classify.network import NETWORK
from scorer.vision.garden.learn.gallery import Arrays, Memory
from scorer.vision.garden.learn.lessons import Taught, lesson_facts, lesson_id, lesson_views, make_lesson
from scorer.vision.photo.decode import Photo

MOST_PLOTS = 600  # three times a deck; beyond it old accepted plots give way, and reading stays quick
_VERSION = 1  # of what is cached; raise it when a study or a Memory would come out otherwise
_recalled: dict[Hashable, Memory | None] = {}


def _studied(lesson: Lesson) -> Arrays:
    studies = Study.join([study(views) for views in under_each_light(lesson_views(lesson))])
    return {name: array.astype(np.float16) for name, array in vars(studies).items()}


def _most_useful(facts: Sequence[Taught]) -> dict[int, list[int]]:
    """The plots to keep of each lesson: those that were corrected or laid out, then the accepted; the newest first."""
    ranked = sorted(
        (was_set, n, row) for n, one in enumerate(facts) for row, was_set in enumerate(map(any, one.strong))
    )
    # However many corrections pile up, they never crowd out the newest whole deck.
    cards = [entry for entry in ranked if facts[entry[1]].laid_out][-MOST_PLOTS * 2 // 3 :]
    played = [entry for entry in ranked if not facts[entry[1]].laid_out][len(cards) - MOST_PLOTS :]
    kept: dict[int, list[int]] = {}
    for _, n, row in cards + played:
        kept.setdefault(n, []).append(row)
    return dict(sorted(kept.items()))


def _gather(deck: Deck, lessons: Sequence[Lesson]) -> Memory | None:
    facts, version = [lesson_facts(lesson) for lesson in lessons], f"{fingerprint(NETWORK)} {_VERSION}"
    taught, pictures, studies, content = [], [], [], hashlib.sha256()
    for n, rows in _most_useful(facts).items():
        if not len(views := lesson_views(lessons[n])):
            continue
        plots = list(facts[n].plots.items())
        taught.append(Taught(dict(plots[row] for row in rows), facts[n].strong[rows], facts[n].laid_out))
        pictures.append(views[rows])
        content.update(repr((rows, lessons[n].facts)).encode() + pictures[-1][:, ::8, ::8].tobytes())
        lit = Study(**{k: array.astype(np.float32) for k, array in deck.derived(lessons[n], version, _studied).items()})
        studies.append([lit.take(np.add(rows, first)) for first in range(0, len(lit.kinds), len(views))])
    if not taught:
        return None

    def keep(name: str, work: Callable[[], Arrays]) -> Arrays:
        return deck.derived(lessons[-1], f"{version} {name} {content.hexdigest()}", lambda _: work())

    return Memory(taught, np.concatenate(pictures), [Study.join(light) for light in zip(*studies, strict=True)], keep)


def recall(deck: Deck, without: Photo | None = None) -> Memory | None:
    """What `deck` knows of gardens, leaving out what one photo taught it. None if that is nothing."""
    lessons = deck.lessons(GARDEN_GAME)
    left_out = [lesson.id for lesson in lessons if without and lesson.id == lesson_id(without)]
    key = deck.revision, *left_out
    try:
        memory = _recalled.pop(key)
    except KeyError:
        memory = _gather(deck, [lesson for lesson in lessons if lesson.id not in left_out])
    _recalled[key] = memory
    for stale in list(_recalled)[:-3]:
        _recalled.pop(stale, None)
    return memory


def learn(deck: Deck, photo: Photo, views: Pixels, taught: Taught) -> None:
    """Add a lesson, in place of any from the same photo, and work out now what the next reading would wait for."""
    deck.add(make_lesson(photo, views, taught))
    if memory := recall(deck):
        _ = memory.heads
