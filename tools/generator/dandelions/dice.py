"""Ray-casting one die: a rounded cube, its corners cut by a sphere, with sunken pips."""

from dataclasses import dataclass

import cv2
import numpy as np

from scorer.vision.common.arrays import Array, Ints, as_floats
from tools.generator.dandelions.colours import any_colour, black, contrasting, lightness, white
from tools.generator.dandelions.view import View, turn

# Which of a face's 3x3 places hold a pip, by value.
PIPS = np.array(
    [
        [int(place in places) for place in range(9)]
        for places in ((), (4,), (0, 8), (0, 4, 8), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 1, 2, 6, 7, 8))
    ],
    np.float32,
).reshape(7, 3, 3)


@dataclass(frozen=True, eq=False)
class Lamp:
    towards: Array  # unit vector from the table
    ambient: float
    softness: float  # of shadows, in edges of a die
    sheen: float  # how far its reflection washes out faces that look up

    @classmethod
    def random(cls, rng: np.random.Generator) -> "Lamp":
        slant, bearing = rng.uniform(0.1, 1.05), rng.uniform(0, 2 * np.pi)
        towards = np.array([np.sin(slant) * np.cos(bearing), np.sin(slant) * np.sin(bearing), np.cos(slant)])
        sheen = rng.uniform(0, rng.choice((0.3, 0.3, 0.9))) if rng.random() < 0.33 else 0
        return cls(towards, rng.uniform(0.04, 0.85), float(np.exp(rng.uniform(-3.6, -1.2))), sheen)


@dataclass(frozen=True, eq=False)
class Mould:
    """The shape and finish of a set of dice. Lengths are in half edges."""

    bevel: float
    sphere: float
    spread: float  # from the middle of a face to a row of pips
    pip: float
    six: tuple[float, float]  # stretches the six across and along its rows
    ace: float  # enlarges the single pip
    depth: float
    gloss: float
    marbling: float
    clear: bool
    ghosts: float = 1  # how strongly the far pips show through clear plastic

    @classmethod
    def random(cls, rng: np.random.Generator) -> "Mould":
        sphere = rng.uniform(1.36, 1.6) if rng.random() < 0.45 else 1.8
        spread = rng.uniform(0.38, 0.52) if sphere < 1.5 else rng.uniform(0.42, 0.62)
        odd = rng.random(5)
        return cls(
            bevel=rng.uniform(0.05, 0.36),
            sphere=sphere,
            spread=spread,
            pip=min(rng.uniform(0.12, 0.27), spread * 0.49),
            six=(rng.uniform(0.7, 1), rng.uniform(1, 1.15)) if odd[0] < 0.4 else (1, 1),
            ace=rng.uniform(1.1, 2) if odd[1] < 0.2 else 1,
            depth=rng.uniform(0.2, 1) if odd[2] < 0.6 else 0,
            gloss=rng.uniform(0, 1),
            marbling=rng.uniform(0.1, 0.55) if odd[3] < 0.2 else 0,
            clear=bool(odd[4] < 0.15),
        )


@dataclass(frozen=True, eq=False)
class StandingDie:
    at: Array  # on the table
    edge: float
    angle: float
    value: int
    mould: Mould
    body: Array
    ink: Array

    @property
    def footprint(self) -> Array:
        angles = np.arange(24) * np.pi / 12
        rays = np.c_[np.cos(angles), np.sin(angles)]
        reach = np.minimum(1 / np.abs(rays).max(1), min(self.mould.sphere - 0.15, 1.41 - 0.41 * self.mould.bevel))
        return np.asarray(self.at + (rays * reach[:, None] * self.edge / 2) @ turn(self.angle).T)

    @property
    def height(self) -> float:
        return self.edge


def any_paint(rng: np.random.Generator) -> tuple[Array, Array]:
    """The body and pip colours of a die from any game."""
    kind = rng.random()
    body = white(rng) if kind < 0.3 else black(rng) if kind < 0.42 else any_colour(rng, (0, 360), (0.5, 1), (0.25, 1))
    if lightness(body) < 0.3 and rng.random() < 0.3:  # red or gold on dark plastic
        ink = any_colour(rng, (-10, 55), (0.5, 0.95), (0.5, 0.95))
        if np.linalg.norm(ink - body) > 0.45:
            return body, ink
    return body, contrasting(rng, body, 0.15)


def _cast(starts: Array, towards_eye: Array, mould: Mould) -> tuple[Ints, Array, Array]:
    """Which rays through `starts` (3, count) hit the die, where, and its normal there."""
    ray = np.where(np.abs(towards_eye) < 1e-4, 1e-4, towards_eye).astype(np.float32)[:, None]
    chord = np.sqrt(np.maximum(mould.sphere**2 - (starts * starts).sum(0), 0))
    near = np.minimum(((np.sign(ray) - starts) / ray).min(0), chord)
    far = np.maximum(((-np.sign(ray) - starts) / ray).max(0), -chord)
    hit = np.flatnonzero(near > far)
    points = starts[:, hit] + ray * near[hit]
    for _ in range(5):
        beyond = np.maximum(np.abs(points) - (1 - mould.bevel), 0)
        length = np.sqrt((beyond * beyond).sum(0)) + 1e-6
        points -= ray * np.maximum(length - mould.bevel, 0) * 1.3
    radius = np.sqrt((points * points).sum(0))
    cut = np.clip((radius - mould.sphere) / 0.05 + 1, 0, 1)
    normals = beyond * np.sign(points) / length * (1 - cut) + points / radius * cut
    kept = length - mould.bevel < 0.03
    return hit[kept], points[:, kept], normals[:, kept]


def _pips(rng: np.random.Generator, die: StandingDie, points: Array, pixel: float) -> tuple[Array, Array]:
    """How much of each point is pip, and the tilt that the pip's hollow adds to the normal."""
    mould = die.mould
    first = int(rng.choice([value for value in range(1, 7) if value not in (die.value, 7 - die.value)]))
    second = next(value for value in range(1, 7) if not {value, 7 - value} & {die.value, first})
    faces = np.array([7 - first, first, 7 - second, second, 7 - die.value, die.value])
    index = np.arange(points.shape[1])
    axis = np.abs(points).argmax(0)
    value = faces[2 * axis + (points[axis, index] > 0)]
    swapped = rng.integers(2, size=3)[axis]
    plane = np.stack([(axis + 1 + swapped) % 3, (axis + 2 - swapped) % 3])
    spread = mould.spread * np.where(value == 6, np.array(mould.six)[:, None], 1)
    place = np.clip(np.rint(points[plane, index] / spread), -1, 1).astype(int) * (value > 1)
    offset = points[plane, index] - place * spread
    radius = np.where(value == 1, mould.pip * mould.ace, mould.pip)
    cover = np.clip((radius - np.sqrt((offset * offset).sum(0))) / pixel + 0.5, 0, 1)
    cover *= PIPS[value, place[0] + 1, place[1] * rng.choice((-1, 1)) + 1]
    hollow = np.zeros_like(points)
    hollow[plane, index] = -offset / radius * cover * mould.depth
    return cover.astype(np.float32), hollow


def _plastic(rng: np.random.Generator, die: StandingDie, points: Array) -> Array:
    """The colour of the body at each point, (3, count)."""
    body = np.repeat(die.body.astype(np.float32)[:, None], points.shape[1], 1)
    if die.mould.marbling:
        waves = np.sin(rng.normal(0, rng.uniform(2, 8), (6, 3)).astype(np.float32) @ points + rng.uniform(0, 6, (6, 1)))
        veins = np.sin(waves.sum(0))
        body = body * (1 + die.mould.marbling * veins * (0.6 + rng.normal(0, 0.3, (3, 1))))
        if rng.random() < 0.5:  # swirled with a second plastic
            other = die.body * 0.6 + any_colour(rng) * 0.4 if rng.random() < 0.6 else die.body * 0.3
            body += (other[:, None] - body) * np.clip(waves[0] + waves[1] / 2, 0, 1)
    if die.mould.clear:
        # The far faces and their pips show through as soft shapes.
        behind = points[:2] + rng.normal(0, 0.3, (2, 1))
        body = body * (1 + rng.uniform(-0.45, 0.3) * np.clip((np.abs(behind).max(0) - 0.6) * 6, 0, 1))
        for ghost in rng.uniform(-0.8, 0.8, (rng.integers(5), 2, 1)):
            shown = rng.uniform(0.03, 0.17) * np.exp(-((((points[:2] - ghost) ** 2).sum(0) / 0.04) ** 2))
            body = body + shown * (1 + (die.mould.ghosts - 1) * 1.5 * die.body[:, None])  # tinted by the plastic
    return np.clip(body, 0, 1).astype(np.float32)


def _shade(rng: np.random.Generator, die: StandingDie, starts: Array, eye: Array, lamp: Lamp, pixel: float) -> Array:
    """Premultiplied RGBA for each ray, (count, 4)."""
    hit, points, flat = _cast(starts, eye, die.mould)
    cover, hollow = _pips(rng, die, points, pixel)
    normals = flat + hollow
    normals /= np.sqrt((normals * normals).sum(0)) + 1e-6
    light = np.r_[turn(-die.angle) @ lamp.towards[:2], lamp.towards[2]]
    half = (light + eye) / np.linalg.norm(light + eye)
    low = 1 - rng.uniform(0.1, 0.6) * (1 - points[2]) / 2  # the table and the neighbours hide the sky
    direct = np.maximum(light @ normals, 0) / max(light[2], 0.7)
    lit = (lamp.ambient * (0.72 + 0.28 * normals[2]) + (1 - lamp.ambient) * direct) * low
    colour = _plastic(rng, die, points) * (1 - cover) + die.ink[:, None] * cover
    glint = die.mould.gloss * np.maximum(half @ normals, 0) ** rng.uniform(25, 120)
    level = np.clip((normals[2] - 0.9) * 10, 0, 1)
    glint = np.minimum(glint, 1 - 0.85 * level)
    wash = lamp.sheen * level * np.clip(rng.uniform(0.3, 1) + rng.normal(0, 0.3, 2) @ points[:2], 0, 1.3)
    wash *= 1 - cover * rng.uniform(0, 0.6)  # a hollow pip mirrors less of the lamp
    # A window, mirrored in the rounded edges and in the pips.
    window = np.r_[rng.normal(0, 0.7, 2), 0.6]
    glint += die.mould.gloss**2 * (1 - level) * 0.6 * np.maximum(window @ normals / np.linalg.norm(window), 0) ** 30
    shown = np.zeros((starts.shape[1], 4), np.float32)
    shown[hit, :3] = np.sqrt(colour**2 * lit + glint + wash + 0.002).T
    shown[hit, 3] = 1
    return shown


def draw_die(rng: np.random.Generator, picture: Array, view: View, lamp: Lamp, die: StandingDie) -> None:
    """Draws on a float `picture`, in place."""
    slope = view.slope(die.at, die.edge / 2) * die.edge / 2
    slope[:, :2] = slope[:, :2] @ turn(die.angle)
    middle, reach = view.to_pixels(die.at, die.edge / 2), np.abs(slope).sum(1) + 2
    left, top = np.maximum(middle - reach, 0).astype(int)
    right, bottom = np.minimum(middle + reach + 1, (view.width, view.height)).astype(int)
    if right <= left or bottom <= top:
        return
    fine = 2
    rows, cols = (np.mgrid[: (bottom - top) * fine, : (right - left) * fine] + 0.5) / fine - 0.5
    offsets = np.stack([cols.ravel() + left - middle[0], rows.ravel() + top - middle[1]])
    eye = np.cross(slope[0], slope[1])
    eye *= np.sign(eye[2]) / np.linalg.norm(eye)
    starts = (np.linalg.pinv(slope) @ offsets).astype(np.float32)
    sprite = _shade(rng, die, starts, eye, lamp, 1 / fine / float(np.linalg.norm(slope[0]))).reshape(*rows.shape, 4)
    sprite = as_floats(cv2.resize(cv2.GaussianBlur(sprite, (3, 3), 0.5), (right - left, bottom - top)))
    window = picture[top:bottom, left:right]
    window[:] = window * (1 - sprite[..., 3:]) + sprite[..., :3]
