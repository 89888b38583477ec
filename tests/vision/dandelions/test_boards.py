"""Boards unlike those that the networks were trained on, and things that are no board."""

from dataclasses import replace

import numpy as np
import pytest

from scorer.deck import Deck
from scorer.vision.dandelions.pipeline import read, teach
from scorer.vision.photo.decode import Photo
from tests.vision.dandelions.test_pipeline import is_perfect
from tools.benchmark.stages import without
from tools.generator.dandelions.boards import unfamiliar_edition
from tools.generator.dandelions.loose import loose_dice
from tools.generator.dandelions.scene import photograph


def board(seed, shape, ground, dice, gap, paints=None, players=3):
    rng = np.random.default_rng([2001, seed])
    edition = unfamiliar_edition(rng, 4, shape, ground, dice)
    scene = photograph(rng, replace(edition, paints=paints or edition.paints), (1400, 1100), players, 0.1, 0.9, (gap,))
    return Photo(scene.picture), scene.label


PASTEL = {"yellow": (1, 0.95, 0.55), "orange": (1, 0.72, 0.5), "green": (0.6, 0.85, 0.6)}
BLUE_PIPS = {name: (np.array(body), np.array([0.05, 0.2, 0.8])) for name, body in PASTEL.items()}


def test_pastel_dice_are_not_taken_for_the_colour_of_their_pips(tmp_path):
    photo, label = board(0, "hexagon", "lawn", "pastel", 6, BLUE_PIPS)
    assert is_perfect(label, read(photo, Deck(tmp_path))[0])
    assert not is_perfect(label, read(photo, Deck(tmp_path), without("dandelions", "coloured-pips"))[0])


def test_cards_that_touch_and_bear_one_picture_are_taught(tmp_path):
    touching = 7, "arc", "paper", "usual", 0.2
    teach(*board(*touching, players=0), deck := Deck(tmp_path))
    photo, label = board(*touching)
    assert is_perfect(label, read(photo, deck)[0])


@pytest.mark.parametrize(("seed", "count"), [(7, 30), (22, 22), (27, 30)])
def test_heaps_of_dice_in_a_bowl_are_no_cards_and_none_is_lost(seed, count, tmp_path):
    [reading] = read(Photo(loose_dice(np.random.default_rng([1002, seed]), count, in_bowl=True)[0]), Deck(tmp_path))
    assert (reading.cards, len(reading.dice)) == ((), count)
