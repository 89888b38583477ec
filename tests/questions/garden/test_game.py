from dataclasses import replace

import numpy as np
import pytest

from scorer.errors import InputError
from scorer.questions.garden import NO_PLOT, Answer, Question, assess, assess_cards, marked
from scorer.questions.garden.game import ADVANCED
from scorer.questions.garden.rescoring import rescore
from scorer.rules import Garden, Kind, Plot, Side, garden_from_text, score_gardens
from scorer.vision.garden.beliefs import Beliefs
from scorer.vision.garden.grid import Grid
from scorer.vision.garden.labels import KINDS, to_plot
from scorer.vision.garden.result import GardenReading
from tools.benchmark.first_night import scored, settle

PLANT = "root flower fruit"


def reading(text, doubts=None, alike=()):
    """`doubts` has for a cell the chance of being another plot, or none. The cells in `alike` look the same."""
    garden, doubts = garden_from_text(text), doubts or {}
    confidence, others = ({cell: doubt[n] for cell, doubt in doubts.items()} for n in (0, 1))
    beliefs = Beliefs.of_labels(garden.plots, {cell: 1 - chance for cell, chance in confidence.items()}, others)
    looks = np.array([[cell in alike] for cell in beliefs.cells], float)
    return GardenReading(garden, Grid(np.eye(3) * (50, 50, 1)), beliefs=replace(beliefs, kind_embeddings=looks))


def sided(kind, **sides):
    return Plot(kind, tuple(Side(sides.get(edge, "open")) for edge in ("top", "right", "bottom", "left")))


def test_a_doubt_that_changes_no_line_is_neither_marked_nor_asked():
    assessment = assess([reading(PLANT, {(0, 0): (0.4, sided(Kind.ROOT, left="closed"))})])
    assert assessment.question is None
    assert assessment.standings[0].confidence == 1 and not assessment.standings[0].unsure


def test_a_doubt_that_changes_a_line_is_asked_and_its_answer_settles_the_score():
    doubtful = reading(PLANT, {(0, 1): (0.25, sided(Kind.FLOWER, right="closed"))})
    before = assess([doubtful])
    assert before.question == Question(0, (0, 1), "right")
    assert before.question.likely[:2] == ("joined", "apart")
    assert before.standings[0].lines == pytest.approx(dict.fromkeys(before.standings[0].lines, 1) | {"plants": 0.75})
    assert marked(doubtful).to_json()["confidence"] == 0.75 and marked(doubtful).unsure == {(0, 1)}
    after = assess([doubtful], [Answer(before.question, "apart")])
    assert after.question is None and after.standings[0].confidence == 1
    assert score_gardens([("", after.standings[0].garden)]).players[0].total == 0


def test_what_matters_depends_on_the_rules_and_on_own_counts():
    ponds = reading("water water", {(0, 0): (0.3, sided(Kind.WATER, right="closed"))})
    assert assess([ponds], rules={"pools"}).question
    assert not assess([ponds], rules=()).question
    assert not assess([replace(ponds, garden=replace(ponds.garden, overrides={"pools": 4}))], rules={"pools"}).question


def test_one_answer_settles_its_look_alikes_in_every_garden():
    doubtful = reading("statue flower fruit", {(0, 0): (0.3, Plot(Kind.ROOT))}, alike=[(0, 0)])
    stranger = reading("statue flower fruit", {(0, 0): (0.3, Plot(Kind.ROOT))})
    after = assess([doubtful, doubtful, stranger], [Answer(Question(0, (0, 0), "kind"), "root")])
    assert [one.garden.plots[0, 0].kind for one in after.standings] == [Kind.ROOT, Kind.ROOT, Kind.STATUE]
    assert [one.decided[0, 0][0] for one in after.standings] == [True, False, False]
    assert after.question == Question(2, (0, 0), "kind")


def test_look_alikes_go_wrong_together():
    doubts = {(0, col): (0.2, Plot(Kind.GRAVEL)) for col in range(4)}
    apart, together = (assess([reading("water " * 4, doubts, alike)]).standings[0].confidence for alike in ((), doubts))
    assert apart == pytest.approx(0.8**4, abs=0.05)
    assert 0.6 < together < 0.8


def test_two_errors_that_matter_only_together_are_asked_about():
    doubts = {(0, 0): (0.4, Plot(Kind.ROOT)), (0, 2): (0.4, Plot(Kind.FRUIT))}
    assessment = assess([reading("other flower other", doubts)])
    assert assessment.standings[0].confidence == pytest.approx(1 - 0.16, abs=0.04)
    assert assessment.question.cell in doubts


def test_the_winner_may_be_certain_while_a_total_is_not():
    doubtful = reading("water water water", {(0, 0): (0.3, Plot(Kind.OTHER))})
    clear = assess([doubtful, garden_from_text("gravel")], rules=())
    assert clear.winner_sure and clear.question and clear.standings[0].total == pytest.approx(0.7, abs=0.01)
    close = assess([doubtful, garden_from_text("water water water gravel")], rules=())
    assert not close.winner_sure and close.winner == pytest.approx(0.7, abs=0.01)


def test_a_plot_that_may_have_been_missed_is_asked_about():
    found = reading("water water")
    missed = replace(found, beliefs=replace(found.beliefs, present=np.array([1, 0.3])))
    assert marked(missed).garden.plots.keys() == {(0, 0)} and "missed" in marked(missed).warnings[0]
    question = assess([missed]).question
    assert (question, question.likely[0]) == (Question(0, (0, 1), "kind"), NO_PLOT)
    assert assess([missed], [Answer(question, "water")]).standings[0].garden == found.garden


def test_whose_paving_it_is_is_asked_only_at_a_diagonal():
    plots = {
        (0, 0): sided(Kind.OTHER, right="path"),
        (0, 1): Plot(Kind.OTHER),
        (1, 1): sided(Kind.OTHER, top="open", left="path"),
    }
    beliefs = Beliefs.of_labels(plots, {(0, 1): 0.7}, {(0, 1): sided(Kind.OTHER, left="path")})
    doubtful = GardenReading(Garden(plots), Grid(np.eye(3)), beliefs=beliefs)
    assert assess([doubtful]).question == Question(0, (0, 1), "left", own=True)
    assert assess([doubtful], rules={"path-diagonal"}).question is None


def test_a_correction_may_add_a_plot_and_a_later_answer_wins():
    kind, side = Question(0, (5, 5), "kind"), Question(0, (5, 5), "top", own=True)
    answers = [Answer(kind, "gravel"), Answer(side, "closed"), Answer(kind, "water"), Answer(side, "path")]
    assert assess([reading(PLANT)], answers).standings[0].garden.plots[5, 5] == sided(Kind.WATER, top="path")


def test_an_answer_that_does_not_fit_its_question_is_refused():
    with pytest.raises(InputError, match="path, joined or apart"):
        Answer(Question(0, (0, 0), "top"), "open")


def random_labels(rng, count):
    return np.c_[rng.integers(len(KINDS) + 1, size=count), rng.choice(3, (count, 4), p=[0.6, 0.2, 0.2])]


@pytest.mark.parametrize("seed", range(20))
def test_rescoring_agrees_with_the_rules(seed):
    rng, cells = np.random.default_rng(seed), [divmod(n, 4) for n in range(16)]
    rules = frozenset(rng.choice([*sorted(ADVANCED), "own-flower", "path-network", "path-diagonal"], 4).tolist())
    labels = random_labels(rng, 16)
    garden = Garden({cell: to_plot(label) for cell, label in zip(cells, labels, strict=True) if label[0] < len(KINDS)})
    assert rescore(cells, labels[None], rules)[0].tolist() == list(
        score_gardens([("", garden)], rules).players[0].points.values()
    )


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
    beliefs = Beliefs.of_labels(garden.plots, dict.fromkeys(misread, 0.55), misread)
    assessment, _ = settle([GardenReading(garden, Grid(np.eye(3)), beliefs=beliefs)], [truth])
    assert scored(assessment.standings[0].garden, truth)


def test_teaching_asks_of_every_doubt_and_leaves_the_rest_undecided():
    doubts = {(0, 0): (0.3, sided(Kind.ROOT, left="closed")), (0, 1): (0.01, Plot(Kind.FRUIT))}
    cards = reading("root flower\nwater water", doubts).beliefs
    question = assess_cards([cards]).question
    assert question == Question(0, (0, 0), "left", own=True)
    after = assess_cards([cards], [Answer(question, "closed")])
    assert after.question is None
    assert {cell: decided for cell, decided in after.photos[0].decided.items() if any(decided)} == {
        (0, 0): (False,) * 4 + (True,)
    }


def test_an_unpaved_side_of_gravel_says_nothing_of_whether_its_look_alikes_are_open():
    beliefs = Beliefs.of_labels({(0, 0): Plot(Kind.GRAVEL), (0, 2): Plot(Kind.FLOWER)}, {}, {})
    sides = np.tile([0.02, 0.9, 0.08], (2, 4, 1))  # no vine shows on either
    beliefs = replace(beliefs, sides=sides, side_embeddings=np.ones((2, 4, 1)))
    [after] = assess_cards([beliefs], [Answer(Question(0, (0, 0), "top", own=True), "open")]).photos
    assert after.plots[0, 2].sides == (Side.CLOSED,) * 4
    assert after.decided[0, 0][1]
