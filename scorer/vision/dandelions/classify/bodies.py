"""Measuring the colour of each die's plastic."""

from dataclasses import dataclass

import cv2
import numpy as np

from scorer.vision.common.arrays import Array, Ints, Mask, Points, as_floats
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.dandelions.classify.pips import DiePredictions
from scorer.vision.dandelions.parameters import ColourParameters
from scorer.vision.dandelions.views import CROP, SPAN, crops

_ALONG = as_floats(np.arange(CROP) - (CROP - 1) / 2) * (SPAN / CROP)  # the places of a crop's rows, in edges
_NEIGHBOURS = 8  # as many as can touch a die


@dataclass(frozen=True, eq=False)
class Bodies:
    """One row for each die, as photographed. All but `at` run from 0 to 1."""

    at: Points
    rgb: Array  # of its more vivid parts
    saturation: Array
    value: Array

    def __getitem__(self, rows: Ints | Mask) -> "Bodies":
        return Bodies(**{name: values[rows] for name, values in vars(self).items()})

    def __len__(self) -> int:
        return len(self.at)


def hue_of(rgb: Array) -> Array:
    """In degrees, from -35 so that the reds stay together. `rgb` is (..., 3)."""
    if not rgb.size:
        return np.zeros(rgb.shape[:-1])
    hues = cv2.cvtColor(as_floats(rgb).reshape(1, -1, 3), cv2.COLOR_RGB2HSV)[0, :, 0]
    return np.asarray((hues.reshape(rgb.shape[:-1]).astype(float) + 35) % 360 - 35)


def _within(radius: float, points: Points) -> Mask:
    """Which pixels of each die's crop lie near one of its `points` (dice, count, 2): (dice, pixels)."""
    x, y = np.square(_ALONG - as_floats(points)[..., None]).transpose(2, 0, 1, 3)
    return np.asarray((y[..., None] < radius**2 - x[:, :, None]).any(1).reshape(len(points), -1))


def _plastic(dice: DiePredictions, side_reach: float) -> Mask:
    """Which pixels of its crop show each die: the top, and what no neighbour hides of the sides, which glare spares."""
    others = (dice.at - dice.at[:, None]) / dice.size[:, None, None]
    nearest = np.linalg.norm(others, axis=2).argsort(1)[:, 1 : 1 + _NEIGHBOURS, None]
    sides = _within(side_reach, np.array([[0], [0.7]]) * (dice.drop / dice.size[:, None])[:, None])
    return _within(0.4, np.zeros((1, 1, 2))) | sides & ~_within(0.72, np.take_along_axis(others, nearest, 1))


def measure_bodies(pyramid: Pyramid, dice: DiePredictions, gains: Array, params: ColourParameters) -> Bodies:
    """`gains` (count, 3) roughly undo the light on each die; else white pips under a lamp would seem the more vivid."""
    rgb, (saturation, value) = np.zeros((len(dice), 3)), np.zeros((2, len(dice)))
    shown = zip(crops(pyramid, dice.at, dice.size), _plastic(dice, params.side_reach), strict=True) if len(dice) else ()
    for index, (crop, plastic) in enumerate(shown):
        channels = crop.reshape(-1, 3)[plastic].T.astype(np.float32, order="C") / 255
        balanced = channels * gains[index, :, None]
        most = balanced.max(0)
        saturations = (most - balanced.min(0)) / (most + 0.2)
        ranked = saturations.argsort()
        low, high = (int(quantile * len(ranked)) for quantile in params.vivid_range)
        rgb[index] = channels[:, ranked[low:high]].sum(1) / (high - low)
        saturation[index], value[index] = saturations[ranked[low]], np.sort(channels.max(0))[len(ranked) // 2]
    return Bodies(at=dice.at, rgb=rgb, saturation=saturation, value=value)
