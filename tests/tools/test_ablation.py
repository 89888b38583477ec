import json
import shutil
from dataclasses import replace

import pytest

from scorer.bundled import samples_folder
from scorer.deck import Deck
from scorer.rules import FLOWER_GAME, garden_from_text
from tools.benchmark.ablation import NOTHING, ablate, print_table
from tools.benchmark.player import laid_on
from tools.benchmark.sets import PhotoSet, from_folder
from tools.benchmark.stages import READERS, STAGES, without
from tools.benchmark.trial import play_out, teach


@pytest.fixture
def folder(tmp_path):
    """A labelled set of one game of Dandelions."""
    for part, name in (("photos", "dandelions-3"), ("teach", "dandelions-empty")):
        (tmp_path / part).mkdir()
        for path in samples_folder().glob(f"{name}.*"):
            shutil.copy(path, tmp_path / part)
    return tmp_path


@pytest.mark.parametrize("game", STAGES)
def test_each_stage_is_switched_off_by_parameters_of_its_own(game):
    assert len({READERS[game], *(without(game, stage) for stage in STAGES[game])}) == 1 + len(STAGES[game])


def test_a_stage_that_needs_a_deck_is_tried_only_with_one(folder, capsys):
    rows = ablate(from_folder(folder), ["taught-art"])
    assert [key[1:] for key in rows] == [("untaught", NOTHING), ("taught", NOTHING), ("taught", "taught-art")]
    assert all(one.scored and one.right == one.pieces for row in rows.values() for one in row)
    print_table(rows)
    assert "| dandelions | untaught | nothing | 1 | 1 | 1 | 0 | 4 |" in capsys.readouterr().out


def test_a_stage_that_is_needed_shows_its_gain(folder):
    photos = from_folder(folder).photos
    rows = ablate(PhotoSet(photos, photos), ["taught-art"], ["taught"])
    [whole], [lacking] = (rows[FLOWER_GAME, "taught", off] for off in (NOTHING, "taught-art"))
    assert whole.scored and whole.taps < lacking.taps


def test_a_sure_score_that_differs_from_the_label_counts_as_fooled(folder):
    label = json.loads((path := folder / "photos/dandelions-3.json").read_text())
    path.write_text(json.dumps(label | {"dice": label["dice"][1:]}))
    [one], deck = from_folder(folder).photos, Deck(folder / "deck")
    teach([replace(one, label=label)], deck)
    [outcome] = play_out([one], deck)[1]
    assert outcome.fooled and not outcome.settled and outcome.right == outcome.pieces - 1


@pytest.mark.parametrize("turns", range(4))
def test_a_label_is_laid_on_a_reading_however_that_is_turned(turns):
    true = garden_from_text("root flower water\ngravel fruit fruit")
    assert laid_on(true, true.turned(turns)) == true.turned(turns).plots
