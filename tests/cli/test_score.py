import json
from pathlib import Path

import pytest

from scorer.rules import garden_from_text, garden_to_json
from tests.sentences import assert_one_sentence


@pytest.fixture(autouse=True)
def gardens(in_empty_folder):
    for name, text, extra in [
        ("ann", "root=t flower fruit\nwater water gravel", {}),
        ("bob", "gravel statue", {"overrides": {"path": 9}}),
    ]:
        Path(f"{name}.json").write_text(json.dumps(garden_to_json(garden_from_text(text)) | extra))


def test_the_sheet_as_json(command):
    status, out, err = command("score", "--json", "ann.json")
    assert (status, err) == (0, "")
    assert json.loads(out) == {
        "players": [{"name": "ann", "lines": {"plants": 5, "water": 6, "path": 1, "gravel": -2}, "total": 10}],
        "winners": ["ann"],
        "warnings": [],
    }


def test_the_sheet_as_text(command):
    assert command("score", "bob.json", "ann.json").out.splitlines() == [
        "        bob  ann",
        "plants    0    5",
        "water     0    6",
        "path     *9    1",
        "gravel   -2   -2",
        "total     7   10",
        "* the player's own count",
        "",
        "ann wins.",
    ]


def test_explaining_names_the_plots(command):
    assert "through 1 flower. (0,0) (0,1) (0,2)" in command("score", "--explain", "ann.json").out


@pytest.mark.parametrize(
    ("switches", "totals"),
    [("--advanced", [14, 10]), ("--rule pools", [14, 7]), ("--rule sculpture --rule statues-score", [10, 11])],
)
def test_rules_are_switched_on(command, switches, totals):
    sheet = json.loads(command("score", "--json", *switches.split(), "ann.json", "bob.json").out)
    assert [player["total"] for player in sheet["players"]] == totals


def test_warnings_are_printed_and_still_succeed(command, fixtures):
    status, out, _ = command("score", fixtures / "flower-format-1.json")
    assert status == 0 and "green wins." in out and "Warning: The table has 2 green dice" in out


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("ann.json cy.json", ["cy.json", "does not exist"]),
        ("ann.json dandelions-1.json", ["dandelions-1.json", "strawberry-sunset"]),
        ("--game dandelions ann.json", ["ann.json", "dandelions"]),
        ("--game dandelions dandelions-empty.jpg", ["dandelions-empty.jpg", "no dice"]),
    ],
)
def test_unusable_input_exits_with_1_and_one_sentence(command, samples, call, words):
    status, out, err = command("score", "--json", *call.split())
    assert (status, out) == (1, "")
    assert_one_sentence(err, *words)


def test_a_key_that_is_nearly_ours_is_warned_of(command):
    Path("ann.json").write_text(Path("ann.json").read_text().replace('"top"', '"topp"'))
    status, out, _ = command("score", "--json", "ann.json")
    assert status == 0
    assert_one_sentence(json.loads(out)["warnings"][0], "ann.json", "'topp'", "'top'")


def test_teaching_warns_of_such_a_key_too(command, samples):
    label = Path("dandelions-empty.json")
    label.write_text(json.dumps(json.loads(label.read_text()) | {"override": {}}))
    status, _, err = command("teach", "dandelions-empty.jpg")
    assert status == 0
    assert_one_sentence(err, "dandelions-empty.json", "'override'")


def test_a_damaged_lesson_is_told_of(command, samples):
    Path("deck/lessons").mkdir(parents=True)
    Path(f"deck/lessons/{'a' * 24}.zip").write_text("rot")
    status, out, _ = command("score", "--json", "--game", "dandelions", "--deck", "deck", "dandelions-1.jpg")
    assert status == 0
    assert_one_sentence(json.loads(out)["warnings"][0], "damaged", "set aside")
