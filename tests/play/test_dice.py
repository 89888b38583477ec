from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorer.errors import InputError
from scorer.games import DANDELIONS
from scorer.play import Answer, Play, Question, dice
from scorer.play.actions import Counted, Named
from scorer.play.seat import Seat
from scorer.questions.dandelions.answers import corrected
from scorer.rules.flower import CARD_VALUES, Die
from scorer.vision.dandelions.cards.shapes import PENTAGON
from scorer.vision.dandelions.result import FlowerReading, SeenCard, SeenDie
from tests.readings import flower_seat

MIDDLES = [tuple(point) for point in PENTAGON * 100]
OUTLINES = tuple(
    np.array([(-40, -30), (40, -30), (40, 30), (-40, 30)]) @ [[x, y], [-y, x]] + (x * 100, y * 100) for x, y in PENTAGON
)
CARDS = tuple(SeenCard(CARD_VALUES[n], MIDDLES[n], tuple(map(tuple, OUTLINES[n]))) for n in range(5))
DICE = tuple(SeenDie(Die("green", 1, value), at, 10) for value, at in zip(CARD_VALUES, MIDDLES, strict=True))
starts, directions = st.integers(0, 4), st.sampled_from((1, -1))


def laid(start, direction):
    return tuple(CARD_VALUES[(place - start) * direction % 5] for place in range(5))


@given(starts, directions)
def test_two_taps_number_the_cards_and_their_dice(start, direction):
    answer = dice.numbering("", CARDS, MIDDLES[start], MIDDLES[(start + direction) % 5])
    now = corrected(Seat(reading=FlowerReading(DICE, CARDS), answers=(answer,)))
    assert tuple(dice.card_at(now.cards, at).value for at in MIDDLES) == laid(start, direction)
    assert tuple(die.garden for die in now.flower.dice) == laid(start, direction)


@pytest.mark.parametrize(
    ("two", "cause"), [(MIDDLES[0], "side by side"), (MIDDLES[2], "side by side"), ((0, 0), "no card")]
)
def test_an_impossible_tap_is_refused(two, cause):
    with pytest.raises(InputError, match=cause):
        dice.numbering("", CARDS, MIDDLES[0], two)


def by_hand(*colours):
    play = Play.of(DANDELIONS, (), [Seat()])
    for colour in colours:
        play = play.after(dice.added(play, play.seats[0].id, Die(colour, 1, 1)))
    return play


def renamed(play, old, new):
    answer = Answer(Question(play.seats[0].id, old, "name"), new)
    return play.after(*dice.renaming(play, answer), answer)


def test_a_die_keeps_its_number_when_another_is_removed_and_two_phones_can_correct_it():
    play = Play.of(DANDELIONS, (), [seat := flower_seat()])
    play = play.after(Answer(Question(seat.id, 0, "die"), None), Answer(Question(seat.id, 1, "value"), 6), by="ann")
    play = play.after(Answer(Question(seat.id, 1, "garden"), 2), by="bo")
    assert corrected(play.seats[0]).dice[1].die == Die("yellow", 6, 2)
    assert corrected(play.undo("ann").seats[0]).dice[1].die == Die("yellow", 3, 2)
    with pytest.raises(InputError, match="just been removed"):
        play.after(Answer(Question(seat.id, 0, "value"), 1))


def test_a_die_entered_by_hand_is_scored_but_has_no_place_to_be_taught_from():
    play = Play.of(DANDELIONS, (), [seat := flower_seat(without=[0])])
    [reading] = play.after(dice.added(play, seat.id, Die("yellow", 3, 5))).readings()
    assert [die["at"] is None for die in reading["dice"]] == [False] * 21 + [True]


def test_a_renamed_colour_takes_its_player_and_own_counts_along():
    play = renamed(by_hand("green").after(Counted("green", "seed", 9), Named("green", "Ann")), "green", "blue")
    assert [(place.key, place.player.name, place.player.total) for place in play.places] == [("blue", "Ann", 10)]


@pytest.mark.parametrize(
    ("yellow", "orange", "after"), [(11, 10, {"orange": 11, "yellow": 10}), (4, 7, {"orange": 11})]
)
def test_renaming_to_a_colour_in_use_swaps_two_sets_and_joins_two_halves(yellow, orange, after):
    play = renamed(by_hand(*["yellow"] * yellow, *["orange"] * orange), "yellow", "orange")
    assert Counter(die.colour for die in corrected(play.seats[0]).flower.dice) == after


def test_a_colour_needs_a_name():
    assert dice.colour_name("  Sky  BLUE ") == "sky blue"
    with pytest.raises(InputError, match="1 to 40"):
        dice.colour_name("  ")


@pytest.mark.parametrize(
    ("piece", "about", "text", "said"),
    [
        (3, "die", "sky blue 4 none", (3, "die", Die("sky blue", 4, None))),
        (3, "die", "none", (3, "die", None)),
        (None, "values", "8, 5, 3, 2, 1", (None, "values", (8, 5, 3, 2, 1))),
        ("green", "name", "mint", ("green", "name", "mint")),
        ("green", "count", "yes", ("green", "count", 11)),
        ("green", "count", "green 4 8", (22, "die", Die("green", 4, 8))),
        ("green", "count", "remove 12", (12, "die", None)),
        *((3, "die", text, None) for text in ("", "green 7 8", "green 4 4")),
        (None, "values", "1 1 2 3 5", None),
        ("green", "count", "remove 99", None),
    ],
)
def test_a_programs_answers(piece, about, text, said):
    question, now = Question("", piece, about), corrected(flower_seat())
    if said is None:
        with pytest.raises(InputError, match="is no answer"):
            dice.answer_from_text(question, text, now)
    else:
        assert dice.answer_from_text(question, text, now) == Answer(Question("", *said[:2]), said[2])
