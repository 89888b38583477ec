"""One invented copy of the game, and the photos that its owner would take."""

import numpy as np
from numpy.random import Generator

from scorer.rules import Garden, score_gardens
from scorer.rules.garden import WILDLIFE, WILDLIFE_IN_DECK
from tools.generator.garden.cards import Card, print_card
from tools.generator.garden.drawn.illustrator import Illustrator
from tools.generator.garden.drawn.sprites import Library
from tools.generator.garden.layouts import Laid, grow_garden, lay_in_rows
from tools.generator.garden.scene import Scene, Shot, photograph
from tools.generator.garden.style import PLOT_MM, invent_style
from tools.generator.paint import pick

ASPECT = PLOT_MM[0] / PLOT_MM[1]
PER_LAYOUT = 16
_HELD_OUT = 2  # training draws its styles from another stream of seeds


class Edition:
    """A deck in the style that `seed` invents, at `scale` pixels a millimetre. One in four repeats drawings.

    With a `library` of drawings, an illustrator builds the cards from those.
    """

    def __init__(self, seed: int, cards: int = 48, scale: float = 6, library: Library | None = None) -> None:
        rng = np.random.default_rng([_HELD_OUT, seed])
        illustrator = Illustrator(rng, library) if library else None
        self.style = illustrator.style if illustrator else invent_style(rng)
        self.cards: list[Card] = []
        while len(self.cards) < cards:
            card = illustrator.card() if illustrator else print_card(rng, self.style, scale, 2 * (seed % 4 == 0))
            if _wildlife([*self.cards, card]) <= WILDLIFE_IN_DECK:
                self.cards.append(card)

    def garden(
        self, rng: Generator, size: tuple[int, int], hardness: float, surface: str | None = None, tries: int = 1
    ) -> Scene:
        """A finished garden of 7 to 13 of the cards: the best of so many `tries` at laying one."""

        def lay() -> list[Laid]:
            chosen = [self.cards[n] for n in rng.permutation(len(self.cards))[: rng.integers(7, 14)]]
            return grow_garden(rng, chosen, ASPECT, 0.012 + 0.03 * hardness)

        laid = max((lay() for _ in range(tries)), key=_merit)
        return photograph(rng, laid, ASPECT, Shot(size, hardness, rng.uniform(0.72, 0.88), surface=surface))

    def layouts(self, rng: Generator, size: tuple[int, int], surface: str | None = None) -> list[Scene]:
        """All the cards laid out for teaching, some of them upside down."""
        scenes = []
        for first in range(0, len(self.cards), PER_LAYOUT):
            cards = [pick(rng, [card, card, card.upside_down()]) for card in self.cards[first : first + PER_LAYOUT]]
            scenes.append(
                photograph(rng, lay_in_rows(rng, cards, ASPECT, 4), ASPECT, Shot(size, 0.1, 0.9, True, surface))
            )
        return scenes


def _merit(cards: list[Laid]) -> int:
    """Plants and a long path, in a garden that takes little room."""
    plots = {
        cell: plot for laid in cards for cell, plot in zip(laid.cells, laid.card.plots.values(), strict=True) if plot
    }
    points = score_gardens([("gardener", Garden(plots))]).players[0].points
    return 3 * points["plants"] + min(12, points["path"]) - 4 * int(np.ptp(list(plots), axis=0).max())


def _wildlife(cards: list[Card]) -> int:
    return sum(plot.kind in WILDLIFE for card in cards for plot in card.plots.values() if plot)
