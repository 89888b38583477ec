"""The standings, the filter and a player's page."""

import pytest

from scorer.ui.components.photo_input import by_hand
from scorer.ui.games.garden import actions as plots
from scorer.ui.screens import filters, players, rules, share, standings, steps
from scorer.ui.screens.headline import personal_bests


@pytest.fixture
def ann(phone):
    """Three basic games in May, then an advanced one tonight."""
    ann = phone()
    for day, totals in enumerate([{"Ann": 10, "Bo": 4}, {"Ann": 20, "Bo": 8}, {"Ann": 3, "<b>Cy": 5}], 1):
        ann.pad_game(**totals)
        ann.tap(share.set_played(), f"2024-05-0{day}T20:00")
    ann.tap(steps.new_game())
    ann.tap(rules.flip(["sculpture", "wildlife", "pools"], True))
    ann.pad_game(Ann=50, Bo=60)
    ann.session.screen = "history"
    return ann


def test_basic_and_advanced_games_have_their_own_figures(ann):
    advanced, basic = ann.words.split("Standings, ")[1:]
    assert "Ann 1 0 50 50.0" in advanced and "Ann 3 2 20 11.0" in basic
    assert (ann.words.count("20:00, basic"), personal_bests(ann.context)) == (3, [])


def test_the_filter_takes_rules_players_and_dates(ann):
    steps = [
        (filters.set_rules(), "Basic", 3),
        (filters.add_player(), "Ann", 3),
        (filters.add_player(), "Bo", 2),
        (filters.set_day(False), "2024-05-02", 1),
        (filters.set_day(True), "no day", 1),
        (filters.set_day(True), "2024-05-01", 0),
    ]
    for tap, typed, left in steps:
        ann.tap(tap, typed)
        assert f"Filter: {left} of 4 games" in ann.words and ann.screen.count('class="item"') == left
    ann.press("Show all")
    assert ann.screen.count('class="item"') == 4


def test_a_players_page_has_their_wins_means_and_records(ann):
    ann.tap(standings.open_player("ann"))
    basic = ann.words.split("Totals over time, basic")[1]
    assert "4 Games 2 Wins 50% Win rate" in ann.words and "Totals from 3 to 20; the latest is 3" in ann.screen
    for figures in ("Path 11.0 8.3 +2.7", "Best total 20 2 May 2024", "Widest win 12", "Most wins in a row 2"):
        assert figures in basic
    ann.tap(standings.open_player("<b>Cy"))
    assert "<b>Cy" not in ann.screen and "1 Games 1 Wins" in ann.words
    ann.tap(standings.open_player("Nobody"))
    assert "No game of theirs" in ann.words


def test_a_players_best_garden_is_drawn_though_a_game_on_the_pad_was_better(ann):
    ann.session.screen = "score"
    ann.tap(by_hand())
    ann.tap(plots.set_kind(ann.id(), (0, 0), "water"))
    ann.tap(players.choose("1", "Ann"))
    ann.confirm()
    ann.tap(standings.open_player("Ann"))
    assert "Best garden with a picture, advanced: 3" in ann.words and "#icon-water" in ann.screen
