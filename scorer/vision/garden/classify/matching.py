"""Template matching: comparing plots with taught ones by correlating their pictures. It assumes nothing of the art.

The re-ranker is trained on what is measured here, so its numbers cannot change without training that again.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from scorer.vision.common.arrays import Array, Ints, Pixels, as_floats, as_pixels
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

_SLACK, _REACH = 9, 4  # pixels by which a view may lie off, and within which the quick correlation looks
_EVEN = 2 * np.argwhere(np.ones((_REACH + 1, _REACH + 1))) - _REACH
_CONTENDER = 0.2  # correlation below the best; a pixel's shift cannot make up more
_POOR = 0.35  # correlation
_QUICK_SHORTLIST = 4  # templates, where only the best correlation is wanted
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


def _samples(layer: Array) -> Array:
    return layer[..., MARGIN:-MARGIN:2, MARGIN:-MARGIN:2, :]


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


def _windows(layer: Array) -> Callable[[Ints], Array]:
    """A function from offsets (count, 2), as down and right, to the samples of one view's `layer` at each."""
    # Split by the parity of row and column, so that the samples at any offset are one window of one plane.
    planes = np.ascontiguousarray(layer.reshape(VIEW // 2, 2, VIEW // 2, 2, 3).transpose(1, 3, 0, 2, 4))

    def samples(offsets: Ints) -> Array:
        at = (offsets + MARGIN).tolist()
        return np.array([planes[y % 2, x % 2, y // 2 : y // 2 + _SAMPLES, x // 2 : x // 2 + _SAMPLES] for y, x in at])

    return samples


@dataclass(frozen=True, eq=False)
class Matches:
    """Each view against its likeliest templates. All arrays begin (count, shortlist)."""

    templates: Ints
    turns: Ints  # quarter turns clockwise that bring the template to the view
    scores: Array  # correlation, up to 1
    offsets: Ints  # (count, shortlist, 2): pixels down and right


class Templates:
    """Taught pictures at each quarter turn, numbered 4 * picture + turn."""

    def __init__(self, views: Pixels) -> None:
        # A few at a time, because large temporary arrays cost more than the work itself.
        batches = [_at_each_turn(views[first : first + 16]) for first in range(0, len(views), 16)]
        self._detail, self._colours, self._energy, self._lengths, self._descriptors = map(
            np.concatenate, zip(*batches, strict=True)
        )
        self.thumbnails = thumbnails(views)

    def match(self, views: Pixels, shortlist: int, bonus: Array | float = 0) -> Matches:
        """`bonus` (count, templates) is added to the quick correlation in drawing up the shortlist."""
        return self._match(_layers(views)[0], shortlist, bonus)

    def match_by_region(self, views: Pixels, shortlist: int, bonus: Array) -> tuple[Matches, Array]:
        """The same, with (count, shortlist, 17, REGION_MEASURES): in the heart, then each side's SIDE_REGIONS."""
        details, colours = _layers(views)
        matches = self._match(details, shortlist, bonus)
        return matches, self._measure_regions(details, colours, matches)

    def _match(self, details: Array, shortlist: int, bonus: Array | float) -> Matches:
        found = [
            (chosen, *self._register(detail, chosen, starts))
            for detail, (chosen, starts) in zip(details, self._shortlists(details, shortlist, bonus), strict=True)
        ]
        chosen, scores, offsets = map(np.array, zip(*found, strict=True))
        return Matches(templates=chosen // 4, turns=chosen % 4, scores=scores, offsets=offsets)

    def best_similarity(self, views: Pixels) -> Array:
        """The best correlation of each view with a taught plot."""
        return np.asarray(self.match(views, _QUICK_SHORTLIST).scores.max(1))

    def _shortlists(self, details: Array, length: int, bonus: Array | float) -> Iterator[tuple[Ints, Ints]]:
        """For each view the likeliest templates by a quick correlation, and the even offset that suits each."""
        bonuses = np.broadcast_to(bonus, (len(details), len(self._descriptors)))
        length = min(length, len(self._descriptors))
        for first in range(0, len(details), 8):
            rows = _descriptors(details[first : first + 8], _REACH)
            batch = (rows.reshape(-1, rows.shape[2]) @ self._descriptors.T).reshape(*rows.shape[:2], -1)
            for scores, own in zip(batch, bonuses[first:], strict=False):
                chosen = np.argpartition(-scores.max(0) - own, length - 1)[:length]
                yield chosen, _EVEN[scores[:, chosen].argmax(0)]

    def _register(self, detail: Array, chosen: Ints, starts: Ints) -> tuple[Array, Ints]:
        """Weighted normalised cross-correlation over translations: each template's best, and the offset of that.

        It climbs from `starts` a pixel at a time, for those templates that may yet be the best.
        """
        templates, windows = self._detail[chosen].reshape(len(chosen), -1), _windows(detail)
        tried: list[tuple[int, int]] = []
        correlations, fresh = np.zeros((len(chosen), 0), np.float32), {(y, x) for y, x in starts.tolist()}
        while fresh:
            tried += sorted(fresh)
            moved = windows(np.array(sorted(fresh))).reshape(len(fresh), -1)
            weighted = moved * _WEIGHTS
            lengths = np.sqrt(np.vecdot(moved, weighted) + 1e-6) * self._lengths[chosen, None]
            correlations = np.hstack([correlations, templates @ weighted.T / lengths])
            scores, best = correlations.max(1), correlations.argmax(1)
            # A poor match is not worth refining, unless it is the best that there is.
            least = min(scores.max(), max(scores.max() - _CONTENDER, _POOR))
            summits = {tried[n] for n in best[scores >= least].tolist()}
            steps = {(y + dy, x + dx) for y, x in summits for dy in (-1, 0, 1) for dx in (-1, 0, 1)}
            fresh = {(y, x) for y, x in steps.difference(tried) if max(abs(y), abs(x)) <= _SLACK}
        return scores, np.array(tried)[best]

    def _measure_regions(self, details: Array, tinted: Array, matches: Matches) -> Array:
        chosen, parts = 4 * matches.templates + matches.turns, []
        for detail, colour, own, offsets in zip(details, tinted, chosen, matches.offsets, strict=True):
            _, first, which = np.unique(offsets @ (VIEW, 1), return_index=True, return_inverse=True)
            aligned, tints = (_windows(layer)(offsets[first]) for layer in (detail, colour))
            products = _region_products(aligned[which], self._detail[own])
            parts.append((products, _region_products(aligned, aligned)[which], _by_region(tints)[which]))
        products, energy, colours = map(np.array, zip(*parts, strict=True))
        template_energy, template_colours = self._energy[chosen], self._colours[chosen]
        # Against the heart of the plot, a region's colour is much the same under any lamp.
        contrast, template_contrast = colours - colours[:, :, :1], template_colours - template_colours[:, :, :1]
        difference = contrast - template_contrast
        difference[:, :, 0] = (colours - template_colours)[:, :, 0]  # the hearts themselves are compared as they are
        measures = {
            "correlation": products / np.sqrt(energy * template_energy + 1e-3),
            "energy": np.sqrt(energy),
            "template energy": np.sqrt(template_energy),
            "lightness difference": np.sqrt(np.abs(difference[..., 0])),
            "hue difference": np.sqrt(np.linalg.norm(difference[..., 1:], axis=3)),
            "contrast": np.sqrt(np.linalg.norm(contrast, axis=3)),
            "template contrast": np.sqrt(np.linalg.norm(template_contrast, axis=3)),
        }
        return np.stack([measures[name] for name in REGION_MEASURES], 3)
