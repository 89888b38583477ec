"""Template matching: comparing plots with taught ones by correlating their pictures. It assumes nothing of the art.

The re-ranker is trained on what is measured here, so its numbers cannot change without training that again.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from scorer.vision.common.arrays import Array, Ints, Pixels, as_floats, as_pixels
from scorer.vision.garden.parameters import PARAMS
from scorer.vision.garden.views import MARGIN, VIEW, VIEW_PLOT, turn_views

SIDE_REGIONS = ("outer band", "middle band", "inner band", "corner")
# What is measured in each region. Energy is that of the drawing; contrast is in colour, against the plot's heart.
REGION_MEASURES = (
    "correlation",
    "energy",
    "template energy",
    "lightness difference",
    "hue difference",
    "contrast",
    "template contrast",
)

_SLACK = 8  # pixels by which a view may lie off
_EVEN = 2 * np.argwhere(np.ones((_SLACK + 1, _SLACK + 1))) - _SLACK
_HEART = np.pad(np.ones((8, 8), bool), 3).ravel()  # of a descriptor
_SAMPLES = VIEW_PLOT // 2  # a plot is compared at every second pixel
_CHANNELS = np.array([[1 / 3, 1 / 3, 1 / 3], [1.2, -1.2, 0], [0.5, 0.5, -1]], np.float32)


def _regions() -> Array:
    """The heart of a plot, then for each side three bands at growing depth and the corner that it starts from."""
    heart, top = np.zeros((1, _SAMPLES, _SAMPLES)), np.zeros((4, _SAMPLES, _SAMPLES))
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
    colour = as_floats(cv2.transform(cv2.log(soft + 25), _CHANNELS))
    detail = colour - cv2.blur(colour, (9, 9))
    energy = cv2.blur(cv2.transform(detail * detail, np.ones((1, 3))), (9, 9)).reshape(len(views), VIEW, VIEW)
    floor = energy[:, 14:66, 14:66].mean((1, 2), keepdims=True) * 0.15 + 1e-4
    return detail.reshape(views.shape) / np.sqrt(energy + floor)[..., None], colour.reshape(views.shape)


def _unit(patches: Array, axes: int, floor: float = 1e-6) -> Array:
    rows = patches.reshape(*patches.shape[:axes], -1).astype(np.float32, copy=False)
    return np.asarray(rows / (np.sqrt(np.einsum("...i,...i", rows, rows))[..., None] + floor))


def thumbnails(views: Pixels) -> Pixels:
    """Small versions of views, without their margins."""
    strip = np.ascontiguousarray(views[:, 12:68, 12:68]).reshape(-1, 56, 3)
    return as_pixels(cv2.resize(strip, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)).reshape(-1, 14, 14, 3)


def _descriptors(detail: Array, reach: int) -> Array:
    """Coarse rows for drawing up a shortlist, at every even offset within `reach`: (count, offsets, numbers)."""
    half = cv2.resize(detail.reshape(-1, VIEW, 3), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    boxes = cv2.blur(half, (2, 2), anchor=(0, 0)).reshape(len(detail), VIEW // 2, VIEW // 2, 3)
    span = slice(6 - reach // 2, 33 + reach // 2)
    shifted = sliding_window_view(boxes[:, span, span], (27, 27, 3), axis=(1, 2, 3))[:, :, :, 0, ::2, ::2]
    shifted = shifted.reshape(len(detail), -1, 14 * 14, 3)
    # The drawing in the middle counts as much as the sides, however faint it is beside them.
    return np.concatenate([0.7 * _unit(shifted.compress(part, 2), 2, 0.5) for part in (_HEART, ~_HEART)], 2)


def _samples(layer: Array, down: int = 0, right: int = 0) -> Array:
    return layer[..., MARGIN + down :: 2, MARGIN + right :: 2, :][..., :_SAMPLES, :_SAMPLES, :]


def _by_region(samples: Array) -> Array:
    return np.asarray(_REGIONS @ samples.reshape(*samples.shape[:-3], _SAMPLES**2, -1))


def _region_products(a: Array, b: Array) -> Array:
    """The mean product of two drawings in each region."""
    return np.asarray((a * b).reshape(-1, 3 * _SAMPLES**2) @ _REGIONS_BY_CHANNEL)


def _at_each_turn(views: Pixels) -> tuple[Array, ...]:
    """What `Templates` keeps of each view at each turn: detail, colours, energy, length and descriptor."""
    details, colours = (_turned(layer) for layer in _layers(views))
    detail = np.ascontiguousarray(_samples(details))
    lengths = np.sqrt(np.square(detail.reshape(len(detail), -1)) @ _WEIGHTS + 1e-6)
    return (
        detail,
        _by_region(_samples(colours)),
        _region_products(detail, detail),
        lengths,
        _descriptors(details, 0)[:, 0],
    )


def _turned(layer: Array) -> Array:
    turns = cv2.ROTATE_90_CLOCKWISE, cv2.ROTATE_180, cv2.ROTATE_90_COUNTERCLOCKWISE
    return np.array([picture for one in layer for picture in (one, *(cv2.rotate(one, turn) for turn in turns))])


@dataclass(frozen=True, eq=False)
class Matches:
    """Each view against its likeliest templates. All arrays begin (count, shortlist)."""

    templates: Ints
    turns: Ints  # quarter turns clockwise that bring the template to the view
    scores: Array  # correlation, up to 1
    offsets: Array  # pixels
    regions: Array  # (count, shortlist, 17, REGION_MEASURES): the heart, then the SIDE_REGIONS of each side


class Templates:
    """Taught pictures at each quarter turn, numbered 4 * picture + turn."""

    def __init__(self, views: Pixels) -> None:
        # A few at a time, because large temporary arrays cost more than the work itself.
        batches = [_at_each_turn(views[first : first + 16]) for first in range(0, len(views), 16)]
        self._detail, self._colours, self._energy, self._lengths, self._descriptors = map(
            np.concatenate, zip(*batches, strict=True)
        )
        self.thumbnails = thumbnails(views)

    def _coarse_scores(self, details: Array) -> Array:
        """A quick correlation of each view with each template: (count, templates)."""
        batches = (_descriptors(details[first : first + 8], _SLACK - 2) for first in range(0, len(details), 8))
        return np.concatenate(
            [
                (rows.reshape(-1, rows.shape[2]) @ self._descriptors.T).reshape(*rows.shape[:2], -1).max(1)
                for rows in batches
            ]
        )

    def match(self, views: Pixels, shortlist: int, bonus: Array | float = 0) -> Matches:
        """`bonus` (count, templates) is added to the quick correlation in drawing up the shortlist."""
        details, colours = _layers(views)
        coarse = self._coarse_scores(details) + bonus
        shortlist = min(shortlist, coarse.shape[1])
        chosen = np.argpartition(-coarse, shortlist - 1, axis=1)[:, :shortlist]
        scores, offsets, regions = zip(*map(self._compare, details, colours, chosen), strict=True)
        return Matches(
            templates=chosen // 4,
            turns=chosen % 4,
            scores=np.array(scores),
            offsets=np.array(offsets),
            regions=np.array(regions),
        )

    def best_similarity(self, views: Pixels) -> Array:
        """The best correlation of each view with a taught plot."""
        return np.asarray(self.match(views, PARAMS.gallery.quick_shortlist).scores.max(1))

    def _compare(self, detail: Array, colour: Array, chosen: Ints) -> tuple[Array, Array, Array]:
        """One view's two layers, each (VIEW, VIEW, 3), against its shortlist: its row of scores, offsets, regions."""
        scores, offsets, aligned = self._register(detail, chosen)
        colours = _by_region(np.array([_samples(colour, *offset) for offset in offsets]))
        return scores, np.hypot(*offsets.T), self._measure_regions(aligned, colours, chosen)

    def _register(self, detail: Array, chosen: Ints) -> tuple[Array, Ints, Array]:
        """Weighted normalised cross-correlation over translations, coarse to fine.

        Gives each template's best correlation (shortlist,), the offset of that (shortlist, 2) as down and right, and
        the view's samples at that offset (shortlist, _SAMPLES, _SAMPLES, 3).
        """
        templates = self._detail[chosen].reshape(len(chosen), -1) * _WEIGHTS / self._lengths[chosen, None]
        # Split by the parity of row and column, so that the samples at any offset are one window of one plane.
        planes = np.array([[detail[row::2, col::2] for col in (0, 1)] for row in (0, 1)])
        windows = sliding_window_view(planes, (_SAMPLES, _SAMPLES, 3), axis=(2, 3, 4))[..., 0, :, :, :]

        def best_of(offsets: Ints) -> tuple[Array, Ints, Array]:
            rows, cols = (offsets + MARGIN).T
            moved = windows[rows % 2, cols % 2, rows // 2, cols // 2].reshape(len(offsets), -1)
            correlations = templates @ moved.T / np.sqrt(np.square(moved) @ _WEIGHTS + 1e-6)  # (shortlist, offsets)
            best = correlations.argmax(1)
            return correlations.max(1), offsets[best], moved[best].reshape(-1, _SAMPLES, _SAMPLES, 3)

        # Even offsets first, then the pixels round those that suited any template.
        coarse = best_of(_EVEN)[1].tolist()
        fine = {(row + dr, col + dc) for row, col in coarse for dr in (-1, 0, 1) for dc in (-1, 0, 1)}
        return best_of(np.array(sorted(fine)))

    def _measure_regions(self, aligned: Array, colours: Array, chosen: Ints) -> Array:
        """(shortlist, 17, REGION_MEASURES), from the view's `aligned` samples and mean `colours` (shortlist, 17, 3)."""
        energy, template_energy = _region_products(aligned, aligned), self._energy[chosen]
        template_colours = self._colours[chosen]
        # Against the heart of the plot, a region's colour is much the same under any lamp.
        contrast, template_contrast = colours - colours[:, :1], template_colours - template_colours[:, :1]
        difference = contrast - template_contrast
        difference[:, 0] = colours[:, 0] - template_colours[:, 0]  # the hearts themselves are compared as they are
        measures = {
            "correlation": _region_products(aligned, self._detail[chosen]) / np.sqrt(energy * template_energy + 1e-3),
            "energy": np.sqrt(energy),
            "template energy": np.sqrt(template_energy),
            "lightness difference": np.sqrt(np.abs(difference[..., 0])),
            "hue difference": np.sqrt(np.linalg.norm(difference[..., 1:], axis=2)),
            "contrast": np.sqrt(np.linalg.norm(contrast, axis=2)),
            "template contrast": np.sqrt(np.linalg.norm(template_contrast, axis=2)),
        }
        return np.stack([measures[name] for name in REGION_MEASURES], 2)
