import pytest

from scorer.bundled import samples_folder
from scorer.rules.documents import load_document
from scorer.rules.near_misses import near_misses
from tests.sentences import assert_one_sentence


def garden(*extras, **top):
    return {"plots": [{"row": 0, "col": col, "kind": "root"} | extra for col, extra in enumerate(extras)], **top}


@pytest.mark.parametrize(
    ("document", "words"),
    [
        (garden({"sides": {"botom": "path"}}), ["'botom' in 'sides' of plot 1", "write 'bottom'"]),
        (garden({"sides": {"north": "Path"}}), ["'north'", "top, right, bottom or left"]),
        (garden({}, {"side": {"top": "path"}}), ["'side' in plot 2", "write 'sides'"]),
        (garden({"edges": {"top": "path"}}), ["'edges'", "write 'sides'"]),
        (garden(*[{"top": "path"}] * 3), ["'top' in plot 1 and 2 others", "inside 'sides'"]),
        (garden({"overrides": {"path": 9}}), ["beside 'plots'"]),
        (garden({}, override={"path": 9}), ["'override'", "write 'overrides'"]),
        (garden({}, corner=[]), ["write 'corners'"]),
        ({"dice": [{"colour": "green", "value": 1, "gardn": 8}]}, ["'gardn' in die 1", "write 'garden'"]),
        ({"dice": [{"colour": "green", "value": 1, "card": 8}]}, ["'card'", "write 'garden'"]),
    ],
)
def test_a_key_that_is_nearly_ours_gets_one_warning(document, words):
    (warning,) = near_misses(document, "ann.json")
    assert_one_sentence(warning, "ann.json", *words)


def test_other_keys_get_none(fixtures):
    read = {"unsure": True, "confidence": 0.5, "or": None, "alike": [], "alike_sides": [], "size": 3, "note": "top"}
    assert near_misses(garden(read | {"sides": {"note": "wet"}}, cards=[], warnings=[], corners=[]), "") == []
    for path in [*samples_folder().glob("*.json"), *fixtures.glob("*-format-1.json")]:
        assert near_misses(load_document(path), path.name) == []
