import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from scorer.vision.dandelions.classify.colours import name_colours


@given(st.floats(-11, 6), st.integers(0, 99), st.sampled_from([(0, 1, 2), (0, 1), (0, 2), (1, 2)]))
def test_the_three_colours_are_told_apart_under_any_lamp(cast, seed, playing):
    rng = np.random.default_rng(seed)
    which = rng.permutation(np.repeat(playing, 11))
    hues = np.array([51, 24, 120])[which] + (cast + rng.uniform(-3, 3, len(which))) * np.array([1, 1, 3])[which]
    names, _ = name_colours(np.column_stack([hues, np.full((len(which), 2), 0.7)]), {})
    assert names == [("yellow", "orange", "green")[index] for index in which]


def test_other_dice_get_their_own_names():
    bodies = np.array([(215, 0.8, 0.6), (-5, 0.8, 0.7), (40, 0.03, 0.9), (200, 0.05, 0.1)])
    assert name_colours(bodies, {}, in_game=False)[0] == ["blue", "red", "white", "black"]


def test_an_amber_lamp_does_not_make_the_sets_red_orange_and_yellow():
    bodies = np.column_stack([np.repeat([14, 31, 50], 11), np.full((33, 2), 0.7)])
    assert name_colours(bodies, {})[0][::11] == ["orange", "yellow", "green"]
