"""../format-1/ is a data folder as the first release wrote it. Never make it again: add another beside it."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from scorer.ui.components.photo_input import by_hand
from scorer.ui.screens import seats
from scorer.ui.state.serialisation import FORMAT


@pytest.fixture
def released(scorer_home):
    shutil.copytree(Path(__file__).parents[1] / "format-1", scorer_home, dirs_exist_ok=True)


@pytest.mark.parametrize("table", ["aaaaaaaaaaaa", "dddddddddddd"])
def test_a_game_of_format_1_opens_with_its_photo_scores_and_undo(released, phone, no_server, table):
    ann = phone(table=table)
    scores = {score.player: score.total for score in ann.history.load(table).summary.scores}
    assert ann.totals == scores and "Zoë" in scores
    assert "<image" in seats.seat_view(ann.context)
    ann.undo()
    assert ann.totals != scores
    ann.confirm()
    assert (ann.session.errors, len(ann.context.shelf.current().lessons())) == ([], 1)


def test_cards_that_waited_in_format_1_can_be_taught(released, phone):
    ann = phone(screen="decks")
    ann.teach_cards()
    assert (ann.session.errors, len(ann.context.shelf.current().lessons())) == ([], 1)


@pytest.mark.parametrize(("state", "cause"), [(json.dumps({"format": FORMAT + 1}), "newer"), ("[1, ", "damaged")])
def test_a_game_that_cannot_be_opened_is_left_as_it_is(phone, state, cause):
    first = phone()
    first.tap(by_hand())
    first.history.change(first.session.table, lambda record: replace(record, state=state))
    ann = phone()
    ann.tap(by_hand())
    assert cause in ann.session.errors[0]
    assert ann.totals == {"Gardener 1": 0}
    assert ann.history.load(first.session.table).state == state
