"""What goes wrong with people's photos, done to a good one."""

import io
from collections.abc import Callable
from functools import partial

import cv2
import numpy as np
from PIL import Image

from scorer.vision.common.arrays import Array, Pixels, Points, as_pixels
from scorer.vision.common.geometry import SQUARE, homography
from scorer.vision.photo.decode import encode_jpeg

Spoil = Callable[[Pixels, Points, float], Pixels]  # the last says where, from 0 to 1 among the middles of the plots


def _at(points: Points, where: float) -> Points:
    """That one of the plots' middles, counted from the left."""
    return np.asarray(points[np.argsort(points[:, 0])[round(where * (len(points) - 1))]])


def _plot(points: Points) -> float:
    """The width of a plot."""
    return float(np.median(np.sort(np.linalg.norm(points[:, None] - points, axis=2), axis=1)[:, 1]))


def half_arrived(pixels: Pixels, points: Points, where: float) -> Pixels:
    data, share = encode_jpeg(pixels), _at(points[:, ::-1], where)[0] / len(pixels)
    return np.array(Image.open(io.BytesIO(data[: round(share * len(data))] + b"\xff\xd9")))


def cropped(pixels: Pixels, points: Points, where: float) -> Pixels:
    """Without the smaller part."""
    x = round(_at(points, where)[0])
    return np.ascontiguousarray(pixels[:, :x] if where > 0.5 else pixels[:, x:])


def with_bars(pixels: Pixels, points: Points, where: float, level: int = 0) -> Pixels:
    return np.pad(cropped(pixels, points, where), ((0, 0), (250, 250), (0, 0)), constant_values=level)


def filtered(pixels: Pixels, points: Points, where: float, tint: tuple[float, ...] = (1, 1, 1)) -> Pixels:
    return as_pixels((cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)[..., None] * np.array(tint)).astype(np.uint8))


def _spot(pixels: Pixels, points: Points, where: float, reach: float) -> Array:
    """1 within `reach` plots of the place, and fading beyond."""
    y, x = np.ogrid[: len(pixels), : pixels.shape[1]]
    distance = np.hypot(x - _at(points, where)[0], y - _at(points, where)[1]) / _plot(points)
    return np.asarray((1 + (reach - distance) / 0.7).clip(0, 1)[..., None], np.float32)


def glared(pixels: Pixels, points: Points, where: float) -> Pixels:
    return as_pixels((pixels + (255 - pixels) * _spot(pixels, points, where, 1)).astype(np.uint8))


def reflected(pixels: Pixels, points: Points, where: float, strength: float = 1.0, width: float = 0.5) -> Pixels:
    """A lamp or a flash, mirrored in the outermost plot in one direction. `width` is in plots."""
    angle, (y, x) = 2 * np.pi * where, np.ogrid[: len(pixels), : pixels.shape[1]]
    middle = points[(points @ (np.cos(angle), np.sin(angle))).argmax()]
    distance = np.hypot(x - middle[0], y - middle[1]) / _plot(points) / width
    glow = (strength * np.exp(-(distance**2) / 2)).clip(0, 1)[..., None]
    return as_pixels((pixels + (255 - pixels) * glow).astype(np.uint8))


def smeared(pixels: Pixels, points: Points, where: float) -> Pixels:
    """By a thumb mark on the lens."""
    soft, spot = cv2.blur(pixels, (round(_plot(points) / 2.5),) * 2), _spot(pixels, points, where, 1.4)
    return as_pixels((soft * spot + pixels * (1 - spot)).astype(np.uint8))


def with_hand(pixels: Pixels, points: Points, where: float) -> Pixels:
    """It reaches in from the nearer side."""
    mask, plot, tip = np.zeros(pixels.shape[:2], np.uint8), _plot(points), _at(points, where)
    way = np.array([1 if where > 0.5 else -1, 0.2]) * plot
    for start, end, aside, width in [*((0, 2, n * 0.48 - 0.72, 0.42) for n in range(4)), (2, 30, 0, 1.9)]:
        ends = [(tip + along * way + (0, aside * plot)).astype(int).tolist() for along in (start, end)]
        cv2.line(mask, ends[0], ends[1], 255, round(width * plot))
    shade = 0.6 + 0.4 * cv2.blur(mask, (round(plot / 3),) * 2)[..., None] / 255
    return as_pixels(np.where(mask[..., None], shade * (214, 160, 130), pixels).astype(np.uint8))


def from_elsewhere(pixels: Pixels, seed: int = 0) -> Pixels:
    """As if taken again: from another side and angle, and in other light."""
    rng, size = np.random.default_rng(seed), np.array(pixels.shape[1::-1])
    warp = homography(SQUARE * size, (SQUARE + (SQUARE - 0.5) * rng.uniform(0, 0.1, (4, 2))) * size)
    moved = cv2.warpPerspective(pixels, warp, size.tolist()) * rng.uniform(0.8, 1, 3)
    return np.ascontiguousarray(np.rot90(moved.astype(np.uint8), int(rng.integers(4))))


PARTIAL: dict[str, Spoil] = {  # these leave some of the garden to be seen
    "half arrived": half_arrived,
    "cropped": cropped,
    "black bars": with_bars,
    "white bars": partial(with_bars, level=255),
    "glare": glared,
    "smear": smeared,
    "hand": with_hand,
}
SPOILS: dict[str, Spoil] = PARTIAL | {
    "reflection": partial(reflected, strength=2.2, width=0.38),
    "flash": partial(reflected, strength=0.9, width=0.6),
    "black and white": filtered,
    "sepia": partial(filtered, tint=(1, 0.88, 0.68)),
}
