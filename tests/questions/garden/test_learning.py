"""Contact sheets, and learning a deck from their answers."""

from dataclasses import replace

import numpy as np
import pytest

from scorer.games import STRAWBERRY_SUNSET
from scorer.play import Answer, Play, Teaching
from scorer.play.actions import Counted, Seated
from scorer.play.seat import Seat
from scorer.questions.garden.answers import kind_is
from scorer.rules import ADVANCED, Garden, Kind, Plot, Side, score_gardens
from scorer.rules.garden import JOINING
from scorer.vision.garden.beliefs import Beliefs
from scorer.vision.garden.labels import to_labels
from scorer.vision.garden.result import GardenReading, LayoutReading
from tests.readings import GRID
from tools.benchmark.player import true_answer

KINDS = [Kind.ROOT, Kind.FLOWER, Kind.FLOWER, Kind.FRUIT, Kind.WATER, Kind.GRAVEL]
PLANT = {(0, 0): Plot(Kind.ROOT), (0, 1): Plot(Kind.FLOWER), (0, 2): Plot(Kind.FRUIT)}


def dealt(rng, rows):
    def plot(kind):
        sides = [Side.OPEN, Side.OPEN, Side.CLOSED if kind in JOINING else Side.OPEN, Side.PATH]
        return Plot(kind, tuple(sides[n] for n in rng.integers(4, size=4)))

    return {divmod(n, 6): plot(KINDS[rng.integers(len(KINDS))]) for n in range(6 * rows)}


def as_read(plots, rng, blind=False, known=False):
    """Sure beliefs, with looks that tell the truth through noise. A `blind` reader sees no vine."""
    labels = to_labels(plots.values())
    unseen = {
        cell: Plot(one.kind, tuple(Side.CLOSED if s is Side.OPEN else s for s in one.sides))
        for cell, one in plots.items()
    }
    beliefs = Beliefs.of_labels(
        {cell: unseen[cell] if blind and one.kind in KINDS[:4] else one for cell, one in plots.items()}
    )
    kinds, sides = (
        np.eye(n)[part] + rng.normal(0, 0.08, (*part.shape, n)) for n, part in ((9, labels[:, 0]), (3, labels[:, 1:]))
    )
    softened = {
        name: (rows := getattr(beliefs, name)) * 0.9997 + 0.0003 / rows.shape[-1] for name in ("kinds", "sides")
    }
    return replace(
        beliefs,
        kind_embeddings=kinds,
        side_embeddings=sides,
        known=frozenset(plots if known else ()),
        **softened,
    )


def game(seed, **how):
    rng = np.random.default_rng(seed)
    truths = [dealt(rng, 4) | PLANT for _ in range(2)]
    seats = [Seat(reading=GardenReading(Garden(plots), GRID, as_read(plots, rng, **how))) for plots in truths]
    return Play.of(STRAWBERRY_SUNSET, ADVANCED, seats), {seat.id: one for seat, one in zip(seats, truths, strict=True)}


def answered(log, truths, slip=None):
    """To the end, with the sheets that were shown. The answer with the number `slip` is wrong."""
    sheets = []
    while group := log.assessment.group:
        answers = [Answer(question, true_answer(question, truths[question.seat])) for question in group]
        if slip is not None and 0 <= (place := slip - sum(map(len, sheets))) < len(group):
            wrong = next(value for value in group[place].likely if value != answers[place].value)
            answers[place] = Answer(group[place], wrong)
        log, sheets = log.after(*answers), [*sheets, answers]
        assert (
            len(sheets) < 60 and len(group) <= 12 and len({one.about == "kind" or one.likely[0] for one in group}) == 1
        )
    return log, sheets


def is_right(play, truths):
    real = score_gardens([("", Garden(plots)) for plots in truths.values()], ADVANCED)
    return [one.points for one in play.sheet.players] == [one.points for one in real.players]


@pytest.mark.parametrize("seed", range(3))
def test_a_deck_that_reads_right_is_unsure_until_a_few_sheets_confirm_it(seed):
    play, truths = game(seed)
    assert is_right(play, truths) and not play.winners and all(one["confidence"] < 0.9 for one in play.readings())
    play, sheets = answered(play, truths)
    assert len(sheets) <= 6 and play.winners and not play.unsure_lines


def test_cards_that_were_checked_and_lines_that_were_counted_are_not_asked():
    assert game(0, known=True)[0].question is None
    play, truths = game(0)
    guesses = {one.value for sheet in answered(play, truths)[1] for one in sheet}
    counted = play.after(Counted("1", "path", 3), Counted("2", "path", 3))
    assert "path" in guesses and len(answered(counted, truths)[1]) <= len(answered(play, truths)[1])
    assert ("1", "path") not in counted.unsure_lines


def test_a_sheet_of_kinds_mixes_its_guesses_and_no_answer_is_asked_again():
    sheets = answered(*game(1), slip=4)[1]
    asked = [one.question for sheet in sheets for one in sheet]
    assert len({one.question.likely[0] for one in sheets[0]}) > 1 and len(asked) == len(set(asked))


@pytest.mark.parametrize("seed", range(3))
def test_vines_that_the_reader_is_sure_it_does_not_see_are_learned_from_a_few_answers(seed):
    play, truths = game(seed, blind=True)
    assert not any(one.points["plants"] for one in play.sheet.players)
    play, sheets = answered(play, truths)
    assert any(one.points["plants"] for one in play.sheet.players)
    assert is_right(play, truths) and sum(1 + sum(one.mends for one in sheet) for sheet in sheets) < 32


@pytest.mark.parametrize("seed", range(3))
def test_one_correction_moves_only_plots_that_look_like_it(seed):
    rng = np.random.default_rng(seed)
    beliefs = as_read(plots := dealt(rng, 8) | PLANT, rng)
    embeddings = beliefs.kind_embeddings - beliefs.kind_embeddings.mean(0)
    beliefs = replace(beliefs, kinds=0.8 * beliefs.kinds + 0.2 / 9, kind_embeddings=embeddings)
    seat = Seat(number=1, reading=LayoutReading(np.zeros((len(plots), 4, 2)), beliefs))
    teaching = Teaching(STRAWBERRY_SUNSET).after(Seated((seat,))).after(kind_is(seat.id, (0, 0), "statue"))
    now = teaching.estimate(seat).position.plots
    assert {cell for cell in plots if now[cell].kind is Kind.STATUE} == {
        cell for cell in plots if plots[cell].kind is Kind.ROOT
    }


def test_a_deck_is_taught_from_even_odds():
    rng = np.random.default_rng(0)
    beliefs = as_read(plots := dealt(rng, 16), rng)
    beliefs = replace(beliefs, kinds=np.full_like(beliefs.kinds, 1 / 9), sides=np.full_like(beliefs.sides, 1 / 3))
    seat = Seat(number=1, reading=LayoutReading(np.zeros((len(plots), 4, 2)), beliefs))
    teaching, sheets = answered(Teaching(STRAWBERRY_SUNSET).after(Seated((seat,))), {seat.id: plots})
    assert teaching.estimate(seat).position.plots == plots
    assert sum(map(len, sheets)) < len(plots) * 5 / 2
