"""app.py under Streamlit's own test runner, which needs no browser."""

import re
from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from scorer.bundled import samples_folder
from scorer.deck import Shelf
from scorer.ui import page, preload
from tests.deck.lessons import members


@pytest.fixture(autouse=True)
def no_preload(monkeypatch):
    """Its thread would outlive the test and its data folder."""
    monkeypatch.setattr(preload, "start", lambda: None)


def opened(**query):
    app = AppTest.from_file(str(Path(__file__).parents[2] / "app.py"), default_timeout=120)
    app.query_params.update(query)
    return app.run()


def upload(app, name, data=None):
    data = (samples_folder() / name).read_bytes() if data is None else data
    return app.file_uploader[0].set_value([(name, data, "image/jpeg")]).run()


def words(app):
    assert not app.exception
    return " ".join(re.sub(r"<[^>]+>", " ", " ".join(one.value for one in app.markdown)).split())


def test_the_first_upload_gives_lines_and_a_total_and_a_switch_rescores():
    app = upload(opened(), "garden-1.jpg")
    assert re.search(r"Plants -?\d+ Water \d+ Path \d+ Gravel -?\d+ Total -?\d+", words(app))
    assert re.search(r"Sculpture \d+ Wildlife \d+ Pools \d+ Total", words(app.toggle[0].set_value(True).run()))
    assert opened().toggle[0].value


def test_the_page_opens_on_the_game_last_played():
    app = opened()
    assert app.radio[0].value == "strawberry-sunset"
    assert "Sprout" in words(upload(app.radio[0].set_value("dandelions").run(), "dandelions-1.jpg"))
    assert opened().radio[0].value == "dandelions"


@pytest.mark.parametrize(
    ("data", "cause"), [(b"", "is empty"), (b"text", "is not a picture"), (b"\xff\xd8\xff\xe0", "cut short")]
)
def test_a_bad_file_gets_a_sentence_and_the_game_stays(data, cause):
    shown = words(upload(upload(opened(), "garden-1.jpg"), "<b>.jpg", data))
    assert "&lt;b&gt;.jpg" in shown and cause in shown and "Total" in shown


def test_a_file_that_is_no_deck_gets_a_sentence():
    app = opened(screen="decks")
    assert "not a usable deck file" in words(
        app.file_uploader[1].set_value([("a.zip", b"PK", "application/zip")]).run()
    )


@pytest.mark.parametrize("screen", [*page.SCREENS, "nonsense"])
def test_every_screen_opens_on_a_damaged_history(scorer_home, screen):
    (scorer_home / "history.sqlite3").write_bytes(b"rot" * 999)
    assert "went wrong" not in words(opened(screen=screen, game="../../x", of="chess"))
    assert [path.read_bytes() for path in scorer_home.glob("*.damaged")] == [b"rot" * 999]


def test_play_goes_on_when_nothing_can_be_saved(scorer_home):
    (scorer_home / "history.sqlite3").mkdir()  # file permissions would not stop an administrator
    (scorer_home / "photos").touch()
    app = upload(opened(), "garden-1.jpg")
    assert "Total" in words(app) and "Total" in words(app.run())
    assert "could not be saved" in page._history(scorer_home).trouble


def test_an_unforeseen_fault_shows_no_traceback(monkeypatch):
    monkeypatch.setattr(page, "score_screen", lambda *_: 1 / 0)
    assert "nothing was lost" in words(opened())


def test_the_files_of_an_unzipped_deck_are_one_deck():
    exported = (Path(__file__).parents[1] / "fixtures" / "deck-format-1.zip").read_bytes()
    files = [(Path(name).name, content, "application/octet-stream") for name, content in members(exported).items()]
    assert "whole folder" in words(opened(screen="decks").file_uploader[1].set_value(files[:1]).run())
    assert "is now in use" in words(opened(screen="decks").file_uploader[1].set_value(files).run())
    assert len(Shelf().current().lessons()) == len(files) - 1
