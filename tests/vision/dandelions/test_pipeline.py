import json
import math
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

from scorer.deck import Deck, Lesson
from scorer.deck.archive import import_deck
from scorer.errors import InputError
from scorer.games import DANDELIONS
from scorer.play import Play
from scorer.play.dice import card_at
from scorer.play.seat import Seat
from scorer.vision.dandelions.learn.gallery import load_gallery
from scorer.vision.dandelions.parameters import PARAMS
from scorer.vision.dandelions.pipeline import ContradictionError, flower_evidence, read, stages, teach
from scorer.vision.dandelions.quality import NO_CARDS, SHAKEN
from scorer.vision.dandelions.result import FlowerReading
from scorer.vision.photo.decode import Photo, open_photo
from tools.benchmark.player import true_dice
from tools.benchmark.trial import answered
from tools.generator.dandelions.lamps import dim_and_cold, shaken, two_lamps
from tools.generator.dandelions.loose import loose_dice
from tools.generator.dandelions.other_game import draw_garden
from tools.generator.table import add_clutter, draw_table

SAMPLES = Path(__file__).parents[3] / "samples"


def sample(name):
    path = SAMPLES / f"dandelions-{name}.jpg"
    return open_photo(path), json.loads(path.with_suffix(".json").read_text())


def is_perfect(label, reading):
    found, missed = true_dice(label, dict(enumerate(reading.dice)))
    return not missed and tuple(found.values()) == reading.position.dice


def values_at(reading, label):
    return [card_at(reading.cards, card["at"]).value for card in label["gardens"]]


@pytest.fixture
def deck(tmp_path):
    return Deck(tmp_path / "deck")


@pytest.mark.parametrize("name", ["1", "2", "3"])
def test_a_sample_is_read_with_nothing_taught(name, deck):
    photo, label = sample(name)
    [reading] = read(photo, deck)
    assert is_perfect(label, reading)
    assert (reading.warnings, reading.position.problems()) == ((), [])
    assert flower_evidence(photo) > 0.7
    play = Play.of(DANDELIONS, (), [Seat(reading=reading)])
    play, taps = answered(play, [label])
    assert taps == [pytest.approx(1 + len(reading.position.colours))] and not play.unsure_lines
    assert FlowerReading.from_json(json.loads(json.dumps(reading.to_json()))) == reading
    saved = FlowerReading.from_json(json.loads(json.dumps(reading.to_json())))
    assert [seen.beliefs for seen in saved.dice] == [seen.beliefs for seen in reading.dice]
    assert (saved.faint, saved.numberings, saved.namings) == (reading.faint, reading.numberings, reading.namings)


def test_positions_are_in_the_full_size_photo(deck):
    photo, label = sample("2")
    smaller = cv2.resize(photo.pixels, None, fx=0.8, fy=0.8, interpolation=cv2.INTER_AREA)
    assert is_perfect(label, read(Photo(smaller, 1.25), deck)[0])


@pytest.mark.parametrize("spoil", [two_lamps, dim_and_cold, lambda _, picture: picture])
def test_colours_hold_under_odd_light_and_numbers_in_a_mirror(spoil, deck):
    photo, label = sample("1")
    [reading] = read(Photo(spoil(np.random.default_rng(1), photo.pixels)[:, ::-1].copy()), deck)
    dice = tuple(replace(seen, at=(photo.pixels.shape[1] - seen.at[0], seen.at[1])) for seen in reading.dice)
    assert is_perfect(label, replace(reading, dice=dice))


def test_a_missing_die_is_warned_of_and_not_invented(deck):
    photo, label = sample("2")
    gone, pixels = label["dice"][0], photo.pixels.copy()
    cv2.circle(pixels, np.int32(gone["at"]).tolist(), int((gone["box"][2] - gone["box"][0]) * 0.55), (90, 90, 90), -1)
    [reading] = read(Photo(pixels), deck)
    assert len(reading.dice) == len(label["dice"]) - 1
    assert any(f"10 {gone['colour']} dice" in warning for warning in reading.position.problems())


def test_dice_are_read_without_the_flower(deck):
    photo, label = sample("2")
    x, y = map(int, label["dice"][0]["at"])
    [reading] = read(Photo(photo.pixels[y - 100 : y + 100, x - 100 : x + 100].copy()), deck)
    middle = min(reading.dice, key=lambda seen: math.dist(seen.at, (100, 100)))
    assert (middle.die.value, middle.die.garden) == (label["dice"][0]["value"], None)
    assert NO_CARDS in reading.warnings


def test_a_bowl_is_no_flower_and_its_dice_are_of_one_colour(deck):
    picture, _ = loose_dice(np.random.default_rng([1001, 3]), 22, in_bowl=True)
    [reading] = read(Photo(picture), deck)
    assert (reading.cards, len(reading.dice), len(reading.position.colours)) == ((), 22, 1)


def test_the_keys_of_a_keyboard_are_no_dice(deck):
    picture, dice = loose_dice(np.random.default_rng([1001, 12]), 4, in_bowl=False)
    [reading] = read(Photo(picture), deck)
    assert sorted(seen.die.value for seen in reading.dice) == sorted(die["value"] for die in dice)


def test_a_shaken_photo_is_warned_of_and_not_sure(deck):
    photo, label = sample("2")
    left, _, right, _ = label["dice"][0]["box"]
    [reading] = read(Photo(shaken(photo.pixels, 0.35 * (right - left), 1)), deck)
    assert SHAKEN in reading.warnings
    assert Play.of(DANDELIONS, (), [Seat(reading=reading)]).confidence < 0.9


def test_the_empty_cards_have_no_dice(deck):
    photo, label = sample("empty")
    [reading] = read(photo, deck)
    assert reading.dice == ()
    assert values_at(reading, label) == [1, 2, 3, 5, 8]


def bare_table():
    rng = np.random.default_rng(0)
    table = draw_table(rng, 600, 800)
    add_clutter(rng, table)
    return table


@pytest.mark.parametrize(
    "draw",
    [
        bare_table,
        lambda: draw_garden(np.random.default_rng(50), 900, 0.9, 4),
        lambda: np.zeros((1, 1, 3), np.uint8),
        lambda: np.full((3, 2000, 3), 255, np.uint8),
    ],
    ids=["table", "garden", "pixel", "strip"],
)
def test_a_photo_of_something_else_is_refused_but_its_stages_are_drawn(draw, deck):
    photo = Photo(draw(), name="other.jpg")
    with pytest.raises(InputError, match=r"other\.jpg shows no dice"):
        read(photo, deck)
    assert flower_evidence(photo) < 0.3
    assert [picture.shape for picture in stages(photo, deck).values()] == [photo.pixels.shape] * 3


def reversed_values(label):
    values = dict(zip((1, 2, 3, 5, 8), (8, 5, 3, 2, 1), strict=True))
    return label | {"gardens": [card | {"value": values[card["value"]]} for card in label["gardens"]]}


def test_a_lesson_overrules_the_numbers_and_is_contradicted_only_on_purpose(deck):
    (empty, cards), (game, label) = sample("empty"), sample("1")
    teach(empty, reversed_values(cards), deck)
    assert values_at(read(game, deck)[0], label) == [8, 5, 3, 2, 1]
    with pytest.raises(ContradictionError, match=r"value 1 to the card that the deck learned as 8 from .*empty\.jpg"):
        teach(game, label, deck)
    assert [lesson.title for lesson in deck.lessons()] == [empty.name]
    teach(game, label | {"replace": True}, deck)
    assert [lesson.title for lesson in deck.lessons()] == [game.name]
    assert values_at(read(empty, deck)[0], cards) == [1, 2, 3, 5, 8]


def test_a_photo_corrects_its_own_lesson_unless_its_cards_would_not_rise(deck):
    photo, label = sample("empty")
    teach(photo, reversed_values(label), deck)
    teach(photo, label, deck)
    swapped = [card | {"value": {1: 8, 8: 1}.get(card["value"], card["value"])} for card in label["gardens"]]
    with pytest.raises(ContradictionError):
        teach(photo, label | {"gardens": swapped}, deck)


def test_two_colours_are_not_taught_the_other_way_round(deck):
    photo, label = sample("1")
    teach(photo, label, deck)
    names = {"yellow": "orange", "orange": "yellow", "green": "green"}
    swapped = label | {"dice": [die | {"colour": names[die["colour"]]} for die in label["dice"]]}
    with pytest.raises(ContradictionError, match="orange and yellow the other way round"):
        teach(replace(photo, digest="another photo"), swapped, deck)
    teach(*sample("2"), deck)  # another edition contradicts nothing
    assert len(deck.lessons()) == 2


def test_unsure_dice_teach_no_colour(deck):
    photo, label = sample("1")
    teach(photo, label | {"dice": [die | {"unsure": die["colour"] == "orange"} for die in label["dice"]]}, deck)
    assert set(load_gallery(deck, PARAMS).colours) == {"yellow", "green"}


def test_a_lesson_about_another_edition_changes_nothing(deck):
    (empty, cards), (game, label) = sample("empty"), sample("2")
    teach(empty, reversed_values(cards), deck)
    assert is_perfect(label, read(game, deck)[0])


def test_a_confirmed_game_teaches_a_renamed_colour_and_replaces_its_own_lesson(deck):
    photo, _ = sample("1")
    confirmed = read(photo, deck)[0].to_json()
    teach(photo, confirmed, deck)
    teach(photo, json.loads(json.dumps(confirmed).replace("green", "mint")), deck)
    assert len(deck.lessons()) == 1
    assert read(photo, deck)[0].position.colours == ["yellow", "orange", "mint"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda cards: cards[:4], "each of the five cards"),
        (lambda cards: [card | {"unsure": True} for card in cards], "still unsure"),
        (lambda cards: [*cards[:4], {"value": 8, "at": "here"}], "a point"),
        (lambda cards: [*cards[:4], {"value": 8, "at": [1e9, 0]}], "a point"),
        (lambda cards: [*cards[:4], cards[0] | {"value": 8}], "not on a card of its own"),
    ],
)
def test_a_wrong_label_teaches_nothing(change, cause, deck):
    photo, label = sample("empty")
    with pytest.raises(InputError, match=cause):
        teach(photo, label | {"gardens": change(label["gardens"])}, deck)
    assert deck.lessons() == []


@pytest.fixture
def stored(tmp_path):
    """A deck from format 1. Its one lesson numbers the cards backwards and calls green mint."""
    path = SAMPLES.parent / "tests" / "fixtures" / "dandelions-lessons-format-1.zip"
    return import_deck(path.read_bytes(), path.name, tmp_path / "stored")


def changed(lesson, name, **changes):
    return Lesson(name, lesson.game, name, lesson.picture, lesson.facts | changes)


def test_a_lesson_of_format_1_is_still_used(stored, deck):
    [lesson] = stored.lessons()
    photo = Photo(lesson.picture)
    label = {"gardens": [{"at": np.mean(outline, axis=0)} for outline in lesson.facts["outlines"]]}
    [reading] = read(photo, stored)
    assert values_at(read(photo, deck)[0], label) == [8, 5, 3, 2, 1]
    assert values_at(reading, label) == [1, 2, 3, 5, 8]
    assert "mint" in reading.position.colours


def test_only_a_few_of_many_lessons_are_consulted(stored, deck):
    for number in range(12):
        deck.add(changed(stored.lessons()[0], str(number), dice=[[320, 320]] * number))
    assert len(load_gallery(deck, PARAMS).templates) == PARAMS.lessons.newest + PARAMS.lessons.emptiest


@pytest.mark.parametrize(
    "changes",
    [{"format": 2}, {"outlines": [[1, 2]] * 5}, {"dice": [3]}, {"hues": {"red": "x"}}, {"tones": {"red": [1]}}],
)
def test_unusable_facts_are_passed_over(changes, stored, deck):
    deck.add(changed(stored.lessons()[0], "odd", **changes))
    assert load_gallery(deck, PARAMS).templates == []


def test_a_set_without_a_hue_is_taught_under_its_owners_name(deck):
    photo, label = sample("2")
    pixels, colour = photo.pixels.copy(), label["dice"][0]["colour"]
    for left, top, right, bottom in (np.int32(die["box"]) for die in label["dice"] if die["colour"] == colour):
        part = pixels[top - 12 : bottom + 12, left - 12 : right + 12]
        part[:] = part.max(2, keepdims=True)
    teach(Photo(pixels), json.loads(json.dumps(label).replace(colour, "ivory")), deck)
    assert "ivory" not in deck.lessons()[0].facts["hues"]
    assert "ivory" in read(Photo(pixels), deck)[0].position.colours
