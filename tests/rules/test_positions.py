import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorer import InputError, garden_from_text, score_files
from scorer.games import game_of
from scorer.rules import Die, Flower
from scorer.rules.documents import MAX_DOCUMENT_BYTES, parse_document
from tests.sentences import assert_one_sentence, refused

GARDEN = '{"game": "strawberry-sunset",\n"plots": [{"row": 0, "col": 0, "kind": "birdbath", "sides": {"top": "path"}}]}'
FLOWER = '{"game": "dandelions",\n"dice": [{"colour": "green", "value": 4, "garden": 8}]}'


def parsed(text, encoding="utf-8"):
    document = parse_document(text.encode(encoding), "ann.json")
    return game_of(document, "ann.json").from_json(document, "ann.json")


def test_positions_of_format_1_still_score(fixtures):
    (gardener,) = score_files(fixtures / "garden-format-1.json").players
    assert gardener.points == {"plants": 5, "water": 6, "path": 3, "gravel": -2}
    yellow, green = score_files(fixtures / "flower-format-1.json").players
    assert (yellow.points, green.points) == ({"sprout": 8, "seed": 1}, {"sprout": 11, "seed": 6})


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_editors_save_them(encoding):
    assert parsed(FLOWER.replace("green", "grün").replace("\n", "\r\n"), encoding).dice[0].colour == "grün"


@pytest.mark.parametrize(
    "text",
    [
        GARDEN.upper(),
        GARDEN.replace("birdbath", " Bird bath").replace("strawberry-sunset", "Strawberry Sunset"),
        GARDEN.replace('"row": 0', '"row": "0"').replace('"col": 0', '"column": 0.0'),
        GARDEN.replace('"game": "strawberry-sunset",', ""),
        GARDEN.replace('"path"', '"path", "left": null, "note": "a // b, ]"'),
        GARDEN.replace("}]", "}, // the last one\n]"),
        f"```json\n{GARDEN}\n```",
    ],
)
def test_gardens_as_people_type_them(text):
    assert parsed(text) == garden_from_text("birdbath=t")


@pytest.mark.parametrize(
    ("standard", "typed"), [("colour", "Color"), ("green", "GREEN "), ("green", "green."), ("4", '"4"'), ("8", '"8"')]
)
def test_dice_as_people_type_them(standard, typed):
    assert parsed(FLOWER.replace(standard, typed)) == Flower((Die("green", 4, 8),))


def plots(*cells):
    return json.dumps({"plots": [{"row": row, "col": col, "kind": "root"} for row, col in cells]})


REFUSALS = {
    "is empty": " \n",
    "is not text": "PK\3\4\0\0",
    "stops short": GARDEN[:-1],
    "line 2, column 9": GARDEN.replace('"plots":', '"plots"'),
    "one position in each file": GARDEN + "\n" + GARDEN,
    "holds a list": "[]",
    "has no 'game'": "{}",
    "has 'chess' for 'game'": '{"game": "chess", "plots": []}',
    "has no 'dice'": '{"game": "dandelions"}',
    "plot 1 is 3": '{"plots": [3]}',
    "plot 1 (row 0, col 0) has 'tree' for 'kind'": GARDEN.replace("birdbath", "tree"),
    "has 'wall' for 'top'": GARDEN.replace("path", "wall"),
    "has 0.5 for 'row'": plots((0.5, 0)),
    "has true for 'col'": plots((0, True)),
    "has NaN for 'row'": plots((float("nan"), 0)),
    "plot 2 lies at row 0, col 0, as plot 1 does": plots((0, 0), (0, 0)),
    "gives 'colour' twice": FLOWER.replace('"value"', '"color": "yellow", "value"'),
    "die 1 has 7 for 'value'": FLOWER.replace("4", "7"),
    "die 1 has 4 for 'garden'": FLOWER.replace("8", "4"),
    "die 1 has '' for 'colour'": FLOWER.replace("green", ""),
    "has 'many' for 'path'": '{"plots": [], "overrides": {"path": "many"}}',
    "the counts by colour": '{"dice": [], "overrides": {"seed": 3}}',
    "update the program": '{"format": 2, "plots": []}',
    "201 plots, over the limit of 200": plots(*(divmod(index, 15) for index in range(201))),
    "101 rows, over the limit of 100": plots((0, 0), (100, 0)),
    "501 dice, over the limit of 500": json.dumps({"dice": [{}] * 501}),
    "limit of 32 levels": '{"a": ' + "[" * 40 + "]" * 40 + "}",
    "nested deeper": "[" * 100_000,
    "thousands of digits": FLOWER.replace("4", "4" * 5000),
    "limit of 2 MB": GARDEN + " " * MAX_DOCUMENT_BYTES,
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_refusal_gives_the_file_the_place_and_the_cause(cause):
    with refused("ann.json", cause):
        parsed(REFUSALS[cause])


def test_an_endless_override_name_gives_a_short_warning(tmp_path):
    (tmp_path / "ann.json").write_text(GARDEN[:-1] + f', "overrides": {{"{"a" * 5000}": 1}}}}')
    (warning,) = score_files(tmp_path / "ann.json").warnings
    assert len(warning) < 200


@given(st.sampled_from([GARDEN, FLOWER]), st.integers(0, len(GARDEN)), st.integers(0, 9), st.text(max_size=6))
def test_a_spoilt_position_is_read_or_refused_in_a_sentence(text, start, cut, typed):
    try:
        parsed(text[:start] + typed + text[start + cut :])
    except InputError as error:
        assert_one_sentence(str(error), "ann.json")


def test_a_wrong_word_in_a_garden_as_text_is_refused():
    with refused("Line 2", "'tree'"):
        garden_from_text("root\ntree")
