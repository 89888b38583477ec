"""What a deck's lessons add up to: templates of the cards, and the hue of each colour."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scorer.deck import Deck, Lesson
from scorer.rules.flower import FLOWER_GAME
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.dandelions.cards.frames import card_frames
from scorer.vision.dandelions.classify.matching import TURNS, CardTemplates, covered_by, describe_cards, spectra
from scorer.vision.dandelions.learn.lessons import usable, usual_edges
from scorer.vision.dandelions.parameters import PARAMS

_PARAMS = PARAMS.lessons


@dataclass(frozen=True, eq=False)
class FlowerGallery:
    templates: list[CardTemplates] = field(default_factory=list)  # the newest first
    hues: Mapping[str, float] = field(default_factory=dict)


def load_gallery(deck: Deck) -> FlowerGallery:
    """What the lessons of `deck` say. One in a form that this version cannot use is passed over."""
    lessons = [lesson for lesson in reversed(deck.lessons(FLOWER_GAME)) if isinstance(lesson.facts.get("dice"), list)]
    emptiest = sorted(lessons, key=lambda lesson: len(lesson.facts["dice"]))[: _PARAMS.emptiest]
    chosen = [lesson for age, lesson in enumerate(lessons) if age < _PARAMS.newest or lesson in emptiest]
    chosen = [lesson for lesson in chosen if usable(lesson.facts)]
    templates = [CardTemplates(**deck.derived(lesson, "dandelions-templates-1", _templates)) for lesson in chosen]
    return FlowerGallery(templates=templates, hues=_hues(chosen))


def _hues(lessons: list[Lesson]) -> dict[str, float]:
    """The newest hue of each colour. A newer name for the same hue replaces the older."""
    hues: dict[str, float] = {}
    for lesson in lessons:
        hues |= {
            name: hue
            for name, hue in lesson.facts["hues"].items()
            if name not in hues and all(abs(hue - newer) > PARAMS.colours.same_hue for newer in hues.values())
        }
    return hues


def _templates(lesson: Lesson) -> dict[str, NDArray[Any]]:
    outlines = tuple(np.array(outline, float) for outline in lesson.facts["outlines"])
    dice = np.array(lesson.facts["dice"], float).reshape(-1, 2)
    edges = usual_edges(outlines, dice)
    seen = describe_cards(Pyramid(lesson.picture), outlines, card_frames(outlines), covered_by(dice, dice, 1.2 * edges))
    return {"spectra": spectra(seen.detail, TURNS), "tint": seen.tint}
