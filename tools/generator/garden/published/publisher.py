"""One publisher's conventions, and the cards that follow from them."""

import cv2
import numpy as np
from numpy.random import Generator

from scorer.rules.garden import JOINING, PLANTS, Cell, Kind, Plot, Side
from scorer.vision.common.arrays import Pixels, Points, as_pixels
from scorer.vision.common.geometry import SQUARE
from tools.generator.garden.cards import Card
from tools.generator.garden.drawn.dealing import deal_card
from tools.generator.garden.drawn.illustrator import Illustrator, is_outer
from tools.generator.garden.drawn.sprites import Library, Sprite, paste
from tools.generator.garden.drawn.textures import SCALE, ground_sheet, paving_strips
from tools.generator.garden.finish import finish
from tools.generator.garden.published.bands import LENGTH, Band
from tools.generator.garden.published.families import Families
from tools.generator.garden.published.forms import MoreMotifs
from tools.generator.garden.published.joins import Link, lay_link
from tools.generator.garden.published.palette import against, building_material, free_style, mixed, timber
from tools.generator.garden.published.regions import Outline, Shore
from tools.generator.garden.published.views import View
from tools.generator.garden.style import PLOT_MM
from tools.generator.paint import Brush, Colour, flat, heading, hsv, pick, shade

_PLOT = np.array(PLOT_MM)
_HEIGHT, _WIDTH = round(2 * PLOT_MM[1] * SCALE), round(2 * PLOT_MM[0] * SCALE)
_ORNAMENTS = {Kind.STATUE, Kind.BIRDBATH, Kind.BEEHIVE, Kind.OTHER}
_FRAMES = [
    "plain",
    "bevel",
    "bevel",
    "boards",
    "boards",
    "slabs",
    "cobbles",
    "pickets",
    "shrubs",
    "stitches",
    "hatching",
]


def _window(cell: Cell) -> tuple[slice, slice]:
    (left, top), (right, bottom) = ((SQUARE[::2] + cell[::-1]) * _PLOT * SCALE).round().astype(int)
    return slice(top, bottom), slice(left, right)


class Publisher(Illustrator):
    """It furnishes plots as any illustrator does, and shows their sides by its `families`. Lengths are millimetres."""

    def __init__(self, rng: Generator, library: Library, families: Families) -> None:
        self.families = families
        super().__init__(rng, library, free_style(rng))
        style = self.style
        self.motifs, self.view = MoreMotifs(rng, style, library), View(rng, families.view, _HEIGHT, _WIDTH)
        self.paved, self.plant_size = rng.uniform(0.12, 0.33), rng.uniform(11, 26)
        self.careless = pick(rng, [0, 0, 0, 0, 0, 0.1, 0.4])
        self.lift = rng.uniform(0.6, 1.6) if families.view == "oblique" else pick(rng, [0, 0, 0, 0.4])
        self._choose_grounds()
        self._choose_joins()
        self._choose_bands()

    def _choose_grounds(self) -> None:
        rng, style = self.rng, self.style
        self.ponds, self.beds = Outline(rng, self.families.shore == "coping"), Outline(rng)
        self.shore = Shore(rng, style, self.families.shore)
        self.bedded = self.families.join == "bed" or rng.random() < 0.25
        if self.families.join == "bed":
            self.sheets["lawn"] = ground_sheet(rng, "lawn", against([style.soil, style.water], lambda: hsv(rng)))
        self.beds_of = PLANTS | pick(rng, [set(), set(), {Kind.GRAVEL}])
        # A ground may change with the card, as from dawn to dusk, or with the kind, or from plot to plot.
        self.tints = [hsv(rng, saturation=(0.2, 0.9), value=(0.2, 1)) for _ in range(3)]
        self.tinted_by, self.tint = pick(rng, ["", "", "", "card", "card", "kind", "plot"]), rng.uniform(0.1, 0.4)

    def _choose_joins(self) -> None:
        rng, family = self.rng, self.families.join
        drawn, seed = family, int(rng.integers(1 << 30))
        if family in ("bed", "gate", "barrier", "none"):
            drawn = pick(rng, ["", "", "", "stem", "runner"]) if family in ("bed", "gate") else ""
        self.links = [Link(seed, rng, self.style, self.motifs).drawn(drawn) for _ in range(2 * bool(drawn))]
        rigid = family in ("trellis", "pipe", "marker", "wedge")
        self.bow, self.waves = 0 if rigid else pick(rng, [0, 0.7, 1.5, 2.5]), pick(rng, [1, 1, 2, 3])
        self.vine_stray = pick(rng, [0, 0, 0, 0.04, 0.12])
        # Leaves that reach an edge mean nothing, so long as the deck joins by something else.
        leafy = family in ("foliage", "hedge", "chain")
        self.overhang = 0 if leafy else pick(rng, [0, 0, 0, 2, 4, 7])
        if leafy:
            self.leaf_size = min(self.leaf_size, 12)

    def _band(self, material: str, width: float, colour: Colour, joint: Colour | None = None) -> Sprite:
        joint = joint or shade(colour, self.rng.uniform(0.45, 0.8))
        ink = self.style.ink or pick(self.rng, [None, None, shade(colour, 0.55)])
        return Band(self.rng, width, colour, joint, ink).of(material)

    def _choose_bands(self) -> None:
        rng, style, families = self.rng, self.style, self.families
        self.road = self._band(families.paving, style.paving_width, style.paving, style.grout)
        if families.paving == "slabs" and rng.random() < 0.5:
            self.road = np.tile(paving_strips(rng, style, (LENGTH / 2, 1))[0], (1, 2, 1))
        self.road_gap = pick(rng, [0, 0, 0, 0.4, 1])  # between paving and the edge
        self.road_trim = pick(rng, [0, 0, 0, 1, 2])  # at its ends

        def colour() -> Colour:
            return pick(rng, [timber(rng), timber(rng), building_material(rng), style.leaf])

        self.fenced = families.join in ("gate", "barrier")
        materials = ["pickets", "shrubs"] if families.frame == "fences" else _FRAMES
        material = pick(rng, [name for name in materials if name != families.paving])
        width = rng.uniform(1.6, 3.6) if self.fenced else rng.uniform(1, min(4.2, style.paving_width))
        self.fence = self._band(material, width, against([style.soil, style.paving], colour))
        self.fence_gap, self.gate = pick(rng, [0, 0, 0.5, rng.uniform(0.5, 3)]), rng.uniform(8, 18)
        self.fence_yields = rng.random() < 0.5  # it stands inside the paving, and not under it
        if families.frame == "shadows" and not self.fenced:
            self.fence = np.zeros((round(rng.uniform(1.5, 4) * SCALE), LENGTH * SCALE, 4), np.uint8)
            self.fence[..., 3] = np.linspace(rng.uniform(50, 150), pick(rng, [0, 50]), len(self.fence))[:, None]
        framed = {
            "beds": pick(
                rng, [PLANTS, PLANTS, PLANTS, PLANTS | {Kind.GRAVEL}, {pick(rng, sorted(PLANTS))}, {Kind.GRAVEL}]
            ),
            "fences": pick(rng, [_ORNAMENTS, PLANTS | _ORNAMENTS, PLANTS]),
            "none": set(),
        }.get(families.frame, set(Kind) - {Kind.WATER})
        self.framed = PLANTS if self.fenced else set(framed) - (PLANTS if families.join == "bed" else set())
        some = families.frame in ("shadows", "fences") and not self.fenced and rng.random() < 0.6
        self.framed_edges = pick(rng, [(0,), (2,), (0, 3), (1, 2)]) if some else (0, 1, 2, 3)
        self.trim = None
        if style.border and rng.random() < 0.3:
            self.trim = self._band(
                pick(rng, ["mosaic", "stitches", "hatching"]), style.border_width, hsv(rng), style.border
            )

    def card(self) -> Card:
        rng = self.rng
        plots = deal_card(rng, self.paved, self.careless, self.families.join != "none")
        picture, hearts = self._grounds(plots), {cell: self._heart(cell, plot) for cell, plot in plots.items()}
        brush = Brush(picture, SCALE)
        for line in ([(1, 0), (1, 2)], [(0, 1), (2, 1)]) if self.style.divider else ():
            brush.line(line * _PLOT, self.style.divider or (0, 0, 0), 0.2 + self.style.grit / 2)
        self._fence(layer := self._layer(picture), plots)
        self._pave(layer, plots)
        self._stand(picture, layer)
        layer = self._layer(picture)
        self._overhang(Brush(layer, SCALE, self.style.ink), plots, hearts)
        for vines in (not self.vines_on_top, self.vines_on_top):
            if vines:
                self._vines(Brush(layer, SCALE), plots, hearts)
            for cell, plot in plots.items() if not vines else ():
                self._furnish(Brush(layer, SCALE), plot.kind, hearts[cell])
        self._stand(picture, layer)
        self._frame(brush)
        for cell, edge in ((cell, edge) for cell in plots for edge in range(4) if is_outer(cell, edge)):
            if self.trim is not None:
                self._along(picture, self.trim, cell, edge, 0)
        return Card(finish(rng, self.style, self.view(rng, picture), SCALE), dict(plots))

    def _layer(self, picture: Pixels) -> Pixels:
        """What to draw raised things on: in a flat view, the picture itself."""
        return np.zeros((_HEIGHT, _WIDTH, 4), np.uint8) if self.lift else picture

    def _stand(self, picture: Pixels, layer: Sprite) -> None:
        """Seen obliquely, a raised thing shows a dark face or a shadow below it."""
        if drop := round(self.lift * SCALE):
            paste(
                picture, as_pixels(cv2.multiply(layer, (0.4, 0.4, 0.4, 0.8))), drop // 2 * (self.style.leaves % 2), drop
            )
            paste(picture, layer, 0, 0)

    def _border(self, cell: Cell, edge: int) -> float:
        return self.style.border_width * bool(self.style.border and is_outer(cell, edge))

    def _region(self, outline: Outline, cell: Cell, plot: Plot, opens: bool, shape: tuple[int, ...]) -> Pixels:
        paved = self.style.paving_width + self.shore_by_paving * outline.depth * 0.6
        insets = [
            paved if side is Side.PATH else outline.depth + 0.8 * self._border(cell, edge)
            for edge, side in enumerate(plot.sides)
        ]
        return outline.mask(self.rng, shape, insets, [opens and side is Side.OPEN for side in plot.sides])

    def _grounds(self, plots: dict[Cell, Plot]) -> Pixels:
        rng, sheets = self.rng, {name: self._cut(name) for name in self.sheets}
        picture, water, tint = sheets["lawn"].copy(), np.zeros((_HEIGHT, _WIDTH), np.uint8), int(rng.integers(3))
        grounds = {Kind.GRAVEL: "gravel", Kind.WATER: self.bank} | dict.fromkeys(PLANTS, "soil")
        for cell, plot in plots.items():
            window = _window(cell)
            patch, ground = picture[window], sheets[grounds.get(plot.kind, self.style.ornament_ground)][window]
            if self.bedded and plot.kind in self.beds_of:
                opens = self.families.join == "bed" and plot.kind in PLANTS
                patch[:] = cv2.copyTo(ground, self._region(self.beds, cell, plot, opens, patch.shape), patch.copy())
            else:
                patch[:] = ground
            if self.tinted_by and plot.kind is not Kind.GRAVEL:
                which = {"card": tint, "kind": list(Kind).index(plot.kind) % 3}.get(self.tinted_by, rng.integers(3))
                patch[:] = cv2.addWeighted(
                    patch, 1 - self.tint, flat(len(patch), patch.shape[1], self.tints[which]), self.tint, 0
                )
            if plot.kind is Kind.WATER:
                water[window] = self._region(self.ponds, cell, plot, True, patch.shape)
        if water.any():
            self.shore.draw(rng, picture, water, sheets["water"])
        return picture

    def _along(
        self,
        layer: Pixels,
        band: Sprite,
        cell: Cell,
        edge: int,
        inset: float,
        ends: Points | None = None,
        gap: float = 0,
    ) -> None:
        """Lay `band` along a side, `inset` from it, short of its `ends`, and with a `gap` in the middle."""
        plot = layer[_window(cell)]
        first, last = (0, 0) if ends is None else (ends * SCALE).round().astype(int)
        length, top = plot.shape[1 - edge % 2] - first - last, round(inset * SCALE)
        start = int(self.rng.integers(band.shape[1] - length + 1)) * (self.style.most > 1)
        piece = band[:, start : start + length].copy()
        piece[:, round((length - gap * SCALE) / 2) : round((length + gap * SCALE) / 2)] = 0
        right, bottom = plot.shape[1] - top - len(band), plot.shape[0] - top - len(band)
        corner = [(first, top), (right, first), (last, bottom), (top, last)][edge]
        paste(plot, as_pixels(cv2.rotate(piece, edge - 1)) if edge else piece, *corner)

    def _fence(self, picture: Pixels, plots: dict[Cell, Plot]) -> None:
        for cell, plot in ((cell, plot) for cell, plot in plots.items() if plot.kind in self.framed):
            insets = self.fence_gap + np.array(
                [
                    self.style.paving_width if side is Side.PATH and self.fence_yields else self._border(cell, edge)
                    for edge, side in enumerate(plot.sides)
                ]
            )
            for edge in self.framed_edges:
                gap, side = 0.0, plot.sides[edge]
                if self.fenced and side is Side.OPEN:
                    gap = self.gate
                elif self.families.frame == "brackets" and not self.fenced:
                    gap = PLOT_MM[edge % 2] - self.gate - 6
                if self.families.join != "barrier" or side is Side.CLOSED:
                    self._along(picture, self.fence, cell, edge, insets[edge], insets[[edge - 1, (edge + 1) % 4]], gap)

    def _pave(self, picture: Pixels, plots: dict[Cell, Plot]) -> None:
        for cell, plot in plots.items():
            for edge in (edge for edge, side in enumerate(plot.sides) if side is Side.PATH):
                inset = self.road_gap + self._border(cell, edge) * (0.3 + 0.7 * (self.style.leaves % 2))
                self._along(picture, self.road, cell, edge, inset, np.full(2, self.road_trim))

    def _overhang(self, brush: Brush, plots: dict[Cell, Plot], hearts: dict[Cell, Points]) -> None:
        rng, style = self.rng, self.style
        for cell in (cell for cell, plot in plots.items() if plot.kind not in JOINING - PLANTS):
            for angle in rng.uniform(0, 7, self.overhang if plots[cell].kind in PLANTS else self.overhang // 4):
                at = hearts[cell] + heading(angle) * _PLOT * rng.uniform(0.2, 0.42)
                if style.leaves < 3 and not style.vine_leaves:
                    self._put(brush, "leaf", at, self.leaf_size * 0.8, 3)
                else:
                    if style.vine_leaves:
                        brush.line([hearts[cell], at], shade(style.leaf, 0.8), 0.5)
                    colour = mixed(shade(style.leaf, rng.uniform(0.75, 1.2)), style.lawn, 0.15)
                    brush.oval(
                        at, 1.5 + style.leaf_size, (1.5 + style.leaf_size) * style.leaf_shape * 0.8, colour, angle
                    )

    def _vines(self, brush: Brush, plots: dict[Cell, Plot], hearts: dict[Cell, Points]) -> None:
        rng = self.rng
        ends: dict[tuple[float, ...], Points] = {}
        for (row, col), plot in plots.items():
            for edge, side in enumerate(plot.sides if plot.kind in PLANTS and self.links else ()):
                a, b = (SQUARE[[edge, (edge + 1) % 4]] + (col, row)) * _PLOT
                end = a + (b - a) * (0.5 + np.clip(rng.normal(0, self.vine_stray), -0.22, 0.22))
                end, heart = ends.setdefault(tuple((a + b).round()), end), hearts[row, col]  # two halves meet
                if side is Side.CLOSED and rng.random() < self.tendrils and self.families.join != "marker":
                    end = heart + (end - heart) * rng.uniform(0.3, 0.55)
                elif side is not Side.OPEN:
                    continue
                link = np.ascontiguousarray(pick(rng, self.links)[:: pick(rng, [1, -1])])
                lay_link(brush.picture, link, heart, end, edge, self.bow * rng.uniform(-1, 1), self.waves)
