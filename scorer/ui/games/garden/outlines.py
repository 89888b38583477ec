"""The cards that were found, drawn over the garden."""

from scorer.ui.games.garden.window import View
from scorer.ui.markup import Html, box, tag
from scorer.vision.common.arrays import Points
from scorer.vision.garden.result import GardenCard, GardenReading

_SLIP = 0.1  # of a plot, by which a card may lie beyond its cells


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
