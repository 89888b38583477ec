"""What else lies on a desk and could pass for a die: keys, print, earbuds, buttons and the like."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from string import ascii_letters, ascii_uppercase

import cv2
import numpy as np
import skimage.data
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from scorer.vision.common.arrays import Array, Pixels, as_pixels
from tools.generator.garden.drawn.sprites import Sprite, paste
from tools.generator.paint import Brush, Colour, curve, heading, hsv, pick, shade

PHOTOS = ("astronaut", "camera", "chelsea", "coffee", "coins", "rocket", "text")  # public domain or CC0
_SIGNS = ".,:;*%@#&+=<>\"'!?"
_DIGITS = "04679"  # none that a card bears, or the finder would learn to overlook those
_FINE = 2  # things are drawn this much larger, then shrunk
Thing = tuple[Sprite, list[tuple[float, float, float]]]  # and its decoys: x, y and size


@cache
def _face(font: Path | None, size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.truetype(font, size) if font else ImageFont.load_default(size)


def _ink(colour: Colour) -> tuple[int, ...]:
    return (*(int(channel) for channel in colour), 255)


def _plastic(rng: Generator) -> Colour:
    black, white = hsv(rng, saturation=(0, 0.2), value=(0.04, 0.3)), hsv(rng, (0, 240), (0, 0.1), (0.7, 1))
    return pick(rng, [black, black, white, white, hsv(rng)])


def _legible_on(rng: Generator, ground: Colour) -> Colour:
    return hsv(rng, saturation=(0, pick(rng, [0.1, 0.1, 0.8])), value=(0, 0.35) if sum(ground) > 380 else (0.6, 1))


def _word(rng: Generator, letters: str, count: int) -> str:
    return "".join(rng.choice(list(letters), count))


def _box(middle: Array, half: Array) -> list[int]:
    return [round(value) for value in (*(middle - half), *(middle + half))]


def _keyboard(rng: Generator, edge: float, font: Path | None) -> Thing:
    """Or a calculator, or a remote control."""
    pitch, wide = edge * rng.uniform(0.65, 1.75), pick(rng, [1, 1, 1, rng.uniform(1, 1.5)])
    rows, cols = pick(rng, [(6, 12), (6, 12), (5, 4), (3, 3)])
    cap, sheet = _plastic(rng), Image.new("RGBA", (int((cols + 0.5) * pitch * wide), int((rows + 0.5) * pitch)))
    pen, ink = ImageDraw.Draw(sheet), _ink(_legible_on(rng, cap))
    case = pick(rng, [shade(cap, rng.uniform(0.3, 0.9)), _plastic(rng)])
    pen.rounded_rectangle((0, 0, *sheet.size), pitch / 4, _ink(case))
    half = np.array([wide, 1]) * pitch * rng.uniform(0.36, 0.48)
    corner, skirt = half[1] * pick(rng, [0.15, 0.25, 0.4, 0.8]), pick(rng, [0.04, 0.08, 0.22, 0.3])
    lean, stagger = heading(rng.uniform(0, 7)) * half[1] * skirt * 0.7, (cols > 4) * pick(rng, [0.25, 0.5])
    legend_at, height = pick(rng, [0, 0, -0.3]) * half, pitch * rng.uniform(0.22, 0.5)
    flank, decoys = rng.uniform(0.4, 0.85), []
    for row, col in np.ndindex(rows, cols - bool(stagger)):
        at = np.array([(col + 0.75 + row * stagger % 1) * wide, row + 0.75]) * pitch
        top, reach = at + lean, half * (1 - skirt)
        pen.rounded_rectangle(_box(at, half), int(corner), _ink(shade(cap, flank)), _ink(shade(cap, 0.2)))
        pen.rounded_rectangle(_box(top, reach), int(corner * 0.7), _ink(shade(cap, rng.uniform(0.9, 1.1))))
        kind = rng.random()
        if kind < 0.55:
            legends = [(0.0, 1.0, _word(rng, ascii_uppercase + _DIGITS, 1))]
        elif kind < 0.85:
            legends = [(-0.4, 0.75, _word(rng, _SIGNS, 1)), (0.4, 0.75, _word(rng, _SIGNS + _DIGITS, 1))]
        else:
            legends = [(0.0, 0.6, _word(rng, ascii_letters, int(rng.integers(2, 5))))]
        for down, size, text in legends:
            x, y = top + legend_at * (1, not down) + (0, down * reach[1])
            pen.text((x, y), text, ink, _face(font, int(height * size) + 1), "mm")
        decoys.append((top[0], top[1], 2 * reach[1]))
    return np.array(sheet), decoys


def _page(rng: Generator, edge: float, font: Path | None) -> Thing:
    """A leaflet or a box, with lines of any size and perhaps a code of squares."""
    width, height = (edge * rng.uniform(3, 11, 2)).astype(int).tolist()
    paper = pick(rng, [hsv(rng, (0, 60), (0, 0.1), (0.75, 1)), _plastic(rng), hsv(rng)])
    sheet = Image.new("RGBA", (width, height), _ink(paper))
    pen, top, decoys = ImageDraw.Draw(sheet), edge / 4, []
    while top < height:
        size, ink = int(edge * np.exp(rng.uniform(-1.7, 0.5))) + 1, _legible_on(rng, paper)
        if rng.random() < 0.2:  # set white on a band
            pen.rectangle((0, top, width, top + size * 1.2), _ink(ink))
            ink = paper
        letters = pick(rng, [ascii_letters + "aeogob    ", ascii_uppercase + "OB  ", _DIGITS + _SIGNS + "069 "])
        for _ in range(1 + int(edge / size * rng.random())):
            pen.text((edge / 4, top), _word(rng, letters, int(1.8 * width / size)), _ink(ink), _face(font, size))
            decoys.append((rng.uniform(0, width), top + size * 0.6, max(size, edge * 0.7)))
            top += size * rng.uniform(1.1, 1.5)
    if rng.random() < 0.25:
        side, count = int(edge * rng.uniform(0.8, 2)), int(rng.integers(9, 25))
        code = Image.fromarray(rng.random((count, count)) < 0.5).resize((side, side))
        sheet.paste(code, (int(edge), int(edge)))
        decoys.append((edge + side / 2, edge + side / 2, side))
    return np.array(sheet), decoys


def _oddment(rng: Generator, edge: float) -> Thing:
    """An earbud, a button, a door key, a screw or a grille: something small with holes in it."""
    sprite, size = np.zeros((int(6 * edge), int(6 * edge), 4), np.uint8), edge * rng.uniform(0.35, 0.75)
    brush, at, body = Brush(sprite), np.full(2, 3 * edge), _plastic(rng)
    hole, kind = shade(body, rng.uniform(0.05, 0.4)) if sum(body) > 200 else shade(body, 3), rng.random()
    if kind < 0.4:
        brush.line(curve(rng, at, (rng.uniform(0, 6 * edge), 0), 0.3), body, edge * 0.12)
        brush.box(at - (0, size * 1.5), size * 0.7, size * 2.5, shade(body, 0.9))
    elif kind < 0.6:
        brush.box(at - (0, size * 2), size * 0.6, size * 3.5, shade(body, 0.85))
    elif kind < 0.7:
        brush.box(at, size * rng.uniform(3, 7), size * rng.uniform(1.2, 3), body)
        for step in np.ndindex(9, pick(rng, [1, 4])):
            brush.dot(at + (np.array(step) - (4, 1)) * size / 3, size / 10, hole)
        return sprite, [(at[0], at[1], 2 * size)]
    across, towards = rng.uniform(0.7, 1), heading(rng.uniform(0, 7))
    for part in np.linspace(1, 0.3, 8):  # lit from one side, as a rounded thing is
        lit = shade(body, 1.25 - 0.6 * part**2)
        brush.oval(at + towards * size * (1 - part) * 0.4, size * part, size * part * across, lit)
    if rng.random() < 0.4:
        brush.ring(at, size * across * 0.8, hole, size / 10)
    for _ in range(rng.integers(1, 4)):
        long = size * rng.uniform(0.1, 0.45)
        brush.oval(at + rng.uniform(-0.45, 0.45, 2) * size, long, long * rng.uniform(0.3, 1), hole, rng.uniform(0, 3))
    return sprite, [(at[0], at[1], 2 * size)]


def _lay(rng: Generator, picture: Pixels, thing: Thing, at: Array) -> Array:
    """Draws `thing` at any turn, with a shadow. Returns its decoys in pixels of `picture`."""
    sprite, decoys = thing
    sprite = as_pixels(cv2.resize(sprite, None, fx=1 / _FINE, fy=1 / _FINE, interpolation=cv2.INTER_AREA))
    middle = np.array(sprite.shape[1::-1]) / 2
    placing = cv2.getRotationMatrix2D(middle.tolist(), rng.uniform(0, 360), 1)
    placing[:, 2] += at - middle
    laid = as_pixels(cv2.warpAffine(sprite, placing, picture.shape[1::-1]))
    shadow = np.zeros_like(laid)
    shadow[..., 3] = cv2.GaussianBlur(laid[..., 3], (0, 0), rng.uniform(1, 4)) * rng.uniform(0.1, 0.7)
    paste(picture, shadow, *rng.integers(-5, 6, 2).tolist())
    paste(picture, laid, 0, 0)
    rows = np.array(decoys) / _FINE
    return np.column_stack([rows[:, :2] @ placing[:, :2].T + placing[:, 2], rows[:, 2]])


@cache
def _photo(name: str) -> Pixels:
    photo = getattr(skimage.data, name)()
    return as_pixels(photo if photo.ndim == 3 else cv2.cvtColor(photo, cv2.COLOR_GRAY2RGB))


def part_of_a_photo(rng: Generator, side: int) -> Pixels:
    """Real things, for their textures and highlights."""
    photo = _photo(pick(rng, PHOTOS))
    centre = rng.uniform(0.2, 0.8, 2) * photo.shape[1::-1]
    placing = np.asarray(cv2.getRotationMatrix2D(centre.tolist(), rng.uniform(0, 360), rng.uniform(0.7, 2.2)), float)
    placing[:, 2] += side / 2 - centre
    return as_pixels(cv2.warpAffine(photo, placing, (side, side), borderMode=cv2.BORDER_REFLECT))


def litter(rng: Generator, picture: Pixels, edge: float, fonts: Sequence[Path] = ()) -> Array:
    """Strews a desk's things over `picture`, at the scale of dice `edge` pixels wide. Returns rows of x, y, size."""
    size, edge, font = np.array(picture.shape[1::-1]), edge * _FINE, pick(rng, fonts) if fonts else None
    things = [_page(rng, edge, font) for _ in range(rng.choice(3, p=(0.45, 0.4, 0.15)))]
    things += [_keyboard(rng, edge, font)] if rng.random() < 0.55 else []
    things += [_oddment(rng, edge) for _ in range(rng.integers(1, 7))]
    decoys = np.concatenate([_lay(rng, picture, thing, size * rng.uniform(0.1, 0.9, 2)) for thing in things])
    return decoys[((decoys[:, :2] > 0) & (decoys[:, :2] < size)).all(1)]
