"""Setting dice and pawns down, and drawing them with their shadows."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np

from scorer.vision.common.arrays import Array, Pixels, as_floats, as_pixels
from tools.generator.dandelions.dice import Lamp, StandingDie, draw_die
from tools.generator.dandelions.pawns import Pawn, draw_pawn
from tools.generator.dandelions.view import View, turn

Spot = tuple[Array, float, float]  # place, angle, edge


def _overlaps(one: Spot, other: Spot) -> bool:
    apart, edges = one[0] - other[0], (one[2] + other[2]) / 2
    if apart @ apart > 2 * edges**2:
        return False
    swell = abs(np.cos(one[1] - other[1])) + abs(np.sin(one[1] - other[1]))
    return all(np.abs(apart @ turn(a[1])).max() < (a[2] + b[2] * swell) * 0.49 for a, b in ((one, other), (other, one)))


def find_spot(
    rng: np.random.Generator,
    edge: float,
    taken: Sequence[Spot],
    bounds: Array,
    allowed: Callable[[Array], bool],
    huddle: float,
) -> Spot | None:
    """A free place within `bounds` (low, high): with chance `huddle`, pushed up against an earlier piece."""
    pushed = bool(taken) and rng.random() < huddle
    for attempt in range(150):
        if pushed and attempt < 25:
            beside, angle, other = taken[-1 - int(rng.integers(min(len(taken), 5)))]
            loose = rng.choice((0.02, 0.05, 0.25))
            step = np.array([1 + abs(rng.normal(0.02, loose)), rng.normal(0, loose * 1.5)]) * (edge + other) / 2
            spot = beside + turn(angle + rng.integers(4) * np.pi / 2) @ step, angle + rng.normal(0, loose), edge
        else:
            spot = rng.uniform(bounds[0], bounds[1]), rng.uniform(0, 2 * np.pi), edge
        if allowed(spot[0]) and not any(_overlaps(spot, other) for other in taken):
            return spot
    return None


def stand(rng: np.random.Generator, ground: Pixels, view: View, pieces: Sequence[StandingDie | Pawn]) -> Pixels:
    """The picture `ground` with `pieces` on it, under one lamp."""
    if not pieces:
        return ground
    lamp = Lamp.random(rng)
    cast, contact = np.zeros((2, view.height, view.width), np.uint8)
    for piece in pieces:
        base = piece.footprint
        thrown = np.r_[base, base - lamp.towards[:2] / lamp.towards[2] * piece.height]
        for layer, points in ((cast, thrown), (contact, base)):
            cv2.fillConvexPoly(layer, cv2.convexHull(np.rint(view.to_pixels(points)).astype(np.int32)), 255)
    edge = float(np.ptp(view.to_pixels(pieces[0].footprint), axis=0).mean()) / 1.25
    direct = 1 - cv2.GaussianBlur(cast, (0, 0), 0.4 + lamp.softness * edge).astype(np.float32) / 255
    sky = 1 - cv2.GaussianBlur(contact, (0, 0), 0.2 * edge).astype(np.float32) * (rng.uniform(0.4, 1) / 255)
    picture = as_floats(ground) * as_floats(np.sqrt(lamp.ambient * sky + (1 - lamp.ambient) * direct) / 255)[..., None]
    for piece in sorted(pieces, key=lambda piece: -float(np.linalg.norm(piece.at - view.eye[:2]))):
        if isinstance(piece, Pawn):
            draw_pawn(rng, picture, view, lamp, piece)
        else:
            draw_die(rng, picture, view, lamp, piece)
    return as_pixels(cv2.convertScaleAbs(picture, alpha=255))
