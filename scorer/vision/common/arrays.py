"""Names for the arrays that pass between stages."""

import math
from typing import Any

from numpy.typing import NDArray

# OpenCV's stubs lose the element type, so these name the intent only.
Array = NDArray[Any]
Pixels = NDArray[Any]  # (height, width, 3) uint8, RGB
Points = NDArray[Any]  # (..., 2) float, x then y


def at_most(count: int, rows: Array) -> Array:
    """Up to `count` of `rows`, evenly spread."""
    return rows[:: math.ceil(len(rows) / count)]
