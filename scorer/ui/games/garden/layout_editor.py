"""One photo of cards laid out, each card with its labels, and the taps that correct them."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from scorer.rules import Plot
from scorer.rules.garden import EDGES, Cell
from scorer.rules.words import counted
from scorer.ui.components.controls import close, dock, hint, row, seat_warnings
from scorer.ui.components.images import whole_image
from scorer.ui.games.garden import plots
from scorer.ui.games.garden.board import ZOOM_MARGIN
from scorer.ui.games.garden.decisions import KIND, NO_PLOT, Decision, decided
from scorer.ui.games.garden.layout_draft import LayoutDraft, Quad, card_assessment
from scorer.ui.games.garden.tiles import Tiles
from scorer.ui.markup import Html, box, button, icon, join, points, tag
from scorer.ui.state.context import PageContext
from scorer.ui.state.pictures import Picture
from scorer.ui.state.session import Focus
from scorer.ui.state.table import Document, Seat
from scorer.ui.state.taps import tap
from scorer.vision.common.geometry import SQUARE, homography
from scorer.vision.common.pyramid import Pyramid

TILE_PIXELS = 160
UNSURE = 0.9  # probability; a plot with a less likely kind or side is marked


@tap
def pick(context: PageContext, seat: int, cell: Cell) -> None:
    context.set_focus(Focus(seat, cell))


@tap
def decide(context: PageContext, seat: int, cell: Cell, about: str, own: bool, value: str) -> None:
    def change(data: Document) -> Document:
        draft = LayoutDraft.from_json(data)
        return replace(draft, decisions=decided(draft.decisions, Decision(cell, about, own, value))).to_json()

    context.edit_draft(seat, change)


class LayoutEditor:
    def __init__(self, context: PageContext, seat: Seat, draft: LayoutDraft, picture: Picture) -> None:
        self._context, self._seat, self._draft, self._picture = context, seat, draft, picture
        self._labels = card_assessment(context.table).photos[context.table.filled.index(seat)]
        self._tiles = _tiles(picture, tuple(draft.quads.values()))
        self._places = {cell: index for index, cell in enumerate(draft.quads)}
        self._open: Cell | None = context.focus.piece if context.focus.piece in draft.quads else None

    def drawn(self) -> Html:
        cards, sheet = self._draft.cards, self._tiles.image()
        return join(
            seat_warnings(self._seat, self._draft.warnings),
            self._photo(),
            hint(f"Found {counted(len(cards), 'card')} in this photo. Tap any plot that is wrong."),
            tag(
                "div", "card-grid", (tag("div", "tiles", (self._tile(cell, sheet) for cell in card)) for card in cards)
            ),
            self._dock(self._open, sheet) if self._open else None,
        )

    def _photo(self) -> Html:
        """So that a missed card, or a photo of something else, is seen at once."""
        whole = self._picture.whole
        outlines = [
            tag("polygon", layer, points=points(quad))
            for layer in ("casing", "rule")
            for quad in self._draft.quads.values()
        ]
        drawing = tag(
            "svg",
            "",
            whole_image(self._picture),
            outlines,
            viewBox=box(*whole),
            role="img",
            aria_label="The cards that were found",
        )
        return tag("div", "photo", drawing, style=f"--shape:{whole[2] / whole[3]:.4f}")

    def _state(self, cell: Cell) -> tuple[Plot | None, bool]:
        return self._labels.plots.get(cell), min(self._labels.confidence.get(cell, [1])) < UNSURE

    def _tile(self, cell: Cell, sheet: Html) -> Html:
        plot, unsure = self._state(cell)
        return button(
            "cell" + " empty" * (plot is None) + " chosen" * (cell == self._open),
            pick(self._seat.number, cell),
            self._tiles.cut(self._places[cell], sheet, ZOOM_MARGIN / (1 + 2 * ZOOM_MARGIN)),
            plots.marks(plot, unsure),
            aria_label=f"Plot {self._places[cell] + 1}: {plots.described(plot, unsure)}",
        )

    def _dock(self, cell: Cell, sheet: Html) -> Html:
        number, (plot, unsure) = self._seat.number, self._state(cell)
        panel = plots.panel(
            plot,
            self._tiles.cut(self._places[cell], sheet),
            lambda kind: decide(number, cell, KIND, False, kind),
            lambda edge, side: decide(number, cell, EDGES[edge], True, side),
            self._context.shelf.current().side_by_side,
        )
        foot = row(
            button("", decide(number, cell, KIND, False, NO_PLOT), icon("bin"), "Leave out", disabled=not plot),
            button("primary", close(), icon("tick"), "Done"),
        )
        return dock(self._context, plots.KINDS[plot.kind] + "?" * unsure if plot else "Left out", panel, foot)


@lru_cache(maxsize=4)
def _tiles(picture: Picture, quads: tuple[Quad, ...]) -> Tiles:
    pyramid = Pyramid(picture.photo.pixels)
    inner = (SQUARE + ZOOM_MARGIN) / (1 + 2 * ZOOM_MARGIN) * TILE_PIXELS
    to_photo = (homography(inner, np.array(quad) / picture.stored.scale) for quad in quads)
    return Tiles.of([pyramid.view(matrix, TILE_PIXELS, TILE_PIXELS) for matrix in to_photo])
