"""What a deck keeps about an edition of Dandelions: its cards' art and its dice's hues."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import permutations
from typing import Any

import cv2
import numpy as np

from scorer.deck import Deck, Lesson
from scorer.errors import InputError
from scorer.rules.flower import CARD_VALUES, FLOWER_GAME
from scorer.vision.common.arrays import Array, Points
from scorer.vision.dandelions.cards import area, card_width, depths, find_cards, map_cards
from scorer.vision.dandelions.colours import body_colours, hues_by_name
from scorer.vision.dandelions.crops import Pyramid
from scorer.vision.dandelions.frames import card_frames
from scorer.vision.dandelions.labels import Label, parse_label
from scorer.vision.dandelions.likeness import TURNS, Portraits, covered_by, portray, spectra
from scorer.vision.dandelions.pips import look_at
from scorer.vision.photo.decode import Photo

FACTS_FORMAT = 1
SIDE = 640  # of a lesson's picture
NEWEST, EMPTIEST = 3, 2  # how many lessons are consulted, so that a large deck reads as fast as a small one
DICE_A_CARD = 6.5  # about how many dice span a square of a card's area


@dataclass(frozen=True, eq=False)
class Taught:
    portraits: list[Portraits] = field(default_factory=list)  # the newest first
    hues: Mapping[str, float] = field(default_factory=dict)


def teach(photo: Photo, label: Mapping[str, Any], deck: Deck) -> None:
    """Adds the five cards of `photo` to `deck`. `label` has a point on each, and the dice that lie on them."""
    said, pyramid = parse_label(label, photo), Pyramid(photo.pixels)
    outlines = _outlines(pyramid, said, photo.name)
    looks = look_at(pyramid, said.dice, _usual_edges(outlines, said.dice))
    points = np.concatenate(outlines)
    scale = float(np.ptp(points, axis=0).max()) * 1.1 / SIDE
    middle = (points.min(0) + points.max(0)) / 2

    def placed(points: Points) -> Any:
        return ((points - middle) / scale + (SIDE - 1) / 2).round(1).tolist()

    facts = {
        "format": FACTS_FORMAT,
        "outlines": [placed(outline) for outline in outlines],
        "dice": placed(said.dice),
        "hues": hues_by_name(body_colours(pyramid, looks), said.colours),
    }
    picture = pyramid.view(middle, np.eye(2) * scale, SIDE, SIDE)
    deck.add(Lesson(photo.digest or photo.name, FLOWER_GAME, photo.name, picture, facts))


def recall(deck: Deck) -> Taught:
    """What the lessons of `deck` say. One in a form that this version cannot use is passed over."""
    lessons = [lesson for lesson in reversed(deck.lessons(FLOWER_GAME)) if isinstance(lesson.facts.get("dice"), list)]
    emptiest = sorted(lessons, key=lambda lesson: len(lesson.facts["dice"]))[:EMPTIEST]
    chosen = [lesson for age, lesson in enumerate(lessons) if age < NEWEST or lesson in emptiest]
    chosen = [lesson for lesson in chosen if _usable(lesson.facts)]
    portraits = [deck.derived(lesson, "dandelions-portraits-1", _portraits) for lesson in chosen]
    return Taught(portraits, _hues(chosen))


def _hues(lessons: list[Lesson]) -> dict[str, float]:
    """The newest hue of each colour. A newer name for the same hue replaces the older."""
    hues: dict[str, float] = {}
    for lesson in lessons:
        hues |= {
            name: hue
            for name, hue in lesson.facts["hues"].items()
            if name not in hues and all(abs(hue - newer) > 15 for newer in hues.values())
        }
    return hues


def _usable(facts: Mapping[str, Any]) -> bool:
    try:
        outlines = [np.array(outline, float).reshape(len(outline), 2) for outline in facts["outlines"]]
        dice = np.array(facts["dice"], float).reshape(len(facts["dice"]), 2)
        return (
            facts["format"] == FACTS_FORMAT
            and len(outlines) == len(CARD_VALUES)
            and bool((np.abs(np.concatenate([*outlines, dice])) < 100 * SIDE).all())
            and all(len(outline) > 2 and area(outline) > 100 for outline in outlines)
            and all(abs(hue) <= 360 for hue in facts["hues"].values())
        )
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError, cv2.error):
        return False


def _outlines(pyramid: Pyramid, said: Label, name: str) -> tuple[Points, ...]:
    """The outline around each of the label's points, in rising order."""
    cards = find_cards(map_cards(pyramid)) or find_cards(map_cards(pyramid, around=said.cards))
    if cards is None:
        raise InputError(
            f"{name} shows no flower of five cards; lay them as for a game and photograph them from above."
        )
    inside = depths(cards.outlines, said.cards)
    order = max(permutations(range(5)), key=lambda order: float(inside[range(5), order].sum()))
    for value, place, depth in zip(CARD_VALUES, order, inside[range(5), order], strict=True):
        if depth < -0.15 * np.sqrt(area(cards.outlines[place])):
            raise InputError(
                f"The point for card {value} of {name} is not on a card of its own; move it onto that card."
            )
    return tuple(cards.outlines[place] for place in order)


def _usual_edges(outlines: tuple[Points, ...], dice: Points) -> Array:
    return np.full(len(dice), card_width(outlines) / DICE_A_CARD)


def _portraits(lesson: Lesson) -> dict[str, Array]:
    outlines = tuple(np.array(outline, float) for outline in lesson.facts["outlines"])
    dice = np.array(lesson.facts["dice"], float).reshape(-1, 2)
    edges = _usual_edges(outlines, dice)
    seen = portray(Pyramid(lesson.picture), outlines, card_frames(outlines), covered_by(dice, dice, 1.2 * edges))
    return {"spectra": spectra(seen["detail"], TURNS), "tint": seen["tint"]}
