"""Each fixtures/history-format-*/ is a data folder as a release wrote it. Never make one again: add another."""

import json
import shutil
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from scorer.history.saved import FORMAT, from_record, summary_of, to_record
from scorer.play import Play, play
from scorer.questions.common import Assessment
from scorer.questions.garden.answers import GardenEstimate
from scorer.rules import garden_from_text
from scorer.ui.components.photo_input import by_hand
from scorer.ui.games.garden import actions as plots
from scorer.ui.screens import fix, share, standings

HALF_ANSWERED = ["2-half-answered", "3"]


@pytest.fixture(params=["1", "2"])
def released(request, scorer_home, fixtures):
    shutil.copytree(fixtures / f"history-format-{request.param}", scorer_home, dirs_exist_ok=True)


@pytest.fixture
def expected(released, scorer_home):
    """What the release that wrote the folder showed."""
    return json.loads((scorer_home / "expected.json").read_text("utf-8"))


@pytest.fixture
def owner(phone):
    """The phone that made the steps."""

    def opened(id, **where):
        ann = phone(play=id, **where)
        ann.session.phone = "abcdefabcdef"
        return ann

    return opened


@pytest.mark.parametrize("id", ["aaaaaaaaaaaa", "dddddddddddd"])
def test_a_stored_game_opens_with_its_photo_scores_and_undo(released, owner, id):
    ann = owner(id)
    stored = ann.history.load(id).summary
    scores = {score.player: score.total for score in stored.scores}
    assert ann.totals == scores and "Zoë" in [one.player for one in stored.scores if one.named]
    assert "<image" in ann.screen and bool(ann.play.unfinished) == bool(stored.unfinished)
    ann.tap(share.set_note(), "Opened again")
    assert replace(ann.history.load(id).summary, note="", unfinished=stored.unfinished) == stored
    for _ in range(3):
        ann.undo()
    assert ann.totals != scores
    for _ in range(3):
        ann.redo()
    if ann.play.game.name == "dandelions":  # its cards are taught only once their values are checked
        ann.agree()
    ann.confirm()
    assert (ann.totals, ann.session.errors) == (scores, [])
    assert len(ann.context.shelf.current().lessons()) == len(list(ann.home.glob(f"photos/{id}/*")))


def test_cards_that_waited_can_be_taught(released, phone):
    ann = phone(screen="decks")
    assert "1 photo to teach" in ann.words
    ann.teach_cards()
    assert (ann.session.errors, len(ann.context.shelf.current().lessons())) == ([], 1)


def test_a_player_is_renamed_in_a_game_of_any_format(released, phone):
    ann = phone(play="aaaaaaaaaaaa")
    totals = list(ann.totals.values())
    ann.tap(standings.merge("Zoë", "Zed"))
    assert next(iter(ann.totals)) == "Zed" and list(ann.totals.values()) == totals


@pytest.mark.parametrize("released", ["2"], indirect=True)
def test_a_score_pad_and_a_place_of_format_2_open(released, phone):
    ann = phone(play="bbbbbbbbbbbb")
    assert (ann.totals, ann.play.winners) == ({"Zoë": 9, "Player 2": -2}, ("Zoë",))
    assert phone(play="aaaaaaaaaaaa").play.table.notes["place"] == "Home"


@pytest.mark.parametrize("released", HALF_ANSWERED, indirect=True)
def test_a_game_and_a_teaching_left_half_answered_go_on_with_a_new_question(released, owner):
    for conversation in (owner("aaaaaaaaaaaa").play, owner("", screen="decks").context.teaching):
        answered = {answer.question for seat in conversation.seats for answer in seat.answers}
        assert answered and conversation.question and conversation.question not in answered


@pytest.mark.parametrize("released", HALF_ANSWERED, indirect=True)
def test_a_half_answered_game_keeps_each_answer_and_undo_takes_back_the_last(released, owner):
    ann = owner("aaaaaaaaaaaa")
    before = [answer for seat in ann.play.seats for answer in seat.answers]
    for answer in (one for one in before if one.question.about == "kind"):
        assert (
            ann.play.estimate(ann.play.seat(answer.question.seat)).position.plots[answer.question.piece].kind
            == answer.value
        )
    ann.undo()
    assert {answer for seat in ann.play.seats for answer in seat.answers} < set(before)


@pytest.mark.parametrize("released", HALF_ANSWERED, indirect=True)
@pytest.mark.parametrize("id", ["bbbbbbbbbbbb", "dddddddddddd"])
def test_undo_takes_back_the_last_thing_done_in_an_earlier_release(expected, owner, id):
    ann = owner(id)
    assert ann.totals == expected[id]["totals"]
    ann.undo()
    assert ann.totals == expected[id]["undone"]


@pytest.mark.parametrize("released", HALF_ANSWERED, indirect=True)
def test_a_confirmed_game_still_owns_its_lesson(expected, owner):
    ann = owner("cccccccccccc")
    deck = ann.context.shelf.current()
    assert (ann.totals, ann.play.confirmed, len(deck.lessons())) == (expected["cccccccccccc"]["totals"], True, 1)
    ann.tap(fix.remove_seat(ann.id()))
    assert deck.lessons() == []
    ann.undo()
    assert len(deck.lessons()) == 1


@pytest.mark.parametrize("released", ["4", "5"], indirect=True)
def test_a_game_of_a_later_format_opens_with_its_scores(released, phone):
    games = phone().history.recent()
    assert games and all(summary_of(phone(play=game.id).play).scores == game.scores for game in games)


@pytest.mark.parametrize("released", ["5"], indirect=True)
def test_todays_format_is_written_as_it_is_read(released, phone):
    history = phone().history
    for game in history.recent():
        record = history.load(game.id)
        assert json.loads(to_record(from_record(record, Play)).state) == json.loads(record.state)


@pytest.mark.parametrize("released", HALF_ANSWERED, indirect=True)
def test_a_finished_game_stays_as_it_was_however_answers_come_to_be_weighed(expected, phone, monkeypatch):
    def otherwise(model, seats, rules):
        other = GardenEstimate(position=garden_from_text("gravel"), unsure_lines=frozenset({("", "path")}))
        return Assessment((other,) * len(seats), winner_sure=False)

    ann = phone(play="bbbbbbbbbbbb")
    before = ann.history.load("bbbbbbbbbbbb").summary
    monkeypatch.setattr(play, "_assessed", otherwise)
    ann.tap(share.set_note(), "Rain")
    assert ann.totals == expected["bbbbbbbbbbbb"]["totals"] and not ann.play.unsure_lines
    assert ann.history.load("bbbbbbbbbbbb").summary == replace(before, note="Rain")
    ann.tap(plots.set_kind(ann.id(), (0, 0), "water"))
    assert ann.play.unfinished == "open"


@pytest.mark.parametrize(("state", "cause"), [(json.dumps({"format": FORMAT + 1}), "newer"), ("[1, ", "damaged")])
def test_a_game_that_cannot_be_opened_is_left_as_it_is(phone, state, cause):
    first = phone()
    first.tap(by_hand())
    first.history.change(first.session.play, lambda record: replace(record, state=state))
    ann = phone()
    ann.tap(by_hand())
    assert cause in ann.session.errors[0]
    assert ann.totals == {"Gardener 1": 0}
    assert ann.history.load(first.session.play).state == state


def test_an_emptied_game_is_deleted_once_nobody_will_redo_it(phone):
    ann, bo = phone(), phone(play="bbbbbbbbbbbb")
    for one in (ann, bo):
        one.tap(by_hand())
    ann.undo()
    ann.history.prune(datetime.now(UTC) - timedelta(days=1))
    assert ann.history.load(ann.session.play)
    ann.history.prune(datetime.now(UTC))
    assert ann.history.load(ann.session.play) is None and ann.history.load(bo.session.play)
