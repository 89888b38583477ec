"""What the player's taps on the photo say of a reading."""

from dataclasses import replace

import numpy as np

from scorer.errors import InputError
from scorer.rules.flower import CARD_VALUES
from scorer.vision.dandelions.cards.shapes import bearings, depths
from scorer.vision.dandelions.parameters import PARAMS
from scorer.vision.dandelions.result import UNSURE_VALUES, FlowerReading, Point, SeenCard


def card_at(reading: FlowerReading, point: Point) -> SeenCard | None:
    """The card under `point`, or just beside it."""
    cards = [card for card in reading.cards if len(card.outline) > 2]
    if not cards:
        return None
    inside = depths(tuple(np.array(card.outline) for card in cards), np.array([point]))[0]
    nearest = cards[inside.argmax()]
    return nearest if inside.max() > -PARAMS.cards.tap_reach * np.ptp(nearest.outline, axis=0).mean() else None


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
        dice=tuple(seen.renumbered(values) for seen in reading.dice),
        faint=tuple(seen.renumbered(values) for seen in reading.faint),
        namings=reading.namings,
        cards=tuple(replace(card, value=values[card.value], unsure=False) for card in cards),
        warnings=tuple(warning for warning in reading.warnings if warning != UNSURE_VALUES),
    )
