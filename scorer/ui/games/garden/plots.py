"""How a plot is drawn and described, and the panel that changes one."""

from collections.abc import Callable

from scorer.rules import Kind, Plot, Side
from scorer.rules.garden import EDGES, JOINING, PLANTS
from scorer.rules.words import listed
from scorer.ui.markup import Content, Html, Tap, button, icon, join, tag

KINDS = {kind: "Bird bath" if kind == Kind.BIRDBATH else kind.capitalize() for kind in Kind}
SIDES = {Side.OPEN: "joins", Side.CLOSED: "no join", Side.PATH: "path"}


def described(plot: Plot | None, unsure: bool = False) -> str:
    """Such as "Root, path top and left, unsure"."""
    words = [KINDS[plot.kind] if plot else "Empty"]
    for side in (Side.PATH, Side.CLOSED):
        if edges := [edge for edge, own in _marked(plot) if own == side]:
            words.append(f"{SIDES[side]} {listed(edges)}")
    return ", ".join(words + (["unsure"] if unsure else []))


def marks(plot: Plot | None, unsure: bool = False) -> Html:
    """The reading of a plot, to lie over its picture."""
    return join(
        sides(plot),
        tag("span", "badge", icon(plot.kind)) if plot else None,
        tag("span", "doubt", "?") if unsure else None,
    )


def sides(plot: Plot | None) -> Html:
    return join(tag("i", f"side {edge} {side}") for edge, side in _marked(plot))


def panel(
    plot: Plot | None,
    picture: Content,
    set_kind: Callable[[Kind], Tap],
    set_side: Callable[[int, Side], Tap],
    side_by_side: bool,
) -> Html:
    """The plot enlarged, with the states of each edge along that edge and the kinds beside it."""
    edges = [_edge(plot, edge, set_side, side_by_side) for edge in range(4)] if plot else []
    kinds = [
        button("kind", set_kind(kind), icon(kind), label, pressed=plot is not None and plot.kind == kind)
        for kind, label in KINDS.items()
    ]
    return tag(
        "div",
        "plot-panel",
        tag("div", "kinds", kinds, role="group", aria_label="Kind"),
        tag("div", "edges", tag("div", "zoom", picture, tag("span", "bounds", sides(plot))), edges),
    )


def _edge(plot: Plot, edge: int, set_side: Callable[[int, Side], Tap], side_by_side: bool) -> Html:
    own = plot.sides[edge]
    if plot.kind in JOINING and (plot.kind not in PLANTS or not side_by_side or Side.CLOSED in plot.sides):
        labels = SIDES
    else:  # open and closed would mean the same
        labels, own = {Side.OPEN: "no path", Side.PATH: "path"}, own if own == Side.PATH else Side.OPEN
    name = EDGES[edge].capitalize()
    buttons = [
        button(side, set_side(edge, side), label, pressed=side == own, aria_label=f"{name} side {label}")
        for side, label in labels.items()
    ]
    return tag("div", f"edge {EDGES[edge]}", buttons)


def _marked(plot: Plot | None) -> list[tuple[str, Side]]:
    """The sides that can change a score."""
    if plot is None:
        return []
    shown = (Side.PATH, Side.CLOSED) if plot.kind in JOINING else (Side.PATH,)
    return [(edge, side) for edge, side in zip(EDGES, plot.sides, strict=True) if side in shown]
