"""One photo of cards laid out, each card with its labels."""

from functools import lru_cache, partial

import numpy as np

from scorer.history.pictures import Picture
from scorer.play.seat import Seat
from scorer.questions.garden.answers import NO_PLOT
from scorer.rules import Plot
from scorer.rules.garden import Cell
from scorer.rules.words import counted
from scorer.ui.components.controls import close, dock, hint, photo_warnings, row
from scorer.ui.components.images import whole_image
from scorer.ui.games.garden import actions, plots
from scorer.ui.games.garden.board import ZOOM_MARGIN
from scorer.ui.games.garden.tiles import Tiles
from scorer.ui.markup import Html, box, button, icon, join, points, tag
from scorer.ui.state.context import PageContext
from scorer.vision.common.geometry import SQUARE, homography
from scorer.vision.common.pyramid import Pyramid

TILE_PIXELS = 160
Quad = tuple[tuple[float, float], ...]


class LayoutEditor:
    def __init__(self, context: PageContext, seat: Seat, picture: Picture) -> None:
        assert seat.reading
        self._context, self._seat, self._picture = context, seat, picture
        self._standing = context.teaching.estimate(seat)
        self._quads = tuple(tuple(map(tuple, quad)) for quad in seat.reading.quads.tolist())
        self._tiles = _tiles(picture, self._quads)
        self._places: dict[Cell, int] = {cell: index for index, cell in enumerate(seat.reading.beliefs.cells)}
        self._open: Cell | None = context.focus.piece if context.focus.piece in self._places else None

    def drawn(self) -> Html:
        cards: dict[Cell, list[Html]] = {}
        sheet = self._tiles.image()
        for down, across in sorted(self._places):
            cards.setdefault((down // 2, across // 2), []).append(self._tile((down, across), sheet))
        return join(
            photo_warnings(self._context, self._seat),
            self._photo(),
            hint(f"Found {counted(len(cards), 'card')} in this photo. Tap any plot that is wrong."),
            tag("div", "card-grid", (tag("div", "tiles", tiles) for tiles in cards.values())),
            self._dock(self._open, sheet) if self._open else None,
        )

    def _photo(self) -> Html:
        """So that a missed card, or a photo of something else, is seen at once."""
        whole = self._picture.whole
        outlines = [tag("polygon", layer, points=points(quad)) for layer in ("casing", "rule") for quad in self._quads]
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
        return self._standing.position.plots.get(cell), cell in self._standing.unsure

    def _tile(self, cell: Cell, sheet: Html) -> Html:
        plot, unsure = self._state(cell)
        return button(
            "cell" + (" empty" if plot is None else "") + (" chosen" if cell == self._open else ""),
            actions.pick(self._seat.id, cell),
            self._tiles.cut(self._places[cell], sheet, ZOOM_MARGIN / (1 + 2 * ZOOM_MARGIN)),
            plots.marks(plot, unsure),
            aria_label=f"Plot {self._places[cell] + 1}: {plots.described(plot, unsure)}",
        )

    def _dock(self, cell: Cell, sheet: Html) -> Html:
        seat, (plot, unsure) = self._seat.id, self._state(cell)
        panel = plots.panel(
            plot,
            self._tiles.cut(self._places[cell], sheet),
            partial(actions.set_kind, seat, cell),
            partial(actions.set_side, seat, cell),
            self._context.shelf.current().side_by_side,
        )
        foot = row(
            button("", actions.set_kind(seat, cell, NO_PLOT), icon("bin"), "Leave out", disabled=not plot),
            button("primary", close(), icon("tick"), "Done"),
        )
        return dock(
            self._context, plots.KINDS[plot.kind] + ("?" if unsure else "") if plot else "Left out", panel, foot
        )


@lru_cache(maxsize=4)
def _tiles(picture: Picture, quads: tuple[Quad, ...]) -> Tiles:
    pyramid = Pyramid(picture.photo.pixels)
    inner = (SQUARE + ZOOM_MARGIN) / (1 + 2 * ZOOM_MARGIN) * TILE_PIXELS
    to_photo = (homography(inner, np.array(quad) / picture.stored.scale) for quad in quads)
    return Tiles.of([pyramid.view(matrix, TILE_PIXELS, TILE_PIXELS) for matrix in to_photo])
