"""The numbers by which doubts about the dice are weighed. Each comment gives the unit, then the reason."""

from dataclasses import dataclass


@dataclass(frozen=True)
class DoubtParameters:
    samples: int = 1000  # flowers; the confidence is then good to under a percent where it matters
    # Of a colour with 9 dice or fewer, 10, 11, 12, and 13 or more. A die may be hidden, but the box holds no twelfth.
    count_odds: tuple[float, ...] = (0.002, 0.01, 1, 0.002, 0.0004)
    miscount_wrong: float = 0.9  # probability that a colour without eleven was misread; else the table really is so
    same_place: float = 0.55  # edges; a faint die this near a die is that die
    most_on_poor_photo: int = 10  # questions; more take longer than another photo
    offered: float = 0.02  # probability; a less likely answer gets no button of its own


PARAMS = DoubtParameters()
