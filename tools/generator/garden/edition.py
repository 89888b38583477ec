"""One invented copy of the game, and the photos that its owner would take."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from scorer.rules import Garden, score_gardens
from scorer.rules.garden import WILDLIFE, WILDLIFE_IN_DECK
from scorer.vision.common.geometry import project, shift
from tools.generator.garden.cards import Card, print_card
from tools.generator.garden.drawn.illustrator import Illustrator
from tools.generator.garden.drawn.sprites import Library
from tools.generator.garden.layouts import Laid, grow_garden, lay_in_rows
from tools.generator.garden.published.families import Families
from tools.generator.garden.published.publisher import Publisher
from tools.generator.garden.scene import Scene, Shot, photograph
from tools.generator.garden.style import PLOT_MM, invent_style
from tools.generator.paint import pick

ASPECT = PLOT_MM[0] / PLOT_MM[1]
PER_LAYOUT = 16
_HELD_OUT = 2  # training draws its styles from another stream of seeds


class Edition:
    """A deck in the style that `seed` invents, at `scale` pixels a millimetre. One in four repeats drawings.

    With a `library` of drawings, an illustrator builds the cards from those, by the conventions of any `families`.
    """

    def __init__(
        self,
        seed: int,
        cards: int = 48,
        scale: float = 6,
        library: Library | None = None,
        families: Families | None = None,
    ) -> None:
        rng = np.random.default_rng([_HELD_OUT, seed])
        illustrator = None
        if library:
            illustrator = Publisher(rng, library, families) if families else Illustrator(rng, library)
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

    def table(self, rng: Generator, size: tuple[int, int], cards_each: int = 10) -> tuple[Scene, list[int]]:
        """Four gardens round three compost piles, and how many plots each has, clockwise from the top left."""

        def centred(cards: list[Laid], x: float, y: float) -> list[Laid]:
            middles = np.array([project(card.pose, (1, 1)) for card in cards])
            move = shift(*(x, y) - (middles.min(0) + middles.max(0)) / 2)
            return [replace(card, pose=move @ card.pose) for card in cards]

        laid, plots = centred(lay_in_rows(rng, self.cards[:3], ASPECT, 1), 0, 0), []
        for x, y in ((-8, -7), (8, -7), (8, 7), (-8, 7)):
            chosen = [self.cards[n] for n in rng.permutation(len(self.cards))[:cards_each]]
            garden = min((grow_garden(rng, chosen, ASPECT, 0.02) for _ in range(4)), key=_extent)
            laid += centred(garden, x, y)
            plots.append(len({cell for card in garden for cell in card.cells}))
        return photograph(rng, laid, ASPECT, Shot(size, 0.05, 0.92, True, "felt")), plots

    def layouts(self, rng: Generator, size: tuple[int, int], surface: str | None = None) -> list[Scene]:
        """All the cards laid out for teaching, some of them upside down."""
        scenes = []
        for first in range(0, len(self.cards), PER_LAYOUT):
            cards = [pick(rng, [card, card, card.upside_down()]) for card in self.cards[first : first + PER_LAYOUT]]
            scenes.append(
                photograph(rng, lay_in_rows(rng, cards, ASPECT, 4), ASPECT, Shot(size, 0.1, 0.9, True, surface))
            )
        return scenes


def _extent(cards: list[Laid]) -> int:
    return int(np.ptp([cell for card in cards for cell in card.cells], axis=0).max())


def _merit(cards: list[Laid]) -> int:
    """Plants and a long path, in a garden that takes little room."""
    plots = {
        cell: plot for laid in cards for cell, plot in zip(laid.cells, laid.card.plots.values(), strict=True) if plot
    }
    points = score_gardens([("gardener", Garden(plots))]).players[0].points
    return 3 * points["plants"] + min(12, points["path"]) - 4 * _extent(cards)


def _wildlife(cards: list[Card]) -> int:
    return sum(plot.kind in WILDLIFE for card in cards for plot in card.plots.values() if plot)
