"""A poor photo is blamed on its true cause, and gives no sure score."""

import cv2
import numpy as np
import pytest

from scorer.deck import Deck
from scorer.games import DANDELIONS
from scorer.play import Play
from scorer.vision.dandelions import quality
from scorer.vision.dandelions.pipeline import read
from scorer.vision.photo.decode import Photo
from tests.vision.dandelions.test_pipeline import is_perfect, sample
from tools.benchmark.spoils import SPOILS
from tools.generator.dandelions.edition import Edition
from tools.generator.dandelions.lamps import overexposed, shaken
from tools.generator.dandelions.scene import photograph


@pytest.fixture
def deck(tmp_path):
    return Deck(tmp_path)


def played(pixels, deck):
    return Play.from_photos([Photo(pixels)], deck, game=DANDELIONS)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        ("half arrived", quality.CUT_SHORT),
        ("cropped", quality.CUT_OFF),
        ("black bars", quality.CUT_OFF),
        ("white bars", quality.CUT_OFF),
        ("black and white", quality.NO_COLOUR),
        ("sepia", quality.NO_COLOUR),
    ],
)
def test_a_spoiled_photo_names_its_cause_and_is_not_sure(spoil, cause, deck):
    photo, label = sample("1")
    play = played(SPOILS[spoil](photo.pixels, np.array([die["at"] for die in label["dice"]]), 0.9), deck)
    assert play.photo_warnings(play.seats[0]) == [cause] and play.confidence < 0.9


def test_bars_that_hide_nothing_draw_no_warning(deck):
    play = played(np.pad(sample("1")[0].pixels, ((200, 200), (0, 0), (0, 0))), deck)
    assert play.warnings(play.seats[0]) == []


@pytest.mark.parametrize("name", ["1", "2", "3"])
def test_a_stop_and_a_half_too_bright_is_read_right(name, deck):
    photo, label = sample(name)
    assert is_perfect(label, read(Photo(overexposed(photo.pixels, 1.5)), deck)[0])


def test_a_washed_out_photo_is_called_too_bright(deck):
    play = played(overexposed(sample("1")[0].pixels, 3), deck)
    assert quality.TOO_BRIGHT in play.photo_warnings(play.seats[0]) and play.confidence < 0.9


@pytest.mark.parametrize("length", [14, 24])
def test_shake_is_named_first_and_the_dice_are_asked_about(length, deck):
    play = played(shaken(sample("1")[0].pixels, length, 2), deck)
    assert play.photo_warnings(play.seats[0])[0] == quality.SHAKEN
    assert play.confidence < 0.9 and play.question


def test_plain_empty_cards_are_called_shaken_only_if_they_are(deck):
    rng = np.random.default_rng([7, 1])
    edition = Edition.random(rng, 4)
    for value, face in edition.faces.items():
        face.pixels[:] = rng.integers(90, 240, 3)
        middle = face.pixels.shape[1] // 2, face.pixels.shape[0] // 2 + 30
        cv2.putText(face.pixels, str(value), middle, cv2.FONT_HERSHEY_SIMPLEX, 3, (20, 20, 20), 8)
    pixels = cv2.GaussianBlur(photograph(rng, edition, (1600, 1200), 0, 0.1, rng.uniform(0.6, 0.9)).picture, (0, 0), 1)
    assert read(Photo(pixels), deck)[0].warnings == ()
    assert quality.SHAKEN in read(Photo(shaken(pixels, 12, 1)), deck)[0].warnings
