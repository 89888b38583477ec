import io
import json
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from scorer.cli import output
from scorer.deck import Deck
from tests.photo_forms import saved, turned
from tests.sentences import assert_one_sentence

pytestmark = pytest.mark.usefixtures("samples")
GAMES = [("strawberry-sunset", "garden-1"), ("dandelions", "dandelions-1")]


def players(outcome):
    assert outcome.status == 0, outcome.err
    return json.loads(outcome.out)["players"]


@pytest.mark.parametrize(("game", "sample"), GAMES)
def test_a_sample_scores_as_its_label_does_even_as_a_heic_named_jpg(command, game, sample):
    expected = players(command("score", "--json", f"{sample}.json"))
    assert players(command("score", "--json", "--game", game, f"{sample}.jpg")) == expected
    Path(f"{sample}.jpg").write_bytes(turned(Image.open(f"{sample}.jpg"), 6, "HEIF"))
    assert players(command("score", "--json", "--game", game, f"{sample}.jpg")) == expected


@pytest.mark.parametrize(("game", "sample"), GAMES)
def test_a_reading_can_be_scored_and_taught(command, game, sample):
    Path(f"{sample}.json").write_text(command("read", "--json", "--game", game, f"{sample}.jpg").out)
    assert players(command("score", "--json", f"{sample}.json"))
    for _ in range(2):
        assert command("teach", "--deck", "deck", f"{sample}.jpg", f"{sample}.json") == (
            0,
            f"Taught {sample}.jpg.\n",
            "",
        )
    assert [(lesson.game, lesson.title) for lesson in Deck("deck").lessons()] == [(game, f"{sample}.jpg")]


@pytest.mark.parametrize(("game", "sample"), GAMES)
def test_a_bad_photo_has_its_line_and_the_others_are_still_read(command, game, sample):
    Path("bare.jpg").write_bytes(saved(Image.new("RGB", (800, 600), "tan")))
    Path("empty.jpg").touch()
    (other,) = {name for _, name in GAMES} - {sample}
    bad = ["missing.jpg", "empty.jpg", "bare.jpg", f"{other}.jpg"]
    status, out, err = command("read", "--json", "--game", game, *bad, f"{sample}.jpg")
    *errors, reading = map(json.loads, out.splitlines())
    assert (status, reading["game"]) == (1, game)
    for name, error in zip(bad, errors, strict=True):
        assert_one_sentence(error["error"], name)
        assert error["error"] in err.splitlines()


@pytest.mark.parametrize(("game", "sample", "word"), [(*GAMES[0], "flower"), (*GAMES[1], "card 8:")])
def test_a_reading_as_text_with_a_picture_of_each_stage(command, game, sample, word):
    status, out, _ = command("read", "--game", game, "--stages", "stages", f"{sample}.jpg")
    assert status == 0 and out.startswith(f"{sample}.jpg\n") and word in out
    assert len([Image.open(path).load() for path in Path("stages").glob(f"{sample}-*.jpg")]) > 1


def test_corners_place_the_grid_at_full_size(command):
    label = json.loads(Path("garden-1.json").read_text())
    cells = {(plot["row"], plot["col"]) for plot in label["plots"]}
    grid = "x".join(str(max(axis) + 1) for axis in zip(*cells, strict=True))
    corners = ",".join(str(2.5 * number) for corner in label["corners"] for number in corner)
    Path("large.jpg").write_bytes(turned(Image.open("garden-1.jpg").resize((4000, 3000)), 6))
    out = command(
        "read", "--json", "--game", "strawberry-sunset", "--corners", corners, "--grid", grid, "large.jpg"
    ).out
    assert {(plot["row"], plot["col"]) for plot in json.loads(out)["plots"]} == cells


@pytest.mark.parametrize(("label", "cause"), [(None, "no garden-1.json"), ('{"plots": [{}]}', "garden-1.json: plot 1")])
def test_a_bad_label_does_not_stop_the_other_lessons(command, label, cause):
    Path("garden-1.json").unlink()
    if label:
        Path("garden-1.json").write_text(label)
    status, _, err = command("teach", "--deck", "deck", "garden-1.jpg", "garden-2.jpg")
    assert status == 1 and [lesson.title for lesson in Deck("deck").lessons()] == ["garden-2.jpg"]
    assert_one_sentence(err, cause)


def test_a_damaged_deck_is_reported_and_the_photo_still_read(command):
    command("teach", "--deck", "deck", "dandelions-empty.jpg")  # with no lesson, the file might be someone else's
    Path("deck/deck.json").write_text("{")
    status, out, err = command("read", "--json", "--game", "strawberry-sunset", "--deck", "deck", "garden-1.jpg")
    assert status == 0 and json.loads(out)["plots"]
    assert_one_sentence(err, "deck.json", "set aside")


@pytest.mark.parametrize(("terminal", "quiet", "told"), [(True, 60, True), (False, 60, False), (False, -1, True)])
def test_progress_shows_on_a_terminal_and_in_the_log_of_a_long_batch(monkeypatch, terminal, quiet, told):
    stream = io.StringIO()
    stream.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setattr(output, "_QUIET_SECONDS", quiet)
    output.run_batch([Path("a"), Path("b")], "Reading", str, str)
    assert ("Reading photo 2 of 2" in stream.getvalue()) == told


def test_two_halves_make_one_garden_in_the_pixels_of_the_first(command):
    photo, whole = Image.open("garden-1.jpg"), json.loads(command("read", "--json", "garden-1.jpg").out)
    left, right = np.percentile(np.array(whole["corners"])[:, 0], [0, 100])
    photo.crop((0, 0, left + 0.7 * (right - left), photo.height)).save("left.png")
    photo.crop((left + 0.3 * (right - left), 0, photo.width, photo.height)).rotate(90, expand=True).save("right.png")
    both = json.loads(command("read", "--json", "left.png", "--also", "right.png").out)
    assert np.allclose(both["corners"], whole["corners"], atol=20) and not both["warnings"]
    scored = players(command("score", "--json", "left.png", "--also", "right.png"))
    assert scored[0]["lines"] == players(command("score", "--json", "garden-1.json"))[0]["lines"]
    status, out, err = command("score", "left.png", "--also", "garden-2.jpg")
    assert (status, out) == (1, "") and "garden-2.jpg fits nowhere" in err
    assert command("score", "garden-1.json", "--also", "right.png").status == 2


def test_the_stages_of_two_photos_of_one_name_are_both_kept(command):
    for owner, sample in (("ann", "garden-1.jpg"), ("bob", "garden-2.jpg")):
        Path(owner).mkdir()
        Path(owner, "IMG_0001.jpg").write_bytes(Path(sample).read_bytes())
    command("read", "--stages", "stages", "ann/IMG_0001.jpg", "bob/IMG_0001.jpg", "ann/IMG_0001.jpg")
    firsts = sorted(path.name.partition("-1-")[0] for path in Path("stages").glob("*-1-*"))
    assert firsts == ["IMG_0001", "bob-IMG_0001"]
