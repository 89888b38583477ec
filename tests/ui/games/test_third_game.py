"""A new game needs its own modules and one entry in `GAMES`, and nothing else."""

import json

import pytest

from scorer.bundled import samples_folder
from scorer.games import GAMES
from scorer.history import History
from scorer.ui.components import controls
from scorer.ui.screens import why
from scorer.vision.photo.decode import open_photo
from tests.third_game import PEBBLES

PHOTO = samples_folder() / "garden-1.jpg"


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(GAMES, PEBBLES.name, PEBBLES)


@pytest.fixture
def heap(tmp_path):
    (tmp_path / "ann.json").write_text('{"pebbles": [{"weight": 3}, {"weight": 4}]}')
    return tmp_path / "ann.json"


@pytest.mark.parametrize(
    ("flags", "totals"),
    [([], [7, 7]), (["--rule", "heaviest"], [11, 12]), (["--advanced"], [11, 12]), (["--rule", "pools"], [7, 7])],
)
def test_the_command_scores_its_files_and_photos_under_its_rules(command, heap, flags, totals):
    outcome = command("score", "--json", "--game", "pebbles", *flags, heap, PHOTO)
    assert [player["total"] for player in json.loads(outcome.out)["players"]] == totals


def test_the_commands_describe_it_in_its_own_words(command, heap):
    assert "A pebble. [4 g]" in command("score", "--explain", heap).out
    assert "Unsure: weight 5" in command("read", "--game", "pebbles", PHOTO).out


def test_its_rules_are_harmless_to_the_other_games(command, fixtures):
    garden = fixtures / "garden-format-1.json"
    assert command("score", "--rule", "heaviest", garden) == command("score", garden)


def test_the_page_offers_it_scores_it_and_keeps_it(phone, scorer_home):
    ann = phone()
    ann.press("Pebbles")
    ann.upload(("heap.jpg", PHOTO.read_bytes()))
    ann.switch("Advanced scoring")
    assert "Weight 7 Heaviest 5 Total 12" in ann.words
    assert [score.total for score in History(scorer_home).recent("pebbles")[0].scores] == [12]


def test_its_sheet_explains_a_line_and_takes_an_own_count(phone):
    ann = phone(game="pebbles")
    ann.add(open_photo(PHOTO))
    ann.tap(controls.show_line(ann.id(), "1", "weight"))
    assert "A pebble. +2 A pebble. +5" in ann.words
    ann.tap(why.override("1", "weight", 9))
    assert ann.totals == {"Heap 1": 9}
