"""Each ../format-N/ is a data folder as a release wrote it. Never make one again: add another beside it."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from scorer.ui.components.photo_input import by_hand
from scorer.ui.screens import seats, sheet
from scorer.ui.state.serialisation import FORMAT


@pytest.fixture(params=range(1, FORMAT + 1))
def released(request, scorer_home):
    shutil.copytree(Path(__file__).parents[1] / f"format-{request.param}", scorer_home, dirs_exist_ok=True)


@pytest.mark.parametrize("table", ["aaaaaaaaaaaa", "dddddddddddd"])
def test_a_stored_game_opens_with_its_photo_scores_and_undo(released, phone, no_server, table):
    ann = phone(table=table)
    ann.session.phone = "abcdefabcdef"  # which made the steps of format 2
    scores = {score.player: score.total for score in ann.history.load(table).summary.scores}
    assert ann.totals == scores and "Zoë" in scores
    assert "<image" in seats.seat_view(ann.context)
    assert "Zoë" in [one.player for one in ann.history.load(table).summary.scores if one.named]
    assert sheet.score_sheet(ann.context)
    ann.undo()
    assert ann.totals != scores
    ann.confirm()
    assert (ann.session.errors, len(ann.context.shelf.current().lessons())) == (
        [],
        len(list(ann.home.glob(f"photos/{table}/*"))),
    )


def test_cards_that_waited_can_be_taught(released, phone):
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


@pytest.mark.parametrize("released", [2], indirect=True)
def test_a_score_pad_and_a_place_of_format_2_open(released, phone):
    assert phone(table="bbbbbbbbbbbb").totals == {"Zoë": 9, "Player 2": -2}
    assert phone(table="aaaaaaaaaaaa").context.table.place == "Home"
