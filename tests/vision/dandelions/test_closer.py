import cv2
import numpy as np
import pytest

from scorer.deck import Deck
from scorer.vision.dandelions.closer import read_with
from scorer.vision.dandelions.pipeline import read
from scorer.vision.photo.decode import Photo
from tests.sentences import refused
from tests.vision.dandelions.test_pipeline import is_perfect, sample
from tools.benchmark.spoils import from_elsewhere


@pytest.fixture
def deck(tmp_path):
    return Deck(tmp_path)


def close_up(photo, label, garden):
    at = np.array([die["at"] for die in label["dice"] if die["garden"] == garden], int)
    (left, top), (right, bottom) = (at.min(0) - 110).clip(0), at.max(0) + 110
    return Photo(from_elsewhere(cv2.resize(photo.pixels[top:bottom, left:right], None, fx=2, fy=2)), name="near.jpg")


@pytest.mark.parametrize("reach", [0.36, 0.8], ids=["glare on the pips", "a die hidden"])
def test_a_closer_photo_mends_a_die_and_the_others_keep_their_numbers(reach, deck):
    photo, label = sample("1")
    die, pixels = next(die for die in label["dice"] if die["value"] == 5), photo.pixels.copy()
    cv2.circle(pixels, np.int32(die["at"]).tolist(), round((die["box"][2] - die["box"][0]) * reach), (255,) * 3, -1)
    first = Photo(cv2.resize(pixels, None, fx=0.8, fy=0.8, interpolation=cv2.INTER_AREA), 1.25)
    [alone] = read(first, deck)
    _, _, both, numbers = read_with(first, alone, close_up(photo, label, die["garden"]), deck)
    assert is_perfect(label, both) and not is_perfect(label, alone)
    assert [seen.at for seen in both.dice[: len(alone.dice)]] == [seen.at for seen in alone.dice]
    assert sorted(numbers) == list(range(len(alone.dice) + len(alone.faint)))
    assert len(set(numbers.values())) == len(numbers)


def test_dice_that_only_the_closer_photo_shows_are_copied_into_the_picture(deck):
    photo, label = sample("1")
    last = max(label["dice"], key=lambda die: die["at"][0])
    first = Photo(photo.pixels[:, : int(last["box"][0]) - 5].copy())
    [alone] = read(first, deck)
    picture, _, both, _ = read_with(first, alone, close_up(photo, label, last["garden"]), deck)
    places = np.int32([seen.at for seen in both.dice[len(alone.dice) :]]) // picture.scale
    assert len(places) and all(picture.pixels[int(y), int(x)].any() for x, y in places)


@pytest.mark.parametrize("other", ["3", "empty"], ids=["another edition", "the same cards without those dice"])
def test_a_photo_that_fits_nowhere_is_refused(other, deck):
    photo, _ = sample("1")
    with refused("near.jpg", "fits nowhere"):
        read_with(photo, read(photo, deck)[0], Photo(sample(other)[0].pixels, name="near.jpg"), deck)
