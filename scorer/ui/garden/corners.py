"""The way on when the grid is wrong: four corners placed on the photo, and a count of rows and columns."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from scorer.errors import InputError
from scorer.ui.controls import close, hint, row, select
from scorer.ui.garden.draft import MAX_SPAN
from scorer.ui.garden.readings import PLACED, draft_of, found_as, reading_of, starting_from
from scorer.ui.markup import Html, box, button, icon, join, points, tag
from scorer.ui.pictures import Box, Picture
from scorer.ui.sitting import Sitting
from scorer.ui.table import Seat
from scorer.ui.taps import entry, tap
from scorer.ui.visit import Focus
from scorer.vision.garden import pipeline
from scorer.vision.garden.grid import Frame, Grid

TASK = "corners"
_MARGIN = 0.07  # of the photo, since the corner of a ragged garden's rectangle may lie outside it

Point = tuple[float, float]


@dataclass(frozen=True)
class Placing:
    corners: tuple[Point, ...] = ()  # as tapped, in any order
    rows: int = 6
    cols: int = 6

    def with_point(self, point: Point, index: int | None = None) -> "Placing":
        """A further corner; once there are four, corner `index` or else the nearest one moves."""
        if index is None:
            distances = [math.dist(point, corner) for corner in self.corners]
            index = len(distances) if len(distances) < 4 else distances.index(min(distances))
        return replace(self, corners=(*self.corners[:index], point, *self.corners[index + 1 :]))

    @property
    def frame(self) -> Frame:
        return Frame(clockwise(self.corners), self.rows, self.cols)


def clockwise(corners: Sequence[Point]) -> list[Point]:
    """From the top left."""
    x, y = (sum(axis) / len(corners) for axis in zip(*corners, strict=True))
    ring = sorted(corners, key=lambda corner: math.atan2(corner[1] - y, corner[0] - x))
    first = ring.index(min(ring, key=sum))
    return ring[first:] + ring[:first]


@tap
def begin(sitting: Sitting, seat: int) -> None:
    sitting.look(Focus(seat, task=TASK, work=Placing()))
    sitting.visit.scroll_to(".placing")


@tap
def suggest(sitting: Sitting, seat: int) -> None:
    """Start from the grid that was found, or else from a rectangle."""
    held = sitting.table.seat(seat)
    draft, placing = draft_of(held), _placing(sitting)
    if reading := reading_of(held, draft):
        found = [(float(x), float(y)) for x, y in reading.grid.corners(draft.window.ends)]
        size = draft.window.rows, draft.window.cols
        across = found.index(clockwise(found)[0]) % 2 == 0
        placing = Placing(tuple(found), *(min(MAX_SPAN, count) for count in (size if across else size[::-1])))
    elif photo := held.photo:
        placing = replace(
            placing, corners=tuple((photo.width * x, photo.height * y) for x in (0.2, 0.8) for y in (0.2, 0.8))
        )
    sitting.look(Focus(seat, task=TASK, work=placing))


@entry
def place(sitting: Sitting, at: Sequence[float], seat: int, index: int | None) -> None:
    sitting.look(Focus(seat, task=TASK, work=_placing(sitting).with_point((at[0], at[1]), index)))


@entry
def count(sitting: Sitting, number: str, seat: int, rows: bool) -> None:
    placing = _placing(sitting)
    placing = replace(placing, rows=int(number)) if rows else replace(placing, cols=int(number))
    sitting.look(Focus(seat, task=TASK, work=placing))


@tap
def read_again(sitting: Sitting, seat: int) -> None:
    held, placing = sitting.table.seat(seat), _placing(sitting)
    picture = sitting.picture(held)
    if picture is None or len(placing.corners) < 4:
        raise InputError("The garden needs its photo and four corners; place them again.")
    reading = pipeline.read(picture.photo, sitting.deck_for(held), placing.frame)[0].to_json() | {
        PLACED: found_as(held)
    }
    sitting.change_seat(
        seat, lambda old: starting_from(replace(old, readings=(*old.readings, reading)), len(old.readings))
    )
    sitting.look(Focus(seat))
    sitting.visit.scroll_to(".board")


def corners_button(seat: Seat, cls: str = "") -> Html:
    return button(cls, begin(seat.number), icon("corners"), "Place corners")


def placing_view(sitting: Sitting, seat: Seat, picture: Picture) -> Html:
    placing, number = _placing(sitting), seat.number
    view = _view(picture, placing.corners)
    handles = [
        tag(
            "button",
            "handle",
            data_drag=place(number, index),
            aria_label=f"Corner {index + 1}; the arrow keys move it",
            style=f"left:{(x - view[0]) / view[2]:.2%};top:{(y - view[1]) / view[3]:.2%}",
        )
        for index, (x, y) in enumerate(placing.corners)
    ]
    photo = tag("svg", "", picture.image(), _lines(placing), viewBox=box(*view), data_point=place(number, None))
    done = len(placing.corners) == 4
    counts = {count: str(count) for count in range(1, MAX_SPAN + 1)}
    return tag(
        "div",
        "placing",
        tag(
            "p",
            "prompt",
            "Drag the corners and set the rows and columns until the lines lie between the plots."
            if done
            else f"Tap corner {len(placing.corners) + 1} of 4 of the rectangle that just holds all the plots.",
            role="status",
        ),
        tag("div", "photo", photo, handles, style=f"--shape:{view[2] / view[3]:.4f}"),
        row(
            select("Rows", counts, placing.rows, count(number, True)),
            select("Columns", counts, placing.cols, count(number, False)),
            cls="fields",
        ),
        row(
            button("", close(), "Cancel"),
            button("", begin(number), "Clear") if placing.corners else button("", suggest(number), "Suggest"),
            button("primary", read_again(number), "Read again", disabled=not done, data_busy="Reading the photo"),
        ),
        hint("Each card has two rows and two columns of plots."),
    )


def _view(picture: Picture, corners: Sequence[Point]) -> Box:
    """The photo with a margin, and more where a corner would have no room for its handle."""
    size = np.array(picture.whole[2:])
    spots = np.array([-_MARGIN / 2 * size, (1 + _MARGIN / 2) * size, *corners])
    low, high = spots.min(0) - _MARGIN * size, spots.max(0) + _MARGIN * size
    return [float(number) for number in (*low, *(high - low))]


def _lines(placing: Placing) -> Html:
    if len(placing.corners) < 4:
        return join()
    try:
        grid = Grid.from_corners(clockwise(placing.corners), placing.rows, placing.cols)
    except InputError:  # said in words if the player goes on with them
        return join()
    ends = [[(0, row), (placing.cols, row)] for row in range(placing.rows + 1)]
    ends += [[(col, 0), (col, placing.rows)] for col in range(placing.cols + 1)]
    return join(
        tag("polyline", layer, points=points(line)) for layer in ("casing", "rule") for line in grid.to_pixels(ends)
    )


def _placing(sitting: Sitting) -> Placing:
    return sitting.focus.work if isinstance(sitting.focus.work, Placing) else Placing()
