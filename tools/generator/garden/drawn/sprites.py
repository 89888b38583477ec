"""Sprites: small RGBA drawings, premultiplied, and the techniques that an illustrator might render them in."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from scorer.vision.common.arrays import Array, Pixels, as_floats, as_pixels
from tools.generator.garden.drawn.sources import SOURCES
from tools.generator.paint import Colour, pick, shade

Sprite = Pixels  # (height, width, 4)
Library = dict[str, list[Sprite]]  # by motif, not premultiplied


def load_library(folder: Path, held_out: bool) -> Library:
    """The drawings that `fetch` kept in `folder`: those of the artists for training, or of those held out."""
    packages = {source.package for source in SOURCES if source.held_out == held_out}
    library: Library = defaultdict(list)
    with np.load(folder / "sprites.npz") as sprites:
        for name in sprites:
            motif, package, _ = name.split("/")
            if package in packages:
                # Few drawings are in colour, and those are nearer to a card's.
                library[motif] += [sprites[name]] * (1 if _is_icon(sprites[name]) else 2)
    return library


def _is_icon(drawing: Sprite) -> bool:
    return bool(drawing[..., :3][drawing[..., 3] > 128].max(initial=0) < 60)


def _joined(rgb: ArrayLike, alpha: Array) -> Sprite:
    return np.dstack([np.clip(rgb, 0, 255) * alpha[..., None], alpha * 255]).astype(np.uint8)


def recoloured(rng: Generator, drawing: Sprite, colour: Colour, keep: float) -> Sprite:
    """A borrowed drawing in shades of `colour`, or with a chance of `keep` in its own. Icons are tinted or filled."""
    drawing = as_pixels(cv2.resize(drawing, None, fx=0.6, fy=0.6, interpolation=cv2.INTER_AREA))
    rgb, alpha = drawing[..., :3].astype(np.float32), drawing[..., 3] / np.float32(255)
    if _is_icon(drawing):
        if rng.random() < 0.35:
            return _joined(colour, alpha)
        whole = np.zeros(alpha.shape, np.uint8)
        outlines = cv2.findContours((alpha > 0.4).astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        cv2.drawContours(whole, outlines, -1, 1, -1)
        other = shade(colour, pick(rng, [0.3, 0.5, 0.7, 1.4]))
        ink, fill = (colour, other) if alpha.sum() > 0.6 * whole.sum() else (other, colour)
        return _joined(alpha[..., None] * ink + (1 - alpha[..., None]) * fill, np.maximum(alpha, whole))
    if rng.random() < keep:
        return _joined(rgb, alpha)
    light = rgb.mean(2)
    body = light[alpha > 0.3]
    light = (light - np.median(body)) / (body.std() + 12) * rng.uniform(0.1, 0.3)
    return _joined((1 + light[..., None]) * colour, alpha)


def trimmed(sprite: Sprite) -> Sprite:
    x, y, width, height = cv2.boundingRect(sprite[..., 3])
    return sprite[y : y + height, x : x + width] if width else sprite


@dataclass(frozen=True)
class Technique:
    stencil: bool  # one ink, with the drawing's lines cut out of it
    outline: Colour | None
    shadow: float
    gloss: float

    def render(self, rng: Generator, sprite: Sprite, ink: Colour) -> Sprite:
        sprite = np.pad(trimmed(sprite), ((5, 5), (5, 5), (0, 0)))
        alpha = sprite[..., 3] / np.float32(255)
        rgb = sprite[..., :3] / np.maximum(alpha, 0.05)[..., None]
        if self.stencil and rng.random() < 0.85:
            light = sprite[..., :3].max(2).astype(np.float32)
            around = cv2.blur(light, (7, 7)) / np.maximum(cv2.blur(alpha, (7, 7)), 0.05)
            cuts = ((around * alpha - light) / (0.04 * around + 1) - 0.7).clip(0, 1)
            rgb, alpha = np.broadcast_to(as_floats(ink), rgb.shape), alpha * (1 - cuts)
        if self.gloss:
            soft = cv2.blur(alpha, (7, 7))
            rgb = rgb * (1 + self.gloss * (np.roll(soft, (-2, -2), (0, 1)) - np.roll(soft, (2, 2), (0, 1))))[..., None]
        sprite = _joined(rgb, alpha)
        if self.outline:
            sprite = _over(sprite, _joined(self.outline, as_floats(cv2.dilate(alpha, np.ones((4, 4), np.uint8)))))
        if self.shadow:
            sprite = _over(sprite, _joined((0, 0, 0), self.shadow * np.roll(cv2.blur(alpha, (5, 5)), (3, 2), (0, 1))))
        return sprite


def _over(top: Sprite, under: Pixels) -> Pixels:
    clear = cv2.merge([255 - cv2.extractChannel(top, 3)] * under.shape[2])
    colours = cv2.cvtColor(top, cv2.COLOR_RGBA2RGB) if under.shape[2] == 3 else top
    return as_pixels(cv2.add(cv2.multiply(under, clear, scale=1 / 255), colours))


def paste(picture: Pixels, sprite: Sprite, left: int, top: int) -> None:
    patch = picture[max(0, top) : max(0, top + sprite.shape[0]), max(0, left) : max(0, left + sprite.shape[1])]
    if patch.size:
        patch[:] = _over(sprite[max(0, -top) :, max(0, -left) :][: patch.shape[0], : patch.shape[1]], patch)


def stamp(picture: Pixels, sprite: Sprite, at: Array, size: float, angle: float = 0, flip: bool = False) -> None:
    """Draw `sprite` with its middle `at`, its longer side `size` pixels, turned by `angle` radians."""
    zoom = size / max(sprite.shape[:2])
    small = tuple(max(2, round(side * zoom)) for side in sprite.shape[1::-1])
    sprite = as_pixels(cv2.resize(cv2.flip(sprite, 1) if flip else sprite, small, interpolation=cv2.INTER_AREA))
    side = int(size * 1.3) + 2
    turn = cv2.getRotationMatrix2D((small[0] / 2, small[1] / 2), float(np.degrees(angle)), 1)
    turn[:, 2] += (side - np.array(small)) / 2
    paste(
        picture, as_pixels(cv2.warpAffine(sprite, turn, (side, side))), round(at[0] - side / 2), round(at[1] - side / 2)
    )
