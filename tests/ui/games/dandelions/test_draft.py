import json
from collections import Counter
from dataclasses import replace

import pytest

from scorer.errors import InputError
from scorer.rules import Die
from scorer.ui.games.dandelions import draft as edits
from scorer.ui.games.dandelions.draft import FlowerDraft
from scorer.ui.games.dandelions.faces import initial, paint
from scorer.ui.games.dandelions.inference import label
from scorer.ui.games.dandelions.tags import tag_places
from scorer.ui.state.table import Seat
from scorer.vision.dandelions.result import SeenCard, SeenDie


def draft(*dice, unsure=()):
    return FlowerDraft({n: SeenDie(Die(*die), (10.0 * n, 5.0), 8.0, n in unsure) for n, die in enumerate(dice)})


def counts(flower):
    return Counter(die.colour for die in flower.flower.dice)


def test_a_die_keeps_its_number_when_another_is_removed():
    changed = edits.with_die(edits.removed(draft(("green", 1, 1), ("green", 2, 1)), 0), 1, Die("green", 6, 8))
    assert FlowerDraft.from_json(json.loads(json.dumps(changed.to_json()))) == changed
    assert changed.flower.dice == (Die("green", 6, 8),)


def test_a_die_entered_by_hand_is_scored_but_not_taught():
    cards = tuple(SeenCard(value, (9.0 * value, 0), ()) for value in (1, 2, 3, 5, 8))
    both = edits.added(replace(draft(("green", 1, 1)), cards=cards), Die("yellow", 3, 5))
    assert len(both.flower.dice) == 2
    assert [die["colour"] for die in label(Seat(1, both.to_json()))["dice"]] == ["green"]


def test_a_renamed_colour_takes_its_own_counts_along():
    renamed = edits.recoloured(edits.with_override(draft(("green", 1, 1)), "green", "seed", 9), "green", "blue")
    assert (counts(renamed), renamed.overrides) == ({"blue": 1}, {"blue": {"seed": 9}})


@pytest.mark.parametrize(
    ("yellow", "orange", "after"), [(11, 10, {"orange": 11, "yellow": 10}), (4, 7, {"orange": 11})]
)
def test_renaming_to_a_colour_in_use_swaps_two_sets_and_joins_two_halves(yellow, orange, after):
    table = draft(*[("yellow", 1, 1)] * yellow, *[("orange", 1, 1)] * orange)
    assert counts(edits.recoloured(table, "yellow", "orange")) == after


def test_a_colour_needs_a_name():
    assert edits.colour_name("  Sky  BLUE ") == "sky blue"
    with pytest.raises(InputError, match="1 to 40"):
        edits.colour_name("  ")


def test_a_new_die_takes_the_colour_that_is_short():
    assert draft(*[("yellow", 1, 1)] * 11, *[("green", 1, 1)] * 10).short_colour == "green"


def test_every_colour_has_letters_of_its_own_and_a_paint():
    colours = ["green", "grey", "gold", "orange"]
    assert [initial(colour, colours) for colour in ("gold", "orange")] == ["Go", "O"]
    assert initial("green", colours) != initial("grey", colours)
    assert paint("x);background:url(y") == paint("silver")


def test_a_draft_survives_being_taken_apart_for_undo():
    table = edits.with_override(draft(("sky blue", 1, None), ("green", 2, 8), unsure={1}), "sky blue", "seed", 0)
    assert edits.from_facts(edits.to_facts(table)) == table


def test_the_colour_buttons_keep_their_places():
    assert draft(("green", 1, 1)).palette == draft(("green", 1, 1), ("orange", 1, 1)).palette


def test_no_tag_lies_on_a_die_in_a_column_of_them():
    dice = {n: SeenDie(Die("green", 1, 1), (0.0, 22.0 * n), 20.0) for n in range(4)}
    for x, y in tag_places(dice, (16, 11)).values():
        assert all(abs(x - seen.at[0]) >= 18 or abs(y - seen.at[1]) >= 15.5 for seen in dice.values())
