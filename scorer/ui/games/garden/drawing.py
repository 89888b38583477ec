"""A garden from above with its points drawn on. Thin lines and small labels leave the art visible."""

from collections.abc import Sequence
from dataclasses import replace

from scorer.play.seat import Seat
from scorer.rules import Evidence, Garden, Line, Plot, Side
from scorer.rules.garden import JOINING, Cell, ends_of
from scorer.ui.components.images import image
from scorer.ui.games.garden.straightening import aspect_of, straightened
from scorer.ui.games.garden.window import View, view_of
from scorer.ui.markup import Content, Html, Tap, box, join, points, tag
from scorer.ui.state.context import PageContext

UNIT = 100  # a plot's height in the drawing
_MARGIN = 0.16  # of a plot; it shows a path that runs along the rim
_LABEL = 1 / 38  # a label's radius, as a share of the drawing's longer side

Point = tuple[float, float]  # a row and a column of the grid


class Drawing:
    def __init__(self, context: PageContext, seat: Seat, view: View | None = None) -> None:
        self.garden: Garden = context.play.estimate(seat).position
        self.view, self._photo = view or view_of(context.play, seat), None
        window, picture = self.view.window, context.picture(seat)
        self.width = UNIT * aspect_of(seat.reading, self.view.turn)  # of a plot
        self.frame = self._box(window.top, window.left, window.rows, window.cols, _MARGIN)
        if picture and seat.reading:
            place = self._box(window.top, window.left, window.rows, window.cols, 1)
            self._photo = image(straightened(picture, seat.reading, self.view), place)

    def svg(self, *marks: Content, label: str, touch: Tap | None = None, around: Point | None = None) -> Html:
        """The whole garden, or only what lies `around` one point."""
        frame = self.frame
        if around:
            frame = [*(middle - 0.8 * UNIT for middle in self.at(around)), 1.6 * UNIT, 1.6 * UNIT]
        return tag(
            "svg",
            "drawing",
            (self._photo, self._veil()) if self._photo else [self.plot(*one) for one in self.garden.plots.items()],
            marks,
            viewBox=box(*frame),
            style=f"--shape:{frame[2] / frame[3]:.3f}",
            data_point=touch,
            role="img",
            aria_label=label,
        )

    def at(self, point: Point) -> tuple[float, float]:
        row, col = self.view.point(*point)
        return col * self.width, float(row * UNIT)

    def point(self, x: float, y: float) -> Point:
        """The reverse of `at`."""
        return replace(self.view, turn=-self.view.turn % 4).point(y / UNIT, x / self.width)

    def around(self, cls: str, start: Point, end: Point) -> Html:
        """The rectangle between two opposite corners."""
        (left, right), (top, bottom) = map(sorted, zip(self.at(start), self.at(end), strict=True))
        return tag("rect", cls, x=left, y=top, width=right - left, height=bottom - top, rx=6)

    def plot(self, cell: Cell, plot: Plot) -> Html:
        """Where there is no photo of it."""
        (row, col), (x, y) = cell, self.at(middle(cell))
        paths = (ends_of(cell, edge) for edge, side in enumerate(plot.sides) if side == Side.PATH)
        return join(
            self.around("soil", cell, (row + 1, col + 1)),
            tag("use", href=f"#icon-{plot.kind}", x=x - 28, y=y - 28, width=56, height=56),
            (tag("polyline", "paved", points=points(map(self.at, ends))) for ends in paths),
        )

    def points(self, lines: Sequence[Line], enlarged: bool = False) -> Html:
        """Each plot gets one label with all that it brings. A line that is alone also shows its near misses."""
        runs, labels, sums = [], list[tuple[str, int, Point]](), dict[Cell, tuple[str, int]]()
        for line in lines:
            for item in line.evidence:
                if not (item.near_miss and lines[1:]):
                    runs.append(self._runs(line.name, item))
                if item.edges and not item.near_miss:
                    labels.append((line.name, item.points, item.edges[-1][1]))
                elif not item.near_miss or line.name == "plants" or not lines[1:]:
                    for cell in item.cells if item.each else item.cells[-1:]:
                        name, before = sums.get(cell, (line.name, 0))
                        sums[cell] = name, before + (item.each or item.points)
        labels += [(name, total, (row + 0.26, col + 0.5)) for (row, col), (name, total) in sums.items()]
        radius = min(max(self.frame[2:]) * _LABEL * (1 if enlarged else 1.5), 0.3 * min(self.width, UNIT))
        return join(runs, (self._label(*one, radius) for one in labels))

    def _runs(self, name: str, item: Evidence) -> Html:
        runs: list[Sequence[Point]] = list(item.edges)
        if name in ("plants", "pools"):
            pairs = ((one, other) for one in item.cells for other in self.garden.joined(one, *JOINING))
            runs = [(middle(one), middle(other)) for one, other in pairs if one < other and other in item.cells]
        path = "".join(f"M{points(map(self.at, run))}" for run in runs)
        return tag("g", "missed" if item.near_miss else name, tag("path", "casing", d=path), tag("path", "run", d=path))

    def _label(self, name: str, total: int, point: Point, radius: float) -> Html:
        (x, y), words = self.at(point), f"{total:+}".replace("-", "\N{MINUS SIGN}") if total else "0"
        half, (left, top, width, height) = radius * max(0.85, 0.3 + 0.42 * len(words)), self.frame
        x, y = min(max(x, left + half), left + width - half), min(max(y, top + radius), top + height - radius)
        return tag(
            "g",
            f"label {name if total else 'missed'}",
            tag("rect", x=x - half, y=y - radius * 0.85, width=2 * half, height=1.7 * radius, rx=0.85 * radius),
            tag("text", "", words, x=x, y=y, font_size=1.45 * radius),
        )

    def _veil(self) -> Html:
        """Over the table, so that a plot which was missed looks wrong at a glance."""
        window = self.view.window
        boxes = [self._box(window.top, window.left, window.rows, window.cols, 1)]
        boxes += [self._box(*self.view.shown(cell), 1, 1) for cell in self.garden.plots]
        return tag("path", "table", d="".join(f"M{box(x, y)}h{w:.1f}v{h:.1f}h{-w:.1f}z" for x, y, w, h in boxes))

    def _box(self, top: int, left: int, rows: int, cols: int, margin: float = 0) -> list[float]:
        """Of cells as the screen has them."""
        width = self.width
        return [(left - margin) * width, (top - margin) * UNIT, (cols + 2 * margin) * width, (rows + 2 * margin) * UNIT]


def middle(cell: Cell) -> Point:
    return cell[0] + 0.5, cell[1] + 0.5
