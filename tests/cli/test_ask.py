import io
import json
import sys

import numpy as np
import pytest
from PIL import Image, ImageFilter

from scorer.questions.garden import Question
from scorer.rules import garden_from_json
from tests.sentences import assert_one_sentence
from tools.benchmark.first_night import answer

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
        question = Question(asked["garden"], (asked["row"], asked["col"]), asked["about"], asked.get("own", False))
        return answer(question, garden_from_json(turn["readings"][question.garden]).plots).value.upper() + "\r\n"


def test_questions_come_until_the_scores_are_sure(command, blurred, capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", player := AgreeablePlayer(capsys))
    outcome = command("ask", "--advanced", "garden-2.jpg", blurred)
    last = json.loads(outcome.out)
    assert outcome.status == 0 and last["question"] is None
    assert player.turns and {turn["question"]["garden"] for turn in player.turns} == {1}
    assert player.turns[0]["readings"][1]["confidence"] < 0.97 <= last["readings"][1]["confidence"]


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


def test_a_table_is_one_game(command):
    Image.fromarray(np.hstack([Image.open(f"garden-{n}.jpg") for n in (1, 2)])).save("table.jpg", quality=92)
    assert len(json.loads(command("read", "--json", "--table", "table.jpg").out)["table"]) == 2
    table, apart = (
        json.loads(command("score", "--json", *words).out)["players"]
        for words in (["--table", "table.jpg"], ["garden-1.json", "garden-2.json"])
    )
    assert [player["name"] for player in table] == ["table-1", "table-2"]
    assert sorted(player["total"] for player in table) == sorted(player["total"] for player in apart)
