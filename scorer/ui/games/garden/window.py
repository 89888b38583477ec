"""Which cells of a garden are shown, and which way up."""

from collections.abc import Iterable
from dataclasses import dataclass

from scorer.errors import InputError
from scorer.play import Play
from scorer.play.seat import Seat
from scorer.questions.garden.answers import cell_of
from scorer.rules.garden import Cell, turn_cell

MAX_SPAN = 20  # rows or columns; thirteen cards in a line reach 14
_PHONE_COLUMNS = 8  # of 44 px, on a screen of 390


@dataclass(frozen=True)
class Window:
    """A rectangle of cells."""

    top: int
    left: int
    rows: int
    cols: int

    @classmethod
    def around(cls, cells: Iterable[Cell]) -> "Window":
        rows, cols = zip(*cells, strict=True)
        return cls(min(rows), min(cols), max(rows) - min(rows) + 1, max(cols) - min(cols) + 1)

    @property
    def ends(self) -> tuple[Cell, Cell]:
        return (self.top, self.left), (self.top + self.rows - 1, self.left + self.cols - 1)

    @property
    def cells(self) -> list[Cell]:
        return [(self.top + row, self.left + col) for row in range(self.rows) for col in range(self.cols)]

    def turned(self, quarters: int) -> "Window":
        return Window.around(turn_cell(cell, quarters) for cell in self.ends)


_BY_HAND = Window(0, 0, 6, 6)


@dataclass(frozen=True)
class View:
    """A window turned for the screen. Taps name cells and edges as read, so another phone's turn moves none."""

    as_read: Window
    turn: int = 0

    @property
    def window(self) -> Window:
        return self.as_read.turned(self.turn)

    @property
    def cells(self) -> list[Cell]:
        """As read, in the order of the screen."""
        return [self.cell_at(shown) for shown in self.window.cells]

    def including(self, cell: Cell) -> "View":
        wider = Window.around([*self.as_read.ends, cell])
        if wider != self.as_read and max(wider.rows, wider.cols) > MAX_SPAN:
            raise InputError(f"The grid stops at {MAX_SPAN} rows and columns; grow it in another direction.")
        return View(wider, self.turn)

    def shown(self, cell: Cell) -> Cell:
        return turn_cell(cell, self.turn)

    def cell_at(self, shown: Cell) -> Cell:
        return turn_cell(shown, -self.turn)

    def edge_at(self, shown: int) -> int:
        return (shown - self.turn) % 4

    def point(self, row: float, col: float) -> tuple[float, float]:
        """A point of the grid on the screen's grid. A cell's top left corner has the cell's own numbers."""
        for _ in range(self.turn):
            row, col = col, 1 - row
        return row, col

    def place(self, cell: Cell) -> str:
        (row, col), window = self.shown(cell), self.window
        return f"Row {row - window.top + 1}, column {col - window.left + 1}"


def view_of(play: Play, seat: Seat) -> View:
    """Every cell that was read, asked about or reached for. A garden too wide for a phone is stood on end."""
    read = Window.around(seat.reading.garden.plots) if seat.reading else _BY_HAND
    estimate, answered = play.estimate(seat), (cell_of(answer.question) for answer in seat.answers)
    hidden = seat.reading.hidden if seat.reading else ()
    window = Window.around([*read.ends, *hidden, *estimate.position.plots, *estimate.unsure, *answered, *seat.reach])
    return View(window, int(read.cols > max(_PHONE_COLUMNS, read.rows)) if seat.turn is None else seat.turn)
