"""What a deck's lessons add up to: templates of the cards, and the HSV of each colour."""

from dataclasses import dataclass, field

import numpy as np

from scorer.deck import Deck, Lesson
from scorer.rules.flower import FLOWER_GAME
from scorer.vision.common.arrays import Array
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.dandelions.cards.frames import card_frames
from scorer.vision.dandelions.cards.shapes import usual_edges
from scorer.vision.dandelions.classify.matching import TURNS, Spectra, covered_by, describe_cards, spectra
from scorer.vision.dandelions.classify.palette import Hsv, Taught, alike, usual_hsv
from scorer.vision.dandelions.learn.lessons import usable
from scorer.vision.dandelions.parameters import ColourParameters, DandelionsParameters, LessonParameters


@dataclass(frozen=True, eq=False)
class FlowerGallery:
    templates: list[Spectra] = field(default_factory=list)  # the newest first
    colours: Taught = field(default_factory=dict)


def consulted(lessons: list[Lesson], params: LessonParameters) -> list[Lesson]:
    """Those of `lessons`, oldest first, that a reading uses, newest first. An unusable one is passed over."""
    lessons = [lesson for lesson in reversed(lessons) if isinstance(lesson.facts.get("dice"), list)]
    emptiest = sorted(lessons, key=lambda lesson: len(lesson.facts["dice"]))[: params.emptiest]
    chosen = [lesson for age, lesson in enumerate(lessons) if age < params.newest or lesson in emptiest]
    return [lesson for lesson in chosen if usable(lesson.facts)]


def load_gallery(deck: Deck, params: DandelionsParameters) -> FlowerGallery:
    chosen = consulted(deck.lessons(FLOWER_GAME), params.lessons)
    return FlowerGallery(
        templates=[templates_of(deck, lesson) for lesson in chosen], colours=_colours(chosen, params.colours)
    )


def templates_of(deck: Deck, lesson: Lesson) -> Spectra:
    return deck.derived(lesson, "dandelions-templates-2", lambda _: {"art": spectra(art_of(lesson), TURNS)})["art"]


def _colours(lessons: list[Lesson], params: ColourParameters) -> Taught:
    """The newest HSV of each colour. A newer name for the same HSV replaces the older."""
    colours: dict[str, Hsv] = {}
    for facts in (lesson.facts for lesson in lessons):
        hsvs = {name: usual_hsv(hue) for name, hue in facts["hues"].items()}
        hsvs |= {name: Hsv(facts["hues"].get(name, 0), *tone) for name, tone in facts.get("tones", {}).items()}
        colours |= {
            name: hsv
            for name, hsv in hsvs.items()
            if name not in colours and not any(alike(hsv, newer, params) for newer in colours.values())
        }
    return colours


def art_of(lesson: Lesson) -> Array:
    """Its cards, in rising order."""
    outlines = tuple(np.array(outline, float) for outline in lesson.facts["outlines"])
    dice = np.array(lesson.facts["dice"], float).reshape(-1, 2)
    hidden = covered_by(dice, dice, 1.2 * usual_edges(outlines, dice))
    return describe_cards(Pyramid(lesson.picture), outlines, card_frames(outlines), hidden)
