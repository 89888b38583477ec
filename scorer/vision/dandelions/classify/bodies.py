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
_RADII = np.hypot(_ALONG, _ALONG[:, None]).ravel()
_TOP = _RADII < 0.4
# Where a top face is mostly bare: the middle of an even one, and a ring round the middle pip of an odd one.
_BARE = _RADII < 0.13, (_RADII > 0.17) & (_RADII < 0.3)
_PIPS = _RADII < 0.34, _RADII < 0.14  # where it surely has a pip, clear of its bevel
_BURNT = 0.97
_NEIGHBOURS = 8  # as many as can touch a die


@dataclass(frozen=True, eq=False)
class Bodies:
    """One row for each die, as photographed. All but `at` run from 0 to 1."""

    at: Points
    rgb: Array  # of its more vivid parts, without the pips
    top: Array  # of the bare part of its top face
    burnt: Array  # the share of it and its surroundings that is too bright for the camera
    dark_pips: Mask  # whether its pips are darker than its top face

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


def saturation_of(rgb: Array) -> Array:
    """Of `rgb` (..., 3). It fades in the dark, where noise would pass for colour."""
    red, green, blue = np.moveaxis(rgb, -1, 0)
    most = np.maximum(np.maximum(red, green), blue)
    return np.asarray((most - np.minimum(np.minimum(red, green), blue)) / (most + 0.2))


def _within(radius: float, points: Points) -> Mask:
    """Which pixels of each die's crop lie near one of its `points` (dice, count, 2): (dice, pixels)."""
    x, y = np.square(_ALONG - as_floats(points)[..., None]).transpose(2, 0, 1, 3)
    return np.asarray((y[..., None] < radius**2 - x[:, :, None]).any(1).reshape(len(points), -1))


def _plastic(dice: DiePredictions, side_reach: float) -> Mask:
    """Which pixels of its crop show each die: the top, and what no neighbour hides of the sides, which glare spares."""
    others = (dice.at - dice.at[:, None]) / dice.size[:, None, None]
    nearest = np.linalg.norm(others, axis=2).argsort(1)[:, 1 : 1 + _NEIGHBOURS, None]
    sides = _within(side_reach, np.array([[0], [0.7]]) * (dice.drop / dice.size[:, None])[:, None])
    return np.asarray(_TOP | sides & ~_within(0.72, np.take_along_axis(others, nearest, 1)))


def _inked(pixels: Array, on_top: Mask, top: Array, params: ColourParameters) -> Mask:
    """Which of a die's `pixels` are tinged by coloured pips, which may be more vivid than plastic of colour `top`."""
    face = pixels[on_top]
    ink = face[np.abs(face - top).sum(1).argsort()[-params.pip_pixels :]].mean(0)
    turn = abs((np.diff(hue_of(np.array([top, ink])))[0] + 180) % 360 - 180)
    if saturation_of(ink) < params.vivid_ink or turn < params.other_ink:
        return np.zeros(len(pixels), bool)
    shades, own, other = (rgb / (rgb @ np.ones(3) + 0.1)[..., None] for rgb in (pixels, top, ink))
    return np.asarray((shades - own) @ (other - own) > params.tinged * np.square(other - own).sum())


def measure_bodies(pyramid: Pyramid, dice: DiePredictions, gains: Array, params: ColourParameters) -> Bodies:
    """`gains` (count, 3) roughly undo the light on each die; else white pips under a lamp would seem the more vivid."""
    rgb, tops = np.zeros((2, len(dice), 3))
    dark_pips = np.zeros(len(dice), bool)
    if not len(dice):
        return Bodies(at=dice.at, rgb=rgb, top=tops, burnt=np.zeros(0), dark_pips=dark_pips)
    views = as_floats(crops(pyramid, dice.at, dice.size).reshape(len(dice), -1, 3)) / 255
    # A channel that is cut off was brighter, the more so the more of the photo is. Else orange would turn yellow.
    burnt = (views > _BURNT).mean((1, 2))
    lost = params.burnt_gain * burnt.mean()
    for index, (view, plastic) in enumerate(zip(views, _plastic(dice, params.side_reach), strict=True)):
        odd, gain = dice.values[index] % 2, gains[index]
        bare, pixels = np.sort(view[_BARE[odd]], axis=0), view[plastic]
        top = bare[len(bare) // 2]
        dark_pips[index] = view[_PIPS[odd]].mean() < top.mean()
        clean = pixels[~_inked(pixels * gain, _PIPS[odd][plastic], top * gain, params)]
        pixels = clean if len(clean) > params.min_pixels else pixels
        low, high = (int(quantile * len(pixels)) for quantile in params.vivid_range)
        vivid = pixels[saturation_of(pixels * gain).argsort()[low:high]]
        rgb[index], tops[index] = (vivid + lost * (vivid > _BURNT)).mean(0), top
    return Bodies(at=dice.at, rgb=rgb, top=tops, burnt=burnt, dark_pips=dark_pips)
