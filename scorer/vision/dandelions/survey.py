"""The stages of a reading, in their order. Positions here are pixels of the working picture."""

from dataclasses import dataclass

import numpy as np

from scorer.vision.common.arrays import Array, Pixels
from scorer.vision.dandelions.cards import CardMaps, Cards, card_width, find_cards, map_cards
from scorer.vision.dandelions.crops import Pyramid
from scorer.vision.dandelions.dice import distinct, examine
from scorer.vision.dandelions.frames import card_frames
from scorer.vision.dandelions.lessons import Taught
from scorer.vision.dandelions.likeness import compare, covered_by, portray
from scorer.vision.dandelions.numbers import Numbering, choose_values, read_numbers
from scorer.vision.dandelions.pips import Looks
from scorer.vision.dandelions.spots import USUAL_SIZE, find_spots, search_photo
from scorer.vision.dandelions.tally import Tally, tally

DICE_A_FLOWER = 20  # about how many dice span the flower


@dataclass(frozen=True, eq=False)
class Survey:
    size: Array  # of the picture
    maps: CardMaps | None
    cards: Cards | None
    numbering: Numbering | None
    spots: Array  # where the finder suspected dice
    dice: Tally

    @property
    def shows_the_game(self) -> bool:
        """Without the cards the dice must be plain, since any busy picture has a few things that look like one."""
        being = self.dice.looks.being
        return bool(self.cards or (len(being) and being.max() > 0.994 and np.median(being) > 0.94))


def _look_again(pyramid: Pyramid, cards: Cards, looks: Looks) -> tuple[Array, Array]:
    """Searches the flower alone, at the size of dice that the finder sees best."""
    points, sure = np.concatenate(cards.outlines), looks.size[looks.being > 0.9]
    width = float(np.ptp(points, axis=0).max())
    edge = np.clip(np.median(sure), width / 36, width / 8) if len(sure) > 4 else width / DICE_A_FLOWER
    return find_spots(pyramid, np.array([points.min(0) - edge, points.max(0) + edge]), edge / (1.25 * USUAL_SIZE))


def _number(pyramid: Pyramid, cards: Cards, spots: Array, dice: Looks, taught: Taught) -> Numbering:
    frames = card_frames(cards.outlines)
    hidden = covered_by(dice.at, dice.feet, dice.size)
    evidence = read_numbers(pyramid, cards.outlines, frames, spots, hidden)
    if taught.portraits:
        evidence = evidence + compare(portray(pyramid, cards.outlines, frames, hidden), taught.portraits)
    return choose_values(evidence)


def survey(pixels: Pixels, taught: Taught) -> Survey:
    pyramid = Pyramid(pixels)
    maps = map_cards(pyramid)
    cards = find_cards(maps)
    spots, number_spots = search_photo(pyramid)
    if cards:  # from afar a whole card can pass for a die
        spots = spots[spots[:, 2] < card_width(cards.outlines) / 3]
    looks = distinct(examine(pyramid, spots))
    dice, numbering = tally(pyramid, looks, cards, taught.hues), None
    if cards and not dice.complete:
        spots, number_spots = _look_again(pyramid, cards, looks)
        dice = tally(pyramid, distinct(looks + examine(pyramid, spots)), cards, taught.hues)
    if cards:
        numbering = _number(pyramid, cards, number_spots, dice.looks, taught)
        if not (numbering.sure or dice.playing):  # five shapes in a ring are not yet the game
            cards, numbering = None, None
            dice = tally(pyramid, looks, None, taught.hues)
    return Survey(pyramid.size, maps, cards, numbering, spots, dice)
