"""The straightened photo with the reading over it, and the panel for the plot that is open."""

from functools import partial

from scorer.play.seat import Seat
from scorer.questions.garden.answers import NO_PLOT
from scorer.rules import Garden, Plot, Side
from scorer.rules.garden import EDGES, Cell
from scorer.rules.words import counted
from scorer.ui.components.controls import (
    close,
    dock,
    form_button,
    hint,
    row,
    switch,
    zoom_button,
    zoomable,
)
from scorer.ui.components.images import cutout, image
from scorer.ui.games.garden import actions, plots
from scorer.ui.games.garden.outlines import card_outlines
from scorer.ui.games.garden.straightening import aspect_of, straightened
from scorer.ui.games.garden.window import view_of
from scorer.ui.markup import Content, Html, button, icon, join, tag
from scorer.ui.state.context import PageContext

ZOOM_MARGIN = 0.12  # of a plot; style.css insets .bounds to match
_GROWTH = {
    "top": "a row above",
    "right": "a column on the right",
    "bottom": "a row below",
    "left": "a column on the left",
}


class Board:
    def __init__(self, context: PageContext, seat: Seat) -> None:
        self._context, self._seat = context, seat
        estimate = context.play.estimate(seat)
        self.garden: Garden = estimate.position
        self.unsure, self.reading, self.view = estimate.unsure, seat.reading, view_of(context.play, seat)
        self.hidden = seat.reading.hidden if seat.reading and estimate.warnings else ()
        self._aspect = aspect_of(self.reading, self.view.turn)
        window, picture = self.view.window, context.picture(seat)
        self._photo: Html | None = None
        if picture and self.reading:
            place = window.left - 1, window.top - 1, window.cols + 2, window.rows + 2
            self._photo = image(straightened(picture, self.reading, self.view), place)
        self._open: Cell | None = context.focus.piece if context.focus.piece in self.view.cells else None

    def grid(self) -> Html:
        window = self.view.window
        grid = tag(
            "div",
            "grid" if self._photo else "grid bare-soil",
            cutout((window.left, window.top, window.cols, window.rows), self._photo),
            map(self._cell, self.view.cells),
            card_outlines(self.reading, self.view) if self.reading and self._context.session.outlines else None,
            style=f"--rows:{window.rows};--cols:{window.cols};--aspect:{self._aspect:.3f}",
        )
        pans = [tag("button", "", f"Show {way}", data_pan=step) for way, step in (("left", "-1"), ("right", "1"))]
        wide = "board wide" if window.cols * 44 > 366 else "board"
        return tag("div", wide, zoomable(self._context, grid), row(pans, cls="pans"))

    def tools(self, *more: Content) -> Html:
        seat = self._seat.id
        key = [tag("span", "", tag("i", f"side {side}"), plots.SIDES[side]) for side in (Side.PATH, Side.CLOSED)]
        grow = [
            button(
                "",
                actions.grow(seat, self.view.edge_at(edge)),
                icon(name),
                data_repeats=True,
                aria_label=f"Add {_GROWTH[name]}",
                title=f"Add {_GROWTH[name]}",
            )
            for edge, name in enumerate(EDGES)
        ]
        return join(
            tag(
                "p",
                "hint key",
                tag(
                    "span",
                    "",
                    "Tap to change, hold to hide marks" if self.garden.plots else "Tap a cell to add a plot",
                ),
                key,
                tag("span", "", tag("span", "doubt", "?"), "unsure") if self.reading else None,
            ),
            row(
                button("", actions.turn(seat), icon("turn"), "Turn", data_repeats=True),
                zoom_button(self._context),
                form_button(self._context),
                more,
                cls="tools",
            ),
            row(hint("More cells"), grow, cls="growth"),
            self._joining(),
            self._outlining(),
        )

    def dock(self) -> Content:
        if self._open is None:
            return None
        context, seat, cell = self._context, self._seat.id, self._open
        plot, unsure = self.garden.plots.get(cell), cell in self.unsure
        panel = plots.panel(
            self._shown(cell),
            self._zoom(cell),
            partial(actions.set_kind, seat, cell),
            lambda edge, side: actions.set_side(seat, cell, self.view.edge_at(edge), side),
            context.deck_for(self._seat.sample).side_by_side,
        )
        foot = row(
            button("", actions.set_kind(seat, cell, NO_PLOT), icon("bin"), "No plot here", disabled=not plot),
            button(
                "primary",
                actions.accept(seat, cell) if unsure else close(),
                icon("tick"),
                "Looks right" if unsure else "Done",
            ),
        )
        title = f"{self.view.place(cell)}: {plots.KINDS[plot.kind] if plot else 'add a plot'}"
        return dock(context, title + ("?" if unsure else ""), panel, foot)

    def _joining(self) -> Content:
        """For a garden that was read before the deck's switch was set."""
        if not self._context.deck_for(self._seat.sample).side_by_side or not actions.closed_plants(self.garden):
            return None
        return row(button("check", actions.join_plants(self._seat.id), "Join the plants that lie side by side"))

    def _outlining(self) -> Content:
        if not (self.reading and self.reading.cards):
            return None
        found = f"{counted(len(self.reading.cards), 'card')} found."
        return switch(
            "Show card outlines and diamonds", found, self._context.session.outlines, actions.toggle_outlines()
        )

    def _shown(self, cell: Cell) -> Plot | None:
        plot = self.garden.plots.get(cell)
        return plot and plot.turned(self.view.turn)

    def _zoom(self, cell: Cell) -> Html:
        span = 1 + 2 * ZOOM_MARGIN
        if self._photo:
            down, across = self.view.shown(cell)
            return cutout((across - ZOOM_MARGIN, down - ZOOM_MARGIN, span, span), self._photo)
        plot = self.garden.plots.get(cell)
        return icon(plot.kind if plot else "plus")

    def _cell(self, cell: Cell) -> Html:
        plot, unsure = self._shown(cell), cell in self.unsure
        states = {"empty": plot is None, "unsure": unsure, "chosen": cell == self._open, "spoiled": cell in self.hidden}
        return button(
            " ".join(["cell", *(state for state, holds in states.items() if holds)]),
            actions.pick(self._seat.id, cell),
            plots.marks(plot, unsure),
            aria_label=f"{self.view.place(cell)}: {plots.described(plot, unsure)}",
        )
