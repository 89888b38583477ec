import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorer.errors import InputError
from scorer.rules.flower import CARD_VALUES, Die
from scorer.vision.dandelions.cards.shapes import PENTAGON
from scorer.vision.dandelions.pipeline import card_at, number_cards
from scorer.vision.dandelions.result import UNSURE_VALUES, FlowerReading, SeenCard, SeenDie

MIDDLES = [tuple(point) for point in PENTAGON * 100]
OUTLINES = tuple(
    np.array([(-40, -30), (40, -30), (40, 30), (-40, 30)]) @ [[x, y], [-y, x]] + (x * 100, y * 100) for x, y in PENTAGON
)
UNSURE = FlowerReading(
    (*(SeenDie(Die("green", 1, value), at, 10) for value, at in zip(CARD_VALUES, MIDDLES, strict=True)),),
    tuple(SeenCard(CARD_VALUES[n], MIDDLES[n], tuple(map(tuple, OUTLINES[n])), True) for n in range(5)),
    (UNSURE_VALUES, "Another doubt."),
)
starts, directions = st.integers(0, 4), st.sampled_from((1, -1))


def laid(start, direction):
    return tuple(CARD_VALUES[(place - start) * direction % 5] for place in range(5))


@given(starts, directions)
def test_two_taps_number_the_cards_and_their_dice(start, direction):
    reading = number_cards(UNSURE, MIDDLES[start], MIDDLES[(start + direction) % 5])
    assert tuple(card_at(reading, at).value for at in MIDDLES) == laid(start, direction)
    assert tuple(seen.die.garden for seen in reading.dice) == laid(start, direction)
    assert reading.warnings == ("Another doubt.",)
    assert not any(card.unsure for card in reading.cards)


@pytest.mark.parametrize(
    ("two", "cause"), [(MIDDLES[0], "side by side"), (MIDDLES[2], "side by side"), ((0, 0), "no card")]
)
def test_an_impossible_tap_is_refused(two, cause):
    with pytest.raises(InputError, match=cause):
        number_cards(UNSURE, MIDDLES[0], two)
