"""The way on when the grid is wrong: four corners placed on the photo, and a count of rows and columns."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from scorer.errors import InputError
from scorer.history.pictures import Box, Picture
from scorer.play.actions import Seated
from scorer.play.photos import read_seats
from scorer.play.seat import Seat
from scorer.ui.components.controls import ask, close, hint, question, row, select, zoom_button, zoomable
from scorer.ui.components.images import whole_image
from scorer.ui.games.garden.window import MAX_SPAN, view_of
from scorer.ui.markup import Html, box, button, icon, join, points, tag
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import Focus
from scorer.ui.state.taps import tap, tap_with_input
from scorer.vision.garden.grid import Frame, Grid

TASK = "corners"
_MARGIN = 0.07  # of the photo, since the corner of a ragged garden's rectangle may lie outside it
_LONGEST_PLOT = 1.55  # its length over its breadth; a poker card has 1.4, and a tilted camera adds some

Point = tuple[float, float]


@dataclass(frozen=True)
class CornerPlacement:
    corners: tuple[Point, ...] = ()  # as tapped, in any order
    rows: int = 6
    cols: int = 6

    def with_point(self, point: Point, index: int | None = None) -> "CornerPlacement":
        """A further corner; once there are four, corner `index` or else the nearest one moves."""
        if index is None:
            distances = [math.dist(point, corner) for corner in self.corners]
            index = len(distances) if len(distances) < 4 else distances.index(min(distances))
        return replace(self, corners=(*self.corners[:index], point, *self.corners[index + 1 :]))

    @property
    def seems_swapped(self) -> bool:
        """Whether the plots would be far too long as they are, and of a card's shape the other way round."""
        if len(self.corners) < 4:
            return False
        a, b, c, d = clockwise(self.corners)
        shape = (math.dist(a, b) + math.dist(d, c) + 1) / (math.dist(a, d) + math.dist(b, c) + 1)
        given, swapped = (abs(math.log(shape * ratio)) for ratio in (self.rows / self.cols, self.cols / self.rows))
        return swapped < math.log(_LONGEST_PLOT) < given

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
def begin(context: PageContext, seat: str) -> None:
    """From the corners last placed for this garden, or else from the grid that was found."""
    held = context.play.seat(seat)
    _hold(context, seat, context.session.kept.get((TASK, seat)) or _as_read(context, held) or CornerPlacement())
    context.session.scroll_to(".placing")


@tap
def clear(context: PageContext, seat: str) -> None:
    _hold(context, seat, replace(_placing(context), corners=()))


@tap
def suggest(context: PageContext, seat: str) -> None:
    """Start from the grid that was found, or else from a rectangle."""
    held = context.play.seat(seat)
    width, height = (held.photo.width, held.photo.height) if held.photo else (0, 0)
    rectangle = tuple((width * x, height * y) for x in (0.2, 0.8) for y in (0.2, 0.8))
    _hold(context, seat, _as_read(context, held) or replace(_placing(context), corners=rectangle))


@tap
def set_size(context: PageContext, seat: str, rows: int, cols: int) -> None:
    _hold(context, seat, replace(_placing(context), rows=rows, cols=cols))


@tap_with_input
def place(context: PageContext, at: Sequence[float], seat: str, index: int | None) -> None:
    _hold(context, seat, _placing(context).with_point((at[0], at[1]), index))


@tap_with_input
def count(context: PageContext, number: str, seat: str, rows: bool) -> None:
    placing = _placing(context)
    _hold(context, seat, replace(placing, rows=int(number)) if rows else replace(placing, cols=int(number)))


@tap
def read_again(context: PageContext, seat: str) -> None:
    old, placing = context.play.seat(seat), _placing(context)
    if len(placing.corners) < 4:
        raise InputError("The garden needs four corners; place them again.")
    photo, deck = context.plays.photo(context.play, old), context.deck_for(old.sample)
    [new] = read_seats(photo, deck, game=context.game, options={"frame": placing.frame}).wanted(table=False)
    new = replace(new, number=old.number, photo=old.photo, sample=old.sample)
    context.do("reading the garden again", Seated((new,), (seat,)))
    context.session.kept[TASK, new.id] = placing
    context.set_focus(Focus(new.id))
    context.session.scroll_to(".board")


def corners_button(seat: Seat, cls: str = "") -> Html:
    return button(cls, begin(seat.id), icon("corners"), "Place corners")


def placing_view(context: PageContext, seat: Seat, picture: Picture) -> Html:
    placing, id = _placing(context), seat.id
    view = _view(picture, placing.corners)
    handles = [
        tag(
            "button",
            "handle",
            data_drag=place(id, index),
            aria_label=f"Corner {index + 1}; the arrow keys move it",
            style=f"left:{(x - view[0]) / view[2]:.2%};top:{(y - view[1]) / view[3]:.2%}",
        )
        for index, (x, y) in enumerate(placing.corners)
    ]
    photo = tag("svg", "", whole_image(picture), _lines(placing), viewBox=box(*view), data_point=place(id, None))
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
        zoomable(context, tag("div", "photo", photo, handles, style=f"--shape:{view[2] / view[3]:.4f}")),
        row(
            select("Rows", counts, placing.rows, count(id, True)),
            select("Columns", counts, placing.cols, count(id, False)),
            zoom_button(context),
            cls="fields",
        ),
        tag("div", "", _swap(id, placing) if placing.seems_swapped else None),
        question(
            "Reading again drops this garden's corrections.",
            read_again(id),
            "Yes, read again",
            busy="Reading the photo",
        )
        if context.focus.confirming == TASK
        else row(
            button("", close(), "Cancel"),
            button("", clear(id), "Clear") if placing.corners else button("", suggest(id), "Suggest"),
            button("primary", ask(TASK), "Read again", disabled=not done)
            if seat.answers
            else button("primary", read_again(id), "Read again", disabled=not done, data_busy="Reading the photo"),
        ),
        hint("Each card has two rows and two columns of plots."),
    )


def _swap(seat: str, placing: CornerPlacement) -> Html:
    words = f"Did you mean {placing.cols} rows and {placing.rows} columns?"
    return row(button("check", set_size(seat, placing.cols, placing.rows), icon("warning"), words))


def _as_read(context: PageContext, seat: Seat) -> CornerPlacement | None:
    if seat.reading is None:
        return None
    window = view_of(context.play, seat).as_read
    found = [(float(x), float(y)) for x, y in seat.reading.grid.corners(window.ends)]
    size = window.rows, window.cols
    across = found.index(clockwise(found)[0]) % 2 == 0
    return CornerPlacement(tuple(found), *(min(MAX_SPAN, count) for count in (size if across else size[::-1])))


def _hold(context: PageContext, seat: str, placing: CornerPlacement) -> None:
    context.session.kept[TASK, seat] = placing
    context.fix(Focus(seat, task=TASK, task_state=placing))


def _view(picture: Picture, corners: Sequence[Point]) -> Box:
    """The photo with a margin, and more where a corner would have no room for its handle."""
    size = np.array(picture.whole[2:])
    spots = np.array([-_MARGIN / 2 * size, (1 + _MARGIN / 2) * size, *corners])
    low, high = spots.min(0) - _MARGIN * size, spots.max(0) + _MARGIN * size
    return [float(number) for number in (*low, *(high - low))]


def _lines(placing: CornerPlacement) -> Html:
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


def _placing(context: PageContext) -> CornerPlacement:
    return context.focus.task_state if isinstance(context.focus.task_state, CornerPlacement) else CornerPlacement()
