"""The proposed labels of cards laid out, grouped by similarity, and the taps that correct them."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np

from scorer.rules import Kind, Side
from scorer.rules.words import counted
from scorer.ui.components.controls import REVIEW, dock, hint, row, select, undo_button, warnings
from scorer.ui.games.garden import layout_draft, plots
from scorer.ui.games.garden.board import ZOOM_MARGIN
from scorer.ui.games.garden.draft import sided
from scorer.ui.games.garden.layout_draft import LayoutDraft
from scorer.ui.games.garden.tiles import Tiles
from scorer.ui.markup import Content, Html, button, icon, join, tag
from scorer.ui.state.context import PageContext
from scorer.ui.state.pictures import Picture
from scorer.ui.state.session import Focus
from scorer.ui.state.table import Seat
from scorer.ui.state.taps import tap, tap_with_input
from scorer.vision.common.geometry import SQUARE, homography
from scorer.vision.common.pyramid import Pyramid

TILE_PIXELS = 160


def _edit(context: PageContext, seat: int, change: Callable[[LayoutDraft], LayoutDraft]) -> None:
    context.edit_draft(seat, lambda draft: change(LayoutDraft.from_json(draft)).to_json())


@tap
def pick(context: PageContext, seat: int, index: int) -> None:
    context.set_focus(Focus(seat, index))


@tap
def set_kind(context: PageContext, seat: int, indexes: tuple[int, ...], kind: str) -> None:
    _edit(context, seat, lambda draft: layout_draft.with_kinds(draft, indexes, Kind(kind)))


@tap_with_input
def choose_kind(context: PageContext, kind: str, seat: int, indexes: tuple[int, ...]) -> None:
    if kind:  # else "Mixed"
        _edit(context, seat, lambda draft: layout_draft.with_kinds(draft, indexes, Kind(kind)))


@tap
def set_side(context: PageContext, seat: int, index: int, edge: int, side: str) -> None:
    _edit(
        context, seat, lambda old: layout_draft.relabelled(old, {index: sided(old.plots[index].plot, edge, Side(side))})
    )


@tap
def leave_out(context: PageContext, seat: int, index: int) -> None:
    _edit(context, seat, lambda draft: layout_draft.relabelled(draft, {index: None}))


@tap
def go_on(context: PageContext, seat: int, checked: int | None) -> None:
    """Accept the plot that is open, if any, and open the next unsure one."""
    if checked is not None:
        _edit(context, seat, lambda draft: layout_draft.accepted(draft, checked))
    draft = context.table.seat(seat).draft
    context.set_focus(Focus(seat, draft and LayoutDraft.from_json(draft).next_unsure(), task=REVIEW))


class LayoutEditor:
    def __init__(self, context: PageContext, seat: Seat, draft: LayoutDraft, picture: Picture) -> None:
        self._context, self._seat, self._draft = context, seat, draft
        self._tiles = _tiles(picture, tuple(one.quad for one in draft.plots))
        self._open: int | None = context.focus.piece if context.focus.piece in range(len(draft.plots)) else None
        self._unsure = sum(one.unsure for one in draft.plots)

    def drawn(self) -> Html:
        draft, sheet = self._draft, self._tiles.image()
        check = f"Check {counted(self._unsure, 'unsure plot')}" if self._unsure else "Nothing is unsure"
        return join(
            warnings(draft.warnings),
            hint(
                f"Found {counted(len(draft.plots) // 4, 'card')}. ",
                "Plots that look alike stand together, the doubtful first. Tap any that is wrong.",
            ),
            row(
                button("check", go_on(self._seat.number, None), check, disabled=not self._unsure),
                undo_button(self._context),
            ),
            (self._group(group, sheet) for group in draft.groups),
            self._dock(self._open, sheet) if self._open is not None else None,
        )

    def _group(self, group: tuple[int, ...], sheet: Html) -> Html:
        kinds = Counter(self._draft.plots[index].plot.kind for index in group)
        options = (
            {"": "Mixed", **{str(kind): name for kind, name in plots.KINDS.items()}} if len(kinds) > 1 else plots.KINDS
        )
        label = f"These {len(group)} are" if len(group) > 1 else "This is"
        chosen = "" if len(kinds) > 1 else next(iter(kinds))
        tiles = [self._tile(index, sheet) for index in group]
        return tag(
            "div",
            "group",
            select(label, options, chosen, choose_kind(self._seat.number, group)),
            tag("div", "tiles", tiles),
        )

    def _tile(self, index: int, sheet: Html) -> Html:
        laid = self._draft.plots[index]
        plot = None if laid.left_out else laid.plot
        return button(
            "cell" + " unsure" * laid.unsure + " empty" * laid.left_out + " chosen" * (index == self._open),
            pick(self._seat.number, index),
            self._tiles.cut(index, sheet, ZOOM_MARGIN / (1 + 2 * ZOOM_MARGIN)),
            plots.marks(plot, laid.unsure),
            aria_label=f"Plot {index + 1}: {plots.described(plot, laid.unsure)}",
        )

    def _dock(self, index: int, sheet: Html) -> Html:
        number, laid = self._seat.number, self._draft.plots[index]
        panel = plots.panel(
            None if laid.left_out else laid.plot,
            self._tiles.cut(index, sheet),
            partial(set_kind, number, (index,)),
            partial(set_side, number, index),
            self._context.shelf.current().side_by_side,
        )
        onward = "Looks right" if laid.unsure else "Next unsure" if self._unsure else "Done"
        foot = row(
            button("", leave_out(number, index), icon("bin"), "Leave out", disabled=laid.left_out),
            button("primary", go_on(number, index), icon("tick"), onward),
        )
        title = "Left out" if laid.left_out else plots.KINDS[laid.plot.kind] + "?" * laid.unsure
        return dock(self._context, title, panel, foot, above=self._offer(index, sheet))

    def _offer(self, index: int, sheet: Html) -> Content:
        laid = self._draft.plots
        kind = laid[index].plot.kind
        others = tuple(other for other in self._draft.group_of(index) if laid[other].plot.kind != kind)
        if not others or laid[index].unsure:
            return None
        pictures = [tag("span", "thumb", self._tiles.cut(other, sheet)) for other in others[:3]]
        words = f"{plots.KINDS[kind]} for {counted(len(others), 'plot')} like it"
        return button("offer", set_kind(self._seat.number, others, kind), pictures, words)


@lru_cache(maxsize=4)
def _tiles(picture: Picture, quads: tuple[tuple[tuple[float, float], ...], ...]) -> Tiles:
    pyramid = Pyramid(picture.photo.pixels)
    inner = (SQUARE + ZOOM_MARGIN) / (1 + 2 * ZOOM_MARGIN) * TILE_PIXELS
    to_photo = (homography(inner, np.array(quad) / picture.stored.scale) for quad in quads)
    return Tiles.of([pyramid.view(matrix, TILE_PIXELS, TILE_PIXELS) for matrix in to_photo])
