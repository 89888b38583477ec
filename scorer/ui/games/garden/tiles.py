"""Many pictures of plots as one, so that the browser fetches them at once."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scorer.ui.components.images import cutout, image
from scorer.ui.markup import Html
from scorer.vision.common.arrays import Pixels
from scorer.vision.photo.decode import encode_jpeg

ACROSS = 8


@dataclass(frozen=True)
class Tiles:
    jpeg: bytes
    rows: int

    @classmethod
    def of(cls, pictures: Sequence[Pixels]) -> "Tiles":
        """From at least one picture, all of one size."""
        rows = -(-len(pictures) // ACROSS)
        padded = [*pictures, *[pictures[0]] * (rows * ACROSS - len(pictures))]
        sheet = np.vstack([np.hstack(padded[row * ACROSS : (row + 1) * ACROSS]) for row in range(rows)])
        return cls(encode_jpeg(sheet, 85), rows)

    def image(self) -> Html:
        return image(self.jpeg, (0, 0, ACROSS, self.rows))

    def cut(self, index: int, sheet: Html, trim: float = 0) -> Html:
        """One picture out of `sheet`, less the share `trim` at each side."""
        row, col = divmod(index, ACROSS)
        return cutout((col + trim, row + trim, 1 - 2 * trim, 1 - 2 * trim), sheet)
