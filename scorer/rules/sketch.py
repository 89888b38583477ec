"""Positions as short text. A garden has a word for each plot and a dot for none:

    root=l|t  flower  fruit
    .         water   gravel=rb

After the kind, `=` lists the paved sides and `|` the closed ones, by their initials: top, right, bottom, left.
"""

import re

from scorer.errors import InputError
from scorer.rules.flower import CARD_VALUES, Flower
from scorer.rules.garden import Garden, Kind, Plot, Side

_INITIALS = "trbl"
_MARKS = {Side.PATH: "=", Side.CLOSED: "|"}
_WORD = re.compile(rf"({'|'.join(Kind)})((?:[=|][trbl]+)*)")


def garden_from_text(text: str) -> Garden:
    """The garden that `text` sketches, a line for each row, as in "root=tl flower|b fruit"."""
    return Garden(
        {
            (row, col): _plot(word, row)
            for row, line in enumerate(text.strip().splitlines())
            for col, word in enumerate(line.split())
            if word != "."
        }
    )


def garden_to_text(garden: Garden) -> str:
    """The plots, without their origin or any overrides."""
    if not garden.plots:
        return ""
    rows, cols = (range(min(numbers), max(numbers) + 1) for numbers in zip(*garden.plots, strict=True))
    words = [[_word(garden.plots.get((row, col))) for col in cols] for row in rows]
    widths = [max(map(len, column)) for column in zip(*words, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in words)


def flower_to_text(flower: Flower) -> str:
    """A line for each card that has dice, such as "card 8: yellow 6 2, green 4"."""
    lines = []
    for card in (*CARD_VALUES, None):
        here = sorted((die for die in flower.dice if die.garden == card), key=lambda die: -die.value)
        pips = {colour: [str(die.value) for die in here if die.colour == colour] for colour in flower.colours}
        if held := [" ".join([colour, *values]) for colour, values in pips.items() if values]:
            lines.append(f"{f'card {card}' if card else 'no card'}: {', '.join(held)}")
    return "\n".join(lines)


def _plot(word: str, row: int) -> Plot:
    match = _WORD.fullmatch(word.lower())
    if not match:
        raise InputError(f"Line {row + 1} of the garden has {word!r}; write a kind, as in root, root=tl or root|b.")
    sides = {
        initial: Side.PATH if mark == _MARKS[Side.PATH] else Side.CLOSED
        for mark, initials in re.findall(r"([=|])(\w+)", match[2])
        for initial in initials
    }
    return Plot(Kind(match[1]), tuple(sides.get(initial, Side.OPEN) for initial in _INITIALS))


def _word(plot: Plot | None) -> str:
    if plot is None:
        return "."
    word = str(plot.kind)
    for marked, mark in _MARKS.items():
        if initials := "".join(initial for initial, side in zip(_INITIALS, plot.sides, strict=True) if side == marked):
            word += mark + initials
    return word
