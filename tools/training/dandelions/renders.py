"""The generated pictures that the networks learn from, drawn once and kept in a work folder."""

import pickle
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import numpy as np

from scorer.vision.common.arrays import Pixels
from tools.generator.dandelions.closeup import Closeup, draw_closeup
from tools.generator.dandelions.edition import Edition
from tools.generator.dandelions.scene import Scene, photograph
from tools.generator.paint import pick
from tools.training.garden_scenes import deck_scenes

T = TypeVar("T")
DATA = "Renders of tools.generator.dandelions and photos of real dice; validated on new views of the same scenes."
BUNDLE = 200
_ARTS = ("procedural", "procedural", "strange", "tiles")
FLOWER_SIDE = 288
_NOT_NUMBERS = ("D050", "Symbol", "Droid", "Math", "Emoji")


def find_fonts(folder: Path | None) -> list[Path]:
    paths = sorted(folder.rglob("*.[ot]tf")) if folder else []
    return [path for path in paths if not any(word in path.name for word in _NOT_NUMBERS)]


def _kept(work: Path, name: str, seed: int, count: int, draw: Callable[[np.random.Generator], T]) -> list[T]:
    drawn: list[T] = []
    for bundle in range(count // BUNDLE):
        path = work / f"{name}-{bundle}.pickle"
        if not path.exists():
            rng = np.random.default_rng([seed, bundle])
            path.write_bytes(pickle.dumps([draw(rng) for _ in range(BUNDLE)]))
        drawn += pickle.loads(path.read_bytes())
    return drawn


def closeups(work: Path, fonts: Sequence[Path], count: int) -> list[Closeup]:
    return _kept(work, "closeups", 1, count, lambda rng: draw_closeup(rng, fonts))


def flowers(work: Path, fonts: Sequence[Path], count: int) -> list[Scene]:
    def draw(rng: np.random.Generator) -> Scene:
        edition, players = Edition.random(rng, 1.1, fonts=fonts), int(rng.choice((0, 2, 2, 3)))
        return photograph(rng, edition, (FLOWER_SIDE, FLOWER_SIDE), players, rng.random(), rng.uniform(0.65, 0.85))

    return _kept(work, "flowers", 2, count, draw)


def gardens(work: Path, count: int) -> list[Pixels]:
    """Photos of the other game and of tile games, in which nothing is a die."""
    return _kept(work, "gardens", 8, count, lambda rng: next(deck_scenes(rng, {}, pick(rng, _ARTS))).scene.photo)
