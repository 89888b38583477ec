from dataclasses import replace

import numpy as np
import pytest

from scorer.deck import Lesson, Shelf
from scorer.errors import InputError
from scorer.play import Teaching
from scorer.rules import GARDEN_GAME, Garden, Kind, Plot, Side
from scorer.vision.garden import pipeline
from scorer.vision.garden.labels import KINDS, as_scored, to_labels
from scorer.vision.garden.learn.known import lesson_plots
from scorer.vision.garden.learn.lessons import lesson_labels
from scorer.vision.photo.decode import Photo, open_photo
from tests.vision.garden.judging import judge, lazily_corrected, truth_for
from tools.benchmark import trial
from tools.benchmark.trial import Labelled, play_out
from tools.generator.garden.edition import ASPECT
from tools.generator.garden.layouts import grow_garden, lay, lay_in_rows
from tools.generator.garden.scene import Shot, photograph


@pytest.fixture(scope="module")
def twice(edition):
    """Two photos of one garden."""
    rng = np.random.default_rng(5)
    laid = grow_garden(rng, edition.cards[:8], ASPECT, 0.015)
    return [photograph(rng, laid, ASPECT, Shot((1280, 960), 0.15, upright=True, surface=s)) for s in ("wood", "felt")]


def photo_of(scene, name):
    return Photo(scene.photo, name=name, digest=name)


def a_flower(reading):
    return reading.garden.cells(Kind.FLOWER)[0]


def changed(read, corrected):
    """For each plot, which of its kind and sides the player set."""
    before, after = (as_scored(to_labels(map(garden.plots.get, corrected.plots))) for garden in (read, corrected))
    return dict(zip(corrected.plots, before != after, strict=True))


def confirm(photo, deck, changes=()):
    """Read a photo, set the kinds in `changes`, accept the rest."""
    reading = pipeline.read(photo, deck)[0]
    plots = dict(reading.garden.plots)
    plots |= {cell: replace(plots[cell], kind=kind) for cell, kind in dict(changes).items()}
    pipeline.teach_garden(photo, Garden(plots), reading.grid, deck, changed(reading.garden, Garden(plots)))


def kind_at(photo, deck, cell):
    return pipeline.read(photo, deck)[0].garden.plots[cell].kind


def test_a_correction_holds_in_another_photo_until_it_is_forgotten(twice, deck):
    first, second = photo_of(twice[0], "first"), photo_of(twice[1], "second")
    cell = a_flower(pipeline.read(first, deck)[0])
    confirm(first, deck, {cell: Kind.FRUIT})
    assert kind_at(second, deck, cell) is Kind.FRUIT
    deck.remove(deck.lessons()[0].id)
    assert kind_at(second, deck, cell) is Kind.FLOWER


def test_a_later_correction_wins_over_a_wrong_lesson(twice, deck):
    first, second = photo_of(twice[0], "first"), photo_of(twice[1], "second")
    cell = a_flower(pipeline.read(first, deck)[0])
    confirm(first, deck, {cell: Kind.FRUIT})
    confirm(second, deck, {cell: Kind.FLOWER})
    assert kind_at(first, deck, cell) is kind_at(second, deck, cell) is Kind.FLOWER


def test_a_correction_wins_over_wrongly_labelled_cards(cards, twice, deck):
    label = cards.label(with_corners=False)
    label["plots"] = [plot | {"kind": plot["kind"].replace("flower", "fruit")} for plot in label["plots"]]
    pipeline.teach(photo_of(cards, "cards"), label, deck)
    first, second = photo_of(twice[0], "first"), photo_of(twice[1], "second")
    cell = Garden(truth_for(pipeline.read(first, deck)[0], twice[0])).cells(Kind.FLOWER)[0]
    assert kind_at(second, deck, cell) is Kind.FRUIT
    confirm(first, deck, {cell: Kind.FLOWER})
    assert kind_at(second, deck, cell) is Kind.FLOWER


def test_accepted_labels_never_overrule_one_that_was_set(twice, deck):
    second = photo_of(twice[1], "second")
    untaught = pipeline.read(second, deck)[0]
    cell = a_flower(untaught)
    confirm(photo_of(twice[0], "first"), deck, {cell: Kind.FRUIT})
    for n in range(4):
        pipeline.teach_garden(photo_of(twice[1], f"accepted {n}"), untaught.garden, untaught.grid, deck, decided={})
    assert kind_at(second, deck, cell) is Kind.FRUIT


def test_an_accepted_mistake_does_not_overrule_a_clear_picture(twice, deck):
    first = photo_of(twice[0], "first")
    reading = pipeline.read(first, deck)[0]
    cell = a_flower(reading)
    mistaken = Garden({**reading.garden.plots, cell: Plot(Kind.GRAVEL)})
    pipeline.teach_garden(first, mistaken, reading.grid, deck, decided={})
    assert kind_at(photo_of(twice[1], "second"), deck, cell) is Kind.FLOWER


def test_a_player_who_fixes_only_what_changes_the_score_does_no_harm(gardens, deck):
    def right():
        return sum(judge(pipeline.read(photo_of(scene, ""), deck)[0], scene).items for scene in gardens[2:])

    before = right()
    for n, scene in enumerate(gardens[:2]):
        reading = pipeline.read(photo_of(scene, f"game {n}"), deck)[0]
        corrected = lazily_corrected(reading.garden, truth_for(reading, scene))
        pipeline.teach_garden(
            photo_of(scene, f"game {n}"), corrected, reading.grid, deck, changed(reading.garden, corrected)
        )
    assert len(deck.lessons()) == 2
    assert right() >= before


def test_an_edited_reading_teaches_only_the_edit_strongly_and_replaces_itself(gardens, deck):
    photo = photo_of(gardens[0], "noon")
    label = pipeline.read(photo, deck)[0].to_json()
    label["plots"][3]["kind"] = "other"
    for _ in range(2):
        pipeline.teach(photo, label, deck)
        [lesson] = deck.lessons()
        assert np.flatnonzero(lesson_labels(lesson).strong[:, 0]).tolist() == [3]
    assert len(lesson_plots(lesson)) == len(label["plots"])


def test_a_side_that_teaching_never_showed_is_asked_in_one_game_and_not_in_the_next(cards, twice, deck):
    photo = photo_of(cards, "cards")
    shown = {cell: (True, *(side is not Side.PATH for side in plot.sides)) for cell, plot in cards.plots.items()}
    confidence = {cell: np.where(parts, 1, 0.975) for cell, parts in shown.items()}
    pipeline.teach_layout(photo, pipeline.read_layout(photo, deck), cards.plots, shown, confidence, deck, checked=True)
    first, second = (Labelled(photo_of(scene, f"game {n}"), scene.label()) for n, scene in enumerate(twice))
    play, [outcome] = play_out([first], deck)
    assert outcome.pictures and outcome.settled
    trial.confirm(play, first.photo, deck)
    assert not play_out([second], deck)[1][0].pictures


@pytest.mark.parametrize(("checked", "chance", "revised"), [(True, 0.98, 1), (True, 0.6, 0), (False, 0.98, 0)])
def test_a_checked_game_revises_a_side_that_teaching_only_guessed(cards, twice, deck, checked, chance, revised):
    def paved():
        plots = [one.plot for card in pipeline.known_cards(deck) for one in card.plots.values()]
        return sum(plot.sides.count(Side.PATH) for plot in plots)

    photo = photo_of(cards, "cards")
    guessed, sure = (dict.fromkeys(cards.plots, (value,) * 5) for value in (False, 0.9999))
    pipeline.teach_layout(photo, pipeline.read_layout(photo, deck), cards.plots, guessed, sure, deck, checked=True)
    reading, before = pipeline.read(game := photo_of(twice[0], "game"), deck)[0], paved()
    cell, plot = next(one for one in reading.garden.plots.items() if one[1].sides[0] is not Side.PATH)
    # An answer about an edge says that one of two plots has a path, so it decides neither side.
    garden = Garden({**reading.garden.plots, cell: replace(plot, sides=(Side.PATH, *plot.sides[1:]))})
    pipeline.teach_garden(game, garden, reading.grid, deck, {}, checked=checked, confidence={cell: (chance,) * 5})
    assert paved() == before + revised


@pytest.mark.parametrize("seed", [105, 278])
def test_a_stone_table_is_not_taken_for_the_gravel_of_a_checked_card(edition, taught, seed):
    scene = edition.garden(np.random.default_rng(seed), (1280, 960), 0.3, "stone")
    _, [outcome] = play_out([Labelled(photo_of(scene, "game"), scene.label())], taught)
    assert outcome.settled


def test_art_that_looks_nothing_like_its_kind_is_learned(cards, gardens, deck):
    swap = {"water": "gravel", "gravel": "statue", "statue": "other"}
    label = cards.label(with_corners=False)
    label["plots"] = [plot | {"kind": swap.get(plot["kind"], plot["kind"])} for plot in label["plots"]]
    pipeline.teach(photo_of(cards, "cards"), label, deck)
    reading = pipeline.read(photo_of(gardens[0], "game"), deck)[0]
    wanted = {cell: swap.get(plot.kind, plot.kind) for cell, plot in truth_for(reading, gardens[0]).items()}
    assert {cell: plot.kind for cell, plot in reading.garden.plots.items()} == wanted


@pytest.mark.parametrize(("count", "across"), [(1, 1), (3, 3), (7, 3), (16, 6), (48, 8)])
def test_any_number_of_cards_is_found_in_its_rows(edition, deck, count, across):
    rng = np.random.default_rng(count)
    laid = lay_in_rows(rng, (edition.cards * 3)[:count], ASPECT, across)
    scene = photograph(rng, laid, ASPECT, Shot((1500, 1500), 0.1, 0.9 if count > 1 else 0.5, True, "wood"))
    layout = pipeline.read_layout(photo_of(scene, "cards"), deck)
    assert set(layout.beliefs.cells) == set(scene.plots)
    kinds = zip(layout.beliefs.cells, layout.beliefs.kinds.argmax(1), strict=True)
    assert np.mean([KINDS[kind] is scene.plots[cell].kind for cell, kind in kinds]) >= 0.9


def test_checked_proposals_teach_the_deck(cards, gardens, deck):
    photo = photo_of(cards, "cards")
    sure = dict.fromkeys(cards.plots, (True,) * 5)
    pipeline.teach_layout(photo, pipeline.read_layout(photo, deck), cards.plots, sure, sure, deck)
    result = judge(pipeline.read(photo_of(gardens[0], "game"), deck)[0], gardens[0])
    assert result.items == result.plots


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"plots": []}, "has no plots"),
        ({"plots": [{"row": 0, "col": 0, "kind": "root"}, {"row": 0, "col": 9, "kind": "root"}]}, "rows of"),
        ({"corners": "top left"}, "corners"),
        ({"corners": [[9000, 9000], [9900, 9000], [9900, 9900], [9000, 9900]]}, "lies within"),
    ],
)
def test_a_label_that_does_not_fit_its_photo_teaches_nothing(cards, deck, change, words):
    with pytest.raises(InputError, match=words):
        pipeline.teach(photo_of(cards, "cards"), cards.label(with_corners=False) | change, deck)
    assert not deck.lessons()


@pytest.mark.parametrize(
    "facts",
    [{}, {"plots": 3}, {"plots": [{"at": [0, 0], "kind": "root", "sides": ["open"] * 4, "strong": [True] * 5}]}],
)
def test_a_lesson_that_makes_no_sense_is_passed_over(gardens, first_sight, deck, facts):
    photo = photo_of(gardens[0], "game")
    deck.add(Lesson("odd", GARDEN_GAME, "odd", np.zeros((8, 8, 3), np.uint8), facts))
    assert pipeline.read(photo, deck)[0].garden == first_sight(0).garden
    assert lesson_plots(deck.lessons()[0]) == []


def test_lessons_of_format_1_still_teach(fixtures):
    """Its cards call gravel "other", and its game has one root corrected to a beehive."""
    deck = Shelf().import_deck((fixtures / "garden-lessons-format-1.zip").read_bytes(), "deck.zip")
    assert [len(lesson_plots(lesson)) for lesson in deck.lessons()] == [32, 17]
    garden = pipeline.read(open_photo(fixtures / "garden-lessons-format-1.jpg"), deck)[0].garden
    assert [len(garden.cells(kind)) for kind in (Kind.GRAVEL, Kind.OTHER, Kind.BEEHIVE)] == [0, 5, 2]


def test_a_proposal_that_nobody_checked_is_not_certain(cards, deck):
    photo = photo_of(cards, "cards")
    teaching = Teaching.from_photos([photo], deck)
    teaching.teach(teaching.seats[0], photo, deck)
    assert not lesson_labels(deck.lessons()[0]).strong.any()


def test_confirming_a_corrected_photo_again_keeps_the_correction(twice, deck):
    first, second = photo_of(twice[0], "first"), photo_of(twice[1], "second")
    cell = a_flower(pipeline.read(first, deck)[0])
    confirm(first, deck, {cell: Kind.FRUIT})
    confirm(first, deck)
    assert kind_at(second, deck, cell) is Kind.FRUIT


def test_cards_under_another_photos_label_are_refused(cards, knowing):
    label, deck = cards.label(with_corners=False), knowing
    revision, kinds = deck.revision, np.roll([plot["kind"] for plot in label["plots"]], 5).tolist()
    wrong = label | {"plots": [plot | {"kind": kind} for plot, kind in zip(label["plots"], kinds, strict=True)]}
    for name in ("cards", "a copy"):
        with pytest.raises(InputError, match="as having another kind"):
            pipeline.teach(photo_of(cards, name), wrong, deck)
    assert deck.revision == revision


def test_a_wrong_lesson_can_be_replaced_by_the_right_one(cards, gardens, deck):
    label = cards.label(with_corners=False)
    kinds = np.roll([plot["kind"] for plot in label["plots"]], 5).tolist()
    wrong = label | {"plots": [plot | {"kind": kind} for plot, kind in zip(label["plots"], kinds, strict=True)]}
    for one in (wrong, label):
        pipeline.teach(photo_of(cards, "cards"), one, deck)
    result = judge(pipeline.read(photo_of(gardens[0], "game"), deck)[0], gardens[0])
    assert result.kinds == result.plots


@pytest.mark.parametrize("number", range(2))
def test_a_garden_with_its_corners_half_turned_is_refused(gardens, taught, number):
    label = gardens[number].label()
    with pytest.raises(InputError, match="corners"):
        pipeline.teach(
            photo_of(gardens[number], "game"), label | {"corners": np.roll(label["corners"], 2, 0).tolist()}, taught
        )


@pytest.mark.parametrize("touching", [True, False], ids=["touching", "any way round"])
def test_cards_need_no_gaps_and_no_way_up(edition, deck, touching):
    rng = np.random.default_rng(4)
    laid = [
        lay(
            card,
            (n // 3 * 2, n % 3 * 2),
            ASPECT,
            *((np.zeros(2), 0) if touching else (np.array([n % 3 * 1.5, n // 3 * 0.7]), n)),
        )
        for n, card in enumerate(edition.cards[:9])
    ]
    scene = photograph(rng, laid, ASPECT, Shot((1400, 1400), 0.1, 0.85, True, "felt"))
    found = pipeline.read_layout(photo_of(scene, "cards"), deck).quads
    distances = np.linalg.norm(found.reshape(-1, 16, 2).mean(1)[:, None] - np.mean(scene.cards, axis=1), axis=2)
    assert distances.shape == (9, 9) and distances.min(0).max() < 10


def test_a_garden_is_not_taken_for_cards_laid_out(gardens, deck):
    with pytest.raises(InputError, match="shows a garden"):
        pipeline.read_layout(photo_of(gardens[0], "game"), deck)


def test_lessons_of_format_1_keep_their_cards_and_confidence(fixtures):
    deck = Shelf().import_deck((fixtures / "garden-lessons-format-1-with-cards.zip").read_bytes(), "deck.zip")
    taught = lesson_labels(deck.lessons()[0])
    assert len(taught.plots) == 25 and np.median(taught.confidence) > 0.9
    assert len(set(taught.origins)) == len(pipeline.known_cards(deck)) == 10
