import json
from dataclasses import replace

import numpy as np
import pytest

from scorer.questions.dandelions import About, Decided, Doubt, assess, marked
from scorer.questions.dandelions.game import MISSED
from scorer.questions.dandelions.posterior import GARDENS
from scorer.questions.dandelions.rescoring import rescore
from scorer.rules import Die, Flower, score_flower
from scorer.rules.flower import CARD_VALUES, COLOURS
from scorer.vision.dandelions.beliefs import DieBeliefs
from scorer.vision.dandelions.result import UNSURE_VALUES, FlowerReading, SeenCard, SeenDie

CARDS = tuple(SeenCard(value, (value, 0), ()) for value in CARD_VALUES)


def seen(place, colour, value, garden, **doubts):
    beliefs = DieBeliefs(1, {value: 1}, {colour: 1}, {garden: 1})
    return SeenDie(Die(colour, value, garden), (place * 20, 0), 10, beliefs=replace(beliefs, **doubts))


def game(changed=None, **fields):
    """Yellow (dice 0 to 10) holds card 8 and wins by far. Green (11 to 21) holds card 1, and has one die on card 8."""
    dice = [seen(n, "yellow", 3, 8) for n in range(11)] + [
        seen(n, "green", 2, 8 if n == 11 else 1) for n in range(11, 22)
    ]
    for index, doubts in (changed or {}).items():
        dice[index] = replace(dice[index], beliefs=replace(dice[index].beliefs, **doubts))
    return FlowerReading(tuple(dice), CARDS, **fields)


@pytest.mark.parametrize("split", [False, True])
def test_rescoring_agrees_with_the_rules(split):
    dice = np.random.default_rng(0).integers((0, 1, 0, 0), (2, 3, 3, 6), (200, 20, 4))
    for rows, points in zip(dice.tolist(), rescore(dice, np.tile(CARD_VALUES, (200, 1)), 3, split), strict=True):
        flower = Flower(tuple(Die(COLOURS[c], pips, GARDENS[card] or None) for there, pips, c, card in rows if there))
        for player in score_flower(flower, ["split-ties"] * split).players:
            assert [line.points for line in player.lines] == points[COLOURS.index(player.name)].tolist()


def test_only_pips_that_score_are_asked_about():
    reading = game({0: {"values": {3: 0.7, 5: 0.3}}, 11: {"values": {2: 0.5, 6: 0.5}}})
    found = assess(reading)
    assert found.doubts == (Doubt(About.DIE, 0),)
    assert found.likely_dice[found.question] == (Die("yellow", 3, 8), Die("yellow", 5, 8))
    assert found.confidence == found.lines["yellow"]["seed"] == found.totals["yellow"] == pytest.approx(0.7, abs=0.03)
    assert found.lines["yellow"]["sprout"] == found.totals["green"] == found.winner == 1
    assert [index for index, one in enumerate(marked(reading).dice) if one.unsure] == [0]
    assert marked(reading).to_json()["confidence"] == round(found.confidence, 3)

    assert assess(reading, overrides={"yellow": {"seed": 33}}).confidence == 1
    first, *rest = reading.dice
    answered = assess(replace(reading, dice=(first.decided(Die("yellow", 5, 8)), *rest)))
    assert (answered.confidence, answered.question) == (1, None)


def test_the_count_settles_one_doubtful_colour_but_not_a_pair():
    torn = {"colours": {"yellow": 0.5, "green": 0.5}}
    assert assess(game({0: torn})).sure
    assert assess(game({0: torn, 12: torn})).confidence == pytest.approx(0.5, abs=0.04)


def test_a_short_colour_is_in_doubt_until_a_person_has_counted():
    short = replace(game(), dice=game().dice[:-1])
    assert assess(short).doubts == (Doubt(About.COUNT, colour="green"),)
    assert assess(short).confidence < 0.2
    assert assess(short, Decided(counts=frozenset({"green"}))).confidence == 1


def test_a_faint_die_is_asked_about_where_one_is_missing():
    faint = seen(30, "green", 4, 1, there=0.08)
    assert assess(game(faint=(faint,))).sure
    short = replace(game(faint=(faint,)), dice=game().dice[:-1])
    assert assess(short).question == Doubt(About.FAINT, 0)
    assert MISSED in marked(short).warnings
    assert assess(short, Decided(absent=frozenset({0}))).question.about is About.COUNT
    assert assess(replace(short, dice=(*short.dice, faint.decided(faint.die)))).confidence == 1


def test_doubtful_values_are_one_question_and_mark_every_die_for_programs():
    reading = game({0: {"values": {3: 0.7, 5: 0.3}}}, numberings={CARD_VALUES: 0.6, (8, 5, 3, 2, 1): 0.4})
    found = assess(reading)
    assert found.doubts == (Doubt(About.VALUES), Doubt(About.DIE, 0))
    assert found.winner == pytest.approx(0.6, abs=0.04) and not found.winner_sure
    assert sum(one.unsure for one in found.applied_to(reading).dice) == 1
    assert all(piece.unsure for piece in (*marked(reading).dice, *marked(reading).cards))
    settled = assess(reading, Decided(values=True)).applied_to(marked(reading))
    assert UNSURE_VALUES not in settled.warnings and not any(card.unsure for card in settled.cards)


def test_a_doubtful_name_is_asked_and_settled_by_renaming():
    green = ("green", "green")
    reading = game(namings={(("yellow", "yellow"), green): 0.7, (("yellow", "orange"), green): 0.3})
    found = assess(reading)
    assert found.doubts == (Doubt(About.NAME, colour="yellow"),)
    assert found.likely_names["yellow"] == ("yellow", "orange")
    assert found.totals["green"] == 1 and not found.winner_sure
    renamed, decided = marked(reading).renamed({"yellow": "orange"}), Decided(names=frozenset({"orange"}))
    assert assess(renamed, decided).confidence == 1
    assert assess(renamed, decided).applied_to(renamed).warnings == ()
    assert Decided.from_json(json.loads(json.dumps(decided.to_json()))) == decided


def test_a_reading_saved_without_beliefs_keeps_its_doubts():
    saved = game().to_json()
    assert assess(FlowerReading.from_json(saved)).confidence == 1
    saved["dice"][3]["unsure"] = saved["gardens"][0]["unsure"] = True
    assert assess(FlowerReading.from_json(saved)).doubts == (Doubt(About.VALUES), Doubt(About.DIE, 3))


def test_dice_entered_by_hand_are_certain_and_dice_read_without_cards_are_not():
    assert assess(FlowerReading((SeenDie(Die("green", 1, 5), (0, 0), 0),))).confidence == 1
    assert assess(FlowerReading(())).question is None
    loose = FlowerReading(tuple(replace(seen(n, "red", 1, 0), die=Die("red", 1, None)) for n in range(4)))
    assert marked(loose).score_confidence < 0.01
