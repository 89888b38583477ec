"""Where in a photo a die's top face or a printed number might be."""

import cv2
import numpy as np

from scorer.vision.common.arrays import Array
from scorer.vision.common.network import run_network
from scorer.vision.dandelions.crops import STRIDE, Pyramid, standardised

FINDER = "dandelions-finder"
USUAL_SIZE = 20  # pixels; the network gives sizes as logarithms of their ratio to this
SIDES = (704, 256, 112)  # the photo's longer side in each look: from a whole table down to a few dice
FAINTEST = 0.15
MOST = 150


def _peaks(logits: Array, sizes: Array, faintest: float) -> Array:
    heat = 1 / (1 + np.exp(-np.clip(logits, -30, 30)))
    rows, cols = np.nonzero((heat > faintest) & (heat == cv2.dilate(heat, np.ones((3, 3), np.uint8))))
    mass = cv2.blur(heat**2, (3, 3))[rows, cols]
    ramp = np.array([[-1, 0, 1]] * 3, np.float32) / 9
    x, y = (cv2.filter2D(heat**2, -1, kernel)[rows, cols] / mass for kernel in (ramp, ramp.T))
    size = USUAL_SIZE * np.exp(np.clip(sizes[rows, cols], -2, 2))
    return np.column_stack([(cols + x + 0.5) * STRIDE, (rows + y + 0.5) * STRIDE, size, heat[rows, cols]])


def find_spots(pyramid: Pyramid, box: Array, scale: float, faintest: float = FAINTEST) -> tuple[Array, Array]:
    """Likely dice and likely numbers within `box` (low, high), seen at `scale` pixels of the photo to one.

    Both are rows of x, y, size and heat (0 to 1), the hottest first.
    """
    extent = np.ceil(np.ptp(box, axis=0) / scale / 16).astype(int) * 16
    picture = pyramid.view(box.mean(0), np.eye(2) * scale, *extent.tolist())
    maps = run_network(FINDER, standardised(picture[None]))[0]
    found = []
    for spots in (_peaks(maps[0], maps[1], faintest), _peaks(maps[2], maps[3], faintest)):
        spots[:, :2] = (spots[:, :2] - extent / 2) * scale + box.mean(0)
        spots[:, 2] *= scale
        spots = spots[((spots[:, :2] >= 0) & (spots[:, :2] < pyramid.size)).all(1)]
        found.append(spots[np.argsort(-spots[:, 3])[:MOST]])
    return found[0], found[1]


def search_photo(pyramid: Pyramid) -> tuple[Array, Array]:
    """`find_spots` over the whole photo, for things of every size."""
    box = np.array([(0, 0), pyramid.size])
    dice, numbers = find_spots(pyramid, box, pyramid.size.max() / SIDES[0])
    for side in SIDES[1:]:
        scale = pyramid.size.max() / side
        large_dice, large_numbers = (spots[spots[:, 2] > 13 * scale] for spots in find_spots(pyramid, box, scale))
        dice, numbers = np.concatenate([dice, large_dice]), np.concatenate([numbers, large_numbers])
    return dice[np.argsort(-dice[:, 3])[:MOST]], numbers[np.argsort(-numbers[:, 3])]


def apart(at: Array, sizes: Array, strengths: Array, least: float) -> Array:
    """The indexes left, strongest first, when each thing removes weaker ones within `least` of the larger size."""
    close = np.linalg.norm(at[:, None] - at, axis=2) < least * np.maximum(sizes[:, None], sizes)
    kept: list[int] = []
    for index in np.argsort(-strengths):
        if not close[index, kept].any():
            kept.append(int(index))
    return np.array(kept, int)
