"""A line of the score, drawn over the garden."""

from collections.abc import Iterator
from itertools import pairwise

from scorer.rules import Evidence, Line
from scorer.rules.garden import Cell, Corner
from scorer.ui.games.garden.window import View
from scorer.ui.markup import Html, box, lettered, points, tag
from scorer.vision.common.arrays import Points
from scorer.vision.garden.result import GardenCard, GardenReading

UNIT = 100  # a plot's height in the drawing
_ASIDE, _ALONG = 0.33, 0.14  # of a plot; the second parts the labels of two edges that meet
_SLIP = 0.1  # of a plot, by which a card may lie beyond its cells


class LineOverlay:
    def __init__(self, view: View, aspect: float) -> None:
        self._view, self._window = view, view.window
        self._width = UNIT * aspect

    def drawn(self, line: Line) -> Html:
        window = self._window
        lit = {cell for item in line.evidence for cell in item.cells}
        veil = [self._cell("veil", cell) for cell in self._view.cells if cell not in lit]
        items = list(lettered(line.evidence))[::-1]  # near misses come last, and belong underneath
        shapes = [tag("g", _outcome(item), self._shapes(item, line.name == "plants")) for _, item in items]
        labels = [tag("g", _outcome(item), self._labels(letter, item)) for letter, item in items]
        view = box(*self._scaled(window.top, window.left), window.cols * self._width, window.rows * UNIT)
        return tag(
            "svg", "counting", veil, shapes, labels, viewBox=view, preserveAspectRatio="none", aria_hidden="true"
        )

    def _shapes(self, item: Evidence, as_vine: bool) -> Iterator[Html]:
        runs = [(self._corner(start), self._corner(end)) for start, end in runs_of(item, as_vine)]
        yield from (self._cell("lit", cell) for cell in (item.cells[-1:] if as_vine else item.cells))
        for layer in ("casing", "run"):
            yield from (tag("polyline", layer, points=points(run)) for run in runs)

    def _labels(self, letter: str, item: Evidence) -> Iterator[Html]:
        if item.route:
            for step, (start, end) in enumerate(pairwise(item.route), 1):
                yield self._label(str(step), self._beside(start, end))
        elif item.edges:
            yield self._label(letter, self._beside(*item.edges[0]))
        elif item.cells:
            yield self._label(letter, (item.cells[-1][0] + 0.5, item.cells[-1][1] + 0.5))

    def _beside(self, start: Corner, end: Corner) -> tuple[float, float]:
        """Off an edge, so that its paving shows: below or to the right, unless the board ends there."""
        (row, col), (last_row, last_col) = (
            ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2),
            self._view.as_read.ends[1],
        )
        if start[0] == end[0]:
            return row + (_ASIDE if row <= last_row else -_ASIDE), col + _ALONG
        return row + _ALONG, col + (_ASIDE if col <= last_col else -_ASIDE)

    def _label(self, words: str, at: tuple[float, float]) -> Html:
        x, y = self._corner(at)
        return tag("g", "label", tag("circle", cx=x, cy=y, r=17), tag("text", "", words, x=x, y=y))

    def _cell(self, cls: str, cell: Cell) -> Html:
        x, y = self._scaled(*self._view.shown(cell))
        return tag("rect", cls, x=x, y=y, width=self._width, height=UNIT)

    def _corner(self, corner: Corner | tuple[float, float]) -> tuple[float, float]:
        return self._scaled(*self._view.point(*corner))

    def _scaled(self, row: float, col: float) -> tuple[float, float]:
        return col * self._width, float(row * UNIT)


def card_outlines(reading: GardenReading, view: View) -> Html:
    """Each card's outline where it shows, and its diamond. The units are cells."""

    def shape(cls: str, pixels: Points) -> Html:
        corners = (view.point(row, col)[::-1] for col, row in reading.grid.to_grid(pixels).tolist())
        return tag("polygon", cls, points=box(*(round(number, 3) for corner in corners for number in corner)))

    def card(index: int, seen: GardenCard) -> Html:
        shown = (view.shown(cell) for cell in seen.shows)
        cells = (
            tag("rect", x=col - _SLIP, y=row - _SLIP, width=1 + 2 * _SLIP, height=1 + 2 * _SLIP) for row, col in shown
        )
        parts = [("outline", seen.outline), *([("diamond", seen.diamond)] if seen.diamond is not None else [])]
        shapes = (shape(cls, corners) for name, corners in parts for cls in ("casing", name))
        return tag(
            "g",
            "",
            tag("clipPath", "", cells, id=f"card-{index}"),
            tag("g", "", shapes, clip_path=f"url(#card-{index})"),
        )

    window = view.window
    frame = box(window.left, window.top, window.cols, window.rows)
    cards = (card(*numbered) for numbered in enumerate(reading.cards))
    return tag("svg", "outlines", cards, viewBox=frame, preserveAspectRatio="none", aria_hidden="true")


def runs_of(item: Evidence, as_vine: bool) -> Iterator[tuple[tuple[float, float], tuple[float, float]]]:
    """The straight pieces of a path or a plant, between points of the grid as rows and columns."""
    yield from item.edges
    for later, cell in enumerate(item.cells if as_vine else ()):
        # A near miss may list a branching vine, so each plot is tied to the next one that touches it.
        touching = (other for other in item.cells[later + 1 :] if _touch(cell, other))
        if (other := next(touching, None)) is not None:
            yield (cell[0] + 0.5, cell[1] + 0.5), (other[0] + 0.5, other[1] + 0.5)


def _touch(one: Cell, other: Cell) -> bool:
    return abs(one[0] - other[0]) + abs(one[1] - other[1]) == 1


def _outcome(item: Evidence) -> str:
    return "missed" if item.near_miss else "scored"
