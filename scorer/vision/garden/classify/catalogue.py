"""The cards that a deck knows. Each plot of each card is kept once, however often it was taught."""

from dataclasses import dataclass

import numpy as np

from scorer.vision.common.arrays import Array, Ints, Mask


@dataclass(frozen=True, eq=False)
class Catalogue:
    """A row for each picture of a plot, oldest first. Parts are the kind and the four sides, as the picture lies."""

    sources: Ints  # (pictures, 2): the lesson, and the row in it
    labels: Ints  # (pictures, 5)
    predicted: Ints  # (pictures, 5): what the networks make of it, whatever it was called
    strong: Mask  # (pictures, 5): which parts a person decided
    confidence: Array  # (pictures, 5): how sure the reader was of the others; nought if that is not known
    laid_out: Mask  # (pictures,)
    checked: Mask  # (pictures,): whether its game or teaching was checked until nothing was left to ask
    clearness: Ints  # (pictures,): how many plots of its card showed, and one more where it was laid out
    cards: Ints  # (cards, 4): by quadrant 4 * picture + the quarter turns that set it on the card; -1 if not yet seen

    def take(self, kept: Mask) -> "Catalogue":
        rows = {name: array[kept] for name, array in vars(self).items() if name != "cards"}
        cards = np.where(
            (self.cards >= 0) & kept[self.cards // 4], 4 * (kept.cumsum() - 1)[self.cards // 4] + self.cards % 4, -1
        )
        return Catalogue(**rows, cards=cards[(cards >= 0).any(1)])
