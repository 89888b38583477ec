from itertools import combinations

import cv2
import numpy as np
import pytest

from scorer.vision.dandelions.cards.shapes import PENTAGON
from scorer.vision.dandelions.classify.bodies import Bodies
from scorer.vision.dandelions.classify.colours import name_colours
from scorer.vision.dandelions.classify.lighting import Whites
from scorer.vision.dandelions.classify.palette import usual_hsv
from scorer.vision.dandelions.parameters import PARAMS

HUES = {"yellow": 51, "orange": 24, "green": 120}
GAMES = [("yellow", "orange", "green"), ("yellow", "orange"), ("yellow", "green"), ("orange", "green")]


def even(warmth):
    return lambda at: np.full(len(at), warmth)


def lamp_and_window(at):
    return 0.1 + 0.35 * np.tanh(at @ (0.8, 0.6) / 50)


def named(hsv, light=None, taught=None, seed=0, burnt=0):
    """Dice of these colours strewn over a flower of white cards. Without `light` there is no flower."""
    at = np.random.default_rng(seed).uniform(-130, 130, (len(hsv), 2))
    rgb = cv2.cvtColor(np.array([hsv], np.float32), cv2.COLOR_HSV2RGB)[0]
    rgb = rgb * np.exp(np.outer((light or even(0))(at), (0.6, 0, -1)))
    bodies = Bodies(at, rgb, rgb, np.full(len(at), burnt), rgb.max(1) > 0.4)
    whites = Whites(PENTAGON * 100, light(PENTAGON * 100)) if light else None
    return name_colours(bodies, np.ones(len(hsv), bool), taught or {}, whites, PARAMS)


def plastic(hues, spread=2, seed=0):
    return [
        (hue + stray, 0.65, 0.7)
        for hue, stray in zip(hues, np.random.default_rng(seed).normal(0, spread, len(hues)), strict=True)
    ]


@pytest.mark.parametrize("light", [even(0), even(0.5), even(-0.35), lamp_and_window])
@pytest.mark.parametrize("players", GAMES)
def test_the_colours_are_told_apart_under_any_light(light, players):
    names = list(players) * 11
    assert named(plastic([HUES[name] for name in names]), light).names == names


@pytest.mark.parametrize("light", [None, even(0), lamp_and_window])
@pytest.mark.parametrize("seed", range(3))
def test_twenty_two_dice_of_one_colour_are_not_split(light, seed):
    assert len(set(named(plastic([36] * 22, 4, seed), light, seed=seed).names)) == 1


def test_a_name_between_two_is_in_doubt_until_it_is_taught():
    dice = plastic([36, 120] * 11)
    assert max(named(dice, even(0)).namings.values()) < 0.9
    taught = named(dice, even(0), {"orange": usual_hsv(36), "yellow": usual_hsv(58), "green": usual_hsv(120)})
    assert taught.names[:2] == ["orange", "green"]
    assert max(taught.namings.values()) > 0.95


def test_a_die_between_two_sets_is_in_doubt():
    colouring = named(plastic([37.5] + [24] * 10 + [51] * 11), even(0))
    assert max(colouring.probabilities[0].values()) < 0.9 < colouring.probabilities[1]["orange"]


def test_other_dice_get_their_own_names():
    dice = [(215, 0.8, 0.6), (355, 0.8, 0.7), (40, 0.03, 0.9), (200, 0.05, 0.1)]
    assert named(dice).names == ["blue", "red", "white", "black"]
    assert named(plastic([215, 51] * 11), even(0)).names[:2] == ["blue", "yellow"]


PLASTICS = {
    "red": (357, 0.85, 0.75),
    "pink": (340, 0.4, 0.95),
    "purple": (280, 0.6, 0.6),
    "blue": (215, 0.75, 0.7),
    "white": (40, 0.03, 0.95),
    "black": (200, 0.05, 0.12),
}


@pytest.mark.parametrize("players", list(combinations(PLASTICS, 3)))
def test_any_three_colours_are_told_apart_and_named(players):
    names = list(players) * 11
    strays = np.random.default_rng(0).normal(0, (2, 0.01, 0.02), (33, 3))
    assert named((np.array([PLASTICS[name] for name in names]) + strays).clip(0, 359.9), even(0)).names == names


def test_two_shades_of_one_hue_are_two_sets_but_a_few_dice_in_shadow_are_none():
    pale, deep = (120, 0.3, 0.9), (120, 0.9, 0.35)
    names = named([pale, deep, (24, 0.8, 0.9)] * 11, even(0)).names
    assert len(set(names)) == 3 and names == names[:3] * 11
    assert named([pale] * 8 + [deep] * 3 + [(24, 0.8, 0.9)] * 11, even(0)).names == ["green"] * 11 + ["orange"] * 11


def test_loose_orange_and_yellow_dice_are_told_apart_beside_white_ones():
    white = [(hue, 0.07, 0.95) for hue in (20, 50, 70, 90, 130, 200, 60)]
    names = named([*white, *[(39, 0.75, 0.9)] * 5, *[(56, 0.85, 0.8)] * 2], None).names
    assert names == ["white"] * 7 + ["orange"] * 5 + ["yellow"] * 2


def test_white_dice_in_shade_are_not_black():
    assert named([(0, 0.03, 0.45)] * 3 + [(0, 0.03, 0.95)] * 3, None).names == ["white"] * 6
    assert named([(0, 0.03, 0.15)] * 3, None).names == ["black"] * 3
