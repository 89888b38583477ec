"""From the reader's answers to a draft, and back to the photo."""

import json
from dataclasses import replace
from functools import lru_cache

import numpy as np

from scorer.rules import Garden
from scorer.ui.games.garden.decisions import differences
from scorer.ui.games.garden.draft import BLANK, GardenDraft, turned
from scorer.ui.games.garden.window import View, Window
from scorer.ui.state.memo import Memo
from scorer.ui.state.pictures import Picture
from scorer.ui.state.table import Seat
from scorer.vision.garden.grid import Grid
from scorer.vision.garden.result import GardenReading
from scorer.vision.garden.views import straighten
from scorer.vision.photo.decode import encode_jpeg

PHONE_COLUMNS = 8  # of 44 px, on a screen of 390
CELL_PIXELS = 170
_UNTURN = np.array([[0, 1, 0], [-1, 0, 1], [0, 0, 1]])  # a point of a turned grid, in the grid before the turn

_drafts: Memo[GardenDraft] = Memo(64)
_readings: Memo[GardenReading] = Memo(32)


def draft_of(seat: Seat) -> GardenDraft:
    """Kept, since one drawing of the page asks for each many times and checking a position is slow."""
    draft = seat.draft
    return _drafts.get(json.dumps(draft), lambda: GardenDraft.from_json(draft)) if draft else BLANK


def first_draft(reading: GardenReading, index: int) -> GardenDraft:
    """A garden that is too wide for a phone is stood on end."""
    cells = [*reading.garden.plots, *reading.unsure]
    draft = GardenDraft(reading.garden, Window.around(cells) if cells else BLANK.window, reading.unsure, index)
    return turned(draft) if draft.window.cols > max(PHONE_COLUMNS, draft.window.rows) else draft


def starting_from(seat: Seat, index: int) -> Seat:
    """`seat` with a fresh draft of one of its readings. Lines that the player counted are kept."""
    draft = first_draft(GardenReading.from_json(seat.readings[index]), index)
    garden = Garden(draft.garden.plots, draft_of(seat).garden.overrides)
    return seat.renewed().with_draft(replace(draft, garden=garden).to_json())


def reading_of(seat: Seat, draft: GardenDraft) -> GardenReading | None:
    """What the draft began as."""
    if draft.reading is None:
        return None
    document = seat.readings[draft.reading]
    return _readings.get((seat.edition, seat.photo, draft.reading), lambda: GardenReading.from_json(document))


def from_format_1(seat: Seat) -> GardenDraft:
    """Format 1 kept only the corrected garden. How it differs from the reading, a person decided."""
    draft = draft_of(seat)
    if (reading := reading_of(seat, draft)) is None:
        return draft
    return replace(
        draft, decisions=differences(reading.garden.plots, draft.garden.plots, reading.unsure - draft.unsure)
    )


def is_corrected(seat: Seat) -> bool:
    draft = draft_of(seat)
    return bool(draft.garden.plots if draft.reading is None else draft.decisions)


def shown_grid(reading: GardenReading, turn: int) -> Grid:
    """The reading's grid for cells as the screen has them."""
    return Grid(reading.grid.matrix @ np.linalg.matrix_power(_UNTURN, turn))


def aspect_of(reading: GardenReading | None, turn: int) -> float:
    """A plot's width over its height, kept within what a card can have even if the corners were placed badly."""
    aspect = min(1.6, max(1 / 1.6, reading.aspect)) if reading else 1.0
    return 1 / aspect if turn % 2 else aspect


def straightened(picture: Picture, reading: GardenReading, view: View) -> bytes:
    """The view and one cell around it, seen from above."""
    matrix = shown_grid(reading, view.turn).matrix
    return _straightened(picture, tuple(matrix.flat), aspect_of(reading, view.turn), view.window)


@lru_cache(maxsize=24)
def _straightened(picture: Picture, matrix: tuple[float, ...], aspect: float, window: Window) -> bytes:
    grid = Grid(np.reshape(matrix, (3, 3))).scaled(1 / picture.stored.scale)
    rows, cols = window.rows + 2, window.cols + 2
    side = min(CELL_PIXELS, 1700 / (rows * cols) ** 0.5)
    size = round(side * aspect**0.5), round(side / aspect**0.5)
    return encode_jpeg(straighten(picture.photo.pixels, grid, window.top - 1, window.left - 1, rows, cols, size), 85)
