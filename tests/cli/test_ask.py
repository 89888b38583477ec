import io
import json
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageFilter

from scorer.deck import Deck
from scorer.play import Question, dandelions
from scorer.play.garden import MODEL
from scorer.rules import garden_from_json, garden_from_text
from tests.readings import flower_seat, garden_seat
from tests.sentences import assert_one_sentence
from tools.benchmark.player import true_answer
from tools.generator.garden.edition import Edition

pytestmark = pytest.mark.usefixtures("samples")


@pytest.fixture
def blurred():
    Image.open("garden-1.jpg").filter(ImageFilter.GaussianBlur(7)).save("blurred.jpg")
    return "blurred.jpg"


class AgreeablePlayer:
    """Standard input of one who finds every reading right."""

    def __init__(self, capsys):
        self.capsys, self.turns = capsys, []

    def readline(self):
        self.turns.append(turn := json.loads(self.capsys.readouterr().out))
        asked = turn["question"]
        question = Question("", (asked["row"], asked["col"]), asked["about"], asked.get("own", False))
        return true_answer(question, garden_from_json(turn["readings"][asked["garden"]]).plots).upper() + "\r\n"


def test_questions_come_until_the_scores_are_sure(command, blurred, capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", player := AgreeablePlayer(capsys))
    outcome = command("ask", "--advanced", "garden-2.jpg", blurred)
    last = json.loads(outcome.out)
    assert outcome.status == 0 and last["question"] is None
    assert player.turns[0]["question"]["garden"] == 1
    before, after = (turn["readings"][1] for turn in (player.turns[0], last))
    assert before["confidence"] < 0.9 < after["confidence"]
    assert "blurred" in before["warnings"][0] and after["warnings"] == []
    assert last["readings"][0]["confidence"] >= 0.97


def test_a_wrong_answer_is_asked_again_and_the_end_of_input_is_refused(command, blurred, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("perhaps\n"))
    outcome = command("ask", blurred)
    first, second = outcome.out.splitlines()
    assert outcome.status == 1 and first == second
    for line, words in zip(outcome.err.splitlines(), ("is no answer", "input ended"), strict=True):
        assert words in line
        assert_one_sentence(line)


def test_the_photo_says_which_game_it_is(command):
    lines = command("read", "--json", "garden-1.jpg", "dandelions-1.jpg").out.splitlines()
    assert [json.loads(line)["game"] for line in lines] == ["strawberry-sunset", "dandelions"]


@pytest.fixture
def table():
    Image.fromarray(np.hstack([Image.open(f"garden-{n}.jpg") for n in (1, 2)])).save("table.jpg", quality=92)


def test_a_table_is_one_game(command, table):
    assert len(json.loads(command("read", "--json", "--table", "table.jpg").out)["table"]) == 2
    table, apart = (
        json.loads(command("score", "--json", *words).out)["players"]
        for words in (["--table", "table.jpg"], ["garden-1.json", "garden-2.json"])
    )
    assert [player["name"] for player in table] == ["table-1", "table-2"]
    assert sorted(player["total"] for player in table) == sorted(player["total"] for player in apart)


def test_every_command_says_when_it_takes_one_garden_of_a_table(command, table, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    warned = [
        json.loads(command("read", "--json", "table.jpg").out)["warnings"],
        json.loads(command("score", "--json", "table.jpg").out)["warnings"],
        json.loads(command("ask", "--table", "table.jpg").out.splitlines()[0])["readings"][0]["warnings"],
        json.loads(command("ask", "table.jpg").out.splitlines()[0])["readings"][0]["warnings"],
    ]
    assert ["add --table" in " ".join(warnings) for warnings in warned] == [True, True, False, True]


def test_the_stages_of_a_table_show_each_garden(command, table):
    assert len(json.loads(command("read", "--json", "--table", "--stages", "stages", "table.jpg").out)["table"]) == 2
    assert [len(list(Path("stages").glob(f"*garden-{n}-reading.jpg"))) for n in (1, 2)] == [1, 1]


def test_a_photo_of_the_other_game_is_refused(command):
    for words in (["--game", "strawberry-sunset"], ["garden-1.jpg"]):
        outcome = command("ask", *words, "dandelions-1.jpg")
        assert outcome.status == 1
        assert_one_sentence(outcome.err, "dandelions-1.jpg", "shows Dandelions")


def test_score_doubts_only_the_lines_in_play(command, monkeypatch):
    ponds = garden_seat("water water", {(0, 0): (0.3, garden_from_text("water|r").plots[0, 0])}).reading
    monkeypatch.setattr(MODEL, "read", lambda *_: [ponds])
    basic, advanced = (
        json.loads(command("score", "--json", *flag, "garden-1.jpg").out) for flag in ([], ["--advanced"])
    )
    assert basic["warnings"] == [] and "unsure" in advanced["warnings"][0]


def test_a_flower_is_asked_about_until_its_score_is_sure(command, monkeypatch):
    torn = {(1, 2, 3, 5, 8): 0.6, (8, 5, 3, 2, 1): 0.4}
    flower = flower_seat({0: {"values": {3: 0.7, 5: 0.3}}}, without=[21], numberings=torn).reading
    monkeypatch.setattr(dandelions.MODEL, "read", lambda *_: [flower])
    monkeypatch.setattr(sys, "stdin", io.StringIO("1 2 3 5 8\nyellow 5 8\ngreen 2 1\n"))
    *turns, last = map(json.loads, command("ask", "dandelions-1.jpg").out.splitlines())
    assert [turn["question"] for turn in turns] == [
        {"garden": 0, "about": "values"},
        {"garden": 0, "about": "die", "id": 0, "at": [0, 0]},
        {"garden": 0, "about": "count", "colour": "green"},
    ]
    [reading] = last["readings"]
    assert (last["question"], reading["confidence"], len(reading["dice"]), reading["dice"][0]["value"]) == (
        None,
        1,
        22,
        5,
    )


def test_new_dice_come_on_a_sheet_for_each_colour(command, monkeypatch):
    monkeypatch.setattr(dandelions.MODEL, "read", lambda *_: [flower_seat(known=False).reading])
    lines = ["1 2 3 5 8", "yellow:4:8" + " yellow:3:8" * 10, "green:2:8" + " green:2:1" * 10]
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(lines) + "\n"))
    _, yellow, green, last = map(json.loads, command("ask", "--group", "12", "dandelions-1.jpg").out.splitlines())
    assert [item["guess"] for item in yellow["question"]["items"]] == ["yellow:3:8"] * 11
    assert len(green["question"]["items"]) == 11 and last["readings"][0]["dice"][0]["value"] == 4


def test_score_names_no_winner_that_the_page_would_not(command, blurred):
    out = command("score", "garden-2.jpg", blurred).out
    assert "leads so far with" in out and "wins" not in out
    assert " wins." in command("score", "garden-1.jpg", "garden-2.jpg").out


def test_cards_are_taught_by_answering(command, capsys, monkeypatch):
    Image.open("cards-1.jpg").filter(ImageFilter.GaussianBlur(5)).save("cards.jpg")
    monkeypatch.setattr(sys, "stdin", player := AgreeablePlayer(capsys))
    outcome = command("ask", "--teach", "--deck", "deck", "cards.jpg")
    cells = {(plot["row"], plot["col"]) for plot in json.loads(outcome.out)["readings"][0]["plots"]}
    assert cells == {(plot["row"], plot["col"]) for plot in json.loads(Path("cards-1.json").read_text())["plots"]}
    assert all(turn["question"].get("own") or turn["question"]["about"] == "kind" for turn in player.turns)
    [lesson] = Deck("deck").lessons()
    asked = {json.dumps(turn["question"]) for turn in player.turns}
    assert sum(sum(plot["strong"]) for plot in lesson.facts["plots"]) == len(asked) > 0


def test_the_five_cards_are_taught_too(command, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("1 2 3 5 8\n"))
    assert command("ask", "--teach", "--deck", "deck", "dandelions-empty.jpg").status == 0
    assert [lesson.game for lesson in Deck("deck").lessons()] == ["dandelions"]


def test_a_sheet_takes_a_word_for_each_item(command, monkeypatch):
    Image.fromarray(Edition(11, cards=13).garden(np.random.default_rng(0), (900, 900), 0).photo).save(new := "new.png")
    monkeypatch.setattr(sys, "stdin", io.StringIO("water\n"))
    outcome = command("ask", "--group", "3", new)
    first, again = (json.loads(line)["question"]["items"] for line in outcome.out.splitlines())
    assert first == again and 1 < len(first) <= 3 and {item["about"] for item in first} == {"kind"}
    assert "a word for each" in outcome.err
    monkeypatch.setattr(sys, "stdin", io.StringIO(" ".join(item["guess"] for item in first) + "\n"))
    before, after = (json.loads(line) for line in command("ask", "--group", "3", new).out.splitlines())
    assert before["question"] != after["question"] and command("ask", "--group", "0", new).status == 2
