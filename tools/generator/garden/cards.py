"""Dealing cards and printing them in a style."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from scorer.rules.garden import JOINING, PLANTS, Cell, Kind, Plot, Side
from scorer.vision.common.arrays import Pixels, as_pixels
from tools.generator.garden.finish import finish
from tools.generator.garden.grounds import draw_gravel, draw_paving, draw_rim, draw_soil, draw_trinkets, draw_water
from tools.generator.garden.ornaments import draw_ornament
from tools.generator.garden.plants import draw_plant, draw_vines
from tools.generator.garden.style import PLOT_MM, Style
from tools.generator.paint import Brush, flat, pick

_SHARES = np.array([13, 16, 15, 22, 16, 7, 4, 4, 3]) / 100  # in the order of Kind


@dataclass(frozen=True, eq=False)
class Card:
    """A printed card or tile. Its plots are None where the art is not a garden's."""

    picture: Pixels
    plots: dict[Cell, Plot | None]
    rounding: float = 0.1  # corner radius, in plot widths

    @property
    def shape(self) -> tuple[int, int]:
        rows, cols = max(self.plots)
        return rows + 1, cols + 1

    def upside_down(self) -> "Card":
        rows, cols = self.shape
        plots = {(rows - 1 - r, cols - 1 - c): plot and plot.turned(2) for (r, c), plot in self.plots.items()}
        return Card(as_pixels(cv2.rotate(self.picture, cv2.ROTATE_180)), plots, self.rounding)


def deal_plots(rng: Generator, style: Style) -> dict[Cell, Plot]:
    """Four plots whose inner sides mostly agree, as an illustrator would draw them."""
    kinds = {(r, c): list(Kind)[rng.choice(len(Kind), p=_SHARES)] for r in (0, 1) for c in (0, 1)}
    sides = {
        cell: [pick(rng, [Side.OPEN] * 4 + [Side.CLOSED] * 3 + [Side.PATH] * 2) for _ in range(4)] for cell in kinds
    }
    for a, edge, b in (((0, 0), 1, (0, 1)), ((1, 0), 1, (1, 1)), ((0, 0), 2, (1, 0)), ((0, 1), 2, (1, 1))):
        if rng.random() < 0.75:
            sides[a][edge] = sides[b][(edge + 2) % 4] = pick(rng, list(Side))
    plots = {}
    for cell, kind in kinds.items():
        can_close = kind in JOINING and (kind is Kind.WATER or style.vine_width > 0)
        plots[cell] = Plot(kind, tuple(s if can_close or s is Side.PATH else Side.OPEN for s in sides[cell]))
    return plots


def draw_plot(rng: Generator, style: Style, plot: Plot, scale: float, repeats: int) -> Pixels:
    edges = rng
    if repeats:
        rng = np.random.default_rng([list(Kind).index(plot.kind), int(rng.integers(repeats))])
    picture = flat(round(PLOT_MM[1] * scale), round(PLOT_MM[0] * scale), style.soil)
    brush, heart = Brush(picture, scale, style.ink), np.divide(PLOT_MM, 2) + rng.normal(0, (1.3, 2.4))
    if plot.kind in PLANTS:
        draw_soil(rng, brush, style, style.soil)
        draw_trinkets(rng, brush, style)
        draw_vines(edges, brush, style, plot, heart)
        draw_plant(rng, brush, style, plot.kind, heart)
    elif plot.kind is Kind.WATER:
        draw_water(rng, brush, style)
    elif plot.kind is Kind.GRAVEL:
        draw_gravel(rng, brush, style)
    else:
        if style.ornament_ground == "gravel" and plot.kind is not Kind.OTHER:
            draw_gravel(rng, brush, style)
        else:
            draw_soil(rng, brush, style, style.soil if style.ornament_ground == "soil" else style.lawn)
        draw_ornament(rng, brush, style, plot.kind, heart)
    for edge, side in enumerate(plot.sides):
        if side is Side.CLOSED and plot.kind is Kind.WATER:
            draw_rim(edges, brush, style, edge)
    for edge, side in enumerate(plot.sides):
        if side is Side.PATH:
            draw_paving(edges, brush, style, edge)
    return picture


def print_card(rng: Generator, style: Style, scale: float, repeats: int = 0) -> Card:
    """A newly dealt card at `scale` pixels a millimetre. Each kind has so many `repeats` drawings, if not 0."""
    plots = deal_plots(rng, style)
    picture = np.vstack(
        [np.hstack([draw_plot(rng, style, plots[r, c], scale, repeats) for c in (0, 1)]) for r in (0, 1)]
    )
    brush, (x, y) = Brush(picture, scale, style.ink), np.array(picture.shape[1::-1]) / scale / 2
    if style.divider:
        brush.line([(x, 0), (x, 2 * y)], style.divider, 0.35)
        brush.line([(0, y), (2 * x, y)], style.divider, 0.35)
    brush.box((x, y), style.diamond_size * 1.41, style.diamond_size * 1.41, style.diamond, np.pi / 4)
    if style.border:
        brush.line([(0, 0), (2 * x, 0), (2 * x, 2 * y), (0, 2 * y)], style.border, style.border_width * 2, closed=True)
    return Card(finish(rng, style, picture, scale), dict(plots))
