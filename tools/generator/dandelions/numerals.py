"""The numbers printed on the cards, in a typeface or as pen strokes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from scorer.vision.common.arrays import Pixels, as_floats, as_pixels

SIDE = 96  # of a glyph's picture, which the glyph's height half fills
# Each number as smooth strokes through points of a box 6 wide and 10 high, in two hands.
_STROKES = {
    1: (["3,0 3,10"], ["1,2.5 3.5,0", "3.5,0 3.5,10"]),
    2: (["0,2.5 1,0 5,0 6,3.5 2,7 0,10", "0,10 6,10"], ["1,3.5 0,1 4,-0.5 6.5,3 0,6 0,10", "0,10 3,9.5 5,10.5 6,9"]),
    3: (
        ["0.5,1.5 2,0 5.5,0 5.5,4.5 2.5,4.7", "2.5,4.7 6,5 6,10 2,10 0,8.5"],
        ["0.5,0 5.5,0", "5.5,0 2.5,4 6,4.5 6,10 0,9.5"],
    ),
    5: (
        ["5.5,0 1,0", "1,0 0.5,4.5", "0.5,4.5 3,3.3 6,5 6,9.5 2,10.3 0,8.7"],
        ["6,0 1,0", "1,0 1,4", "1,4 6,4 6,10 0,10"],
    ),
    8: (
        ["3,4.7 0.5,4 0.5,0 5.5,0 5.5,4 3,4.7", "3,4.7 0,5.5 0,10 6,10 6,5.5 3,4.7"],
        ["5,2 5,0 0,0 1,4 6,6 6,10 0,10 0,6 5,4 5,2"],
    ),
}


def _stroked(rng: np.random.Generator, value: int, weight: int) -> Pixels:
    glyph = np.zeros((SIDE, SIDE), np.uint8)
    for stroke in _STROKES[value][rng.integers(2)]:
        points = np.array([pair.split(",") for pair in stroke.split()], float)
        for _ in range(3):
            cuts = np.stack([0.75 * points[:-1] + 0.25 * points[1:], 0.25 * points[:-1] + 0.75 * points[1:]], 1)
            points = np.r_[points[:1], cuts.reshape(-1, 2), points[-1:]]
        cv2.polylines(glyph, [np.rint(points * 5 + 20).astype(np.int32)], False, 255, weight, cv2.LINE_AA)
    return glyph


@cache
def _typeset(font: Path | None, value: int) -> Pixels:
    face = ImageFont.truetype(font, 64) if font else ImageFont.load_default(64)
    sheet = Image.new("L", (SIDE, SIDE))
    ImageDraw.Draw(sheet).text((SIDE / 2, SIDE / 2), str(value), 255, face, "mm")
    return np.asarray(sheet)


@dataclass(frozen=True)
class Lettering:
    pen: int  # the stroke's width, or 0 for a typeface
    font: Path | None  # None for Pillow's own
    bolder: int
    stretch: float
    slant: float
    wobble: float

    @classmethod
    def random(cls, rng: np.random.Generator, fonts: Sequence[Path] = ()) -> "Lettering":
        pen = int(rng.integers(4, 13)) if rng.random() < (0.2 if fonts else 0.6) else 0
        font = fonts[int(rng.integers(len(fonts)))] if fonts else None
        slant, wobble = rng.choice((0, 0, 0, 0.2)), rng.choice((0, 0, 1, 2))
        return cls(pen, font, int(rng.choice((1, 1, 2, 3, 4))), rng.uniform(0.85, 1.2), slant, wobble)

    def glyph(self, rng: np.random.Generator, value: int) -> Pixels:
        """The number's cover, (SIDE, SIDE) bytes, centred."""
        if self.pen:
            plain = _stroked(rng, value, self.pen)
        else:
            plain = as_pixels(cv2.dilate(_typeset(self.font, value), np.ones((self.bolder, self.bolder), np.uint8)))
        left, top, width, height = cv2.boundingRect(plain)
        rows, cols = (np.mgrid[:SIDE, :SIDE] - SIDE / 2) * height / (SIDE / 2)
        source = np.dstack([(cols + self.slant * rows) / self.stretch + left + width / 2, rows + top + height / 2])
        source += cv2.resize(rng.normal(0, self.wobble, (5, 5, 2)), (SIDE, SIDE), interpolation=cv2.INTER_CUBIC)
        return as_pixels(cv2.remap(plain, as_floats(source[..., 0]), as_floats(source[..., 1]), cv2.INTER_LINEAR))
