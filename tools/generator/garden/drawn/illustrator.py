"""One illustrator's habits, and the cards that follow from them."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from scorer.rules.garden import JOINING, PLANTS, STEPS, Cell, Kind, Plot, Side
from scorer.vision.common.arrays import Array, Pixels, Points
from scorer.vision.common.geometry import SQUARE
from tools.generator.garden.cards import Card
from tools.generator.garden.drawn.dealing import deal_card
from tools.generator.garden.drawn.motifs import Motifs
from tools.generator.garden.drawn.sprites import Library, paste, stamp
from tools.generator.garden.drawn.textures import SCALE, ground_sheet, paving_strips
from tools.generator.garden.finish import finish
from tools.generator.garden.style import PLOT_MM, Style, invent_style
from tools.generator.paint import Brush, curve, flat, heading, hsv, noise, pick, shade

_PLOT = np.array(PLOT_MM)
_HEIGHT, _WIDTH = round(2 * PLOT_MM[1] * SCALE), round(2 * PLOT_MM[0] * SCALE)


def _widened(rng: Generator, style: Style) -> Style:
    """A printer's palette is freer than nature's."""
    dark = hsv(rng, saturation=(0, 0.5), value=(0.12, 0.4))
    soil = pick(rng, [style.soil] * 5 + [dark])
    sand, white = hsv(rng, (35, 60), (0.2, 0.6), (0.7, 0.98)), hsv(rng, (20, 70), (0, 0.15), (0.88, 1))
    paving = pick(rng, [style.paving] * 5 + [hsv(rng, (190, 280), (0.03, 0.25), (0.45, 0.85))])
    return replace(
        style,
        soil=soil,
        root=hsv(rng, (22, 50), (0.1, 0.6), (0.65, 1)) if soil is dark else style.root,
        lawn=pick(rng, [style.lawn] * 6 + [sand, sand, soil, hsv(rng, saturation=(0.1, 0.5), value=(0.5, 1))]),
        paving=paving,
        grout=pick(rng, [shade(paving, rng.uniform(0.35, 0.85))] * 5 + [shade(paving, 1.3), soil]),
        rim=pick(rng, [style.rim, sand, sand, white, shade(style.water, 0.55), shade(style.water, 1.4)]),
        diamond=pick(rng, [style.diamond, paving]),
        paving_width=rng.uniform(3, 6.8),
        vine_width=rng.uniform(0.7, 2.5) if rng.random() < 0.9 else 0,
        wobble=0 if rng.random() < 0.5 else style.wobble,
    )


class Illustrator:
    """Lengths are in millimetres."""

    def __init__(self, rng: Generator, library: Library, style: Style | None = None) -> None:
        self.rng, self.style = rng, style or _widened(rng, invent_style(rng))
        style = self.style
        self.motifs = Motifs(rng, style, library)
        self.sheets = {
            name: ground_sheet(rng, name, getattr(style, name)) for name in ("soil", "lawn", "gravel", "water")
        }
        self.paving = paving_strips(rng, style, PLOT_MM)
        self.paved, self.careless = rng.uniform(0.15, 0.33), pick(rng, [0, 0, 0, 0.1, 0.4])
        self.ragged = pick(rng, [0, 0, 0.3, 0.8])  # of the line between two grounds
        self.bank = pick(rng, ["lawn", "lawn", "lawn", "soil"])
        self.shore_depth = rng.uniform(1.6, 5.5)
        # More rounding would wash away a shore that faces open water, and the card would belie its label.
        self.shore_round = min(rng.uniform(0.5, 3.5), 0.7 * self.shore_depth)
        self.shore_ragged, self.shore_line = pick(rng, [0, 0.04, 0.08, 0.14]), pick(rng, [0, 0.6, 1, 1.5, 2])
        self.shore_stones = rng.random() < 0.2
        self.shore_by_paving = pick(rng, [0, 0, 0.5, 1])  # how much of a shore there is beside paving
        self.gravel_inset = pick(rng, [0] * 5 + [rng.uniform(1, 3)])
        self.wander, self.vine_stray = rng.uniform(0, 1.3), pick(rng, [0, 0, 0.04, 0.13])
        self.vine_leaves, self.vines_on_top = pick(rng, [0, 1, 2, 4, 6]), rng.random() < 0.25
        self.tendrils = pick(rng, [0, 0, 0.3])
        self.foliage, self.leaf_size = pick(rng, [0, 1, 2, 3, 4, 6]), rng.uniform(8, 18)
        self.plant_size, self.stray = rng.uniform(14, 29), rng.uniform(0.5, 3)
        self.most = pick(rng, [1, 1, 2, 2, 3, 4])
        self.tilt = pick(rng, [0.03, 0.2, 0.4, 3])
        self.paving_inset = style.border_width * rng.random() if style.border else pick(rng, [0, 0, 0, 0.4, 0.9])
        self.has_diamond, self.diamond_marks = rng.random() < 0.95, pick(rng, [0, 0, 1, 2, 3])
        self.diamond_shape = np.array([1, pick(rng, [1, 1, 1, 1.3])]) * rng.uniform(2.8, 6)

    def card(self) -> Card:
        plots = deal_card(self.rng, self.paved, self.careless, self.style.vine_width > 0)
        picture = self._grounds(plots)
        brush = Brush(picture, SCALE)
        for line in ([(1, 0), (1, 2)], [(0, 1), (2, 1)]) if self.style.divider else ():
            brush.line(line * _PLOT, self.style.divider or (0, 0, 0), 0.35)
        hearts = {cell: self._heart(cell, plot) for cell, plot in plots.items()}
        paved_first = self.rng.random() < 0.5
        if paved_first:
            self._pave(picture, plots)
        for vines in (not self.vines_on_top, self.vines_on_top):
            if vines:
                self._vines(brush, plots, hearts)
            for cell, plot in plots.items() if not vines else ():
                self._furnish(brush, plot.kind, hearts[cell])
        if not paved_first:
            self._pave(picture, plots)
        self._frame(brush)
        return Card(finish(self.rng, self.style, picture, SCALE), dict(plots))

    def _cut(self, material: str) -> Pixels:
        sheet = self.sheets[material]
        top, left = self.rng.integers(np.subtract(sheet.shape[:2], (_HEIGHT, _WIDTH)))
        return np.ascontiguousarray(sheet[top : top + _HEIGHT, left : left + _WIDTH])

    def _field(self, insets: dict[Cell, list[float]], rounding: float, ragged: float) -> Array:
        """Above a half within the plots of `insets`, each drawn in from its top, right, bottom and left."""
        mask = np.zeros((_HEIGHT, _WIDTH), np.float32)
        for (row, col), (top, right, bottom, left) in insets.items():
            x0, y0 = ((_PLOT * (col, row) + (left, top)) * SCALE).round().clip(0).astype(int)
            x1, y1 = ((_PLOT * (col + 1, row + 1) - (right, bottom)) * SCALE).round().astype(int)
            mask[y0:y1, x0:x1] = 1
        side = 2 * round(rounding * SCALE) + 1
        field = cv2.blur(mask, (side, side), borderType=cv2.BORDER_REPLICATE)
        return np.asarray(field + 4 * field * (1 - field) * ragged * noise(self.rng, _HEIGHT, _WIDTH, 18))

    def _grounds(self, plots: dict[Cell, Plot]) -> Pixels:
        picture, ornamental = self._cut("soil"), self.style.ornament_ground
        grounds = {Kind.GRAVEL: "gravel", Kind.WATER: self.bank} | dict.fromkeys(PLANTS, "soil")
        for material in ("lawn", "gravel"):
            inset = [self.gravel_inset * (material == "gravel")] * 4
            if cells := {cell: inset for cell, plot in plots.items() if grounds.get(plot.kind, ornamental) == material}:
                field = self._field(cells, 0.4 + 2 * self.ragged + inset[0], 0.25 * self.ragged)
                cv2.copyTo(self._cut(material), (field > 0.5).astype(np.uint8), picture)
        if ponds := {cell: self._shores(cell, plot) for cell, plot in plots.items() if plot.kind is Kind.WATER}:
            water = (self._field(ponds, self.shore_round, self.shore_ragged) > 0.5).astype(np.uint8)
            if reach := round(self.shore_line * SCALE):
                rim = cv2.dilate(water, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * reach + 1,) * 2))
                cv2.copyTo(flat(_HEIGHT, _WIDTH, self.style.rim), rim, picture)
            cv2.copyTo(self._cut("water"), water, picture)
            brush = Brush(picture, SCALE, self.style.ink)
            for shore in cv2.findContours(water, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0] if self.shore_stones else ():
                for x, y in shore[::7, 0]:
                    if 0 < x < _WIDTH - 1 and 0 < y < _HEIGHT - 1:
                        stone = shade(self.style.stone, self.rng.uniform(0.6, 1))
                        brush.blob(self.rng, np.array([x, y]) / SCALE, 1.3, stone)
        return picture

    def _shores(self, cell: Cell, plot: Plot) -> list[float]:
        insets = []
        for edge, side in enumerate(plot.sides):
            border = self.style.border_width * bool(self.style.border and is_outer(cell, edge))
            paved = self.style.paving_width + self.shore_by_paving * self.shore_depth * 0.7
            insets.append({Side.OPEN: 0, Side.CLOSED: self.shore_depth + border * 0.7, Side.PATH: paved}[side])
        return insets

    def _heart(self, cell: Cell, plot: Plot) -> Points:
        top, right, bottom, left = (side is Side.PATH for side in plot.sides)
        aside = np.array([left - right, top - bottom]) * self.style.paving_width * 0.3
        stray = self.rng.normal(0, self.stray, 2).clip(-4, 4) * (0.8, 1.6)
        return np.asarray((np.array(cell[::-1]) + 0.5) * _PLOT + aside + stray)

    def _pave(self, picture: Pixels, plots: dict[Cell, Plot]) -> None:
        for cell, plot in plots.items():
            for edge in (edge for edge, side in enumerate(plot.sides) if side is Side.PATH):
                strip = np.rot90(self.paving[edge % 2][:, :: pick(self.rng, [1, -1])], -edge)
                size, far = np.array(strip.shape[1::-1]), np.array([edge == 1, edge == 2])
                inset = self.paving_inset * (1 if is_outer(cell, edge) else 0.2) * np.array(STEPS[edge][::-1])
                left, top = (((cell[::-1] + far) * _PLOT - inset) * SCALE - far * size).round().astype(int)
                paste(picture, np.ascontiguousarray(strip), left, top)

    def _vines(self, brush: Brush, plots: dict[Cell, Plot], hearts: dict[Cell, Points]) -> None:
        rng = self.rng
        ends: dict[tuple[float, ...], Points] = {}
        for (row, col), plot in plots.items():
            for edge, side in enumerate(plot.sides if plot.kind in PLANTS and self.style.vine_width else ()):
                a, b = (SQUARE[[edge, (edge + 1) % 4]] + (col, row)) * _PLOT
                end = a + (b - a) * (0.5 + np.clip(rng.normal(0, self.vine_stray), -0.25, 0.25))
                end, heart = ends.setdefault(tuple((a + b).round()), end), hearts[row, col]  # two halves meet
                if side is Side.OPEN:
                    self._vine(brush, heart, end)
                elif rng.random() < self.tendrils:
                    self._vine(brush, heart, heart + (end - heart) * rng.uniform(0.3, 0.6) + rng.normal(0, 1.5, 2))

    def _vine(self, brush: Brush, start: Points, end: Points) -> None:
        rng, style, along = self.rng, self.style, np.linspace(0, 1, 17)
        bent = curve(rng, start, end, 0.09 * self.wander)
        vine = np.c_[*(np.interp(along, along[::2], axis) for axis in bent.T)]
        across = (end - start)[::-1] * (1, -1) / (np.linalg.norm(end - start) + 1e-6)
        vine += np.outer(np.sin(along * np.pi * rng.integers(2, 6)) * self.wander * rng.uniform(-1, 1), across)
        if edge := style.ink or (shade(style.vine, 0.6) if style.leaves % 3 == 0 else None):
            brush.line(vine, edge, style.vine_width + 0.6)
        brush.line(vine, style.vine, style.vine_width)
        for at in vine[rng.integers(4, 15, self.vine_leaves)]:
            angle, size = rng.uniform(0, 7), style.leaf_size * rng.uniform(0.3, 0.6)
            if style.vine_leaves:
                stamp(
                    brush.picture, self.motifs("leaf"), (at + heading(angle) * size) * SCALE, size * 3.5 * SCALE, angle
                )
            else:
                brush.oval(at + heading(angle) * size, size, size * 0.5, pick(rng, [style.leaf, style.vine]), angle)

    def _put(self, brush: Brush, motif: str, at: Points, size: float, tilt: float) -> None:
        rng = self.rng
        size *= rng.uniform(0.88, 1.12) * SCALE
        stamp(brush.picture, self.motifs(motif), at * SCALE, size, rng.normal(0, tilt), rng.random() < 0.5)

    def _furnish(self, brush: Brush, kind: Kind, heart: Points) -> None:
        rng, style = self.rng, self.style
        if kind in (Kind.FLOWER, Kind.FRUIT):
            for _ in range(self.foliage):
                self._put(
                    brush, "leaf", heart + heading(rng.uniform(0, 7)) * rng.uniform(2, 7) * (1, 1.3), self.leaf_size, 3
                )
            count = int(rng.integers(1, self.most + 1))
            for angle in rng.uniform(0, 7) + np.arange(count) * 2 * np.pi / count:
                at, size = heart + heading(angle) * (4, 6) * (count > 1), self.plant_size * self.most**-0.3
                self._put(brush, "bloom" if kind is Kind.FLOWER else "berry", at, size, self.tilt)
        elif kind is Kind.ROOT:
            self._put(brush, "root", heart, 19 + self.plant_size * 0.5, min(self.tilt, 0.15))
            if style.leaves % 3 == 0:
                self._put(brush, pick(rng, ["sprout", "sprout", "leaf"]), heart - (0, 9), self.leaf_size, 0.15)
        elif kind is Kind.WATER:
            for _ in range(pick(rng, [0, 1, 1, 2, 2, 3])):
                at = heart + rng.normal(0, (2, 4))
                self._put(
                    brush, pick(rng, ["fish", "fish", "fish", "lily", "lily", "leaf"]), at, rng.uniform(9, 20), 0.6
                )
        elif kind is Kind.GRAVEL:
            for _ in range(pick(rng, [0, 1, 2, 3]) * (style.petals != 5)):
                brush.blob(
                    rng, heart + rng.normal(0, 5, 2), rng.uniform(1.5, 4), shade(style.gravel, rng.uniform(0.45, 0.8))
                )
        elif kind is not Kind.OTHER or rng.random() < 0.7:
            self._put(brush, kind.value, heart, rng.uniform(23, 36), 0.03)
            visitor = {Kind.BIRDBATH: "bird", Kind.BEEHIVE: "bee"}.get(kind, "")
            for _ in range(pick(rng, [0, 1, 1, 1, 1, 2]) * bool(visitor)):
                at = heart + heading(rng.normal(-np.pi / 2, 0.7)) * (8, 11)
                self._put(brush, visitor, at, rng.uniform(8, 15), 0.3)
        for _ in range(int(rng.integers(style.trinkets + 1)) * (kind not in JOINING - PLANTS)):
            brush.dot(
                heart + rng.uniform(-1, 1, 2) * (13, 19), rng.uniform(0.4, 1.2), pick(rng, [style.stone, style.leaf])
            )

    def _frame(self, brush: Brush) -> None:
        style = self.style
        if self.has_diamond:
            corners = _PLOT + np.array([[0, -1], [1, 0], [0, 1], [-1, 0]]) * self.diamond_shape
            brush.shape(corners, style.diamond)
            if style.leaves % 2:
                brush.line(corners, style.ink or shade(style.diamond, 0.6), 0.4, closed=True)
            for x in (np.arange(self.diamond_marks) - (self.diamond_marks - 1) / 2) * 1.6:
                brush.dot(_PLOT + np.array([x, 0]), 0.6 if self.diamond_marks > 1 else 1.3, style.straw)
        if style.border:
            brush.line(SQUARE * 2 * _PLOT, style.border, style.border_width * 2, closed=True)


def is_outer(cell: Cell, edge: int) -> bool:
    return not (0 <= cell[0] + STEPS[edge][0] <= 1 and 0 <= cell[1] + STEPS[edge][1] <= 1)
