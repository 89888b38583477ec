"""Rendering one garden from each of many decks, most of them by conventions that the other scenes lack."""

import argparse
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from scorer.vision.common.arrays import Pixels
from scorer.vision.common.geometry import SQUARE, homography
from scorer.vision.common.pyramid import Pyramid
from tools.generator.garden.cards import print_card
from tools.generator.garden.drawn.illustrator import Illustrator
from tools.generator.garden.drawn.sprites import Library, load_library
from tools.generator.garden.edition import ASPECT
from tools.generator.garden.layouts import grow_garden, lay_in_rows
from tools.generator.garden.published.families import choose_families
from tools.generator.garden.published.publisher import Publisher
from tools.generator.garden.scene import Shot, photograph
from tools.generator.garden.style import invent_style
from tools.generator.paint import pick
from tools.training.garden_scenes import CROP, CROP_CELL, SHARD, Example, plot_label

# For each split, its seed and its number of shards. Only the first is trained on.
SPLITS = {"conventions": (11, 40), "left-out": (12, 2), "known": (13, 1)}
DATA = "The conventions split of tools.training.garden_conventions; validated on left-out families and artists."
_ARTS = ["published"] * 15 + ["drawn"] * 3 + ["procedural"] * 2
_SIDE = 640  # pixels


def garden(rng: Generator, library: Library, left_out: bool) -> Example:
    art, count = "published" if left_out else pick(rng, _ARTS), int(rng.integers(7, 12))
    if art == "published":
        publisher = Publisher(rng, library, choose_families(rng, left_out))
        cards, vines = [publisher.card() for _ in range(count)], publisher.families.join != "none"
    elif art == "drawn":
        illustrator = Illustrator(rng, library)
        cards, vines = [illustrator.card() for _ in range(count)], illustrator.style.vine_width > 0
    else:
        style = invent_style(rng)
        cards, vines = [print_card(rng, style, 3.4) for _ in range(count)], style.vine_width > 0
    apart = rng.random() < 0.06
    laid = lay_in_rows(rng, cards, ASPECT, 4) if apart else grow_garden(rng, cards, ASPECT, rng.uniform(0.01, 0.05))
    # Upright and filling the picture, a small one has as much detail as a large one.
    shot = Shot((_SIDE, _SIDE), rng.random() ** 1.3, 0.97, upright=True, softness=pick(rng, [0.3, 0.4, 0.5, 0.8]))
    return Example(photograph(rng, laid, ASPECT, shot), apart, vines, False, [])


def render_shard(split: str, number: int, library: Library, folder: Path) -> None:
    """Crops and labels as `garden_scenes` stores them. Cards that lie apart are numbered with gaps between."""
    inner = SQUARE * CROP_CELL + (CROP - CROP_CELL) / 2
    crops: list[Pixels] = []
    labels = []
    for deck in range(SHARD * number, SHARD * (number + 1)):
        example = garden(np.random.default_rng([SPLITS[split][0], deck]), library, split == "left-out")
        pyramid = Pyramid(example.scene.photo)
        for cell, quad in example.scene.quads.items():
            crops.append(pyramid.view(homography(inner, quad), CROP, CROP))
            labels.append([*plot_label(example, cell), deck, *(at + at // 2 * example.apart for at in cell)])
    np.save(folder / f"crops-{number:03}.npy", crops)
    np.save(folder / f"labels-{number:03}.npy", labels)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="with the sprites that tools.generator.garden.drawn.fetch kept")
    parser.add_argument("splits", nargs="*", default=list(SPLITS), help=", ".join(SPLITS))
    options = parser.parse_args()
    cv2.setNumThreads(1)
    for split in options.splits:
        library, folder = load_library(options.folder, held_out=split != "conventions"), options.folder / split
        folder.mkdir(exist_ok=True)
        for number in range(SPLITS[split][1]):
            if not (folder / f"labels-{number:03}.npy").exists():
                render_shard(split, number, library, folder)


if __name__ == "__main__":
    main()
