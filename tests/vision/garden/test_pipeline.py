import json
from dataclasses import replace

import cv2
import numpy as np
import pytest

from scorer.bundled import samples_folder
from scorer.deck import Deck
from scorer.errors import InputError
from scorer.games import STRAWBERRY_SUNSET
from scorer.play import Play
from scorer.play.seat import Seat
from scorer.questions.garden.answers import kind_is
from scorer.rules import ADVANCED, Kind, Side, garden_from_json, score_gardens
from scorer.rules.garden import PLANTS, WILDLIFE
from scorer.vision.garden import pipeline
from scorer.vision.garden.grid import Frame
from scorer.vision.garden.parameters import PARAMS
from scorer.vision.garden.result import GardenReading
from scorer.vision.photo.decode import Photo, open_photo
from tests.vision.garden.judging import judge
from tools.generator.garden.edition import Edition
from tools.generator.table import TABLES, draw_table


def read(pixels, deck, frame=None):
    return pipeline.read(Photo(np.ascontiguousarray(pixels)), deck, frame=frame)


def box_round(scene):
    points = np.concatenate(list(scene.quads.values()))
    return *points.min(0).astype(int), *points.max(0).astype(int)


@pytest.mark.parametrize("number", range(4))
def test_unseen_art_is_read_well_with_nothing_taught(gardens, first_sight, number):
    result = judge(first_sight(number), gardens[number])
    assert result.found
    assert result.kinds >= 0.9 * result.plots
    assert result.items >= 0.75 * result.plots


def test_a_taught_deck_is_read_without_a_fault_and_seldom_with_a_doubt(gardens, known_sight):
    readings = list(map(known_sight, range(len(gardens))))
    assert all(result.items == result.plots for result in map(judge, readings, gardens))
    play = Play.of(STRAWBERRY_SUNSET, ADVANCED, [Seat(reading=reading) for reading in readings])
    assert sum(bool(seat.reading.warnings or play.estimate(seat).unsure) for seat in play.seats) <= 1


@pytest.mark.parametrize("path", sorted(samples_folder().glob("garden-*.jpg")), ids=lambda path: path.stem)
def test_an_empty_deck_reads_a_sample_nearly_as_labelled_and_the_bundled_deck_wholly(path, deck):
    label, photo = garden_from_json(json.loads(path.with_suffix(".json").read_text())), open_photo(path)
    never_bundled = replace(PARAMS, decks=replace(PARAMS.decks, bundled_similarity=np.inf))
    [alone], [helped] = (pipeline.read(photo, deck, params=params) for params in (never_bundled, PARAMS))
    assert label.plots in [from_origin(helped.garden.turned(n)) for n in range(4)]
    read, truth = alone.garden.plots, helped.garden.plots
    assert {cell: plot.kind for cell, plot in read.items()} == {cell: plot.kind for cell, plot in truth.items()}
    assert np.mean([np.equal(read[cell].sides, truth[cell].sides) for cell in truth]) > 0.9
    assert alone.beliefs.sides.max(2).mean() < helped.beliefs.sides.max(2).mean()


def from_origin(garden):
    top, left = np.min(list(garden.plots), axis=0)
    return {(row - top, col - left): plot for (row, col), plot in garden.plots.items()}


def test_how_the_phone_was_held_changes_nothing(gardens, taught, known_sight):
    upright = known_sight(0).garden
    sideways = read(np.rot90(gardens[0].photo), taught)[0].garden
    assert from_origin(sideways.turned(1)) == from_origin(upright)


@pytest.fixture(scope="module")
def without_vines(tmp_path_factory):
    edition = Edition(1, cards=16, scale=5)
    assert not edition.style.vine_width
    scene = edition.garden(np.random.default_rng(0), (1280, 960), 0.2, "wood")
    return read(scene.photo, Deck(tmp_path_factory.mktemp("empty")))[0]


def test_plants_without_vines_join_by_lying_side_by_side(without_vines):
    plants = [plot for plot in without_vines.garden.plots.values() if plot.kind in PLANTS]
    assert plants
    assert not any(Side.CLOSED in plot.sides for plot in plants)


def test_without_vines_a_plot_that_is_corrected_to_a_plant_joins_too(without_vines):
    reading = without_vines
    others = [cell for cell, plot in reading.garden.plots.items() if plot.kind in WILDLIFE | {Kind.STATUE}]
    play = Play.of(STRAWBERRY_SUNSET, (), [seat := Seat(reading=reading)])
    after = play.after(*(kind_is(seat.id, cell, "root") for cell in others)).estimate(seat)
    assert others
    assert not any(Side.CLOSED in after.position.plots[cell].sides for cell in others)


def test_the_side_by_side_switch_overrules_the_vines(gardens, deck):
    def closed_plants():
        plots = read(gardens[0].photo, deck)[0].garden.plots.values()
        return [plot for plot in plots if plot.kind in PLANTS and Side.CLOSED in plot.sides]

    assert closed_plants()
    deck.side_by_side = True
    assert not closed_plants()


def test_roughly_placed_corners_give_the_garden_with_its_gaps(gardens, taught):
    scene = gardens[2]
    label = scene.label()
    rows, cols = np.ptp(list(scene.plots), axis=0) + 1
    corners = label["corners"] + np.random.default_rng(0).uniform(-10, 10, (4, 2))
    assert read(scene.photo, taught, Frame(corners, rows, cols))[0].garden == garden_from_json(label)


def test_positions_refer_to_the_photo_at_full_size(gardens, deck):
    photo = Photo(gardens[0].photo)
    small, large = (pipeline.read(one, deck)[0].to_json()["corners"] for one in (photo, replace(photo, scale=3)))
    assert np.allclose(large, np.multiply(small, 3), atol=0.1)


@pytest.mark.parametrize("surface", TABLES)
def test_a_bare_table_is_never_a_garden(surface, deck):
    with pytest.raises(InputError, match="No garden"):
        read(draw_table(np.random.default_rng(3), 720, 960, surface), deck)


@pytest.mark.parametrize("shape", [(1, 1), (3, 2000), (40, 40)])
def test_a_scrap_of_a_picture_is_refused_in_words(shape, deck):
    with pytest.raises(InputError, match="No garden"):
        read(np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8), deck)


def test_two_whole_gardens_are_both_offered(gardens, deck):
    readings = read(np.hstack([gardens[0].photo, gardens[1].photo]), deck)
    assert sorted(len(one.garden.plots) for one in readings) == sorted(len(one.plots) for one in gardens[:2])


def test_a_neighbours_garden_at_the_edge_is_left_out(gardens, deck):
    left, _, right, _ = box_round(gardens[0])
    [reading] = read(np.hstack([gardens[1].photo, gardens[0].photo[:, : (left + right) // 2]]), deck)
    assert judge(reading, gardens[1]).found
    assert not reading.warnings


def glared(scene):
    at = list(scene.quads.values())[len(scene.quads) // 2].mean(0).astype(int).tolist()
    spot = cv2.GaussianBlur(cv2.circle(np.zeros_like(scene.photo), at, 70, (255, 255, 255), -1), (0, 0), 18)
    return cv2.add(scene.photo, spot)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda scene: scene.photo[:, : box_round(scene)[2] - 170], "runs off"),
        (lambda scene: cv2.GaussianBlur(scene.photo, (0, 0), 4), "blurred"),
        (lambda scene: cv2.resize(scene.photo, (320, 240), interpolation=cv2.INTER_AREA), "small"),
        (lambda scene: cv2.blur(scene.photo, (11, 1)), "shaken"),
        (glared, "Glare"),
    ],
    ids=["cut off", "blurred", "small", "shaken", "glared"],
)
def test_a_poor_photo_is_warned_of(gardens, deck, spoil, words):
    assert any(words in warning for warning in read(spoil(gardens[1]), deck)[0].warnings)


def test_a_reading_survives_json(gardens, deck):
    reading = read(cv2.GaussianBlur(gardens[1].photo, (0, 0), 4), deck)[0]
    assert reading.warnings and reading.cards
    document = json.loads(json.dumps(reading.to_json()))
    again = GardenReading.from_json(document)
    assert again.to_json() | {"corners": None} == reading.to_json() | {"corners": None}
    assert np.allclose(again.grid.quads(reading.garden.plots), reading.grid.quads(reading.garden.plots), atol=0.1)
    assert np.allclose(again.beliefs.sides, reading.beliefs.sides, atol=0.04)
    assert np.allclose(again.beliefs.kind_embeddings, reading.beliefs.kind_embeddings, atol=0.01)


@pytest.mark.parametrize("path", sorted(samples_folder().glob("garden-*.jpg")), ids=lambda path: path.stem)
def test_a_mirrored_sample_scores_the_same(path, deck):
    pixels = open_photo(path).pixels
    gardens = [("photo", read(picture, deck)[0].garden) for picture in (pixels, pixels[:, ::-1])]
    plain, mirrored = score_gardens(gardens, ADVANCED).players
    assert plain.points == mirrored.points


def test_a_taught_deck_knows_its_cards_in_a_mirror(gardens, taught, known_sight):
    plain, mirrored = known_sight(1), read(gardens[1].photo[:, ::-1], taught)[0]
    assert sorted(card.taught for card in mirrored.cards) == sorted(card.taught for card in plain.cards)
    assert not mirrored.warnings


def test_a_deck_of_another_edition_is_set_aside_with_a_word(taught, deck):
    scene = Edition(7, cards=16, scale=5).garden(np.random.default_rng(0), (1280, 960), 0.2, "wood")
    reading = read(scene.photo, taught)[0]
    assert reading.garden == read(scene.photo, deck)[0].garden
    assert "do not look like the cards that this deck was taught" in reading.warnings[0]


def test_a_table_gives_every_garden_in_turn_and_no_compost_pile(edition, deck):
    scene, sizes = edition.table(np.random.default_rng(3), (2800, 2400), cards_each=7)
    assert [len(one.garden.plots) for one in pipeline.read(Photo(scene.photo), deck, table=True)] == sizes


def test_each_stage_has_a_picture(gardens, deck):
    pictures = pipeline.stages(Photo(gardens[0].photo), deck)
    assert list(pictures) == ["survey", "grid", "plots", "reading", "cards"]
    assert not np.array_equal(pictures["plots"], pictures["reading"])
    assert not np.array_equal(pictures["grid"], gardens[0].photo)


def test_what_a_deck_works_out_under_some_parameters_is_not_used_under_others(gardens, knowing, known_sight):
    photo, other = Photo(gardens[0].photo), replace(PARAMS, probe=replace(PARAMS.probe, side_l2=1e4))
    changed, usual = (pipeline.read(photo, knowing, params=params)[0].beliefs for params in (other, PARAMS))
    assert not np.allclose(np.log(changed.sides + 1e-12), np.log(usual.sides + 1e-12), atol=0.01)
    assert np.allclose(usual.sides, known_sight(0).beliefs.sides)
