"""Where a picture really ends: a screenshot has bars, and what is missing from a JPEG decodes as flat grey."""

import cv2
import numpy as np

from scorer.vision.common.arrays import Array, Mask, Pixels, Points

MISSING = 128  # of 255, in each channel
_STEP = 4  # pixels between those that are looked at
_FLAT = 3  # of 255; a JPEG's ripple
_BAR = 3  # lines; the thinnest bar
_BORDER = 0.8  # share of a line that must differ from the bar beside it, or the bar is only a plain table


def _between_bars(picture: Pixels) -> slice:
    """The longest run of rows that no bar crosses. A bar may have a clock or buttons in it, further out."""
    flat = (np.ptp(picture, axis=1).max(1) <= _FLAT).astype(np.uint8)
    bars = np.flatnonzero(cv2.morphologyEx(flat, cv2.MORPH_OPEN, np.ones((_BAR, 1))))
    ends = np.r_[-1, bars, len(flat)]
    before, after = ends[np.diff(ends).argmax() :][:2].tolist()

    def borders(bar: int, inside: int) -> bool:
        if not 0 <= bar < len(flat) or after - before < 4 * _BAR:
            return False
        return bool((cv2.absdiff(picture[inside], picture[bar]).max(1) > _FLAT).mean() > _BORDER)

    top, bottom = borders(before, before + 2 * _BAR), borders(after, after - 2 * _BAR)
    return slice(before + 1 if top else 0, after if bottom else len(flat))


class Extent:
    def __init__(self, pixels: Pixels) -> None:
        small = np.ascontiguousarray(pixels[::_STEP, ::_STEP])
        rows = _between_bars(small[:, ::_STEP])
        cols = _between_bars(small[rows][::_STEP].swapaxes(0, 1))
        grey = cv2.inRange(small, (MISSING - 1,) * 3, (MISSING + 1,) * 3)
        missing = cv2.morphologyEx(grey, cv2.MORPH_OPEN, np.ones((2 * _BAR - 1,) * 2)) > 0
        self.cut_short = any(edge.all() for edge in (missing[0], missing[-1], missing[:, 0], missing[:, -1]))
        self._shown = np.zeros(np.add(missing.shape, 2), bool)  # with a frame of nothing round it
        self._shown[1:-1, 1:-1][rows, cols] = ~missing[rows, cols]

    def shows(self, points: Points) -> Mask:
        """Whether each of `points` (..., 2) lies in the picture proper."""
        at = (np.floor(points / _STEP) + 1).clip(0, np.array(self._shown.shape[::-1]) - 1).astype(int)
        return np.asarray(self._shown[at[..., 1], at[..., 0]])

    def holds(self, quads: Points, room: float = 0) -> Mask:
        """Whether all of each of `quads` (count, 4, 2) does, and that share of its size beyond."""
        middles = quads.mean(1, keepdims=True)
        outlines: Array = np.concatenate([quads, (quads + np.roll(quads, 1, 1)) / 2], 1)
        return np.asarray(self.shows(middles + (outlines - middles) * (1 + 2 * room)).all(1))
