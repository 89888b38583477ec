"""`scorer place`"""

import json

import numpy as np
import pytest
from PIL import Image

from scorer.bundled import samples_folder, templates_folder
from scorer.rules import ADVANCED, garden_from_text, garden_to_json
from scorer.rules.placing import placements
from tools.benchmark.midgame import with_spare_card
from tools.generator.garden.edition import Edition
from tools.generator.garden.samples import EDITION


@pytest.fixture
def position(tmp_path):
    def save(name, text):
        (tmp_path / name).write_text(json.dumps(garden_to_json(garden_from_text(text))))
        return tmp_path / name

    return save


def test_two_position_files_give_every_place_and_print_the_best_three(command, position):
    files = position("garden.json", "root gravel"), position("card.json", "other other\nfruit flower")
    found = json.loads(command("place", "--json", *files).out)
    lines = {"plants": 5, "water": 0, "path": 0, "gravel": 0}
    assert (found["total"], len(found["placements"]), found["warnings"]) == (-2, 12, [])
    assert found["placements"][0] == {"row": 0, "col": 1, "turned": True, "lines": lines, "total": 5}
    printed = command("place", *files).out.splitlines()
    assert printed[1].split() == ["row", "0,", "col", "1,", "upside", "down", "5", "0", "0", "0", "5", "+7"]
    assert len(printed) == 6 and "one card ahead" in printed[-1]


@pytest.mark.parametrize(
    ("garden", "card", "status", "cause"),
    [
        ("root", "root root root", 1, "not one card"),
        ("", "root root\nroot root", 1, "no plots"),
        ("root", None, 2, "no photo"),
    ],
)
def test_what_cannot_be_placed_gets_a_sentence(command, position, garden, card, status, cause):
    outcome = command("place", position("garden.json", garden), *([position("card.json", card)] if card else []))
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (status, "", 1) and cause in outcome.err


@pytest.mark.parametrize("seed", range(3))
def test_the_card_beside_a_garden_is_read_at_any_angle(command, tmp_path, seed):
    scene, garden, card = with_spare_card(Edition(EDITION), np.random.default_rng(seed), 0.1)
    Image.fromarray(scene.photo).save(tmp_path / "table.jpg", quality=92)
    found = json.loads(
        command("place", "--json", "--advanced", "--deck", templates_folder(), tmp_path / "table.jpg").out
    )
    assert [one["total"] for one in found["placements"]] == [one.total for one in placements(garden, card, ADVANCED)]


def test_advice_about_unchecked_cards_is_unsure_and_a_photo_without_a_card_is_refused(command, tmp_path):
    scene, _, _ = with_spare_card(Edition(21, cards=16, scale=5), np.random.default_rng(0), 0.1)
    Image.fromarray(scene.photo).save(tmp_path / "table.jpg", quality=92)
    assert "so is this advice" in command("place", tmp_path / "table.jpg").out
    outcome = command("place", samples_folder() / "garden-1.jpg")
    assert outcome.status == 1 and "No card lies beside the garden" in outcome.err
