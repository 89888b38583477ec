"""Whatever is done to a play can be undone, redone and stored."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorer.games import DANDELIONS, STRAWBERRY_SUNSET
from scorer.history.saved import from_record, to_record
from scorer.play import Answer, Play, Question, actions, dice
from scorer.play.seat import Seat
from scorer.questions.garden.answers import KIND_ANSWERS, OWN_ANSWERS, kind_is, side_is
from scorer.rules import Die, Kind, Plot
from tests.readings import flower_seat, garden_seat

GARDEN = garden_seat("root flower\nwater fruit", {(1, 0): (0.3, Plot(Kind.GRAVEL))})
START = Play.of(STRAWBERRY_SUNSET, (), [GARDEN, BY_HAND := Seat()])
seats, players = st.sampled_from([GARDEN.id, BY_HAND.id]), st.sampled_from("12")
cells = st.tuples(st.integers(0, 2), st.integers(0, 2))
doings = st.one_of(
    st.builds(kind_is, seats, cells, st.sampled_from(KIND_ANSWERS)),
    st.builds(side_is, seats, cells, st.integers(0, 3), st.sampled_from(OWN_ANSWERS)),
    st.builds(actions.Named, players, st.sampled_from(["", "Ann", "Zoë"])),
    st.builds(actions.Counted, players, st.just("path"), st.none() | st.integers(-3, 3)),
    st.builds(actions.Switched, st.sampled_from(["pools", "own-flower"]), st.booleans()),
    st.builds(actions.Turned, seats, st.integers(0, 3)),
    st.builds(actions.Grown, seats, cells),
    st.builds(actions.Noted, st.just("note"), st.text(max_size=3)),
)


@given(st.lists(doings, max_size=8))
def test_undo_and_redo_walk_the_same_tables(done):
    plays = [START]
    for action in done:
        plays += [later] if (later := plays[-1].after(action)) is not plays[-1] else []
    play = plays[-1]
    for earlier in plays[-2::-1]:
        play = play.undo()
        assert (play.table, play.sheet) == (earlier.table, earlier.sheet)
    assert play.to_undo() is None
    for later in plays[1:]:
        play = play.redo()
        assert play.table == later.table


@given(st.lists(doings, max_size=8))
def test_a_stored_play_is_the_same_play(done):
    play = START
    for action in done:
        play = play.after(action)
    again = from_record(to_record(play := play.undo()), Play)
    assert (again.sheet, again.unfinished, again.redo().sheet) == (play.sheet, play.unfinished, play.redo().sheet)


def test_a_confirmation_lapses_when_an_answer_before_it_is_undone():
    play = START.after(kind_is(BY_HAND.id, (0, 0), "water"), by="bo").after(
        kind_is(GARDEN.id, (1, 0), "water"), by="ann"
    )
    play = play.after(play.confirmation("deck"), by="bo")
    assert play.confirmed and play.after(actions.Named("1", "Ann")).confirmed and not play.undo("ann").confirmed


def test_dice_by_hand_are_no_result_until_each_colour_has_eleven_or_is_vouched_for():
    play = Play.of(DANDELIONS, (), [seat := Seat()])
    assert (play.unfinished, play.can_confirm) == ("empty", False)
    for colour, card in (("green", 8), ("yellow", 1)):
        play = play.after(dice.added(play, seat.id, Die(colour, 3, card)))
    assert (play.unfinished, play.winners) == ("incomplete", ())
    assert play.after(play.confirmation("deck")).winners == ("Green",)
    play = play.after(*(play.dismissal(play.seats[0], warning) for warning in play.warnings(play.seats[0])))
    assert play.winners == ("Green",)
    assert play.after(dice.added(play, seat.id, Die("green", 1, 1))).unfinished == "incomplete"


def test_a_read_flower_that_lacks_a_die_is_no_result_even_if_the_winner_is_plain():
    play = Play.of(DANDELIONS, (), [flower_seat(without=[21])])
    assert not play.winners and play.unfinished == "incomplete"
    assert play.after(Answer(Question(play.seats[0].id, "green", "count"), 10)).winners == ("Yellow",)


@pytest.mark.parametrize(("typed", "unfinished"), [(1, "empty"), (2, "incomplete"), (3, "incomplete"), (4, None)])
def test_a_score_pad_is_finished_once_every_field_is_filled(typed, unfinished):
    fields = [actions.Counted(player, line, 0) for line in ("sprout", "seed") for player in "12"]
    assert Play.of(DANDELIONS).after(actions.PadSized(2), *fields[:typed]).unfinished == unfinished
