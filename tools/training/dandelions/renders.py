"""The generated pictures that the networks learn from, drawn once and kept in a work folder."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import numpy as np

from scorer.vision.common.arrays import Pixels
from tools.generator.dandelions.closeup import Closeup, draw_closeup
from tools.generator.dandelions.desk import litter, part_of_a_photo
from tools.generator.dandelions.edition import Edition
from tools.generator.dandelions.scene import Scene, photograph
from tools.generator.dandelions.supplies import Supplies
from tools.generator.paint import pick
from tools.training.garden_scenes import deck_scenes

T = TypeVar("T")
DATA = (
    "Renders of tools.generator.dandelions and photos of real dice; "
    "validated on other renders, with held-out artists and typefaces."
)
BUNDLE = 200
CLOSEUPS, ROWS, FLOWERS, BLANKS = 22, 3, 7, 2  # bundles for training; validation has a seventh as many
FLOWER_SIDE = 288
_ARTS = ("procedural", "procedural", "strange", "tiles")


@dataclass(frozen=True)
class Renders:
    work: Path
    supplies: Supplies
    held_out: bool

    def _kept(self, name: str, seed: int, bundles: int, draw: Callable[[np.random.Generator], T]) -> list[T]:
        drawn: list[T] = []
        for bundle in range(max(1, bundles // 7) if self.held_out else bundles):
            path = self.work / f"{'held-out-' * self.held_out}{name}-{bundle}.pickle"
            if not path.exists():
                rng = np.random.default_rng([seed, bundle, self.held_out])
                path.with_suffix(".part").write_bytes(pickle.dumps([draw(rng) for _ in range(BUNDLE)]))
                path.with_suffix(".part").replace(path)
            drawn += pickle.loads(path.read_bytes())
        return drawn

    def closeups(self) -> list[Closeup]:
        return self._kept("closeups", 1, CLOSEUPS, lambda rng: draw_closeup(rng, self.supplies))

    def rows(self) -> list[Closeup]:
        return self._kept("rows", 9, ROWS, lambda rng: draw_closeup(rng, self.supplies, in_rows=True))

    def flowers(self) -> list[Scene]:
        def draw(rng: np.random.Generator) -> Scene:
            edition, players = Edition.random(rng, 1.1, supplies=self.supplies), int(rng.choice((0, 2, 2, 3)))
            return photograph(rng, edition, (FLOWER_SIDE, FLOWER_SIDE), players, rng.random(), rng.uniform(0.65, 0.85))

        return self._kept("flowers", 2, FLOWERS, draw)

    def blanks(self) -> list[Pixels]:
        """Photos of the other game, of tile games and of desks, in which nothing is a die."""

        def draw(rng: np.random.Generator) -> Pixels:
            if rng.random() < 0.75:
                return next(deck_scenes(rng, {}, pick(rng, _ARTS))).scene.photo
            desk = part_of_a_photo(rng, 512)
            litter(rng, desk, rng.uniform(14, 45), self.supplies.fonts)
            return desk

        return self._kept("blanks", 8, BLANKS, draw)
