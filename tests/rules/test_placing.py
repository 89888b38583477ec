"""Where a card would score most, against plain enumeration."""

import random
from itertools import product

import pytest

from scorer.rules import Garden, Kind, Plot, Side, garden_from_text, score_gardens
from scorer.rules.placing import is_card, placements
from scorer.rules.switches import GARDEN_SWITCHES


def random_plots(rng, cells):
    kinds = [*Kind, Kind.ROOT, Kind.FLOWER, Kind.FLOWER, Kind.FRUIT, Kind.WATER]
    return {cell: Plot(rng.choice(kinds), tuple(rng.choices(list(Side), (5, 1, 3), k=4))) for cell in cells}


@pytest.mark.parametrize("seed", range(25))
def test_every_legal_place_has_the_score_of_the_garden_that_it_leaves(seed):
    rng = random.Random(seed)
    plots = random_plots(rng, rng.sample(list(product(range(-2, 3), range(4, 9))), rng.randint(1, 16)))
    card = random_plots(rng, product((0, 1), (0, 1)))
    rules = frozenset(one.name for one in GARDEN_SWITCHES if rng.random() < 0.5)
    upside_down = {
        (1 - row, 1 - col): Plot(one.kind, one.sides[2:] + one.sides[:2]) for (row, col), one in card.items()
    }
    expected = {}
    for row, col, turned in product(range(-6, 6), range(12), (False, True)):
        on_top = {(row + down, col + right): one for (down, right), one in (upside_down if turned else card).items()}
        if on_top.keys() & plots.keys():
            expected[row, col, turned] = score_gardens([("", Garden(plots | on_top))], rules).players[0].points
    found = placements(Garden(plots), Garden(card), rules)
    assert {(one.row, one.col, one.turned): one.points for one in found} == expected and len(found) == len(expected)
    assert [one.total for one in found] == sorted((sum(one.values()) for one in expected.values()), reverse=True)


def test_a_line_that_the_player_counted_moves_by_what_the_card_adds():
    garden = Garden(garden_from_text("gravel").plots, {"water": 20})
    best = placements(garden, garden_from_text("water other\nother other"), frozenset())[0]
    assert (best.points["water"], best.total) == (23, 23)


@pytest.mark.parametrize(
    ("text", "card"), [("root root\nroot root", True), ("root root root root", False), ("", False)]
)
def test_a_card_is_four_plots_in_a_square(text, card):
    assert is_card(garden_from_text(text)) == card
