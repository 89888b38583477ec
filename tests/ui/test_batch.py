"""Photograph now, score at home."""

from datetime import UTC, date, datetime, timedelta

import numpy as np
import pytest
from PIL import ExifTags, Image

from scorer.history.batch import Batch
from scorer.history.plays import Plays
from scorer.ui.components import batch_input, controls, photo_input
from scorer.ui.runtime import uploads
from scorer.ui.screens import batch, players
from tests.photo_forms import saved
from tests.ui import evenings
from tests.ui.evenings import names, photo
from tests.ui.test_promises import killed_at
from tests.ui.test_result import main_buttons
from tools.generator.dandelions.edition import Edition
from tools.generator.dandelions.scene import photograph

EVENING = [photo(1, 2), photo(1, 2, take=1), photo(3, 4), photo(5, 6), photo(7), photo(8)]


@pytest.fixture
def ann(phone, monkeypatch):
    evenings.install(monkeypatch)
    monkeypatch.setattr(batch_input, "read_seats", photo_input.read_seats)
    return phone()


def sizes(ann):
    return [len(game.scores) for game in reversed(ann.history.recent())]


def test_one_check_serves_every_game_and_names_carry_from_one_to_the_next(ann):
    ann.upload(*EVENING)
    assert "4 games in 6 photos" in ann.words and ann.history.recent() == []
    ann.press("Check the gardens")
    sheets = 0
    while "All correct" in ann.screen:
        ann.press("All correct")
        sheets += 1
    assert sheets == 2  # of sixteen doubtful plots, where each game alone would have had a sheet
    ann.tap(batch.set_day(), "2026-03-04")
    ann.press("Score 4 games")
    assert sizes(ann) == [2] * 4 and all(game.counts for game in ann.history.recent())
    assert {game.played.astimezone().date() for game in ann.history.recent()} == {date(2026, 3, 4)}
    assert "take-1" in ann.seat().photo.name and len(list(ann.home.glob("photos/*"))) == 4
    for key, name in (("1", "Ann"), ("2", "Bo")):
        ann.tap(players.choose(key, name))
    for first in (3, 5, 7):
        assert main_buttons(ann) == ["Next game of that evening"]
        ann.press("Next game")
        assert names(ann) == {first: "Ann?", first + 1: "Bo?"} and ann.play.question is None
        ann.press("The names are right")
    assert main_buttons(ann) == ["Next game"]


def test_a_photo_can_be_moved_or_left_out_and_answers_stay(ann):
    ann.upload(*EVENING)
    ann.press("Check the gardens")
    ann.press("<b>Statue</b>")
    ann.press("Done")
    ann.tap(controls.close())
    ids = [item.id for item in Batch(ann.history).items]
    for id in ids[3:5]:
        ann.tap(batch.move(id), ids[2])
    ann.tap(batch.score_all())
    assert "at most 4 gardens" in ann.session.errors[0] and sizes(ann) == []
    for id in ids[4:]:
        ann.tap(batch.move(id), "")
    ann.tap(batch.score_all())
    assert sizes(ann) == [2, 4] and ann.seat().corrections == 1


@pytest.mark.parametrize(("owner", "name", "call"), [(Batch, "save", 3), (Batch, "discard", 1), (Plays, "change", 9)])
def test_a_restart_at_any_point_loses_no_photo_and_doubles_no_game(ann, monkeypatch, owner, name, call):
    def go_through():
        if not sizes(ann):
            ann.send(1, batch_input.take_batch(), [uploads.put(*one) for one in EVENING])
        ann.send(2, batch.score_all())

    with monkeypatch.context() as patch, killed_at(patch, owner, name, call):
        go_through()
    ann.restart()
    ann.history.prune(datetime.now(UTC) + timedelta(days=2), Batch(ann.history).ids)
    go_through()
    assert sizes(ann) == [2] * 4 and Batch(ann.history).items == []


def test_photos_keep_their_times_and_other_pictures_are_left_out(phone):
    def dated(name, hour):
        exif = Image.Exif()
        exif[ExifTags.IFD.Exif] = {ExifTags.Base.DateTimeOriginal: f"2024:03:01 {hour}:00:00"}
        pixels = (
            photograph(rng, edition, (1280, 960), 2, 0.1).picture if name != "wall" else np.full((600, 800, 3), 170)
        )
        return f"{name}.jpg", saved(Image.fromarray(pixels.astype(np.uint8)), exif=exif)

    edition = Edition.random(rng := np.random.default_rng([100, 23]), 4, "petal")
    ann = phone()
    ann.upload(dated("dandelions-2", 22), dated("wall", 21), ("notes.txt", b"hello"), dated("dandelions-1", 20))
    assert "2 games in 3 photos" in ann.words and "wall.jpg : No game was found" in ann.words
    assert "notes.txt" in ann.session.errors[0] and "An evening's 3 photos" in phone(play="ffffffffffff").words
    ann.press("Score 2 games")
    assert [game.played.astimezone().hour for game in ann.history.recent()] == [22, 20]
    ann.agree()
    ann.tap(controls.show_view(""))
    ann.press("Next game")
    assert ann.seat().reading.known_cards and ann.seat().photo.name == "dandelions-2.jpg"
