"""Measuring the colour of each die's plastic."""

from dataclasses import dataclass

import cv2
import numpy as np

from scorer.vision.common.arrays import Array, Ints, Mask, Points, as_floats
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.dandelions.classify.pips import DiePredictions
from scorer.vision.dandelions.parameters import PARAMS
from scorer.vision.dandelions.views import CROP, SPAN, crops

_PARAMS = PARAMS.colours
_ALONG = (np.arange(CROP) - (CROP - 1) / 2) * SPAN / CROP  # the places of a crop's rows or columns, in edges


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


def _plastic(dice: DiePredictions, index: int) -> Mask:
    """Which pixels of its crop show one die: the top, and what no neighbour hides of the sides, which glare spares."""

    def within(radius: float, points: Points) -> Mask:
        x, y = np.reshape(points, (-1, 2)).T[..., None]
        return np.asarray((((_ALONG - y) ** 2)[..., None] + ((_ALONG - x) ** 2)[:, None] < radius**2).any(0).ravel())

    others = np.delete(dice.at - dice.at[index], index, 0) / dice.size[index]
    sides = within(0.45, np.outer((0, 0.7), dice.drop[index] / dice.size[index]))
    return np.asarray(within(0.4, np.zeros(2)) | sides & ~within(0.72, others[np.abs(others).max(1) < 2]))


def measure_bodies(pyramid: Pyramid, dice: DiePredictions, gains: Array) -> Bodies:
    """`gains` (count, 3) roughly undo the light on each die; else white pips under a lamp would seem the more vivid."""
    rgb, (saturation, value) = np.zeros((len(dice), 3)), np.zeros((2, len(dice)))
    for index, crop in enumerate(crops(pyramid, dice.at, dice.size)):
        pixels = crop.reshape(-1, 3)[_plastic(dice, index)].astype(np.float32) / 255
        balanced = np.ascontiguousarray((pixels * gains[index]).T)
        saturations = np.ptp(balanced, axis=0) / (balanced.max(0) + 0.2)
        ranked = saturations.argsort()
        low, high = (int(quantile * len(pixels)) for quantile in _PARAMS.vivid_range)
        rgb[index] = pixels[ranked[low:high]].mean(0)
        saturation[index], value[index] = saturations[ranked[low]], np.median(pixels.max(1))
    return Bodies(at=dice.at, rgb=rgb, saturation=saturation, value=value)
