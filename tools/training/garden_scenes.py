"""Rendering the scenes that the two garden networks learn from, each in an art style of its own."""

import argparse
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from scorer.rules.garden import STEPS, Kind, Side
from scorer.vision.arrays import Array
from scorer.vision.garden.grid import SQUARE, homography, project
from tools.generator.garden.cards import print_card
from tools.generator.garden.layouts import grow_garden, lay_in_rows, lay_side_by_side
from tools.generator.garden.scene import Scene, Shot, photograph
from tools.generator.garden.strangers import StrangeEdition
from tools.generator.garden.style import PLOT_MM, invent_style
from tools.generator.paint import pick

SIDE = 768  # of a rendered scene; the finder keeps it at half that
CROP, CROP_CELL = 100, 60  # a stored plot has room to be shifted and turned
SHARD = 100
UNKNOWN, NO_PLOT = -1, -2
TRAINING_SEED = 1  # the benchmark, samples and tests use other seeds, and so other styles


def random_scene(rng: Generator) -> tuple[Scene, bool, bool]:
    """A scene, whether its cards lie apart, and whether its plants have vines."""
    what = pick(rng, ["garden"] * 11 + ["rows"] * 3 + ["strange garden"] * 2 + ["strange rows"] + ["tiles"] * 4)
    aspect, vines = PLOT_MM[0] / PLOT_MM[1], True
    count = int(rng.integers(6, 14))
    if what == "tiles":
        aspect = pick(rng, [1, 1, 1, aspect])
        edition = StrangeEdition(rng, (1, 1), aspect, 72)
        cards = [edition.print_card(rng) for _ in range(int(rng.integers(16, 70)))]
    elif what.startswith("strange"):
        aspect = pick(rng, [aspect, aspect, 1])
        edition = StrangeEdition(rng, (2, 2), aspect, 90)
        cards = [edition.print_card(rng) for _ in range(count)]
    else:
        style = invent_style(rng)
        cards, vines = [print_card(rng, style, 3.2) for _ in range(count)], style.vine_width > 0
    apart = what.endswith("rows")
    if apart:
        laid = lay_in_rows(rng, [pick(rng, [c, c.upside_down()]) for c in cards], aspect, int(rng.integers(3, 6)))
    elif what == "tiles":
        laid = lay_side_by_side(rng, cards, aspect, rng.uniform(0.003, 0.018))
    else:
        laid = grow_garden(rng, cards, aspect, rng.uniform(0.01, 0.055))
    hardness = rng.random() * (0.6 if apart else 1)
    pawns = int(rng.integers(0, 12)) if what == "tiles" else 0
    shot = Shot((SIDE, SIDE), hardness, rng.uniform(0.68, 1.0), bool(rng.random() < 0.25), pawns=pawns)
    return photograph(rng, laid, aspect, shot), apart, vines


def finder_maps(scene: Scene, apart: bool) -> Array:
    """What the finder should see, at half size: cover, plot centres, seams, and the centres of cards lying apart."""
    side, tile = SIDE // 2, 32
    y, x = (np.mgrid[:tile, :tile] + 0.5) / tile - 0.5
    spot = np.exp(-(x**2 + y**2) / (2 * 0.15**2))
    seam = np.exp(-((0.5 - np.maximum(abs(x), abs(y))) ** 2) / (2 * 0.08**2))
    stamp = (np.dstack([np.ones_like(x), spot, seam, 0 * x]) * 255).astype(np.uint8)
    hub = (np.dstack([0 * x, 0 * x, 0 * x, np.exp(-(x**2 + y**2) / (2 * 0.09**2))]) * 255).astype(np.uint8)
    maps = np.zeros((side, side, 4), np.uint8)
    for mark, quads in ((stamp, list(scene.quads.values())), (hub, scene.cards if apart else [])):
        for quad in quads:
            low = np.clip(quad.min(0) / 2 - 1, 0, side - 1).astype(int)
            high = np.clip(quad.max(0) / 2 + 2, low + 1, side).astype(int)
            warp = homography(SQUARE * tile - 0.5, quad / 2 - low - 0.5)
            patch = maps[low[1] : high[1], low[0] : high[0]]
            np.maximum(patch, cv2.warpPerspective(mark, warp, (high - low).tolist()), out=patch)
    # A slipped card leaves a sliver of the one beneath: still garden, and still a seam.
    sliver = (cv2.morphologyEx(maps[..., 0], cv2.MORPH_CLOSE, np.ones((5, 5))) > maps[..., 0]) & (not apart)
    maps[sliver, 0] = maps[sliver, 2] = 255
    return maps


def plot_crops(rng: Generator, scene: Scene, apart: bool, vines: bool) -> tuple[list[Array], list[list[int]]]:
    """Straightened plots and some empty cells, each with its kind and its four sides as they look."""
    quads = dict(scene.quads)
    beside = sorted({(r + dr, c + dc) for r, c in quads for dr, dc in STEPS} - quads.keys())
    if not apart:
        empty = [beside[n] for n in rng.permutation(len(beside))[:5]]
        quads |= dict(zip(empty, scene.grid.quads(empty), strict=True))
    strange = None in scene.plots.values()
    crops, labels = [], []
    for cell, quad in quads.items():
        if strange and cell in scene.plots and rng.random() > 10 / len(scene.plots):
            continue
        margin = (CROP - CROP_CELL) / 2
        warp = homography(quad - 0.5, (SQUARE * CROP_CELL + margin) * 2 - 0.5)
        if abs(project(np.linalg.inv(warp), (CROP, CROP)) - SIDE / 2).max() > SIDE / 2:
            continue
        double = cv2.warpPerspective(scene.photo, warp, (2 * CROP, 2 * CROP), borderMode=cv2.BORDER_REPLICATE)
        crops.append(cv2.resize(double, (CROP, CROP), interpolation=cv2.INTER_AREA))
        if plot := scene.plots.get(cell):
            bare = not vines and plot.kind is not Kind.WATER
            sides = [Side.CLOSED if bare and side is Side.OPEN else side for side in plot.sides]
            labels.append([list(Kind).index(plot.kind), *map(list(Side).index, sides)])
        else:
            labels.append([UNKNOWN if cell in scene.plots else NO_PLOT] + [UNKNOWN] * 4)
    return crops, labels


def render_shard(number: int, folder: Path) -> None:
    rng = np.random.default_rng([TRAINING_SEED, number])
    photos, maps, widths, crops, labels = [], [], [], [], []
    for _ in range(SHARD):
        scene, apart, vines = random_scene(rng)
        photos.append(cv2.resize(scene.photo, (SIDE // 2, SIDE // 2), interpolation=cv2.INTER_AREA))
        maps.append(finder_maps(scene, apart))
        widths.append(np.mean([cv2.contourArea(q.astype(np.float32)) for q in scene.quads.values()]) ** 0.5 / 2)
        more_crops, more_labels = plot_crops(rng, scene, apart, vines)
        crops += more_crops
        labels += more_labels
    np.savez(folder / f"{number:03}.npz", photos=photos, maps=maps, widths=widths, crops=crops, labels=labels)


def load(folder: Path, *names: str) -> list[Array]:
    shards = [np.load(path) for path in sorted(folder.glob("*.npz"))]
    return [np.concatenate([shard[name] for shard in shards]) for name in names]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--shards", type=int, default=30, help=f"of {SHARD} scenes each")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    for number in range(options.shards):
        if not (options.folder / f"{number:03}.npz").exists():
            render_shard(number, options.folder)


if __name__ == "__main__":
    main()
