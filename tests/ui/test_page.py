"""Whole screens without a browser, and one whole run of the page under Streamlit's own test runner."""

import re
from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from scorer.bundled import samples_folder
from scorer.deck import Shelf
from scorer.ui import page
from scorer.ui.runtime import bridge, uploads
from scorer.ui.screens.decks import take_decks
from tests.deck.lessons import members


@pytest.fixture
def drawn(monkeypatch):
    """The markup of one run at an address."""

    def run(**query):
        shown = []
        monkeypatch.setattr(bridge, "show", lambda markup, **_: shown.extend(markup))
        app = AppTest.from_string("from scorer.ui.page import show; show()", default_timeout=120)
        app.query_params.update(query)
        assert not app.run().exception and shown
        return " ".join(shown)

    return run


def sample(name):
    return name, (samples_folder() / name).read_bytes()


def test_the_first_upload_gives_lines_and_a_total_and_a_switch_rescores(phone):
    ann = phone()
    ann.upload(sample("garden-1.jpg"))
    assert re.search(r"Plants -?\d+ Water \d+ Path \d+ Gravel -?\d+ Total -?\d+", ann.words)
    ann.switch("Advanced scoring")
    assert re.search(r"Sculpture \d+ Wildlife \d+ Pools \d+ Total", ann.words)
    assert phone(play="bbbbbbbbbbbb").play.rules == {"sculpture", "wildlife", "pools"}


def test_the_page_opens_on_the_game_last_played(phone):
    ann = phone(game="")
    assert ann.context.game.name == "strawberry-sunset"
    ann.press("Dandelions")
    ann.upload(sample("dandelions-1.jpg"))
    assert "Sprout" in ann.words and phone(game="").context.game.name == "dandelions"


@pytest.mark.parametrize(
    ("data", "cause"), [(b"", "is empty"), (b"text", "is not a picture"), (b"\xff\xd8\xff\xe0", "cut short")]
)
def test_a_bad_file_gets_a_sentence_and_the_other_photos_are_read(phone, data, cause):
    ann = phone()
    ann.upload(("<b>.jpg", data), sample("garden-1.jpg"))
    shown = page._messages(ann.session)
    assert "&lt;b&gt;.jpg" in shown and cause in shown and "Total" in ann.words


def test_a_file_that_is_no_deck_gets_a_sentence(phone):
    ann = phone(screen="decks")
    ann.tap(take_decks(), [uploads.put("a.zip", b"PK")])
    assert "not a usable deck file" in ann.session.errors[0]


@pytest.mark.parametrize("screen", [*page.SCREENS, "nonsense"])
def test_every_screen_opens_on_a_damaged_history(scorer_home, drawn, screen):
    (scorer_home / "history.sqlite3").write_bytes(b"rot" * 999)
    assert "went wrong" not in drawn(screen=screen, game="../../x", of="chess")
    assert [path.read_bytes() for path in scorer_home.glob("*.damaged")] == [b"rot" * 999]


def test_play_goes_on_when_nothing_can_be_saved(scorer_home, phone):
    (scorer_home / "history.sqlite3").mkdir()  # file permissions would not stop an administrator
    (scorer_home / "photos").touch()
    ann = phone()
    ann.upload(sample("garden-1.jpg"))
    assert "Total" in ann.words and "<image" in ann.screen and "could not be saved" in ann.history.trouble


def test_an_unforeseen_fault_shows_no_traceback(monkeypatch, drawn):
    monkeypatch.setattr(page, "score_screen", lambda *_: 1 / 0)
    assert "nothing was lost" in drawn()


def test_the_files_of_an_unzipped_deck_are_one_deck(phone, fixtures):
    ann = phone(screen="decks")
    files = [(Path(name).name, data) for name, data in members((fixtures / "deck-format-1.zip").read_bytes()).items()]
    ann.tap(take_decks(), [uploads.put(*files[0])])
    assert "whole folder" in ann.session.errors[0]
    ann.tap(take_decks(), [uploads.put(*file) for file in files])
    assert "is now in use" in ann.session.notices[0] and len(Shelf().current().lessons()) == len(files) - 1
