"""Names for the arrays that pass between stages."""

import math
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.floating]  # real numbers: logits, probabilities, features, matrices
Ints = NDArray[np.integer]  # indexes, labels and counts
Mask = NDArray[np.bool_]
Pixels = NDArray[np.uint8]  # (..., height, width, 3), RGB
Points = NDArray[np.floating]  # (..., 2), x then y

Element = TypeVar("Element", bound=np.generic)


def as_pixels(picture: ArrayLike) -> Pixels:
    """What OpenCV made of bytes, whose element type its stubs lose. Nothing is copied."""
    return np.asarray(picture, np.uint8)


def as_floats(values: ArrayLike) -> Array:
    """`values` in single precision, in which OpenCV and the networks work. Those that are already are not copied."""
    return np.asarray(values, np.float32)


def at_most(count: int, rows: NDArray[Element]) -> NDArray[Element]:
    """Up to `count` of `rows`, evenly spread."""
    return rows[:: math.ceil(len(rows) / count)]
