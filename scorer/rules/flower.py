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
    midgame: bool = False  # then dice still wait beside the cards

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
            if counts[colour] != DICE_PER_COLOUR and not self.midgame
        }

    @property
    def placed(self) -> dict[str, int]:
        """How many dice of each colour lie on the cards."""
        return {one: sum(die.colour == one and die.garden is not None for die in self.dice) for one in self.colours}

    @property
    def seems_midgame(self) -> bool:
        """Every colour lacks more dice than a reader misses, and as many as the others but for this round."""
        counts = self.placed.values()
        return len(counts) > 1 and max(counts) - min(counts) <= 1 and max(counts) < DICE_PER_COLOUR - 1

    def problems(self) -> list[str]:
        """What no game would leave on the table. Such a flower is still scored."""
        if self.midgame:
            placed, each = self.placed.values(), [f"{count} {colour}" for colour, count in self.placed.items()]
            if not placed or (max(placed) - min(placed) <= 1 and max(placed) <= DICE_PER_COLOUR):
                return []
            return [f"The cards hold {listed(each)} dice, which no turn of a game leaves; check the dice."]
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
