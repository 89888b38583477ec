"""Rendering the scenes that the garden networks learn from, each in an art style of its own."""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator

from scorer.rules.garden import STEPS, Cell, Kind, Side
from scorer.vision.common.arrays import Pixels, Points
from scorer.vision.common.geometry import SQUARE, homography, project, shift
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.garden.detect.detection import fit_grid
from tools.generator.garden.cards import print_card
from tools.generator.garden.drawn.illustrator import Illustrator
from tools.generator.garden.drawn.sprites import Library, load_library
from tools.generator.garden.layouts import fill_a_gap, grow_garden, lay_in_rows, lay_side_by_side
from tools.generator.garden.scene import Scene, Shot, photograph
from tools.generator.garden.strangers import StrangeEdition
from tools.generator.garden.style import PLOT_MM, invent_style
from tools.generator.paint import pick

KEPT = 384  # the side of a scene as the finder keeps it
CROP, CROP_CELL = 96, 60  # a stored plot has room to be shifted and turned
SHARD = 100  # decks
UNKNOWN, NO_PLOT, MISFIT = -1, -2, -3  # in place of a kind: strange art, table, and a cell of a wrong grid
TRAINING_SEED, VALIDATION_SEED = 1, 3  # the benchmark, samples and tests use other seeds, and so other styles
# The columns of a crop's label. DIAMOND is the corner at its card's middle; MATES, the sides inside its card.
KIND, SIDES, DIAMOND, MATES, SCENE, CELL = 0, slice(1, 5), 5, slice(6, 10), 10, slice(11, 13)
SPLITS = {"training": range(50), "validation": range(3)}  # the shards of each
DATA = "The training split of tools.training.garden_scenes; validated on its validation split, by held-out artists."
_ARTS = ["drawn"] * 24 + ["procedural"] * 8 + ["strange"] * 5 + ["tiles"] * 4


@dataclass(frozen=True, eq=False)
class Example:
    scene: Scene
    apart: bool  # the cards lie in rows
    vines: bool
    tiles: bool
    strays: list[Cell]  # where something lies that is no card


def deck_scenes(rng: Generator, library: Library, art: str) -> Iterator[Example]:
    """A photo or two of one newly invented deck."""
    aspect, vines, count = PLOT_MM[0] / PLOT_MM[1], True, int(rng.integers(7, 14))
    if art == "tiles":
        aspect = pick(rng, [1, 1, 1, aspect])
        edition = StrangeEdition(rng, (1, 1), aspect, 72)
        cards = [edition.print_card(rng) for _ in range(int(rng.integers(16, 90)))]
    elif art == "strange":
        aspect = pick(rng, [aspect, aspect, 1])
        edition = StrangeEdition(rng, (2, 2), aspect, 90)
        cards = [edition.print_card(rng) for _ in range(count)]
    elif art == "procedural":
        style = invent_style(rng)
        cards, vines = [print_card(rng, style, 3.4) for _ in range(count)], style.vine_width > 0
    else:
        illustrator = Illustrator(rng, library)
        cards, vines = [illustrator.card() for _ in range(count)], illustrator.style.vine_width > 0
    for _ in range(2 if art in ("drawn", "procedural") else 1):
        cards = [cards[n] for n in rng.permutation(len(cards))]
        apart = art != "tiles" and rng.random() < (0.25 if art == "strange" else 0.08)
        if apart:
            laid = lay_in_rows(rng, [pick(rng, [c, c.upside_down()]) for c in cards], aspect, int(rng.integers(3, 6)))
        elif art == "tiles":
            laid = lay_side_by_side(rng, cards, aspect, rng.uniform(0.002, 0.015))
        else:
            laid = grow_garden(rng, cards, aspect, rng.uniform(0.01, 0.06))
        shot = Shot(
            size=(2 * KEPT, 2 * KEPT),
            hardness=rng.random() * (0.6 if apart else 1),
            fill=rng.uniform(0.8, 1.02),
            upright=bool(rng.random() < 0.4),
            pawns=int(rng.integers(0, 12)) * (art == "tiles"),
            coins=4 * (rng.random() < 0.08),
            softness=pick(rng, [0.4, 0.5, 0.6, 1]),
            strays=fill_a_gap(rng, laid, aspect) if vines and not apart and rng.random() < 0.25 else (),
        )
        yield Example(
            photograph(rng, laid, aspect, shot), apart, vines, art == "tiles", [one.cell for one in shot.strays]
        )


def finder_maps(scene: Scene, apart: bool) -> Pixels:
    """What the finder should see: cover, plot centres, seams, and the centres of cards lying apart."""
    side, tile, step = KEPT, 32, len(scene.photo) / KEPT
    y, x = (np.mgrid[:tile, :tile] + 0.5) / tile - 0.5
    spot = np.exp(-(x**2 + y**2) / (2 * 0.15**2))
    seam = np.exp(-((0.5 - np.maximum(abs(x), abs(y))) ** 2) / (2 * 0.08**2))
    stamp = (np.dstack([np.ones_like(x), spot, seam, 0 * x]) * 255).astype(np.uint8)
    hub = (np.dstack([0 * x, 0 * x, 0 * x, np.exp(-(x**2 + y**2) / (2 * 0.09**2))]) * 255).astype(np.uint8)
    maps = np.zeros((side, side, 4), np.uint8)
    for mark, quads in ((stamp, list(scene.quads.values())), (hub, scene.cards if apart else [])):
        for quad in quads:
            low = np.clip(quad.min(0) / step - 1, 0, side - 1).astype(int)
            high = np.clip(quad.max(0) / step + 2, low + 1, side).astype(int)
            warp = homography(SQUARE * tile - 0.5, quad / step - low - 0.5)
            patch = maps[low[1] : high[1], low[0] : high[0]]
            np.maximum(patch, cv2.warpPerspective(mark, warp, (high - low).tolist()), out=patch)
    # A slipped card leaves a sliver of the one beneath: still garden, and still a seam.
    sliver = (cv2.morphologyEx(maps[..., 0], cv2.MORPH_CLOSE, np.ones((5, 5))) > maps[..., 0]) & (not apart)
    maps[sliver, 0] = maps[sliver, 2] = 255
    return maps


def _misfit(rng: Generator, quad: Points) -> Points:
    """A cell over the plot at `quad` from a grid of the wrong pitch or phase."""
    size, corner = np.exp(rng.normal(0, 0.06, 2)), rng.normal(0, 0.06, 2)
    for axis in pick(rng, [[0], [1], [0, 1]]):
        size[axis] = pick(rng, [1, 1, 1, 0.5, 0.5, 0.67, 1.5, 2])
        off = rng.uniform(0.33, 0.67)
        corner[axis] = off if size[axis] == 1 else pick(rng, [0, 1 - size[axis], off])
    return project(homography(SQUARE, quad), corner + SQUARE * size)


def plot_label(example: Example, cell: Cell) -> list[int]:
    """A plot's kind, its sides as they look, and its place on its card."""
    plot, origins, label = example.scene.plots[cell], example.scene.origins, [UNKNOWN] * SCENE
    if plot:
        bare = not example.vines and plot.kind is not Kind.WATER
        sides = [Side.CLOSED if bare and side is Side.OPEN else side for side in plot.sides]
        label[KIND], label[SIDES] = list(Kind).index(plot.kind), map(list(Side).index, sides)
    if not example.tiles:
        label[DIAMOND] = SQUARE.tolist().index((np.add(origins[cell], 1) - cell)[::-1].tolist())
        label[MATES] = (origins.get((cell[0] + dr, cell[1] + dc)) == origins[cell] for dr, dc in STEPS)
    return label


def plot_crops(rng: Generator, example: Example, number: int) -> tuple[list[Pixels], list[list[int]]]:
    """Straightened plots, empty cells and misfits, and their labels."""
    scene, unknown = example.scene, [*[UNKNOWN] * (SCENE - 1), number, 0, 0]
    cells = [
        (scene.quads[cell], [*plot_label(example, cell), number, *cell])
        for cell, plot in scene.plots.items()
        if plot or rng.random() < 16 / len(scene.plots)
    ]
    strange = None in scene.plots.values()
    if not example.apart:
        beside = [(r + dr, c + dc) for r, c in scene.plots for dr, dc in STEPS if (r + dr, c + dc) not in scene.plots]
        # Listed once for each plot that they touch, so that holes and notches come up most.
        empty = {pick(rng, beside) for _ in range(6 if strange else 2)} | {max(beside, key=beside.count)}
        empty |= set(example.strays)
        cells += [(quad, [NO_PLOT, *unknown]) for quad in scene.grid.quads(sorted(empty))]
    for _ in range(6 if strange else 1):
        cells.append((_misfit(rng, pick(rng, list(scene.quads.values()))), [MISFIT, *unknown]))
    pyramid, inner = Pyramid(scene.photo), SQUARE * CROP_CELL + (CROP - CROP_CELL) / 2
    cells = [(quad, label) for quad, label in cells if abs(quad.mean(0) / pyramid.size - 0.5).max() < 0.5]
    return [pyramid.view(homography(inner, quad), CROP, CROP) for quad, _ in cells], [label for _, label in cells]


def render_shard(seed: int, number: int, library: Library, folder: Path) -> None:
    rng = np.random.default_rng([seed, number])
    shard: dict[str, list[Any]] = defaultdict(list)
    for example in (one for _ in range(SHARD) for one in deck_scenes(rng, library, pick(rng, _ARTS))):
        scene = example.scene
        crops, labels = plot_crops(rng, example, 1000 * number + len(shard["photos"]))
        shard["photos"].append(cv2.resize(scene.photo, (KEPT, KEPT), interpolation=cv2.INTER_AREA))
        shard["maps"].append(finder_maps(scene, example.apart))
        cells = list(scene.quads)
        middle = np.mean(cells, axis=0)[::-1] + 0.5
        grid = fit_grid(cells, np.array([scene.quads[cell] for cell in cells])).scaled(KEPT / len(scene.photo))
        shard["grids"].append(grid.matrix @ shift(*middle))
        shard["crops"] += crops
        shard["labels"] += map(np.array, labels)
    for name, rows in shard.items():
        np.save(folder / f"{name}-{number:03}.npy", rows)


def load(folder: Path, *names: str) -> list[list[Any]]:
    """The rows stored under each name, left on disk until they are used."""
    shards = [path.stem.partition("-")[2] for path in sorted(folder.glob("labels-*.npy"))]
    return [[row for n in shards for row in np.asarray(np.load(folder / f"{name}-{n}.npy", "r"))] for name in names]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="with the sprites that tools.generator.garden.drawn.fetch kept")
    parser.add_argument("split", choices=SPLITS)
    parser.add_argument("--shards", type=int, nargs="+", help=f"the numbers to render, each of {SHARD} decks")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    held_out, folder = options.split == "validation", options.folder / options.split
    folder.mkdir(exist_ok=True)
    library = load_library(options.folder, held_out)
    for number in options.shards or SPLITS[options.split]:
        if not (folder / f"labels-{number:03}.npy").exists():
            render_shard(VALIDATION_SEED if held_out else TRAINING_SEED, number, library, folder)


if __name__ == "__main__":
    main()
