"""The straightened photo with the reading over it, and the panel for the plot that is open."""

from functools import partial

from scorer.rules import Line
from scorer.rules.garden import EDGES, Cell
from scorer.rules.words import counted
from scorer.ui.controls import REVIEW, dock, form_button, hint, onward, row, undo_button, warnings
from scorer.ui.garden import actions, plots
from scorer.ui.garden.alike import same_fix
from scorer.ui.garden.counting import Counting
from scorer.ui.garden.draft import side_by_side
from scorer.ui.garden.readings import aspect_of, draft_of, reading_of, straightened
from scorer.ui.markup import Content, Html, button, icon, join, tag
from scorer.ui.pictures import cutout, image
from scorer.ui.sitting import Sitting
from scorer.ui.table import Seat

ZOOM_MARGIN = 0.12  # of a plot; garden.css insets .bounds to match
_GROWTH = {
    "top": "a row above",
    "right": "a column on the right",
    "bottom": "a row below",
    "left": "a column on the left",
}


class Board:
    def __init__(self, sitting: Sitting, seat: Seat) -> None:
        self._sitting, self._seat = sitting, seat
        self.draft = draft_of(seat)
        self.reading = reading_of(seat, self.draft)
        self._aspect = aspect_of(self.reading)
        window, picture = self.draft.window, sitting.picture(seat)
        self._photo: Html | None = None
        if picture and self.reading:
            place = window.left - 1, window.top - 1, window.cols + 2, window.rows + 2
            self._photo = image(straightened(picture, self.reading, window), place)
        self._open: Cell | None = sitting.focus.piece if sitting.focus.piece in window.cells else None
        self._fixes = same_fix(self.draft.garden, self.reading, self._open) if self.reading and self._open else {}

    def grid(self, line: Line | None) -> Html:
        window = self.draft.window
        grid = tag(
            "div",
            "grid" if self._photo else "grid bare-soil",
            cutout((window.left, window.top, window.cols, window.rows), self._photo),
            map(self._cell, window.cells),
            Counting(window, self._aspect).drawn(line) if line else None,
            style=f"--rows:{window.rows};--cols:{window.cols};--aspect:{self._aspect:.3f}",
        )
        pans = [tag("button", "", f"Show {way}", data_pan=step) for way, step in (("left", "-1"), ("right", "1"))]
        wide = "board wide" if window.cols * 44 > 366 else "board"
        return join(
            warnings(self.reading.warnings if self.reading else ()),
            tag("div", wide, tag("div", "window", grid), row(pans, cls="pans")),
        )

    def tools(self, *more: Content) -> Html:
        number = self._seat.number
        key = [tag("span", "", tag("i", f"side {side}"), side) for side in ("path", "closed")]
        grow = [
            button(
                "",
                actions.grow(number, edge),
                icon(name),
                aria_label=f"Add {_GROWTH[name]}",
                title=f"Add {_GROWTH[name]}",
            )
            for edge, name in enumerate(EDGES)
        ]
        return join(
            tag(
                "p",
                "hint key",
                tag("span", "", "Tap a plot to change it" if self.draft.garden.plots else "Tap a cell to add a plot"),
                key,
                tag("span", "", tag("span", "doubt", "?"), "unsure") if self.reading else None,
            ),
            row(
                undo_button(self._seat),
                button("", actions.turn(number), icon("turn"), "Turn"),
                form_button(self._sitting),
                more,
                cls="tools",
            ),
            row(hint("Grow the grid"), grow, cls="growth"),
            self._joining(),
        )

    def dock(self) -> Content:
        if self._open is None:
            return None
        sitting, number, cell = self._sitting, self._seat.number, self._open
        plot, unsure, reviewing = (
            self.draft.garden.plots.get(cell),
            cell in self.draft.unsure,
            sitting.focus.task == REVIEW,
        )
        panel = plots.panel(
            plot,
            self._zoom(cell),
            partial(actions.set_kind, number, cell),
            partial(actions.set_side, number, cell),
            sitting.deck_for(self._seat).side_by_side,
        )
        foot = row(
            button("", actions.remove(number, cell), icon("bin"), "No plot here", disabled=not plot),
            onward(sitting, actions.accept(number, cell, reviewing), unsure),
        )
        title = f"{self.draft.window.place(cell)}: {plots.KINDS[plot.kind] if plot else 'add a plot'}"
        return dock(sitting, title + "?" * unsure, panel, foot, seat=self._seat, above=self._offer(cell))

    def _joining(self) -> Content:
        """For a garden that was read before the deck's switch was set."""
        if not self._sitting.deck_for(self._seat).side_by_side or side_by_side(self.draft) == self.draft:
            return None
        return row(button("check", actions.join_plants(self._seat.number), "Join the plants that lie side by side"))

    def _offer(self, cell: Cell) -> Content:
        if not self._fixes:
            return None
        pictures = [tag("span", "thumb", self._zoom(other)) for other in list(self._fixes)[:3]]
        words = f"Same fix for {counted(len(self._fixes), 'plot')} like it"
        return button("offer", actions.fix_alike(self._seat.number, cell), pictures, words)

    def _zoom(self, cell: Cell) -> Html:
        span = 1 + 2 * ZOOM_MARGIN
        if self._photo:
            return cutout((cell[1] - ZOOM_MARGIN, cell[0] - ZOOM_MARGIN, span, span), self._photo)
        plot = self.draft.garden.plots.get(cell)
        return icon(plot.kind if plot else "plus")

    def _cell(self, cell: Cell) -> Html:
        plot, unsure = self.draft.garden.plots.get(cell), cell in self.draft.unsure
        states = {"empty": plot is None, "unsure": unsure, "chosen": cell == self._open, "alike": cell in self._fixes}
        return button(
            " ".join(["cell", *(state for state, holds in states.items() if holds)]),
            actions.pick(self._seat.number, cell),
            plots.marks(plot, unsure),
            aria_label=f"{self.draft.window.place(cell)}: {plots.described(plot, unsure)}",
        )
