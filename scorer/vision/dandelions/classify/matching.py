"""Template matching: which card is which, from how like they look to the cards of a lesson."""

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy import fft

from scorer.vision.common.arrays import Array, Points
from scorer.vision.common.geometry import project
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.dandelions.cards.shapes import area
from scorer.vision.dandelions.classify.numbers import order_scores
from scorer.vision.dandelions.parameters import MatchingParameters

SIDE, CARD_WIDTH = 96, 52  # pixels across a straightened card's picture, and across a square of its area
TURNS = np.radians([-6, -3, 0, 3, 6])
_GREY = np.full((3, 3), 1 / 3)

Spectra = NDArray[np.complex64]  # (turn, card, channel, SIDE, SIDE / 2 + 1): the Fourier transforms of cards' art


def covered_by(tops: Points, feet: Points, edges: Array) -> Array:
    """Discs (x, y, radius) that cover dice."""
    return np.column_stack([np.concatenate([tops, feet]), np.tile(edges, 2) * 0.8])


def describe_cards(pyramid: Pyramid, outlines: tuple[Points, ...], frames: Array, hidden: Array) -> Array:
    """The art (5, SIDE, SIDE, 3) of each card, of length 1, less what the discs `hidden` (x, y, radius) cover."""
    details = []
    for outline, frame in zip(outlines, frames, strict=True):
        to_photo = frame @ np.array([[1, 0, -SIDE / 2], [0, 1, -SIDE / 2], [0, 0, CARD_WIDTH]])
        to_patch, scale = np.linalg.inv(to_photo), np.sqrt(area(outline)) / CARD_WIDTH
        patch = np.log(pyramid.square_view(to_photo, scale, SIDE).astype(np.float32) + 12)
        shown = np.zeros((SIDE, SIDE), np.uint8)
        cv2.fillPoly(shown, [project(to_patch, outline).clip(-SIDE, 2 * SIDE).astype(np.int32)], 1)
        mask = cv2.erode(shown, np.ones((5, 5), np.uint8))
        for at, radius in zip(project(to_patch, hidden[:, :2]), hidden[:, 2] / scale, strict=True):
            if np.abs(at).max() < 2 * SIDE:
                cv2.circle(mask, np.rint(at).astype(int).tolist(), round(min(radius, SIDE)), 0, -1)
        weight = mask[..., None].astype(np.float32)
        around = cv2.GaussianBlur(patch * weight, (0, 0), 4) / (cv2.GaussianBlur(weight, (0, 0), 4)[..., None] + 1e-3)
        detail = cv2.GaussianBlur(patch, (0, 0), 0.8) - around
        detail = (detail - 0.6 * cv2.transform(detail, _GREY)) * weight  # shadows change lightness, not hue
        detail = np.tanh(detail / (3 * np.abs(detail).sum() / (3 * weight.sum() + 1) + 1e-3))
        details.append(detail / (np.linalg.norm(detail) + 1e-6))
    return np.array(details, np.float32)


def spectra(detail: Array, turns: Array) -> Spectra:
    """Of the art that `describe_cards` gave, under each of `turns`."""
    spins = [cv2.getRotationMatrix2D((SIDE / 2, SIDE / 2), float(np.degrees(turn)), 1) for turn in turns]
    turned = np.array([[cv2.warpAffine(card, spin, (SIDE, SIDE)) for card in detail] for spin in spins])
    return np.asarray(fft.rfft2(np.moveaxis(turned, -1, 2)), np.complex64)


def correlate(seen: Spectra, taught: Spectra, params: MatchingParameters) -> Array:
    """The best correlation (seen card, taught card) over small shifts and turns, from two `spectra`."""
    # Only a few shifts matter, so two small products replace the whole inverse transform.
    shifts = np.arange(-params.max_shift, params.max_shift + 1)
    down = np.exp(2j * np.pi * np.outer(shifts, np.fft.fftfreq(SIDE))).astype(np.complex64)
    across = np.exp(2j * np.pi * np.outer(np.fft.rfftfreq(SIDE), shifts)).astype(np.complex64)
    across[1:-1] *= 2
    best = np.zeros((5, 5))
    for index, card in enumerate(seen[0].conj()):  # one card and channel at a time stays in the processor's cache
        products = taught[:, :, 0] * card[0]
        for channel in (1, 2):
            products += taught[:, :, channel] * card[channel]
        rows = (products.reshape(-1, len(across)) @ across).reshape(*products.shape[:3], -1)
        best[index] = (down @ rows).real.max((0, 2, 3)) / SIDE**2
    return best


def match_cards(seen: Array, lessons: list[Spectra], params: MatchingParameters) -> Array:
    """The logarithmic evidence (card, value) from the newest lesson that is like the photo; none for other art."""
    own = spectra(seen, np.zeros(1))
    matches = [correlate(own, lesson, params) for lesson in lessons]
    fits = [order_scores(match).max() / 5 for match in matches]
    best = next(age for age, fit in enumerate(fits) if fit >= max(fits) - params.near_best * abs(max(fits)))
    return np.asarray(np.interp(fits[best], params.same_art, (0, 1)) * params.art_weight * matches[best])
