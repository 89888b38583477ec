"""Small lessons, and ways to spoil their files."""

import io
import zipfile

import numpy as np

from scorer.deck import Lesson
from scorer.deck.format import LESSONS
from scorer.deck.lesson import file_name


def lesson(id, shade=100, game="dandelions"):
    return Lesson(id, game, f"{id}.jpg", np.full((16, 24, 3), shade, np.uint8), {"shade": shade})


def shades(deck):
    """Each lesson's id and shade, in order, once its picture is seen to agree with its facts."""
    assert all(abs(kept.picture.mean() - kept.facts["shade"]) < 1 for kept in deck.lessons())
    return [(kept.id, kept.facts["shade"]) for kept in deck.lessons()]


def members(data):
    with zipfile.ZipFile(io.BytesIO(data)) as container:
        return {name: container.read(name) for name in container.namelist()}


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def oldest_file(deck):
    return deck.folder / LESSONS / file_name(deck.lessons()[0].id)
