"""Teaching a deck an edition of Dandelions: its cards' art and its dice's hues."""

from collections.abc import Mapping
from itertools import compress, permutations
from typing import Any

import numpy as np

from scorer.deck import Deck, Lesson
from scorer.errors import InputError
from scorer.rules.flower import CARD_VALUES, FLOWER_GAME
from scorer.vision.common.arrays import Points
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.common.threads import one_blas_thread
from scorer.vision.dandelions.cards.outlines import find_cards
from scorer.vision.dandelions.cards.segmentation import segment_cards
from scorer.vision.dandelions.cards.shapes import area, depths, usual_edges
from scorer.vision.dandelions.classify.bodies import measure_bodies
from scorer.vision.dandelions.classify.colours import hsv_by_name
from scorer.vision.dandelions.classify.lighting import apparent_light, find_whites
from scorer.vision.dandelions.classify.pips import predict_dice
from scorer.vision.dandelions.learn.contradictions import contradicted, refuse_contradiction
from scorer.vision.dandelions.learn.labels import FlowerLabel, parse_label
from scorer.vision.dandelions.learn.lessons import FACTS_FORMAT, LESSON_SIDE
from scorer.vision.dandelions.parameters import PARAMS, DandelionsParameters
from scorer.vision.photo.decode import Photo


@one_blas_thread()
def teach(photo: Photo, label: Mapping[str, Any], deck: Deck, params: DandelionsParameters = PARAMS) -> None:
    """Adds the five cards of `photo` to `deck`. `label` has a point on each, and the dice that lie on them.

    A label that contradicts the deck is refused, unless it has `"replace": true`, which forgets those lessons.
    """
    said, pyramid = parse_label(label, photo), Pyramid(photo.pixels)
    outlines = _outlines(pyramid, said, photo.name, params)
    points = np.concatenate(outlines)
    scale = float(np.ptp(points, axis=0).max()) * 1.1 / LESSON_SIDE
    middle = (points.min(0) + points.max(0)) / 2

    def placed(points: Points) -> Any:
        return ((points - middle) / scale + (LESSON_SIDE - 1) / 2).round(1).tolist()

    facts = {
        "format": FACTS_FORMAT,
        "outlines": [placed(outline) for outline in outlines],
        "dice": placed(said.dice),
        **_colours(pyramid, said, outlines, params),
    }
    picture = pyramid.affine_view(middle, np.eye(2) * scale, LESSON_SIDE, LESSON_SIDE)
    lesson = Lesson(photo.digest or photo.name, FLOWER_GAME, photo.name, picture, facts)
    if not said.replace:
        refuse_contradiction(lesson, deck, params)
    wrong = contradicted(lesson, deck, params) if said.replace else []
    deck.add(lesson)
    for old in wrong:
        deck.remove(old.id)


def _colours(
    pyramid: Pyramid, said: FlowerLabel, outlines: tuple[Points, ...], params: DandelionsParameters
) -> dict[str, Any]:
    """Of the dice that are sure."""
    at, light = said.dice[said.sure], apparent_light(find_whites(pyramid, outlines, params.lighting), params.lighting)
    dice = predict_dice(pyramid, at, usual_edges(outlines, at))
    bodies = measure_bodies(pyramid, dice, light.gains(dice.at)[0], params.colours)
    hsvs = hsv_by_name(bodies, list(compress(said.colours, said.sure)), light)
    return {
        "hues": {name: round(hsv.hue, 1) for name, hsv in hsvs.items() if hsv.saturation > params.colours.grey},
        "tones": {name: [round(hsv.saturation, 2), round(hsv.value, 2)] for name, hsv in hsvs.items()},
    }


def _outlines(pyramid: Pyramid, said: FlowerLabel, name: str, params: DandelionsParameters) -> tuple[Points, ...]:
    """The outline around each of the label's points, in rising order."""
    cards = find_cards(pyramid, segment_cards(pyramid, params.cards), params.cards) or find_cards(
        pyramid, segment_cards(pyramid, params.cards, around=said.cards), params.cards
    )
    if cards is None:
        raise InputError(
            f"{name} shows no flower of five cards; "
            "lay them as for a game, a little apart, and photograph them from above."
        )
    inside = depths(cards.outlines, said.cards)
    order = max(permutations(range(5)), key=lambda order: float(inside[range(5), order].sum()))
    for value, place, depth in zip(CARD_VALUES, order, inside[range(5), order], strict=True):
        if depth < -params.lessons.max_point_miss * np.sqrt(area(cards.outlines[place])):
            raise InputError(
                f"The point for card {value} of {name} is not on a card of its own; move it onto that card."
            )
    return tuple(cards.outlines[place] for place in order)
