"""Comparing plots with taught ones by correlating their pictures. It assumes nothing about the art."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from scorer.vision.common.arrays import Array, Pixels
from scorer.vision.garden.classify.network import turn_views
from scorer.vision.garden.inputs import MARGIN, VIEW, VIEW_PLOT

_SLACK = 8  # pixels by which a view may lie off
_EVEN = 2 * np.argwhere(np.ones((_SLACK + 1, _SLACK + 1))) - _SLACK
_HEART = np.pad(np.ones((8, 8), bool), 3).ravel()  # of a sketch
_SPOTS = VIEW_PLOT // 2  # a plot is compared at every second pixel
_CHANNELS = np.array([[1 / 3, 1 / 3, 1 / 3], [1.2, -1.2, 0], [0.5, 0.5, -1]], np.float32)


def _regions() -> Array:
    """The heart of a plot, then for each side three bands at growing depth and the corner that it starts from."""
    heart, top = np.zeros((1, _SPOTS, _SPOTS)), np.zeros((4, _SPOTS, _SPOTS))
    heart[0, 6:-6, 6:-6] = top[0, :2, 5:-5] = top[1, 2:4, 5:-5] = top[2, 4:6, 5:-5] = top[3, :5, :5] = 1
    masks = np.concatenate([heart, *(turn_views(top, turns) for turns in range(4))]).reshape(17, -1)
    return np.asarray(masks / masks.sum(1, keepdims=True), np.float32)


_REGIONS = _regions()
_REGIONS_BY_CHANNEL = _REGIONS.repeat(3, 1).T
# Neighbours may hide a plot's rim, so it counts for less.
_RIM = np.pad(np.ones((18, 18), np.float32), 6, "linear_ramp", end_values=0.35)[..., None]
_WEIGHTS = np.repeat(_RIM**2, 3)


def _layers(views: Pixels) -> tuple[Array, Array]:
    """The drawing in each view with the light taken out and its faint parts raised, and its colours."""
    strip = views.reshape(-1, VIEW, 3).astype(np.float32)  # one tall picture: the seams fall in the margins
    soft = cv2.GaussianBlur(strip, (5, 5), 0.8)
    colour = cv2.transform(cv2.log(soft + 25), _CHANNELS)
    detail = colour - cv2.blur(colour, (9, 9))
    energy = cv2.blur(cv2.transform(detail * detail, np.ones((1, 3))), (9, 9)).reshape(len(views), VIEW, VIEW)
    floor = energy[:, 14:66, 14:66].mean((1, 2), keepdims=True) * 0.15 + 1e-4
    return detail.reshape(views.shape) / np.sqrt(energy + floor)[..., None], colour.reshape(views.shape)


def _unit(patches: Array, axes: int, floor: float = 1e-6) -> Array:
    rows = patches.reshape(*patches.shape[:axes], -1).astype(np.float32, copy=False)
    return np.asarray(rows / (np.sqrt(np.einsum("...i,...i", rows, rows))[..., None] + floor))


def thumbnails(views: Array) -> Array:
    """Small versions of views, without their margins."""
    strip = np.ascontiguousarray(views[:, 12:68, 12:68]).reshape(-1, 56, 3)
    return cv2.resize(strip, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA).reshape(-1, 14, 14, 3)


def _sketches(detail: Array, reach: int) -> Array:
    """Coarse rows for drawing up a shortlist, at every even offset within `reach`: (count, offsets, numbers)."""
    half = cv2.resize(detail.reshape(-1, VIEW, 3), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    boxes = cv2.blur(half, (2, 2), anchor=(0, 0)).reshape(len(detail), VIEW // 2, VIEW // 2, 3)
    span = slice(6 - reach // 2, 33 + reach // 2)
    shifted = sliding_window_view(boxes[:, span, span], (27, 27, 3), axis=(1, 2, 3))[:, :, :, 0, ::2, ::2]
    shifted = shifted.reshape(len(detail), -1, 14 * 14, 3)
    # The drawing in the middle counts as much as the sides, however faint it is beside them.
    return np.concatenate([0.7 * _unit(shifted.compress(part, 2), 2, 0.5) for part in (_HEART, ~_HEART)], 2)


def _spots(layer: Array, down: int = 0, right: int = 0) -> Array:
    return layer[..., MARGIN + down :: 2, MARGIN + right :: 2, :][..., :_SPOTS, :_SPOTS, :]


def _by_region(spots: Array) -> Array:
    return np.asarray(_REGIONS @ spots.reshape(*spots.shape[:-3], _SPOTS**2, -1))


def _agreement(a: Array, b: Array) -> Array:
    """The mean product of two drawings in each region."""
    return np.asarray((a * b).reshape(-1, 3 * _SPOTS**2) @ _REGIONS_BY_CHANNEL)


def _at_each_turn(views: Pixels) -> tuple[Array, ...]:
    """What `Templates` keeps of each view at each turn: detail, colours, energy, length and sketch."""
    details, colours = (_turned(layer) for layer in _layers(views))
    detail = np.ascontiguousarray(_spots(details))
    lengths = np.sqrt(np.square(detail.reshape(len(detail), -1)) @ _WEIGHTS + 1e-6)
    return detail, _by_region(_spots(colours)), _agreement(detail, detail), lengths, _sketches(details, 0)[:, 0]


def _turned(layer: Array) -> Array:
    turns = cv2.ROTATE_90_CLOCKWISE, cv2.ROTATE_180, cv2.ROTATE_90_COUNTERCLOCKWISE
    return np.array([picture for one in layer for picture in (one, *(cv2.rotate(one, turn) for turn in turns))])


@dataclass(frozen=True, eq=False)
class Matches:
    """Each view against its likeliest templates. All arrays begin (count, shortlist)."""

    templates: Array
    turns: Array  # quarter turns clockwise that bring the template to the view
    scores: Array  # correlation, up to 1
    offsets: Array  # pixels
    # For each of the 17 regions: the correlation, each one's detail, and how the colours differ and stand out.
    regions: Array


class Templates:
    """Taught pictures at each quarter turn, numbered 4 * picture + turn."""

    def __init__(self, views: Pixels) -> None:
        # A few at a time, because large temporary arrays cost more than the work itself.
        batches = [_at_each_turn(views[first : first + 16]) for first in range(0, len(views), 16)]
        self._detail, self._colours, self._energy, self._lengths, self._sketches = map(
            np.concatenate, zip(*batches, strict=True)
        )
        self.thumbnails = thumbnails(views)

    def _rough(self, details: Array) -> Array:
        """A quick correlation of each view with each template: (count, templates)."""
        batches = (_sketches(details[first : first + 8], _SLACK - 2) for first in range(0, len(details), 8))
        return np.concatenate(
            [
                (rows.reshape(-1, rows.shape[2]) @ self._sketches.T).reshape(*rows.shape[:2], -1).max(1)
                for rows in batches
            ]
        )

    def match(self, views: Pixels, shortlist: int, favour: Array | float = 0) -> Matches:
        """`favour` (count, templates) is added to the quick correlation in drawing up the shortlist."""
        details, colours = _layers(views)
        rough = self._rough(details) + favour
        shortlist = min(shortlist, rough.shape[1])
        chosen = np.argpartition(-rough, shortlist - 1, axis=1)[:, :shortlist]
        compared = [self._compare(*each) for each in zip(details, colours, chosen, strict=True)]
        return Matches(chosen // 4, chosen % 4, *map(np.array, zip(*compared, strict=True)))

    def _compare(self, detail: Array, colour: Array, chosen: Array) -> tuple[Array, Array, Array]:
        taught = self._detail[chosen]
        wanted = taught.reshape(len(chosen), -1) * _WEIGHTS / self._lengths[chosen, None]
        planes = np.array([[detail[row::2, col::2] for col in (0, 1)] for row in (0, 1)])
        windows = sliding_window_view(planes, (_SPOTS, _SPOTS, 3), axis=(2, 3, 4))[..., 0, :, :, :]

        def best_of(offsets: Array) -> tuple[Array, Array, Array]:
            """Each template's best correlation among `offsets`, that offset, and the view moved by it."""
            rows, cols = (offsets + MARGIN).T
            moved = windows[rows % 2, cols % 2, rows // 2, cols // 2].reshape(len(offsets), -1)
            correlations = wanted @ moved.T / np.sqrt(np.square(moved) @ _WEIGHTS + 1e-6)
            best = correlations.argmax(1)
            return correlations.max(1), offsets[best], moved[best].reshape(taught.shape)

        # Even offsets first, then the pixels round those that suited any template.
        near = {
            (row + dr, col + dc) for row, col in best_of(_EVEN)[1].tolist() for dr in (-1, 0, 1) for dc in (-1, 0, 1)
        }
        scores, offsets, seen = best_of(np.array(sorted(near)))
        energy, their_energy = _agreement(seen, seen), self._energy[chosen]
        own, theirs = _by_region(np.array([_spots(colour, *offset) for offset in offsets])), self._colours[chosen]
        heart = own[:, 0] - theirs[:, 0]
        # Against the heart of the plot, a region's colour is much the same under any lamp.
        own, theirs = own - own[:, :1], theirs - theirs[:, :1]
        apart = own - theirs
        apart[:, 0] = heart
        regions = [
            _agreement(seen, taught) / np.sqrt(energy * their_energy + 1e-3),
            *np.sqrt([energy, their_energy]),
            *np.sqrt([np.abs(apart[..., 0]), *np.linalg.norm([apart * (0, 1, 1), own, theirs], axis=3)]),
        ]
        return scores, np.hypot(*offsets.T), np.stack(regions, 2)
