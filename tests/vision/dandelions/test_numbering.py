import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorer.errors import InputError
from scorer.rules.flower import CARD_VALUES, Die
from scorer.vision.dandelions.cards import PENTAGON, Cards, standing_on
from scorer.vision.dandelions.frames import card_frames, through
from scorer.vision.dandelions.numbers import PLAIN, choose_values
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


def evidence(values, visible):
    return PLAIN * np.array(
        [[place in visible and values[place] == value for value in CARD_VALUES] for place in range(5)]
    )


@given(starts, directions, st.sets(starts, min_size=3))
def test_the_order_gives_the_covered_numbers(start, direction, visible):
    numbering = choose_values(evidence(laid(start, direction), visible))
    assert (numbering.values, numbering.sure) == (laid(start, direction), True)


@given(starts, directions, st.sets(starts, max_size=1))
def test_one_number_leaves_the_direction_open(start, direction, visible):
    assert not choose_values(evidence(laid(start, direction), visible)).sure


def test_five_plain_numbers_are_believed_out_of_order():
    assert choose_values(evidence((1, 3, 2, 5, 8), range(5))).values == (1, 3, 2, 5, 8)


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


def test_a_die_stands_on_a_card_at_its_brink_or_on_none():
    feet = np.array([MIDDLES[3], (145, 0), (170, 0)])
    places, near = standing_on(Cards(OUTLINES, clear=True), feet, np.full(3, 10))
    assert (places.tolist(), near.tolist()) == ([3, 0, -1], [False, True, False])


@given(st.floats(-0.002, 0.002), st.floats(0.7, 1), st.permutations(range(5)))
def test_a_corner_has_one_place_on_every_card_under_tilt(lean, squash, order):
    camera = np.array([[1, 0, 300], [0, squash, 300], [0, lean, 1]])
    outlines = tuple(through(camera, OUTLINES[place]) for place in order)
    frames = card_frames(outlines)
    corners = [through(np.linalg.inv(frame), outline[2]) for frame, outline in zip(frames, outlines, strict=True)]
    assert np.allclose(corners, np.array([40, 30]) / np.sqrt(80 * 60), atol=0.02)
