import numpy as np
import pytest

from scorer.rules.garden import STEPS
from scorer.vision.garden.cards.identity import CardMatcher, at_each_turn
from scorer.vision.garden.cards.stacking import QUADRANTS, Placement, likeliest_stack
from scorer.vision.garden.parameters import PARAMS


def random_stack(rng):
    """For each cell, the origin of the card that shows there."""
    shown = {}
    for _ in range(rng.integers(2, 14)):
        row, col = (list(shown) or [(0, 0)])[rng.integers(len(shown) or 1)] - rng.integers(2, size=2)
        shown |= {(int(row) + down, int(col) + right): (int(row), int(col)) for down, right in QUADRANTS}
    return shown


def evidence_of(shown):
    corners = [(QUADRANTS.index((row - top, col - left)) + 2) % 4 for (row, col), (top, left) in shown.items()]
    mates = [[shown.get((row + dr, col + dc)) == origin for dr, dc in STEPS] for (row, col), origin in shown.items()]
    return 5.0 * np.eye(4)[corners], np.where(mates, 3.0, -3.0)


def origins(stack, cells):
    return {cells[row]: card.origin for card in stack for row in card.shown}


@pytest.mark.parametrize("seed", range(30))
def test_a_stack_is_recovered_though_a_diamond_is_misread(seed):
    rng = np.random.default_rng(seed)
    shown = random_stack(rng)
    diamonds, mates = evidence_of(shown)
    on_top = [row for row, origin in enumerate(shown.values()) if origin == list(shown.values())[-1]]
    if len(on_top) > 1:
        diamonds[on_top[0]] = np.roll(diamonds[on_top[0]], 1) / 2
    assert origins(likeliest_stack(list(shown), diamonds, mates, PARAMS.stacking), list(shown)) == shown


@pytest.mark.parametrize("seed", range(30))
def test_whatever_the_noise_the_stack_could_be_laid_in_its_order(seed):
    rng = np.random.default_rng(seed)
    shown = random_stack(rng)
    diamonds, mates = (logits + rng.normal(0, 1.8, logits.shape) for logits in evidence_of(shown))
    stack = likeliest_stack(list(shown), diamonds, mates, PARAMS.stacking)
    assert stack
    assert {cell: card.origin for card in stack for cell in card.footprint} == origins(stack, list(shown))


def test_a_row_of_tiles_is_on_no_cards():
    assert likeliest_stack([(0, col) for col in range(6)], np.zeros((6, 4)), np.zeros((6, 4)), PARAMS.stacking) == []


def test_a_card_turned_twice_has_its_plots_opposite_and_upside_down():
    assert at_each_turn(np.array([[0, 4, 9, -1]]))[2].tolist() == [11, -1, 2, 6]


def test_the_rest_of_a_card_tells_which_of_two_like_plots_this_is():
    logits = np.full((2, 32), -9.0)
    logits[0, 4 * 4] = 6  # plainly the second card's first plot
    logits[1, [4 * 1, 4 * 5]] = 4, 3  # a little more like the first card's second plot than the second's
    found = CardMatcher(logits, 4 * np.arange(8).reshape(2, 4), PARAMS.identity).identify(
        [Placement((0, 0), (0, 1, -1, -1))]
    )
    assert found.cards == [1]
    assert found.templates[1, 4 * 5] > 0.95
