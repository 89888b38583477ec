"""Plain measures of colour and grain, for art that the plot network was never shown the like of."""

import cv2
import numpy as np

from scorer.vision.common.arrays import Array, Mask, Pixels, as_floats
from scorer.vision.garden.views import VIEW

_SIDE = VIEW // 2  # the plot then spans 5 to 35
_TO_OPPONENT = np.array([[1, -1, 0], [0.5, 0.5, -1]], np.float32)
_KNOTS = np.linspace(-1.5, 0.15, 4), np.linspace(-0.3, 0.3, 7), np.linspace(-0.4, 0.5, 6)
_OUT = np.abs(np.mgrid[:15, :15] - 7).max(0).ravel()
_ZONES = np.array([_OUT <= 3, (_OUT > 3) & (_OUT < 7)], np.float32)  # the heart of a plot, and its ground
_ZONES /= _ZONES.sum(1, keepdims=True)


def tones(views: Pixels, among: Mask | slice = slice(None)) -> Array:
    """Half-size views as lightness (against the plots `among` them), redness, yellowness and grain."""
    strip = views.reshape(-1, VIEW, 3)  # one tall picture: the seams fall in the margins
    small = cv2.resize(strip, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA).astype(np.float32)
    total = cv2.transform(small, np.ones((1, 3))) + 30
    light = np.log(total)
    grain = np.abs(light - cv2.blur(light, (3, 3))) * 4
    hues = [cv2.transform(small, row[None]) / total for row in _TO_OPPONENT]
    # The lightest parts vary less from one garden to the next than the mean does.
    light -= np.percentile(light.reshape(len(views), _SIDE, _SIDE)[among, 5:35:2, 5:35:2], 90)
    return as_floats(cv2.merge([light, *hues, grain])).reshape(-1, _SIDE, _SIDE, 4)


def palette(toned: Array) -> Array:
    """How much of each colour lies in the heart and on the ground of each plot: (count, features)."""
    # Channel by channel, and the samples last, because NumPy is slow along a short axis.
    samples = np.ascontiguousarray(toned[:, 5:35:2, 5:35:2].transpose(3, 0, 1, 2), np.float32).reshape(
        4, len(toned), 1, -1
    )
    lights, reds, yellows = (
        np.maximum(1 - np.abs(level.clip(knots[0], knots[-1]) - knots[:, None]) / (knots[1] - knots[0]), 0)
        for level, knots in zip(samples, map(as_floats, _KNOTS), strict=False)
    )
    hues = (reds[:, :, None] * yellows[:, None]).reshape(len(toned), 1, -1, len(_OUT))
    counts = (lights[:, None] * _ZONES[:, None]) @ hues.swapaxes(2, 3)
    grain = np.log(samples[3, :, 0] @ _ZONES.T + 0.03) / 4
    return np.hstack([np.sqrt(counts.reshape(len(toned), -1)), grain]).astype(np.float32)


def strips(toned: Array) -> Array:
    """The tones in the first few steps inwards from each side, along it and at its middle: (count, 4, features)."""
    bands = np.stack([np.rot90(toned, edge, axes=(1, 2))[:, 5:11, 10:30] for edge in range(4)], 1)
    along = bands.mean(3)
    middle = bands[:, :, :, 7:13].mean(3) - along
    both = np.concatenate([along - along[:, :, -1:], middle, along[:, :, 1:3]], 2) * np.array(
        [1, 4, 3, 1.5], np.float32
    )
    return np.asarray(both.reshape(len(toned), 4, -1))
