"""A phone held over the table: where it looks from, and what lamps and lenses do to the picture."""

import cv2
import numpy as np
from numpy.random import Generator

from scorer.vision.common.arrays import Array, Pixels, as_pixels
from tools.generator.paint import Brush, curve, heading

_FIELD = 64  # light varies slowly, so it is worked out on a grid this small


def viewpoint(tilt: float, turn: float, roll: float, distance: float) -> Array:
    """The homography from the table to the picture plane, with both origins on the line of sight.

    Angles are in radians. One unit on the table is about one unit in the picture.
    """

    def spin(angle: float) -> Array:
        return np.array([[np.cos(angle), -np.sin(angle), 0], [np.sin(angle), np.cos(angle), 0], [0, 0, 1]])

    lean = np.array([[1, 0, 0], [0, np.cos(tilt), 0], [0, -np.sin(tilt) / distance, 1]])
    return np.asarray(spin(roll) @ lean @ spin(turn))


def _spot(rng: Generator, spread: float) -> Array:
    y, x = np.mgrid[:_FIELD, :_FIELD] / _FIELD - rng.uniform(0.1, 0.9, (2, 1, 1))
    return np.asarray(np.exp(-(x**2 + (y * rng.uniform(0.6, 1.6)) ** 2) / (2 * spread**2)))


def _hand_shadow(rng: Generator) -> Array:
    shadow = np.zeros((_FIELD * 2, _FIELD * 2, 3), np.uint8)
    brush, palm = Brush(shadow, _FIELD * 2), rng.uniform(0.2, 0.8, 2)
    brush.line(curve(rng, palm, palm + heading(rng.uniform(0, 7)), 0.1), (255, 255, 255), rng.uniform(0.08, 0.25))
    brush.box(palm, rng.uniform(0.1, 0.5), rng.uniform(0.1, 0.3), (255, 255, 255), rng.uniform(0, 3))
    soft = cv2.GaussianBlur(shadow[..., 0], (0, 0), rng.uniform(0.5, 7))
    return np.asarray(cv2.resize(soft, (_FIELD, _FIELD), interpolation=cv2.INTER_AREA) / 255)


def expose(rng: Generator, picture: Pixels, hardness: float, softness: float = 1) -> Pixels:
    """`picture` as photographed, from soft daylight (`hardness` 0) to a dim lamp, shadow and glare (1)."""
    size = picture.shape[1::-1]
    light = 1 - rng.uniform(0.1, 0.2 + 0.5 * hardness) * (1 - _spot(rng, rng.uniform(0.3, 0.7)))
    if rng.random() < 0.6 * hardness:
        light *= 1 - rng.uniform(0.2, 0.6) * _hand_shadow(rng)
    warmth = rng.uniform(-0.1, 0.25) * (0.3 + hardness)
    cast = np.exp([warmth * 0.6, rng.normal(0, 0.03 * hardness), -warmth])
    gain = light[..., None] * cast * np.exp(rng.uniform(-0.1 - 0.4 * hardness, 0.1 + 0.45 * hardness))
    veil = np.full(light.shape, rng.uniform(0, 0.12 * hardness))
    if rng.random() < 0.6 * hardness:
        veil += rng.uniform(0.15, 0.6) * _spot(rng, rng.uniform(0.06, 0.35))
    veil = veil[..., None]
    lit = cv2.multiply(
        picture, cv2.resize((gain * (1 - veil) * 128).clip(0, 255).astype(np.uint8), size), scale=1 / 128
    )
    lit = cv2.add(lit, cv2.resize((veil * cast * 235).clip(0, 255).astype(np.uint8), size))
    lit = cv2.GaussianBlur(lit, (0, 0), softness * rng.uniform(0.3, 0.5 + 0.7 * hardness))
    tile = rng.standard_normal((128, 128, 3), dtype=np.float32) * rng.uniform(1, 2 + 5 * hardness)
    grain = np.tile(tile.astype(np.int8), (size[1] // 128 + 1, size[0] // 128 + 1, 1))[: size[1], : size[0]]
    lit = cv2.add(lit, grain, dtype=cv2.CV_8U)
    quality = int(rng.uniform(90 - 35 * hardness, 95))
    saved = cv2.imdecode(cv2.imencode(".jpg", lit[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, quality])[1], cv2.IMREAD_COLOR)
    assert saved is not None
    return as_pixels(cv2.cvtColor(saved, cv2.COLOR_BGR2RGB))
