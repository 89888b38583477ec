"""Evenings of Strawberry Sunset whose photos are read at once, since each simply lists its gardens."""

import io
import json
import random
from dataclasses import replace

import numpy as np
from PIL import Image

from scorer.deck import Lesson
from scorer.games import STRAWBERRY_SUNSET
from scorer.play.garden import MODEL
from scorer.play.photos import PhotoReading, decoded, stored
from scorer.rules import Garden, Kind, Plot
from scorer.ui.components import photo_input
from scorer.ui.runtime import uploads
from scorer.vision.garden.grid import Grid
from tests.readings import garden_seat


def garden(number):
    """Each number gives another. Two of its plots are statues that may well be water."""
    rng = random.Random(number)
    kinds = [Kind.STATUE, Kind.STATUE, *rng.choices([one for one in Kind if one != Kind.STATUE], k=18)]
    return Garden({divmod(place, 5): Plot(kind) for place, kind in enumerate(kinds)})


def number_of(seat):
    return next(number for number in range(400) if garden(number) == seat.reading.garden)


def photo(*gardens, take=0):
    """A file that shows those gardens side by side. None leaves a place empty."""
    Image.new("RGB", (400, 100)).save(file := io.BytesIO(), "JPEG", comment=json.dumps([gardens, take]))
    return f"gardens-{'-'.join(map(str, gardens))}-take-{take}.jpg", file.getvalue()


def install(monkeypatch):
    def read_seats(source, shelf, **_):
        picture, (gardens, _) = decoded(source), json.loads(Image.open(io.BytesIO(source.data)).info["comment"])
        doubts = dict.fromkeys([(0, 0), (0, 1)], (0.4, Plot(Kind.WATER)))
        seats = tuple(
            garden_seat(garden(number), doubts, grid=Grid(np.array([[9.0, 0, 100 * place], [0, 9, 9], [0, 0, 1]])))
            for place, number in enumerate(gardens)
            if number is not None
        )
        return PhotoReading(
            STRAWBERRY_SUNSET,
            picture,
            True,
            shelf.current(),
            tuple(replace(one, photo=stored(picture)) for one in seats),
        )

    def teach(picture, seat, estimate, deck, insist):
        deck.add(Lesson(picture.digest, "a stand-in", picture.name, picture.pixels, {}))
        return True

    monkeypatch.setattr(photo_input, "read_seats", read_seats)
    monkeypatch.setattr(MODEL, "teach", teach)


def taking(ann, *files, retake=None, rematch=False):
    """The tap that sends the files, and their ids."""
    aim = photo_input.take_photos(
        "score", STRAWBERRY_SUNSET.name, retake and (ann.play.id, retake.id), ann.play.id if rematch else ""
    )
    return aim, [uploads.put(*file) for file in files]


def names(ann):
    """As the sheet shows them, by the garden's number."""
    return {number_of(ann.play.seat(place.seat)): place.player.name for place in ann.play.places}
