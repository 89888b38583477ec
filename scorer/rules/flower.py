"""The end of a game of Dandelions: dice on the five cards of the flower."""

from dataclasses import dataclass

CARD_VALUES = (1, 2, 3, 5, 8)
COLOURS = ("yellow", "orange", "green")
DICE_PER_COLOUR = 11


@dataclass(frozen=True)
class Die:
    colour: str
    value: int
    garden: int | None  # the value of the card it stands on


@dataclass(frozen=True)
class Flower:
    dice: tuple[Die, ...]
