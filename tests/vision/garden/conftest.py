import shutil
from functools import cache, partial

import numpy as np
import pytest

from scorer.deck import Deck
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.garden import pipeline
from scorer.vision.garden.detect.layout import find_cards
from scorer.vision.garden.learn import layouts, teaching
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


@pytest.fixture
def knowing(taught, tmp_path):
    """A copy of `taught`, to teach more."""
    return Deck(shutil.copytree(taught.folder, tmp_path / "knowing"))


@pytest.fixture(scope="session")
def first_sight(gardens, tmp_path_factory):
    """The reading of one of the gardens, by its number, with nothing taught."""
    empty = Deck(tmp_path_factory.mktemp("empty"))
    return cache(lambda number: pipeline.read(Photo(gardens[number].photo), empty)[0])


@pytest.fixture(scope="session")
def known_sight(gardens, taught):
    """The same with every card taught."""
    return cache(lambda number: pipeline.read(Photo(gardens[number].photo), taught)[0])


@pytest.fixture(scope="session", autouse=True)
def cards_found_once(cards):
    """Many tests teach this one photo with other labels, and finding its cards is most of their work."""
    once = cache(partial(find_cards, Pyramid(cards.photo)))

    def find(pyramid, params, count=None):
        return once(params, count) if pyramid.pixels is cards.photo else find_cards(pyramid, params, count)

    with pytest.MonkeyPatch.context() as patch:
        for module in (layouts, teaching):
            patch.setattr(module, "find_cards", find)
        yield
