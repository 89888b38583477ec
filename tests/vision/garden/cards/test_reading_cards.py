import numpy as np
import pytest

from scorer.bundled import samples_folder
from scorer.errors import InputError
from scorer.games import STRAWBERRY_SUNSET
from scorer.play import Play
from scorer.vision.garden import pipeline
from scorer.vision.photo.decode import Photo, open_photo
from tests.vision.garden.judging import judge
from tools.generator.garden.edition import ASPECT
from tools.generator.garden.layouts import fill_a_gap, grow_garden, lay_in_rows
from tools.generator.garden.scene import Shot, photograph
from tools.generator.garden.strangers import StrangeEdition
from tools.generator.garden.style import PLOT_MM


@pytest.mark.parametrize("number", range(4))
def test_each_card_in_view_is_found_where_it_lies(gardens, known_sight, number):
    scene = gardens[number]
    reading = known_sight(number)
    assert len(reading.cards) == len(set(scene.origins.values()))
    plot = reading.grid.cell_size(reading.garden.plots).min()
    for card in reading.cards:
        assert np.linalg.norm(np.mean(scene.cards, axis=1) - card.outline.mean(0), axis=1).min() < 0.1 * plot
    assert len({card.taught for card in reading.cards} - {None}) == len(reading.cards)
    assert not reading.cards[-1].under and len(reading.cards[-1].shows) == 4


def test_the_diamonds_are_measured(edition, first_sight):
    reading = first_sight(0)
    across = np.ptp(reading.grid.to_grid(reading.cards[-1].diamond), axis=0)
    assert np.allclose(np.sort(across), np.sort(2 * edition.style.diamond_size / np.array(PLOT_MM)), rtol=0.25)


@pytest.mark.parametrize("seed", range(3))
def test_a_slip_of_paper_in_a_gap_is_no_plot(edition, deck, seed):
    rng = np.random.default_rng(seed)
    laid = grow_garden(rng, edition.cards[:10], ASPECT, 0.02)
    scene = photograph(rng, laid, ASPECT, Shot((1280, 960), 0.2, surface="felt", strays=fill_a_gap(rng, laid, ASPECT)))
    assert judge(pipeline.read(Photo(scene.photo), deck)[0], scene).found


@pytest.mark.parametrize("seed", range(4))
def test_twelve_cards_of_another_game_lying_apart_are_refused(deck, seed):
    rng = np.random.default_rng(seed)
    other = StrangeEdition(rng, (1 + seed % 2,) * 2, ASPECT, 120)
    laid = lay_in_rows(rng, [other.print_card(rng) for _ in range(12)], ASPECT, 4)
    with pytest.raises(InputError, match="photograph"):
        pipeline.read(Photo(photograph(rng, laid, ASPECT, Shot((1200, 1000), 0.2, 0.8, True, "wood")).photo), deck)


def test_cards_laid_out_for_teaching_are_no_garden(cards, deck):
    with pytest.raises(InputError, match="lie apart"):
        pipeline.read(Photo(cards.photo), deck)


@pytest.mark.parametrize("path", sorted(samples_folder().glob("dandelions-*.jpg")), ids=lambda path: path.stem)
def test_a_photo_of_dandelions_is_refused_with_the_way_on(path, deck):
    with pytest.raises(InputError, match="score it as Dandelions"):
        Play.from_photos([open_photo(path)], deck, game=STRAWBERRY_SUNSET)
