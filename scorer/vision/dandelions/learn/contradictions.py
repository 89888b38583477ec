"""Whether a new lesson goes against what a deck has learned."""

from collections.abc import Mapping
from itertools import combinations

import numpy as np

from scorer.deck import Deck, Lesson
from scorer.errors import ContradictionError
from scorer.rules.flower import CARD_VALUES, FLOWER_GAME
from scorer.vision.common.arrays import Array
from scorer.vision.common.probability import softmax
from scorer.vision.dandelions.cards.shapes import bearings
from scorer.vision.dandelions.classify.matching import match_cards
from scorer.vision.dandelions.classify.numbers import ORDERS, order_scores, rises
from scorer.vision.dandelions.learn.gallery import art_of, consulted, templates_of
from scorer.vision.dandelions.learn.lessons import usable
from scorer.vision.dandelions.parameters import DandelionsParameters
from scorer.vision.photo.decode import encode_jpeg


def _other_value(new: Lesson, art: Array, old: Lesson, deck: Deck, params: DandelionsParameters) -> str:
    """How `new`, with its `art`, numbers the cards otherwise than `old`; "" if it does not, or they are other art."""
    probabilities = softmax(order_scores(match_cards(art, [templates_of(deck, old)], params.matching)))
    # The first of ORDERS is the label's own. One that does not rise round the flower gets no benefit of the doubt.
    if probabilities[0] >= (params.lessons.contradicted if _in_rising_order(new) else probabilities.max()):
        return ""
    card, known = next((n, other) for n, other in enumerate(ORDERS[probabilities.argmax()]) if n != other)
    return f"gives the value {CARD_VALUES[card]} to the card that the deck learned as {CARD_VALUES[known]}"


def _swapped_colours(new: Mapping[str, float], old: Mapping[str, float]) -> str:
    """No light changes the order of the hues."""
    for one, other in combinations(sorted(new.keys() & old.keys()), 2):
        if (new[one] - new[other]) * (old[one] - old[other]) < 0:
            return f"has {one} and {other} the other way round from what the deck learned"
    return ""


def _difference(new: Lesson, art: Array, old: Lesson, deck: Deck, params: DandelionsParameters) -> str:
    return _other_value(new, art, old, deck, params) or _swapped_colours(new.facts["hues"], old.facts["hues"])


def _in_rising_order(lesson: Lesson) -> bool:
    middles = np.array([np.mean(outline, axis=0) for outline in lesson.facts["outlines"]])
    return rises([CARD_VALUES[index] for index in np.argsort(bearings(middles))])


def refuse_contradiction(new: Lesson, deck: Deck, params: DandelionsParameters) -> None:
    """Compares `new` with the lessons that a reading consults.

    A photo that is taught again corrects its own lesson freely, unless its cards would then not rise round the flower.
    """
    others = [old for old in deck.lessons(FLOWER_GAME) if old.id != new.id or not _in_rising_order(new)]
    art = art_of(new)
    for old in consulted(others, params.lessons):
        if difference := _difference(new, art, old, deck, params):
            pictures = [(encode_jpeg(new.picture), "This photo"), (encode_jpeg(old.picture), "What the deck learned")]
            raise ContradictionError(f"The lesson from {new.title} {difference} from {old.title}", pictures)


def contradicted(new: Lesson, deck: Deck, params: DandelionsParameters) -> list[Lesson]:
    """Every other lesson that `new` goes against."""
    art, others = art_of(new), [old for old in deck.lessons(FLOWER_GAME) if old.id != new.id and usable(old.facts)]
    return [old for old in others if _difference(new, art, old, deck, params)]
