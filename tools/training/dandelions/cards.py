"""The network that marks the five cards, under the dice too, and the middle of the flower."""

from collections.abc import Sequence

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from scorer.vision.common.arrays import Array, Pixels, as_pixels
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.dandelions.cards.segmentation import CARDS
from scorer.vision.dandelions.views import STRIDE, standardise
from tools.generator.camera import expose
from tools.generator.dandelions.closeup import Closeup
from tools.generator.dandelions.other_game import draw_garden
from tools.generator.dandelions.scene import Scene
from tools.generator.table import add_clutter, draw_table
from tools.training.common import UNet, as_batch
from tools.training.dandelions.augment import random_steps, recolour
from tools.training.dandelions.run import Run

SIDE = 192
BATCH = 8
RIM = 0.022  # of the flower's width: what is taken off each card to leave its core
_CELLS = (np.dstack(np.meshgrid(*[np.arange(SIDE // STRIDE)] * 2)) + 0.5) * STRIDE


def _table(rng: np.random.Generator) -> Pixels:
    table = draw_table(rng, 256, 256)
    add_clutter(rng, table)
    return expose(rng, as_pixels(cv2.resize(table, (SIDE, SIDE), interpolation=cv2.INTER_AREA)), rng.random())


def _example(rng: np.random.Generator, scene: Scene, table: Pixels) -> tuple[Pixels, Array]:
    table = np.ascontiguousarray(
        np.rot90(table, int(rng.integers(4)))[..., rng.permutation(3) if rng.random() < 0.3 else slice(3)]
    )
    maps = np.zeros((3, *_CELLS.shape[:2]), np.float32)
    outlines, width = np.array(list(scene.outlines.values())), rng.triangular(70, 190, 225)
    scale = np.ptp(outlines, axis=(0, 1)).max() / width
    steps, middle = random_steps(rng, scale), scene.hub + rng.normal(0, 12 + max(0, 150 - width) / 3, 2) * scale
    picture = Pyramid(scene.picture).affine_view(middle, steps, SIDE, SIDE)
    *corners, hub = ((points - middle) @ np.linalg.inv(steps).T + (SIDE - 1) / 2 for points in (*outlines, scene.hub))
    fixed = [(outline * 8).astype(np.int32) for outline in corners]
    cover = np.zeros((SIDE, SIDE), np.uint8)
    for outline in fixed:
        cv2.fillPoly(cover, [outline], 255, cv2.LINE_AA, 3)
    core = cover.copy()
    cv2.polylines(core, fixed, True, 0, max(3, round(2 * RIM * width)), cv2.LINE_AA, 3)
    if rng.random() < 0.5:  # the same flower on another table
        share = cover.astype(np.float32) / 255
        picture = as_pixels(cv2.blendLinear(picture, table, share, 1 - share))
    for index, mask in enumerate((cover, core)):
        maps[index] = cv2.resize(mask, _CELLS.shape[:2], interpolation=cv2.INTER_AREA) / 255
    maps[2] = np.exp(-((_CELLS - hub) ** 2).sum(2) / (2 * (0.05 * width) ** 2))
    return recolour(rng, picture, 0.8), maps


def _no_flower(rng: np.random.Generator, pyramid: Pyramid) -> tuple[Pixels, Array]:
    steps = random_steps(rng, pyramid.size.min() / SIDE * rng.uniform(0.5, 1))
    picture = pyramid.affine_view(pyramid.size * rng.uniform(0.4, 0.6, 2), steps, SIDE, SIDE)
    return recolour(rng, picture), np.zeros((3, *_CELLS.shape[:2]), np.float32)


def train_cards(run: Run, drawn: Sequence[Scene], real: Sequence[Closeup], held_out: Sequence[Scene]) -> None:
    model = UNet(3, (16, 32, 48, 64, 80))
    tables = [_table(np.random.default_rng([5, index])) for index in range(1200)]
    gardens = [draw_garden(np.random.default_rng([7, index]), 256, 0.9) for index in range(120)]
    others = [Pyramid(picture) for picture in (*gardens, *tables[:120], *(shot.picture for shot in real))]

    def example(rng: np.random.Generator, scenes: Sequence[Scene]) -> tuple[Pixels, Array]:
        if rng.random() < 0.08:
            return _no_flower(rng, others[rng.integers(len(others))])
        return _example(rng, scenes[int(rng.integers(len(scenes)))], tables[rng.integers(len(tables))])

    def losses(step: int) -> dict[str, Tensor]:
        rng = np.random.default_rng([6, step])
        pictures, maps = zip(
            *(example(rng, drawn if step < run.steps else held_out) for _ in range(BATCH)), strict=True
        )
        wanted = torch.from_numpy(np.array(maps))
        answers = model(as_batch(standardise(np.array(pictures)))).float()
        missed = functional.binary_cross_entropy_with_logits(answers, wanted, reduction="none")
        rims = 1 + 2 * (wanted[:, 0] - wanted[:, 1])
        return {"cover": missed[:, 0].mean(), "core": (missed[:, 1] * rims).mean(), "hub": 2 * missed[:, 2].mean()}

    run.fit(CARDS, model, losses, 5e-3, SIDE)
