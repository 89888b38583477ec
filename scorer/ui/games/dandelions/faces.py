"""How a die is drawn and described."""

from collections.abc import Iterable
from statistics import median
from typing import cast

from PIL import ImageColor

from scorer.play.seat import Seat
from scorer.questions.dandelions.answers import Corrected, FlowerEstimate
from scorer.rules import Die
from scorer.rules.flower import COLOURS, DICE_PER_COLOUR
from scorer.ui.markup import Html, tag
from scorer.ui.state.context import PageContext

_PAINTS = {"yellow": "#f6d43a", "orange": "#f0862b", "green": "#2b7d46", "red": "#c62f3b", "blue": "#2a63c4"}
_PIPS = {1: (4,), 2: (2, 6), 3: (2, 4, 6), 4: (0, 2, 6, 8), 5: (0, 2, 4, 6, 8), 6: (0, 2, 3, 5, 6, 8)}  # of 3 by 3


def estimate_of(context: PageContext, seat: Seat) -> FlowerEstimate:
    return cast(FlowerEstimate, context.log.estimate(seat))


def palette(flower: Corrected) -> list[str]:
    """The colours to choose from: the game's own, then any others, so that no correction moves a button."""
    return [*COLOURS, *sorted(set(flower.flower.colours) - set(COLOURS))]


def short_colour(flower: Corrected) -> str:
    """The colour that a missing die most likely has."""
    return next((colour for colour in palette(flower) if 0 < flower.count(colour) < DICE_PER_COLOUR), COLOURS[0])


def die_size(flower: Corrected, otherwise: float) -> float:
    return median([seen.size for seen in flower.dice.values() if seen.size] or [otherwise])


def paint(colour: str) -> str:
    """CSS for a die of the colour with this name, and for marks that can be read on it."""
    known = colour.split()[-1]
    red, green, blue = ImageColor.getrgb(_PAINTS.get(known, known) if known in ImageColor.colormap else "silver")[:3]
    luminance = sum(share * (level / 255) ** 2.2 for share, level in ((0.21, red), (0.72, green), (0.07, blue)))
    ink = "#000" if luminance > 0.18 else "#fff"
    return f"--own:rgb({red} {green} {blue});--ink:{ink}"


def face(colour: str, value: int) -> Html:
    pips = "".join(f"M{7 + 5 * (place % 3)} {7 + 5 * (place // 3)}h0" for place in _PIPS[value])
    body = tag("rect", x=1.5, y=1.5, width=21, height=21, rx=5)
    return tag("svg", "face", body, tag("path", d=pips), viewBox="0 0 24 24", style=paint(colour), aria_hidden="true")


def initial(colour: str, colours: Iterable[str]) -> str:
    """The fewest letters that tell `colour` from the others, so that its paint is never the only sign."""
    others = [other for other in colours if other != colour]
    starts = (colour[:length] for length in range(1, len(colour)))
    return next((start for start in starts if not any(one.startswith(start) for one in others)), colour).capitalize()


def card_name(card: int | None) -> str:
    return f"Card {card}" if card else "No card"


def described(die: Die, unsure: bool = False) -> str:
    return f"{die.colour.capitalize()} {die.value} on {card_name(die.garden).lower()}" + (", unsure" if unsure else "")
