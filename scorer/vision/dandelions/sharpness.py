"""How sharp the photo is, at the scale of the pips."""

import math

import cv2
import numpy as np

from scorer.rules.flower import DICE_PER_COLOUR
from scorer.vision.common.arrays import Array, as_floats, at_most
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.dandelions.cards.outlines import Cards
from scorer.vision.dandelions.classify.pips import DiePredictions
from scorer.vision.dandelions.learn.lessons import usual_edges
from scorer.vision.dandelions.views import CROP, crops

_ANGLES = np.arange(8) * np.pi / 8


def _slope_energy(pictures: Array, sigma: float) -> Array:
    """The mean squared slope of grey `pictures` (count, CROP, CROP) along each of _ANGLES, after a blur."""
    smooth = cv2.GaussianBlur(pictures.reshape(-1, CROP), (0, 0), sigma).reshape(pictures.shape)
    slopes = np.array(np.gradient(smooth, axis=(2, 1)))[..., 6:-6, 6:-6].reshape(2, -1)  # clear of the next picture
    directions = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
    return np.asarray((directions @ (slopes @ slopes.T) * directions).sum(1) / slopes.shape[1])


def sharpness(pyramid: Pyramid, cards: Cards | None, dice: DiePredictions) -> float:
    """Fine slopes over coarse ones, in the direction where that is least, on the dice or else on the cards' corners.

    Contrast cancels out. A shaken hand smears one direction only, which an average over all would hide.
    """
    at, edges = dice.at, dice.size
    if cards and len(dice) < DICE_PER_COLOUR:  # the blur may have hidden them
        at = at_most(3 * DICE_PER_COLOUR, np.concatenate(cards.outlines))
        edges = usual_edges(cards.outlines, at)
    if not len(at):
        return math.inf
    pictures = as_floats(crops(pyramid, at, edges).mean(3))
    return float((_slope_energy(pictures, 0.6) / (_slope_energy(pictures, 2) + 1e-6)).min())
