"""What the next game of an evening takes over, and what comes before a game."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import numpy as np
import pytest

from scorer.history import evening
from scorer.play.actions import Named, Noted, Seated
from scorer.play.seating import dating
from scorer.ui.components.photo_input import take_photos
from scorer.ui.runtime import uploads
from scorer.ui.screens import pad, players, rules, setup, share, standings, steps
from scorer.vision.garden.grid import Grid
from tests.readings import flower_seat, garden_seat, photo

LEFT, RIGHT, FAR = (100, 400), (700, 400), (400, 50)


def table(ann, *places, together=True, sample=False):
    """The next game, with a garden at each of those places in its photo."""
    grids = (Grid(np.array([[20.0, 0, x], [0, 20, y], [0, 0, 1]])) for x, y in places)
    seats = (
        garden_seat("water " * n, grid=grid, number=n, photo=photo("table" if together else f"p{n}"), sample=sample)
        for n, grid in enumerate(grids, 1)
    )
    ann.tap(steps.new_game())
    ann.context.do("a photo", *dating(ann.play), Seated(tuple(seats)))
    return list(ann.totals)


@pytest.fixture
def ann(phone):
    ann = phone()
    table(ann, LEFT, RIGHT, FAR)
    ann.context.do("names", Named("1", "Ann"), Named("2", "Bo"), Named("3", "Cy"), Noted("place", "Home"))
    return ann


def test_gardens_in_the_same_places_get_the_same_names_and_one_undo_takes_all_back(ann):
    assert table(ann, (450, 90), (150, 450), (760, 440)) == ["Cy?", "Ann?", "Bo?"]
    assert (ann.play.winners, ann.history.recent()[0].place) == (("Bo?",), "Home")
    ann.undo()
    assert not (ann.play.begun or ann.play.table.names)


def test_a_closer_photo_of_one_garden_does_not_lose_the_places(ann):
    ann.context.do("a retake", Seated((garden_seat("water", number=2, photo=photo("close")),), (ann.id(2),)))
    assert table(ann, FAR, RIGHT, LEFT) == ["Cy?", "Bo?", "Ann?"]


def test_when_the_players_change_only_those_who_stayed_are_named(ann):
    assert table(ann, RIGHT, (100, 50)) == ["Bo?", "Gardener 2"]


@pytest.mark.parametrize("how", [{"together": False}, {"sample": True}])
def test_no_name_is_guessed_without_a_photo_of_the_table(ann, how):
    assert table(ann, LEFT, RIGHT, FAR, **how) == ["Gardener 1", "Gardener 2", "Gardener 3"]


def test_another_evening_takes_over_nothing(ann):
    ann.context.do("a date", Noted("played", (datetime.now(UTC) - timedelta(days=2)).isoformat()))
    assert table(ann, LEFT, RIGHT, FAR)[0] == "Gardener 1" and ann.history.recent()[0].place == ""


def test_the_last_name_left_fills_itself_in_and_can_be_taken_off(ann):
    table(ann, LEFT, RIGHT, FAR, together=False)
    ann.press("Share")
    assert "bgstatsapp" not in ann.screen
    ann.press("Name the players")
    for key, name in (("1", "Cy"), ("3", "Ann")):
        ann.tap(players.choose(key, name))
    assert list(ann.totals) == ["Cy", "Bo?", "Ann"]
    ann.press("The names are right")
    assert list(ann.totals) == ["Cy", "Bo", "Ann"] and "Who is" not in ann.words
    ann.press("Share")
    assert "bgstatsapp" in ann.screen
    ann.tap(players.choose("2", ""))
    assert list(ann.totals)[1] == "Gardener 2"


def test_dice_of_the_same_colour_get_the_same_name(phone):
    ann = phone(game="dandelions")
    for names in ([Named("green", "Ann"), Named("yellow", "Bo")], []):
        ann.tap(steps.new_game())
        ann.context.do("a flower", *dating(ann.play), Seated((replace(flower_seat(), number=1),)), *names)
    assert ann.play.table.names == {"green": "Ann", "yellow": "Bo"}


def test_the_pad_opens_with_the_evenings_players_and_holds_no_more_than_the_game(ann, phone):
    bo = phone(play="bbbbbbbbbbbb", game="dandelions")
    bo.tap(pad.start())
    bo.tap(pad.resize(4))
    assert list(bo.totals) == ["Ann", "Bo", "Cy"]


def test_a_rematch_with_a_file_that_is_no_photo_stays_on_the_last_game(ann):
    last = ann.session.play
    ann.tap(take_photos("score", "strawberry-sunset", None, last), [uploads.put("a.jpg", b"text")])
    assert ann.session.play == last and "not a picture" in ann.session.errors[0]


def test_a_sample_is_not_offered_to_bg_stats(ann):
    table(ann, LEFT, RIGHT, sample=True)
    ann.context.do("names", Named("1", "Ann"), Named("2", "Bo"))
    assert "BG Stats" not in ann.words and "bgsplay" not in ann.words


def test_the_reminder_follows_the_players_and_the_rules(ann):
    ann.tap(steps.new_game())
    assert "Put 4 cards" in ann.words and "compost" not in ann.words
    ann.tap(setup.choose_players(2))
    ann.tap(rules.flip(["pools"], True))
    assert "Put 8 cards" in ann.words and "one compost pile" in ann.words


def test_the_draw_gives_the_next_game_its_start_player_and_length_and_no_later_one(ann, monkeypatch):
    ann.tap(steps.new_game())
    monkeypatch.setattr(setup.random, "randrange", lambda _: 1)
    ann.press("Draw a start player")
    assert "Bo starts." in ann.words
    game, _, name = ann.history.setting(evening._DRAW, [])
    ann.history.remember(evening._DRAW, [game, (datetime.now(UTC) - timedelta(minutes=25)).isoformat(), name])
    table(ann, RIGHT, LEFT, FAR)
    ann.tap(standings.merge("Bo", "Bob"))
    assert (ann.play.starter, ann.history.recent()[0].minutes) == ("1", 25)
    table(ann, RIGHT, LEFT, FAR)
    assert (ann.play.starter, ann.history.recent()[0].minutes) == ("", 0)


def test_a_length_and_a_date_that_cannot_be_are_refused(ann):
    before, ahead = ann.history.recent(), datetime.now() + timedelta(days=365)
    for tap, typed in (
        (share.set_minutes, "-5"),
        (share.set_minutes, "long"),
        (share.set_played, f"{ahead:%Y-%m-%dT%H:%M}"),
    ):
        ann.tap(tap(), typed)
        assert len(ann.session.errors) == 1 and ann.history.recent() == before
    ann.history.change(before[0].id, lambda old: replace(old, summary=replace(old.summary, played=ahead)))
    assert evening.evening_of(ann.history, datetime.now(UTC)) == []
