"""The lights that may fall on the flower, and how well each suits the whitest spots of its cards.

Warmth is the logarithm of how far a light dims blue against green: about 0.6 for a filament lamp that the camera has
not allowed for, and negative for dusk.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from scorer.vision.common.arrays import Array, Ints, Points
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.dandelions.cards.shapes import centroid
from scorer.vision.dandelions.parameters import LampParameters

_RED_GAIN = 0.7  # by which red rises as blue falls, in logarithms; 0.6 for black bodies, more for phones
_TAILS = 4  # degrees of freedom of Student's t; glare makes outliers
_LOG_GAINS = np.array([_RED_GAIN, 0, -1])  # of each channel, for a unit of warmth


@dataclass(frozen=True, eq=False)
class Whites:
    at: Points  # the middle of each card
    warmth: Array  # of its whitest spots
    value: float = 1  # of the brightest of those, from 0 to 1

    def from_middle(self, points: Points) -> Points:
        """In units of the way from the flower's centre to the middle of a card."""
        centre = self.at.mean(0)
        return np.asarray((points - centre) / np.linalg.norm(self.at - centre, axis=1).mean())


@dataclass(frozen=True, eq=False)
class Lights:
    """One row for each light. Its warmth changes smoothly across a line through the flower's centre."""

    whites: Whites
    warmth: Array  # on that line
    contrast: Points  # towards the warmer side, and as long as the warmth rises there
    params: LampParameters

    def __getitem__(self, rows: Ints) -> "Lights":
        return Lights(self.whites, self.warmth[rows], self.contrast[rows], self.params)

    def _warmth_at(self, points: Points) -> Array:
        rise = np.linalg.norm(self.contrast, axis=1, keepdims=True)
        across = self.contrast / np.maximum(rise, 1e-9) @ self.whites.from_middle(points).T
        return np.asarray(self.warmth[:, None] + rise * np.tanh(across / self.params.blend))

    def gains(self, points: Points) -> Array:
        """What undoes each light at each of `points`, (lights, points, 3), by von Kries's rule."""
        return np.asarray(np.exp(-self._warmth_at(points)[..., None] * _LOG_GAINS))

    @property
    def costs(self) -> Array:
        """Minus the log probability of each light and of the whites under it. Cards need not have any true white."""
        errors = self.whites.warmth - self._warmth_at(self.whites.at)
        shared, rise = errors.mean(1), np.linalg.norm(self.contrast, axis=1)
        return np.asarray(
            student_cost(self.warmth / self.params.usual_warmth)
            + np.where(rise > 0, self.params.two_lamps_cost + student_cost(rise / self.params.usual_warmth), 0)
            + student_cost(shared / self.params.off_white)
            + student_cost((errors - shared[:, None]) / self.params.off_white).sum(1)
        )


def student_cost(strays: Array) -> Array:
    """Minus the log density of Student's t, less its constant."""
    return np.asarray((_TAILS + 1) / 2 * np.log1p(strays**2 / _TAILS))


def find_whites(pyramid: Pyramid, outlines: tuple[Points, ...], params: LampParameters) -> Whites:
    """The white-patch estimate of the light (Land's Retinex), for each card with whatever lies on it."""
    points, side = np.concatenate(outlines), params.side
    middle, scale = (points.min(0) + points.max(0)) / 2, float(np.ptp(points, axis=0).max()) / side
    view, spots = pyramid.affine_view(middle, np.eye(2) * scale, side, side), []
    for outline in outlines:
        inside = np.zeros((side, side), np.uint8)
        cv2.fillPoly(inside, [((outline - middle) / scale + side / 2).astype(np.int32)], 1)
        logs = np.log(view[inside > 0] + np.float32(4))
        brightness = logs.sum(1)  # which no tint of the light reorders
        spots.append(logs[brightness >= np.quantile(brightness, 1 - params.white_share)].mean(0))
    red, _, blue = np.transpose(spots)
    middles = np.array([centroid(outline) for outline in outlines])
    return Whites(at=middles, warmth=(red - blue) / (_RED_GAIN + 1), value=float(np.exp(np.max(spots))) / 255)


def any_warmth(whites: Whites, params: LampParameters, contrast: Points) -> Lights:
    """Lights of every warmth that have this `contrast`."""
    warmth = np.arange(*params.warmths)
    return Lights(whites, warmth, np.tile(contrast, (len(warmth), 1)), params)


def any_light(whites: Whites, params: LampParameters) -> Lights:
    """An even light, and each that is warmer on one side, all at the warmth that suits the whites best."""
    angles = np.arange(params.directions) * 2 * np.pi / params.directions
    sides = [rise * np.column_stack([np.cos(angles), np.sin(angles)]) for rise in params.rises]
    contrasts, warmth = np.vstack([np.zeros(2), *sides]), np.arange(*params.warmths)
    every = Lights(whites, np.tile(warmth, len(contrasts)), np.repeat(contrasts, len(warmth), axis=0), params)
    return Lights(whites, warmth[every.costs.reshape(len(contrasts), -1).argmin(1)], contrasts, params)


def apparent_light(whites: Whites, params: LampParameters) -> Lights:
    """The one light that the whites alone suggest."""
    lights = any_light(whites, params)
    return lights[lights.costs.argmin(0, keepdims=True)]
