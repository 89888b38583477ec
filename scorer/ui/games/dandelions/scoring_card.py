"""How a flower scores, shown on the player's own card once the deck knows it."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from scorer.deck import Deck
from scorer.rules.flower import FLOWER_GAME
from scorer.ui.games.dandelions.faces import face
from scorer.ui.markup import Content, tag
from scorer.ui.runtime.media import picture_url
from scorer.vision.photo.decode import encode_jpeg

_DICE = ("green", 4), ("green", 2), ("yellow", 6)
_RULES = {
    "sprout": "Each of your dice gives the number of its card. On card 8, green gets 16 and yellow 8.",
    "seed": "Whoever has most dice on a card also gets their pips there. Green has most, and gets 4 + 2. "
    "If players have equally many, the lowest pips take it.",
}


def scoring_card(deck: Deck) -> Iterator[tuple[str, Content, str]]:
    card: Content = tag("span", "", "8")
    for lesson in deck.lessons(FLOWER_GAME)[:1]:
        with suppress(LookupError, TypeError, ValueError):  # an imported lesson may hold anything
            outline = np.array(lesson.facts["outlines"][-1], int).reshape(-1, 2).clip(0)
            (left, top), (right, bottom) = outline.min(0), outline.max(0)
            pixels = np.ascontiguousarray(lesson.picture[top:bottom, left:right])
            card = tag("img", src=picture_url(encode_jpeg(pixels)), alt="Card 8")
    example = tag("div", "example", card, (face(*die) for die in _DICE))
    return ((line, example, rule) for line, rule in _RULES.items())
