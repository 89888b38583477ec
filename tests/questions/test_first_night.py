"""First games with decks whose joins, paving and shores no network trained on. It holds the questions to a floor."""

import numpy as np
import pytest

from scorer.deck import Deck
from tests.tools.test_published import LIBRARY
from tools.benchmark.garden import labelled
from tools.benchmark.trial import play_out
from tools.generator.garden.edition import Edition
from tools.generator.garden.published.families import choose_families


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    found = []
    for seed in range(3):
        rng = np.random.default_rng(seed)
        edition = Edition(seed, cards=20, library=LIBRARY, families=choose_families(rng, left_out=True))
        gardens = [labelled(edition.garden(rng, (1200, 900), hardness), "garden") for hardness in (0.1, 0.4, 0.4)]
        found += play_out(gardens, Deck(tmp_path_factory.mktemp("deck")))[1]
    return found


def test_the_questions_settle_a_strange_deck_in_a_few_taps_and_fool_nobody(outcomes):
    assert not all(one.scored for one in outcomes)
    assert all(one.settled and not one.fooled for one in outcomes)
    assert all(one.confidence < 0.9 for one in outcomes)
    assert np.mean([one.taps for one in outcomes]) < 12  # every kind is drawn as the same disc, so many need mending
