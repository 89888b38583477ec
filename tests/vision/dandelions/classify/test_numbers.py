import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from scorer.rules.flower import CARD_VALUES
from scorer.vision.dandelions.classify.numbers import choose_values
from scorer.vision.dandelions.parameters import PARAMS

starts, directions = st.integers(0, 4), st.sampled_from((1, -1))


def laid(start, direction):
    return tuple(CARD_VALUES[(place - start) * direction % 5] for place in range(5))


def evidence(values, visible):
    return PARAMS.numbers.plain * np.array(
        [[place in visible and values[place] == value for value in CARD_VALUES] for place in range(5)]
    )


@given(starts, directions, st.sets(starts, min_size=3))
def test_the_order_gives_the_covered_numbers(start, direction, visible):
    numbering = choose_values(evidence(laid(start, direction), visible), PARAMS.numbers)
    assert numbering.values == laid(start, direction) and numbering.others[CARD_VALUES] > 0.95


@given(starts, directions, st.sets(starts, max_size=1))
def test_one_number_leaves_the_direction_open(start, direction, visible):
    assert choose_values(evidence(laid(start, direction), visible), PARAMS.numbers).others[CARD_VALUES] < 0.95


def test_five_plain_numbers_are_believed_out_of_order():
    assert choose_values(evidence((1, 3, 2, 5, 8), range(5)), PARAMS.numbers).values == (1, 3, 2, 5, 8)
