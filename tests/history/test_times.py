"""BG Stats takes UTC in a link and local time in a file, which near midnight are on different days."""

import json
import time
from datetime import UTC, datetime
from urllib.parse import unquote

import pytest

from scorer.history import Score, Summary, play_link, to_bgsplay


@pytest.fixture
def live_in(monkeypatch):
    if not hasattr(time, "tzset"):
        pytest.skip("this system cannot change a process's time zone")

    def move(zone):
        monkeypatch.setenv("TZ", zone)
        time.tzset()

    yield move
    monkeypatch.undo()
    time.tzset()


@pytest.mark.parametrize(
    ("zone", "in_link", "in_file"),
    [
        ("EST5EDT,M3.2.0,M11.1.0", "2027-01-01 04:30:00", "2026-12-31 23:30:00"),
        ("CET-1CEST,M3.5.0,M10.5.0/3", "2026-06-30 22:30:00", "2026-07-01 00:30:00"),
    ],
)
def test_a_play_near_midnight(live_in, zone, in_link, in_file):
    live_in(zone)
    played = datetime.fromisoformat(in_link).replace(tzinfo=UTC)
    game = Summary("0cb27b1b1900", "dandelions", played, (Score("Al", {"seed": 9}, 9, True),))
    assert json.loads(unquote(play_link(game).partition("?data=")[2]))["playDate"] == in_link
    assert json.loads(to_bgsplay([game]))["plays"][0]["playDate"] == in_file
