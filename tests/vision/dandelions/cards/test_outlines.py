import cv2
import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from scorer.vision.common.geometry import project
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.dandelions.cards.frames import card_frames
from scorer.vision.dandelions.cards.outlines import card_probabilities
from scorer.vision.dandelions.cards.rims import with_rims
from scorer.vision.dandelions.cards.shapes import PENTAGON, area
from scorer.vision.dandelions.parameters import PARAMS

MIDDLES = [tuple(point) for point in PENTAGON * 100]
OUTLINES = tuple(
    np.array([(-40, -30), (40, -30), (40, 30), (-40, 30)]) @ [[x, y], [-y, x]] + (x * 100, y * 100) for x, y in PENTAGON
)


def test_a_die_stands_on_a_card_at_its_brink_or_on_none():
    feet = np.array([MIDDLES[3], (148, 0), (170, 0)])
    places = card_probabilities(OUTLINES, feet, np.full(3, 10), PARAMS.cards)
    assert (places.argmax(1).tolist(), (places.max(1) < 0.9).tolist()) == ([3, 0, 5], [False, True, False])


@given(st.floats(-0.002, 0.002), st.floats(0.7, 1), st.permutations(range(5)))
def test_a_corner_has_one_place_on_every_card_under_tilt(lean, squash, order):
    camera = np.array([[1, 0, 300], [0, squash, 300], [0, lean, 1]])
    outlines = tuple(project(camera, OUTLINES[place]) for place in order)
    frames = card_frames(outlines)
    corners = [project(np.linalg.inv(frame), outline[2]) for frame, outline in zip(frames, outlines, strict=True)]
    assert np.allclose(corners, np.array([40, 30]) / np.sqrt(80 * 60), atol=0.02)


def test_a_track_along_every_rim_is_card_and_a_slip_of_paper_beside_one_is_not():
    picture, inner = np.full((500, 500, 3), (90, 60, 40), np.uint8), tuple(outline + 250 for outline in OUTLINES)
    for outline, outward in zip(inner, PENTAGON, strict=True):
        cv2.fillPoly(picture, [np.int32(outline + 18 * outward)], (230, 220, 190))
        cv2.fillPoly(picture, [np.int32(outline)], (60, 150, 60))
    cv2.rectangle(picture, (350, 200), (385, 220), (250, 250, 250), -1)
    grown = with_rims(Pyramid(picture), inner, PARAMS.cards)
    assert np.allclose([area(outline) for outline in grown], 98 * 60, rtol=0.08)
