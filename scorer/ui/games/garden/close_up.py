"""The edge or plot that a reason rests on: enlarged, said in a sentence, and open to a mend."""

import math
from collections.abc import Sequence
from typing import cast

from scorer.play.seat import Seat
from scorer.questions.garden.answers import can_join, edge_answer, with_edge
from scorer.rules import Evidence, Garden, Kind
from scorer.rules.garden import Cell, beyond, ends_of
from scorer.rules.rescoring import rescorer
from scorer.ui.games.garden import actions
from scorer.ui.games.garden.drawing import Drawing, Point
from scorer.ui.games.garden.plots import KINDS
from scorer.ui.markup import Content, Html, button, join, tag
from scorer.ui.state.context import PageContext
from scorer.ui.state.taps import tap_with_input

Spot = tuple[Cell, int | None]  # a plot, and one of its edges or none

_SAID = {"path": "A path runs here.", "joined": "These two plots join.", "apart": "These two plots do not join."}
_NEAR_EDGE = 0.2  # of a plot; a tap this near an edge means that edge
_BAND = 0.24  # of a plot, on each side of the edge that is framed


@tap_with_input
def touch(context: PageContext, at: Sequence[float], seat: str, key: str) -> None:
    """A tap on a garden opens the reason that is drawn there. While a line is explained, any edge can be chosen."""
    drawing, player = Drawing(context, context.play.seat(seat)), context.play.scores.player(key)
    row, col = drawing.point(*at[:2])
    cell, shown = (math.floor(row), math.floor(col)), context.focus.line
    distance, edge = min(zip((row % 1, 1 - col % 1, 1 - row % 1, col % 1), range(4), strict=True))
    if cell not in drawing.garden.plots:
        cell, edge, distance = beyond(cell, edge), (edge + 2) % 4, 0
    lines = sorted(player.lines if player else (), key=lambda line: (key, line.name) != shown)
    reasons = [(line.name, place, item) for line in lines for place, item in enumerate(line.evidence)]
    on_plot = [one for one in reasons if cell in (one[2].cells if one[2].each else one[2].cells[-1:])]
    on_edge = [one for one in reasons if {ends_of(cell, edge), ends_of(cell, edge)[::-1]} & set(one[2].edges)]
    if shown and cell in drawing.garden.plots and (distance < _NEAR_EDGE or not on_plot):
        context.focus.piece = cell, edge if distance < _NEAR_EDGE else None
    elif found := on_plot or on_edge:
        context.explain(seat, key, *found[0][:2])
    elif lines and not shown:
        context.explain(seat, key, lines[0].name)


def spot_of(context: PageContext, garden: Garden, line: str, reason: Evidence | None) -> Spot | None:
    """The one that the player chose, or else the edge at the reason that would gain most if it were otherwise."""
    if context.focus.piece or not reason:
        return cast(Spot | None, context.focus.piece)
    edges = [(cell, edge) for cell in garden.plots for edge in range(4)]
    if line == "path":
        corners, wanted = {corner for ends in reason.edges for corner in ends}, "path"
        edges = [one for one in edges if not corners.isdisjoint(ends_of(*one))]
    elif line in ("plants", "pools"):
        edges, wanted = [(cell, edge) for cell in reversed(reason.cells) for edge in range(4)], "joined"
        edges = [one for one in edges if can_join(garden, *one) and _may_feed(garden, *one)]
    else:
        return reason.cells[-1], None
    if not reason.near_miss:
        own = (one for one in edges if line == "path" or beyond(*one) in reason.cells)
        return next((one for one in own if edge_answer(garden, *one) == wanted), None)

    def gain(spot: tuple[Cell, int]) -> int:
        edit = tuple(with_edge(garden, *spot, wanted).items())
        return rescorer(garden, context.play.rules).gains(edit).get(line, 0)

    best = max((one for one in edges if edge_answer(garden, *one) != wanted), key=gain, default=None)
    return best or ((reason.cells[-1], None) if reason.cells else None)


def _may_feed(garden: Garden, cell: Cell, edge: int) -> bool:
    """Only a join with a flower helps a plant."""
    return not {garden.plots[one].kind for one in (cell, beyond(cell, edge))} <= {Kind.ROOT, Kind.FRUIT}


def framed(drawing: Drawing, spot: Spot) -> tuple[Html, Point]:
    """A frame round the spot, and its middle."""
    cell, edge = spot
    if edge is None:
        start, end = cell, (cell[0] + 1.0, cell[1] + 1.0)
    else:
        (row, col), (last_row, last_col) = ends_of(cell, edge)
        down, across = (0, _BAND) if edge % 2 else (_BAND, 0)
        start, end = (row - down, col - across), (last_row + down, last_col + across)  # type: ignore[assignment]
    frame = join(drawing.around(cls, start, end) for cls in ("casing", "frame"))
    return frame, ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)


def close_up(context: PageContext, seat: Seat, line: str, reason: Evidence | None) -> Content:
    drawing = Drawing(context, seat)
    garden = drawing.garden
    if not (spot := spot_of(context, garden, line, reason)) or spot[0] not in garden.plots:
        return None
    (cell, edge), (frame, centre) = spot, framed(drawing, spot)
    if edge is None:
        kind = KINDS[garden.plots[cell].kind]
        said, mends = (
            f"This plot counts as: {kind.lower()}.",
            [button("", actions.pick(seat.id, cell), "Fix this plot")],
        )
    else:
        now, joins = edge_answer(garden, cell, edge), can_join(garden, cell, edge)
        said = _SAID[now] if joins or now == "path" else "No path runs here."
        labels = {
            "joined": "They do join" if joins else "",
            "apart": "No path runs here" if now == "path" else "They do not join",
            "path": "A path runs here",
        }
        mends = [
            button("", actions.set_edge(seat.id, cell, edge, answer, words), words)
            for answer, words in labels.items()
            if words and answer != now
        ]
    sentence = reason.text if reason and not context.focus.piece else said
    if reason and reason.near_miss and edge is not None and not context.focus.piece:  # the mend is about this edge
        sentence += f" {said}"
    return drawing.svg(frame, label=said, around=centre), tag("div", "", tag("p", "", sentence, role="status"), mends)
