"""Rendering the scenes that the two garden networks learn from, each in an art style of its own."""

import argparse
from collections import defaultdict
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from scorer.rules.garden import STEPS, Kind, Side
from scorer.vision.common.arrays import Array, Points
from scorer.vision.common.geometry import SQUARE, homography, project, shift
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.garden.detect.detection import fit_grid
from tools.generator.garden.cards import print_card
from tools.generator.garden.layouts import grow_garden, lay_in_rows, lay_side_by_side
from tools.generator.garden.scene import Scene, Shot, photograph
from tools.generator.garden.strangers import StrangeEdition
from tools.generator.garden.style import PLOT_MM, invent_style
from tools.generator.paint import pick

KEPT = 384  # the side of a scene as the finder keeps it
CROP, CROP_CELL = 100, 60  # a stored plot has room to be shifted and turned
SHARD = 100
UNKNOWN, NO_PLOT, MISFIT = -1, -2, -3  # in place of a kind: strange art, table, and a cell of a wrong grid
TRAINING_SEED = 1  # the benchmark, samples and tests use other seeds, and so other styles


def random_scene(rng: Generator) -> tuple[Scene, bool, bool]:
    """A scene, whether its cards lie apart, and whether its plants have vines."""
    what = pick(rng, ["garden"] * 11 + ["rows"] * 3 + ["strange garden"] * 5 + ["strange rows"] * 2 + ["tiles"] * 5)
    aspect, vines = PLOT_MM[0] / PLOT_MM[1], True
    count, side = int(rng.integers(6, 14)), 2 * KEPT
    if what == "tiles":
        aspect = pick(rng, [1, 1, 1, aspect])
        edition = StrangeEdition(rng, (1, 1), aspect, 72)
        cards = [edition.print_card(rng) for _ in range(int(rng.integers(16, 90)))]
    elif what.startswith("strange"):
        aspect = pick(rng, [aspect, aspect, 1])
        edition = StrangeEdition(rng, (2, 2), aspect, 90)
        cards = [edition.print_card(rng) for _ in range(count)]
    else:
        style = invent_style(rng)
        cards, vines = [print_card(rng, style, 3.8) for _ in range(count)], style.vine_width > 0
        side = pick(rng, [768, 960, 1152])
    apart = what.endswith("rows")
    if apart:
        laid = lay_in_rows(rng, [pick(rng, [c, c.upside_down()]) for c in cards], aspect, int(rng.integers(3, 6)))
    elif what == "tiles":
        laid = lay_side_by_side(rng, cards, aspect, rng.uniform(0.002, 0.015))
    else:
        laid = grow_garden(rng, cards, aspect, rng.uniform(0.01, 0.055))
    hardness = rng.random() * (0.6 if apart else 1)
    pawns = int(rng.integers(0, 12)) if what == "tiles" else 0
    shot = Shot((side, side), hardness, rng.uniform(0.72, 1.02), bool(rng.random() < 0.25), pawns=pawns)
    return photograph(rng, laid, aspect, shot), apart, vines


def finder_maps(scene: Scene, apart: bool) -> Array:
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


def plot_crops(rng: Generator, scene: Scene, apart: bool, vines: bool) -> tuple[list[Array], list[list[int]]]:
    """Straightened plots, empty cells and misfits, each with its kind and its four sides as they look."""
    cells, unknown = [], [UNKNOWN] * 4
    for cell, plot in scene.plots.items():
        if plot:
            bare = not vines and plot.kind is not Kind.WATER
            sides = [Side.CLOSED if bare and side is Side.OPEN else side for side in plot.sides]
            cells.append((scene.quads[cell], [list(Kind).index(plot.kind), *map(list(Side).index, sides)]))
        elif rng.random() < 12 / len(scene.plots):
            cells.append((scene.quads[cell], [UNKNOWN, *unknown]))
    if not apart:
        beside = [(r + dr, c + dc) for r, c in scene.plots for dr, dc in STEPS if (r + dr, c + dc) not in scene.plots]
        # Listed once for each plot that they touch, so that holes and notches come up most.
        cells += [(quad, [NO_PLOT, *unknown]) for quad in scene.grid.quads({pick(rng, beside) for _ in range(5)})]
    for _ in range(5 if None in scene.plots.values() else 2):
        cells.append((_misfit(rng, pick(rng, list(scene.quads.values()))), [MISFIT, *unknown]))
    pyramid, inner = Pyramid(scene.photo), SQUARE * CROP_CELL + (CROP - CROP_CELL) / 2
    cells = [(quad, label) for quad, label in cells if abs(quad.mean(0) / pyramid.size - 0.5).max() < 0.5]
    return [pyramid.view(homography(inner, quad), CROP, CROP) for quad, _ in cells], [label for _, label in cells]


def render_shard(number: int, folder: Path) -> None:
    rng = np.random.default_rng([TRAINING_SEED, number])
    shard = defaultdict(list)
    for _ in range(SHARD):
        scene, apart, vines = random_scene(rng)
        shard["photos"].append(cv2.resize(scene.photo, (KEPT, KEPT), interpolation=cv2.INTER_AREA))
        shard["maps"].append(finder_maps(scene, apart))
        cells = list(scene.quads)
        middle = np.mean(cells, axis=0)[::-1] + 0.5
        grid = fit_grid(cells, np.array([scene.quads[cell] for cell in cells])).scaled(KEPT / len(scene.photo))
        shard["grids"].append(grid.matrix @ shift(*middle))
        crops, labels = plot_crops(rng, scene, apart, vines)
        shard["crops"] += crops
        shard["labels"] += map(np.array, labels)
    for name, rows in shard.items():
        np.save(folder / f"{name}-{number:03}.npy", rows)


def load(folder: Path, *names: str) -> list[list[Array]]:
    """The rows stored under each name, left on disk until they are used."""
    shards = [path.stem.partition("-")[2] for path in sorted(folder.glob("labels-*.npy"))]
    return [[row for n in shards for row in np.asarray(np.load(folder / f"{name}-{n}.npy", "r"))] for name in names]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--shards", type=int, default=50, help=f"of {SHARD} scenes each")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    for number in range(options.shards):
        if not (options.folder / f"labels-{number:03}.npy").exists():
            render_shard(number, options.folder)


if __name__ == "__main__":
    main()
