"""An evening's photos, sorted into games."""

import random
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from scorer.games import DANDELIONS, STRAWBERRY_SUNSET
from scorer.play.sorting import Shot, into_games, players
from scorer.rules import Garden
from tests.readings import flower_seat, garden_seat
from tests.ui.evenings import garden

START = datetime(2026, 5, 1, 19, tzinfo=UTC)


def shot(name, *gardens, minute=None, warnings=()):
    seats = tuple(garden_seat(garden(one) if isinstance(one, int) else one, warnings=warnings) for one in gardens)
    return Shot(name, STRAWBERRY_SUNSET, seats, None if minute is None else START + timedelta(minutes=minute))


def dice(name, pips, minute=None):
    seat = flower_seat()
    turned = tuple(replace(one, die=replace(one.die, value=pips)) for one in seat.reading.dice)
    taken = None if minute is None else START + timedelta(minutes=minute)
    return Shot(name, DANDELIONS, (replace(seat, reading=replace(seat.reading, dice=turned)),), taken)


def games(*shots):
    return " ".join("".join(one.id for one in game) for game in into_games(shots))


def test_times_put_photos_in_order_and_a_pause_ends_a_game():
    singles = [
        shot(name, number, minute=minute)
        for number, (name, minute) in enumerate(zip("abcde", (0, 1, 2, 40, 41), strict=True))
    ]
    shots = [*singles, shot("t", 7, 8, 9, minute=80), dice("x", 1, 100), dice("y", 1, 101), dice("z", 2, 130)]
    for seed in range(5):
        assert games(*random.Random(seed).sample(shots, len(shots))) == "abc de t xy z"


def test_two_halves_of_a_table_are_one_game_only_if_their_times_say_so():
    assert games(shot("a", 1, 2, minute=0), shot("b", 3, 4, minute=1), shot("c", 5, 6, minute=30)) == "ab c"
    assert games(shot("a", 1, 2), shot("b", 3, 4)) == "a b"
    assert games(shot("a", 1, 2, 3), shot("b", 3, 4)) == "ab"


def test_without_times_single_gardens_make_games_as_large_as_the_evenings_tables():
    singles = [shot(name, number) for number, name in enumerate("abcdef")]
    assert games(*singles) == "abc def"
    assert games(shot("t", 8, 9), dice("x", 1), *singles) == "t x ab cd ef"
    assert games(*singles[:2], shot("A", 0), *singles[2:4], dice("x", 1), *singles[4:]) == "abAcd x ef"


def test_of_a_garden_that_was_taken_twice_the_better_photo_counts():
    part = Garden({cell: plot for cell, plot in garden(1).plots.items() if cell[0] < 3})
    whole, cut, again = shot("a", 1, 2), shot("b", part, warnings=("Cut off.",)), shot("c", 2)
    assert games(whole, cut, again) == "abc"
    assert players([whole, cut, again]) == [whole.seats[0], again.seats[0]]
