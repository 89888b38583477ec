"""The end of a game of Dandelions: dice on the five cards of the flower."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from scorer.rules.words import counted, listed

FLOWER_GAME = "dandelions"
CARD_VALUES = (1, 2, 3, 5, 8)
COLOURS = ("yellow", "orange", "green")
DICE_PER_COLOUR = 11
FLOWER_LINES = ("sprout", "seed")


@dataclass(frozen=True)
class Die:
    colour: str
    value: int
    garden: int | None  # the value of the card it stands on


@dataclass(frozen=True)
class Flower:
    dice: tuple[Die, ...]
    overrides: Mapping[str, Mapping[str, int]] = field(default_factory=dict)  # by colour, lines that a player counted

    @property
    def colours(self) -> list[str]:
        """The players: the game's own colours in their usual order, then any others by name."""
        present = {die.colour for die in self.dice}
        return [colour for colour in COLOURS if colour in present] + sorted(present - set(COLOURS))

    def miscounts(self) -> dict[str, str]:
        """A sentence for each colour that has too few dice or too many."""
        counts = Counter(die.colour for die in self.dice)
        return {
            colour: f"The table has {counted(counts[colour], f'{colour} die', f'{colour} dice')}, "
            f"but a finished game has {DICE_PER_COLOUR}; check that colour"
            + (", and whether one die stands on another." if counts[colour] == DICE_PER_COLOUR - 1 else ".")
            for colour in self.colours
            if counts[colour] != DICE_PER_COLOUR
        }

    def problems(self) -> list[str]:
        """What no finished game would leave on the table. Such a flower is still scored."""
        if not self.dice:
            return ["There are no dice."]
        counts = Counter(die.colour for die in self.dice)
        strays = Counter(die.colour for die in self.dice if die.garden is None)
        found = []
        if len(counts) not in (2, 3):
            tally = listed(f"{counts[colour]} {colour}" for colour in self.colours)
            found.append(f"The dice come in {counted(len(counts), 'colour')} ({tally}), but a game has two or three.")
        miscounts = self.miscounts()
        for colour in self.colours:
            if colour in miscounts:
                found.append(miscounts[colour])
            if strays[colour]:
                dice = counted(strays[colour], f"{colour} die is", f"{colour} dice are")
                found.append(f"{dice} on no card and cannot score.")
        return found
