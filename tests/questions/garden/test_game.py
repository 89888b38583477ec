from dataclasses import replace

import numpy as np
import pytest

from scorer.errors import InputError
from scorer.games import STRAWBERRY_SUNSET
from scorer.play import Answer, Play, Question, Teaching
from scorer.play.actions import Counted, Seated
from scorer.play.seat import Seat
from scorer.questions.garden.answers import NO_PLOT, kind_is, side_is
from scorer.rules import ADVANCED, Garden, Kind, Plot, Side, garden_from_text, score_gardens
from scorer.rules.rescoring import rescorer
from scorer.vision.garden.beliefs import Beliefs
from scorer.vision.garden.labels import KINDS, to_plot
from scorer.vision.garden.result import LayoutReading
from tests.questions.garden.test_learning import answered
from tests.readings import garden_seat
from tools.benchmark.player import true_answer

PLANT = "root flower fruit"


def game(*seats, rules=ADVANCED):
    return Play.of(STRAWBERRY_SUNSET, rules, seats)


def sided(kind, **sides):
    return Plot(kind, tuple(Side(sides.get(edge, "open")) for edge in ("top", "right", "bottom", "left")))


def test_a_doubt_that_changes_no_line_is_neither_marked_nor_asked():
    play = game(seat := garden_seat(PLANT, {(0, 0): (0.4, sided(Kind.ROOT, left="closed"))}))
    assert (play.question, play.estimate(seat).unsure) == (None, set()) and play.confidence > 0.999


def test_a_doubt_that_changes_a_line_is_asked_and_its_answer_settles_the_score():
    before = game(seat := garden_seat(PLANT, {(0, 1): (0.25, sided(Kind.FLOWER, right="closed"))}))
    assert before.question == Question(seat.id, (0, 1), "right")
    assert before.question.likely[:2] == ("joined", "apart")
    assert before.unsure_lines == {("1", "plants")}
    [reading] = before.readings()
    assert reading["confidence"] == 0.75 and ["unsure" in plot for plot in reading["plots"]] == [False, True, False]
    after = before.after(Answer(before.question, "apart"))
    assert (after.question, after.unsure_lines, after.sheet.players[0].total) == (None, set(), 0)


def test_what_matters_depends_on_the_rules_and_on_own_counts():
    ponds = garden_seat("water water", {(0, 0): (0.3, sided(Kind.WATER, right="closed"))})
    assert game(ponds, rules={"pools"}).question
    assert not game(ponds, rules=()).question
    assert not game(ponds, rules={"pools"}).after(Counted("1", "pools", 4)).question


def test_two_errors_that_matter_only_together_are_asked_about():
    doubts = {(0, 0): (0.4, Plot(Kind.ROOT)), (0, 2): (0.4, Plot(Kind.FRUIT))}
    play = game(garden_seat("other flower other", doubts))
    assert {question.piece for question in play.assessment.group} == set(doubts) and play.unsure_lines


def test_the_winner_may_be_certain_while_a_total_is_not():
    doubtful = garden_seat("water water water", {(0, 0): (0.3, Plot(Kind.OTHER))})
    clear = game(doubtful, Seat(position=garden_from_text("gravel")), rules=())
    assert clear.winners and clear.question and clear.confidence == pytest.approx(0.7, abs=0.01)
    close = game(doubtful, Seat(position=garden_from_text("water water water gravel")), rules=())
    assert not close.winners and not close.assessment.winner_sure


def test_a_plot_that_may_have_been_missed_is_asked_about():
    play = game(seat := garden_seat("water water", {(0, 1): (0.7, None)}))
    [reading] = play.readings()
    assert len(reading["plots"]) == 1 and "missed" in reading["warnings"][0]
    assert (play.question, play.question.likely[0]) == (Question(seat.id, (0, 1), "kind"), NO_PLOT)
    assert play.after(Answer(play.question, "water")).estimate(seat).position == seat.reading.garden


def test_what_a_warning_hides_is_asked_however_sure_the_reader_is_and_so_is_what_lies_beyond():
    play = game(seat := garden_seat("water water", warnings=("Glare.",), hidden=((0, 1),)))
    truth = garden_from_text("water water water gravel").plots
    assert play.confidence < 0.5 and play.photo_warnings(seat) == ["Glare."]
    while question := play.question:
        play = play.after(Answer(question, true_answer(question, truth)))
    assert play.estimate(seat).position.plots == truth and play.photo_warnings(seat) == []


def test_beyond_a_plot_that_the_reader_missed_more_are_looked_for():
    play = game(seat := garden_seat("water")).after(kind_is(seat.id, (0, 1), "water"))
    truth = garden_from_text("water water water gravel").plots
    while question := play.question:
        play = play.after(Answer(question, true_answer(question, truth)))
    assert play.estimate(seat).position.plots == truth


def test_whose_paving_it_is_is_asked_only_at_a_diagonal():
    seat = garden_seat("other=r other\n. other=l", {(0, 1): (0.3, sided(Kind.OTHER, left="path"))})
    assert game(seat).question == Question(seat.id, (0, 1), "left", own=True)
    assert game(seat, rules={"path-diagonal"}).question is None


def asked_to_the_end(play):
    _, sheets = answered(play, {seat.id: seat.reading.garden.plots for seat in play.seats})
    return {answer.question for sheet in sheets for answer in sheet}


@pytest.mark.parametrize(
    ("kind", "doubt", "asked_when_new", "asked_when_known"),
    [
        ("statue", 0.015, True, True),
        ("statue", 0.004, False, False),
        ("water", 0.004, True, False),
        ("water", 0.001, False, False),
        ("gravel", 0, True, False),
    ],
)
def test_which_kinds_a_clean_sheet_does_not_vouch_for(kind, doubt, asked_when_new, asked_when_known):
    other = Plot(Kind.GRAVEL if kind == "statue" else Kind.OTHER)
    doubts = {(0, col): (0.04, Plot(Kind.OTHER)) for col in range(12)} | {(0, 12): (doubt, other)}
    for known, asked in ((False, asked_when_new), (True, asked_when_known)):
        seat = garden_seat("water " * 12 + kind, doubts, known=known)
        assert (Question(seat.id, (0, 12), "kind") in asked_to_the_end(game(seat))) is asked


@pytest.mark.parametrize(("doubt", "asked"), [(0.015, True), (0.005, False)])
def test_a_clean_sheet_of_greater_doubts_does_not_vouch_for_an_edge_in_slight_doubt(doubt, asked):
    paved = sided(Kind.OTHER, top="path")
    doubts = {(0, col): (0.04, paved) for col in range(12)} | {(0, 12): (doubt, paved)}
    seat = garden_seat("other " * 13, doubts, known=False)
    assert (Question(seat.id, (0, 12), "top") in asked_to_the_end(game(seat))) is asked


@pytest.mark.parametrize(("doubt", "asked"), [(0.015, True), (0.005, False)])
def test_a_side_that_teaching_left_in_slight_doubt_is_asked_once_it_matters(doubt, asked):
    doubts = {(0, 1): (doubt, sided(Kind.FLOWER, right="closed"))}
    assert bool(game(garden_seat(PLANT, doubts)).question) is asked
    assert game(garden_seat("other flower fruit", doubts)).question is None


@pytest.mark.parametrize("known", [False, True])
def test_on_a_new_card_a_slight_doubt_of_whose_paving_it_is_is_asked(known):
    seat = garden_seat("other=r other\n. other=l", {(0, 1): (0.008, sided(Kind.OTHER, left="path"))}, known=known)
    assert (Question(seat.id, (0, 1), "left", own=True) in asked_to_the_end(game(seat))) is not known


def test_a_plant_that_is_joined_in_two_ways_is_checked_although_no_join_is_decisive():
    truth = garden_from_text("root|rb flower\nflower fruit").plots
    # The path is counted by hand, or each join would be asked about as a possible path.
    play = game(garden_seat("root flower\nflower fruit", known=False)).after(Counted("1", "path", 0))
    assert play.sheet.players[0].points["plants"] == 5
    while question := play.question:
        play = play.after(Answer(question, true_answer(question, truth)))
    assert play.sheet.players[0].points["plants"] == 0 and not play.unsure_lines


def test_whose_paving_it_is_is_always_asked_where_the_photo_hides_the_plot():
    # Either strip alone could lie on the other plot with no change, but with both moved they meet only diagonally.
    truth = garden_from_text("other=r other\nother other=l").plots
    play = game(garden_seat("other other=l\nother=r other=l", warnings=("Glare.",), hidden=((0, 1), (1, 0))))
    while question := play.question:
        play = play.after(Answer(question, true_answer(question, truth)))
    assert play.sheet.players[0].points["path"] == 1 and not play.unsure_lines


def test_a_correction_may_add_a_plot_and_a_later_answer_wins():
    play = game(seat := garden_seat(PLANT))
    for kind, side in (("gravel", "closed"), ("water", "path")):
        play = play.after(kind_is(seat.id, (5, 5), kind), side_is(seat.id, (5, 5), 0, side))
    assert play.estimate(seat).position.plots[5, 5] == sided(Kind.WATER, top="path")


def test_a_garden_takes_plots_up_to_its_limit_whatever_was_said_of_its_edges():
    play = game(seat := garden_seat(PLANT)).after(Answer(Question(seat.id, (0, 0), "right"), "apart"))
    play = play.after(*(kind_is(seat.id, divmod(20 + n, 20), "gravel") for n in range(197)))
    with pytest.raises(InputError, match="at most 200 plots"):
        play.after(kind_is(seat.id, (0, 3), "gravel"))


def test_an_answer_that_does_not_fit_its_question_is_refused():
    with pytest.raises(InputError, match="path, joined or apart"):
        game(seat := garden_seat(PLANT)).after(Answer(Question(seat.id, (0, 0), "top"), "open"))


def random_labels(rng, count):
    return np.c_[rng.integers(len(KINDS) + 1, size=count), rng.choice(3, (count, 4), p=[0.5, 0.15, 0.35])]


@pytest.mark.parametrize("seed", range(20))
def test_rescoring_agrees_with_the_rules(seed):
    rng, cells = np.random.default_rng(seed), [divmod(n, 4) for n in range(16)]
    rules = frozenset(rng.choice([*sorted(ADVANCED), "own-flower", "path-network", "path-diagonal"], 4).tolist())
    labels = random_labels(rng, 16)
    plots = {cell: to_plot(label) for cell, label in zip(cells, labels, strict=True) if label[0] < len(KINDS)}
    cell, other = cells[seed % 16], to_plot(random_labels(rng, 1)[0] % (len(KINDS), 3, 3, 3, 3))
    before, after = (
        score_gardens([("", Garden(one))], rules).players[0].points for one in (plots, plots | {cell: other})
    )
    assert (scorer := rescorer(Garden(plots), rules)).points == before
    assert scorer.gains(((cell, other),)) == {
        line: after[line] - before[line] for line in before if after[line] != before[line]
    }


@pytest.mark.parametrize("seed", range(10))
def test_true_answers_bring_any_doubtful_garden_to_its_score(seed):
    rng, cells = np.random.default_rng(seed), [divmod(n, 3) for n in range(9)]
    truth, wrong = (
        {
            cell: to_plot(label % (len(KINDS), 3, 3, 3, 3))
            for cell, label in zip(cells, random_labels(rng, 9), strict=True)
        }
        for _ in range(2)
    )
    misread = {cell: truth[cell] for cell in cells[seed % 7 :][:2]}
    garden = Garden(truth | {cell: wrong[cell] for cell in misread})
    play = game(garden_seat(garden, {cell: (0.45, plot) for cell, plot in misread.items()}))
    while question := play.question:
        play = play.after(Answer(question, true_answer(question, truth)))
    assert play.sheet.players[0].points == score_gardens([("", Garden(truth))], ADVANCED).players[0].points


def teaching(beliefs):
    seat = Seat(number=1, reading=LayoutReading(np.zeros((len(beliefs.cells), 4, 2)), beliefs))
    return Teaching(STRAWBERRY_SUNSET).after(Seated((seat,))), seat


def test_teaching_known_cards_again_asks_only_of_doubts_and_leaves_the_rest_undecided():
    doubts = {(0, 0): (0.3, sided(Kind.ROOT, left="closed")), (0, 1): (0.005, Plot(Kind.FRUIT))}
    before, seat = teaching(garden_seat("root flower\nwater water", doubts).reading.beliefs)
    assert before.question == Question(seat.id, (0, 0), "left", own=True)
    after = before.after(Answer(before.question, "closed"))
    assert after.question is None
    decided = {cell: parts for cell, parts in after.estimate(seat).decided.items() if any(parts)}
    assert decided == {(0, 0): (False,) * 4 + (True,)}


def test_an_unpaved_side_of_gravel_says_nothing_of_whether_its_look_alikes_are_open():
    beliefs = Beliefs.of_labels({(0, 0): Plot(Kind.GRAVEL), (0, 2): Plot(Kind.FLOWER)})
    sides = np.tile([0.02, 0.9, 0.08], (2, 4, 1))  # no vine shows on either
    before, seat = teaching(replace(beliefs, sides=sides, side_embeddings=np.ones((2, 4, 1))))
    after = before.after(side_is(seat.id, (0, 0), 0, "open")).estimate(seat)
    assert after.position.plots[0, 2].sides == (Side.CLOSED,) * 4
    assert after.decided[0, 0][1]
