"""What else the reader holds possible, with its probability. Cards and colours go by the names that were read."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

NO_CARD = 0  # in place of a card's value
# The probability of each way to number the cards, given as the true values of those read as 1, 2, 3, 5 and 8.
Numberings = Mapping[tuple[int, ...], float]
# The probability of each way to name the sets, given as pairs of the name read and the true one.
Namings = Mapping[tuple[tuple[str, str], ...], float]
Choice = TypeVar("Choice")


@dataclass(frozen=True)
class DieBeliefs:
    """From the die's own appearance and place. That each colour has eleven is not yet allowed for."""

    there: float  # that it is a die at all; the rest suppose so
    values: Mapping[int, float]
    colours: Mapping[str, float]
    gardens: Mapping[int, float]

    def to_json(self) -> dict[str, Any]:
        choices: dict[str, Mapping[Any, float]] = {
            "values": self.values,
            "colours": self.colours,
            "gardens": self.gardens,
        }
        return {"there": self.there, **{name: [list(pair) for pair in one.items()] for name, one in choices.items()}}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "DieBeliefs":
        return cls(data["there"], dict(data["values"]), dict(data["colours"]), dict(data["gardens"]))


def possible(choices: Mapping[Choice, float]) -> dict[Choice, float]:
    """`choices` rounded for storing, without those that round to nothing."""
    return {choice: rounded for choice, probability in choices.items() if (rounded := round(float(probability), 5))}
