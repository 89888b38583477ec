"""The Dandelions reader: a photo in, the dice and cards out."""

from dataclasses import replace

import numpy as np

from scorer.deck import Deck
from scorer.errors import InputError
from scorer.rules.flower import CARD_VALUES, Die
from scorer.vision.common.arrays import Pixels
from scorer.vision.dandelions.cards import Cards, bearings, centroid, depths, standing_on
from scorer.vision.dandelions.doubts import photo_warnings
from scorer.vision.dandelions.lessons import recall, teach
from scorer.vision.dandelions.numbers import Numbering
from scorer.vision.dandelions.pictures import draw_stages
from scorer.vision.dandelions.result import UNSURE_VALUES, FlowerReading, Point, SeenCard, SeenDie, to_point
from scorer.vision.dandelions.survey import Survey, survey
from scorer.vision.photo.decode import Photo

__all__ = ["card_at", "number_cards", "read", "stages", "teach"]


def read(photo: Photo, deck: Deck) -> list[FlowerReading]:
    """The one flower in `photo`. Dice without cards and cards without dice are read too."""
    seen = survey(photo.pixels, recall(deck))
    if not seen.shows_the_game:
        raise InputError(
            f"{photo.name} shows no dice and no Dandelions cards; "
            "photograph the whole flower from above, or choose the other game."
        )
    return [_reading(seen, photo.scale)]


def stages(photo: Photo, deck: Deck) -> dict[str, Pixels]:
    """A picture of each stage, by name, even if the photo cannot be read."""
    seen = survey(photo.pixels, recall(deck))
    return draw_stages(photo.pixels, seen, _reading(seen, 1))


def card_at(reading: FlowerReading, point: Point) -> SeenCard | None:
    """The card under `point`, or just beside it."""
    cards = [card for card in reading.cards if len(card.outline) > 2]
    if not cards:
        return None
    inside = depths(tuple(np.array(card.outline) for card in cards), np.array([point]))[0]
    nearest = cards[inside.argmax()]
    return nearest if inside.max() > -0.08 * np.ptp(nearest.outline, axis=0).mean() else None


def number_cards(reading: FlowerReading, one: Point, two: Point) -> FlowerReading:
    """`reading` with the cards numbered from the player's taps on cards 1 and 2. Dice stay on their cards."""
    first, second = card_at(reading, one), card_at(reading, two)
    if first is None or second is None or len(reading.cards) != len(CARD_VALUES):
        raise InputError("That tap is on no card; tap card 1, then card 2.")
    ring = [reading.cards[index] for index in np.argsort(bearings(np.array([card.at for card in reading.cards])))]
    start = ring.index(first)
    step = (ring.index(second) - start) % 5
    if step not in (1, 4):
        raise InputError("Cards 1 and 2 lie side by side; tap card 1, then its neighbour card 2.")
    cards = [ring[(start + step * place) % 5] for place in range(5)]
    values = {card.value: value for card, value in zip(cards, CARD_VALUES, strict=True)}
    return FlowerReading(
        tuple(replace(seen, die=replace(seen.die, garden=values.get(seen.die.garden or 0))) for seen in reading.dice),
        tuple(replace(card, value=values[card.value], unsure=False) for card in cards),
        tuple(warning for warning in reading.warnings if warning != UNSURE_VALUES),
    )


def _seen_cards(cards: Cards, numbering: Numbering, scale: float) -> tuple[SeenCard, ...]:
    seen = (
        SeenCard(
            value,
            to_point((centroid(outline) * scale).round(1)),
            tuple(map(to_point, (outline * scale).round(1))),
            not numbering.sure,
        )
        for value, outline in zip(numbering.values, cards.outlines, strict=True)
    )
    return tuple(sorted(seen, key=lambda card: card.value))


def _reading(seen: Survey, scale: float) -> FlowerReading:
    looks, unsure = seen.dice.looks, seen.dice.unsure
    gardens: list[int | None] = [None] * len(looks)
    cards: tuple[SeenCard, ...] = ()
    if seen.cards and seen.numbering:
        cards = _seen_cards(seen.cards, seen.numbering, scale)
        places, astride = standing_on(seen.cards, looks.feet, looks.size)
        gardens = [seen.numbering.values[place] if place >= 0 else None for place in places]
        unsure = unsure | astride
    dice = tuple(
        SeenDie(
            Die(seen.dice.colours[index], int(looks.values[index]), gardens[index]),
            to_point((looks.at[index] * scale).round(1)),
            round(float(looks.size[index]) * scale, 1),
            bool(unsure[index]),
            to_point((looks.feet[index] * scale).round(1)),
        )
        for index in sorted(range(len(looks)), key=lambda index: (gardens[index] or 0, seen.dice.colours[index]))
    )
    return FlowerReading(dice, cards, photo_warnings(seen))
