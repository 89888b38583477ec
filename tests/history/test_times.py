"""When a game was played. BG Stats takes UTC in a link and local time in a file, which can be different days."""

import io
import json
import time
from datetime import UTC, datetime
from urllib.parse import unquote

import pytest
from PIL import ExifTags, Image

from scorer.bundled import samples_folder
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


@pytest.mark.parametrize("stamp", [None, "0000:00:00 00:00:00", "1970:01:01 00:00:07", "2025:03:01 23:30:00"])
def test_a_game_is_dated_by_its_photo_or_if_that_has_no_date_by_the_upload(phone, live_in, stamp):
    live_in("EST5")
    exif, file = Image.Exif(), io.BytesIO()
    if stamp:
        exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.DateTimeOriginal] = stamp
    Image.open(samples_folder() / "dandelions-1.jpg").save(file, "JPEG", quality=92, exif=exif)
    ann, before = phone(game="dandelions"), datetime.now(UTC)
    ann.upload(("image.jpg", file.getvalue()))
    (game,) = ann.history.recent()
    if stamp and stamp.startswith("2025"):
        assert game.played == datetime(2025, 3, 2, 4, 30, tzinfo=UTC)
    else:
        assert before <= game.played <= datetime.now(UTC)
