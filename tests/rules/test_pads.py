"""The pads agree with the rules, and know what cannot be."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorer.rules import Die, Flower, score_flower
from scorer.rules.flower import CARD_VALUES, COLOURS
from scorer.rules.pads import FLOWER_PAD, GARDEN_PAD
from scorer.rules.switches import ADVANCED

COUNTS = {
    "#plants": 2,
    "#water": 3,
    "#path": 7,
    "#gravel": 4,
    "#sculpture": 1,
    "#statues": 2,
    "#wildlife": 3,
    "#pools": 2,
}
HAND = st.lists(st.tuples(st.integers(1, 6), st.sampled_from(CARD_VALUES)), min_size=11, max_size=11)


def test_a_garden_is_worked_out_from_its_counts():
    [column] = GARDEN_PAD.columns([COUNTS], ADVANCED | {"statues-score"})
    assert column.points == {
        "plants": 10,
        "water": 9,
        "path": 7,
        "gravel": -8,
        "sculpture": 5,
        "wildlife": 6,
        "pools": 4,
    }
    assert not column.fault


@pytest.mark.parametrize(("name", "count"), [("#pools", 1), ("#pools", 4), ("#sculpture", 5)])
def test_counts_that_no_garden_can_have_are_a_fault_only_while_their_line_is_in_play(name, count):
    faults = [next(GARDEN_PAD.columns([COUNTS | {name: count}], rules)).fault for rules in (ADVANCED, frozenset())]
    assert list(map(bool, faults)) == [True, False]


@given(st.lists(HAND, min_size=2, max_size=3), st.sampled_from([frozenset(), frozenset({"split-ties"})]))
def test_the_dandelions_pad_scores_as_the_dice_do(hands, rules):
    counts = [Counter() for _ in hands]
    for own, hand in zip(counts, hands, strict=True):
        for pips, card in hand:
            own.update({f"#dice-{card}": 1, f"#pips-{card}": pips})
    flower = Flower(tuple(Die(colour, *die) for colour, hand in zip(COLOURS, hands, strict=False) for die in hand))
    expected = [(player.points, "") for player in score_flower(flower, rules).players]
    assert [column[:2] for column in FLOWER_PAD.columns(counts, rules)] == expected


def test_only_whoever_has_most_dice_on_a_card_is_asked_for_pips():
    ann, bo, cy = FLOWER_PAD.columns([{"#dice-8": 11}, {"#dice-8": 10, "#dice-1": 1, "#pips-1": 6}, {}], frozenset())
    assert ("card 8" in ann.fault, bo.fault, "#pips-8" in bo.idle, cy.fault) == (True, "", True, "has 0 dice, not 11")
