import numpy as np
import pytest

from scorer.deck import Deck
from scorer.vision.garden import pipeline
from scorer.vision.photo.decode import Photo
from tools.generator.garden.edition import Edition

SIZE = (1280, 960)


@pytest.fixture(scope="session")
def edition():
    """Sixteen cards in a style that neither the networks nor the bundled deck have seen."""
    return Edition(2, cards=16, scale=5)


@pytest.fixture(scope="session")
def cards(edition):
    return edition.layouts(np.random.default_rng(0), SIZE[::-1], "felt")[0]


@pytest.fixture(scope="session")
def gardens(edition):
    rng = np.random.default_rng(1)
    return [edition.garden(rng, SIZE, 0.3, surface) for surface in ("wood", "felt", "checks", "mat")]


@pytest.fixture
def deck(tmp_path):
    return Deck(tmp_path / "deck")


@pytest.fixture(scope="session")
def taught(tmp_path_factory, cards):
    """A deck that knows every card. Do not teach it more."""
    deck = Deck(tmp_path_factory.mktemp("taught"))
    pipeline.teach(Photo(cards.photo, name="cards"), cards.label(with_corners=False), deck)
    return deck
