"""The few drawings that one deck repeats on its cards: borrowed or invented, and all in one technique."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from scorer.rules.garden import Kind
from tools.generator.garden.drawn import sketches
from tools.generator.garden.drawn.sprites import Library, Sprite, Technique, recoloured, stamp, trimmed
from tools.generator.garden.ornaments import draw_ornament
from tools.generator.garden.plants import draw_berry, draw_bloom
from tools.generator.garden.style import Style
from tools.generator.paint import Brush, Colour, hsv, pick, shade

_SIDE = 80  # pixels


class Motifs:
    """Each motif is drawn when it is first asked for, in as many variants as the illustrator cares to make."""

    def __init__(self, rng: Generator, style: Style, library: Library) -> None:
        self._rng, self._style, self._library = rng, style, library
        self._variants = pick(rng, [1, 1, 1, 2, 3])
        self._drawn: dict[tuple[str, int], Sprite] = {}
        self._technique = Technique(
            stencil=rng.random() < 0.22,
            outline=style.ink if rng.random() < 0.7 else None,
            shadow=pick(rng, [0, 0, rng.uniform(0.2, 0.6)]),
            gloss=pick(rng, [0, 0, rng.uniform(0.2, 0.7)]),
        )

    def __call__(self, motif: str) -> Sprite:
        key = motif, int(self._rng.integers(3 if motif in ("statue", "other", "leaf", "fish") else self._variants))
        if key not in self._drawn:
            ink = self._ink(motif)
            self._drawn[key] = self._technique.render(self._rng, self._draw(motif, ink), ink)
        return self._drawn[key]

    def _ink(self, motif: str) -> Colour:
        rng, style = self._rng, self._style
        dark, white = hsv(rng, saturation=(0, 0.4), value=(0.12, 0.45)), hsv(rng, (20, 60), (0, 0.3), (0.85, 1))
        bronze, verdigris = hsv(rng, (20, 45), (0.3, 0.7), (0.35, 0.75)), hsv(rng, (140, 190), (0.2, 0.6), (0.5, 0.85))
        inks = {
            "berry": [style.berry],
            "bloom": [style.petal],
            "leaf": [style.leaf, shade(style.leaf, 1.25), style.vine],
            "sprout": [style.leaf],
            "root": [style.root],
            "statue": [style.stone, style.stone, style.stone, dark, dark, white, bronze, verdigris],
            "birdbath": [style.stone, style.stone, white, *[shade(style.water, rng.uniform(0.6, 1.1))] * 2],
            "beehive": [style.straw, style.straw, shade(style.straw, 0.65), white, bronze],
            "bee": [style.pollen, dark],
            "fish": [hsv(rng, (5, 45), (0.5, 0.95), (0.85, 1)), white, hsv(rng)],
            "lily": [style.leaf, style.petal, hsv(rng, (300, 360), (0.3, 0.8), (0.8, 1))],
            "other": [hsv(rng, (15, 40), (0.4, 0.8), (0.35, 0.8)), style.leaf],
        }
        return pick(rng, inks.get(motif, [hsv(rng, saturation=(0.4, 1), value=(0.4, 1))]))

    def _borrowed(self, motif: str, ink: Colour, keep: float) -> Sprite:
        return recoloured(self._rng, pick(self._rng, self._library.get(motif) or self._library["figure"]), ink, keep)

    def _sketched(self, draw: Callable[[Brush], None], units: float = 20) -> Sprite:
        canvas = np.zeros((_SIDE, _SIDE, 4), np.uint8)
        draw(Brush(canvas, _SIDE / units))
        return canvas

    def _ornament(self, kind: Kind) -> Sprite:
        return self._sketched(lambda brush: draw_ornament(self._rng, brush, self._style, kind, np.full(2, 16)), 32)

    def _draw(self, motif: str, ink: Colour) -> Sprite:
        rng, style, chance = self._rng, self._style, self._rng.random()
        borrow = self._library.get
        if motif == "berry" and chance < 0.45:
            seed = pick(rng, [style.pollen, shade(ink, 0.35), (255, 245, 225)])
            return self._sketched(lambda brush: sketches.berry(rng, brush, ink, seed, style.leaf))
        if motif == "berry" and chance < 0.55:
            return self._sketched(lambda brush: draw_berry(rng, brush, style, sketches.MIDDLE, 7))
        if motif == "bloom" and chance < 0.4:
            return self._sketched(lambda brush: sketches.daisy(rng, brush, ink, style.pollen, style.leaf))
        if motif == "bloom" and chance < 0.5:
            return self._sketched(lambda brush: draw_bloom(rng, brush, style, sketches.MIDDLE, 9))
        if motif == "root":
            if chance < 0.8 or not borrow("root"):
                return self._sketched(lambda brush: sketches.root(rng, brush, ink, style.leaf))
            if chance < 0.86:  # a seedling stands for the start of a plant
                return self._borrowed("sprout", style.leaf, 0.6)
            return np.ascontiguousarray(self._borrowed("root", ink, 0.1)[:: pick(rng, [1, -1])])
        if motif == "statue":
            if chance < 0.12:
                return self._ornament(Kind.STATUE)
            figure = self._borrowed("gnome", ink, 0.6) if chance < 0.24 else self._borrowed("figure", ink, 0.06)
            return self._on_plinth(figure, ink) if rng.random() < 0.45 else figure
        if motif == "birdbath":
            if chance < 0.55:
                water = shade(style.water, rng.uniform(0.9, 1.3))
                return self._sketched(lambda brush: sketches.bird_bath(rng, brush, ink, water))
            return self._ornament(Kind.BIRDBATH) if chance < 0.7 else self._borrowed("basin", ink, 0.8)
        if motif == "beehive":
            if chance < 0.7:
                return self._sketched(lambda brush: sketches.hive(rng, brush, ink))
            return self._ornament(Kind.BEEHIVE) if chance < 0.85 else self._borrowed("hive", ink, 0.7)
        if motif == "other":
            return self._borrowed("oddment", ink, 0.9)
        return self._borrowed(motif, ink, {"bloom": 0.45, "leaf": 0.4}.get(motif, 0.85))

    def _on_plinth(self, figure: Sprite, stone: Colour) -> Sprite:
        rng = self._rng
        tall, wide = rng.uniform(2, 8), rng.uniform(5, 11)

        def plinth(brush: Brush) -> None:
            brush.box((10, 20 - tall / 2), wide, tall, shade(stone, rng.uniform(0.7, 1)))
            for y in (19.3, 20.5 - tall):
                brush.box((10, y), wide + 2, 1.2, shade(stone, 0.8))

        canvas, room = self._sketched(plinth), _SIDE * (1 - tall / 22)
        stamp(canvas, trimmed(figure), np.array([_SIDE, room]) / 2, room)
        return canvas
