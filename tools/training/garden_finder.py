"""Train the network that finds plots in a photo, whatever their art."""

import argparse
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn

from scorer.vision.common.arrays import Array, Pixels, as_floats, as_pixels
from scorer.vision.common.geometry import shift
from scorer.vision.garden.detect.heatmaps import PLOT_PIXELS
from scorer.vision.garden.grid import Grid
from scorer.vision.garden.views import standardise
from tools.generator.paint import rotation
from tools.generator.table import add_clutter, draw_table
from tools.training.common import UNet, as_batch, loss_validator, onnx_bytes, train
from tools.training.garden_scenes import DATA, KEPT, load
from tools.training.manifest import export
from tools.training.relight import relight

WINDOW, BATCH = 192, 8
WEIGHT = {"cover": 1, "centres": 4, "seams": 2, "hubs": 4}


class Finder(nn.Module):
    """The four maps of `WEIGHT` as logits, at half the input's size."""

    def __init__(self) -> None:
        super().__init__()
        self.maps = nn.Sequential(UNet(4 * len(WEIGHT), (16, 32, 48, 80, 96)), nn.PixelShuffle(2))

    def forward(self, pictures: Tensor) -> Tensor:
        maps: Tensor = self.maps(pictures)
        return maps


def _window(rng: Generator, grid: Array) -> tuple[Array, float]:
    """The homography from a scene to a window on it, and its zoom: a close look from above, or a glance at any turn."""
    size = Grid(grid).cell_size([(0, 0)])
    width, close = np.sqrt(size.prod()), rng.random() < 0.4
    zoom = np.clip(np.exp(rng.normal(np.log(PLOT_PIXELS - 1), 0.17 if close else 0.33)), 13, 54) / width
    angle = np.pi / 2 * rng.integers(4) + rng.normal(0, 0.025) if close or rng.random() < 0.2 else rng.uniform(0, 7)
    turn = np.eye(3)
    turn[:2, :2] = rotation(angle) @ np.diag(np.exp(rng.normal(0, 0.08, 2)) * (rng.choice([-1, 1]), 1)) * zoom
    plane = np.diag([*size, 1]) @ np.linalg.inv(grid) if close else shift(-KEPT / 2, -KEPT / 2)
    return shift(WINDOW / 2, WINDOW / 2) @ turn @ shift(*rng.normal(0, KEPT * 0.11, 2)) @ plane, zoom


def _example(rng: Generator, photo: Pixels, maps: Array, grid: Array) -> tuple[Pixels, Array]:
    warp, zoom = _window(rng, grid)
    if zoom < 0.7:
        photo = as_pixels(cv2.GaussianBlur(photo, (3, 3), 0.3 / zoom))
    window = as_pixels(cv2.warpPerspective(photo, warp, (WINDOW, WINDOW), borderMode=cv2.BORDER_REPLICATE))
    target = cv2.warpPerspective(maps, warp, (WINDOW, WINDOW))
    if rng.random() < 0.15:
        # Another table under the same cards: there are far more tables than rendered scenes.
        table = draw_table(rng, WINDOW * 3 // 2, WINDOW * 3 // 2)
        add_clutter(rng, table)
        spin = cv2.getRotationMatrix2D((WINDOW / 2, WINDOW / 2), rng.uniform(0, 360), rng.uniform(0.6, 1.2))
        table = as_pixels(cv2.warpAffine(table, spin, (WINDOW, WINDOW), borderMode=cv2.BORDER_REFLECT))
        target *= rng.random() > 0.1
        cover = target[..., 0].astype(np.float32) / 255
        window = as_pixels(
            cv2.blendLinear(window, cv2.convertScaleAbs(table, alpha=rng.uniform(0.6, 1)), cover, 1 - cover)
        )
    window = relight(rng, window, 1.3, any_hue=rng.random() < 0.3)
    return window, as_floats(cv2.resize(target, (WINDOW // 2, WINDOW // 2), interpolation=cv2.INTER_AREA))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", type=Path, help="the folder that tools.training.garden_scenes filled")
    parser.add_argument("--steps", type=int, default=12000)
    options = parser.parse_args()
    training, validation = (
        load(options.scenes / split, "photos", "maps", "grids") for split in ("training", "validation")
    )
    torch.manual_seed(0)
    model = Finder()

    def losses(step: int) -> dict[str, Tensor]:
        rng, (photos, maps, grids) = np.random.default_rng(step), training if step < options.steps else validation
        examples = [_example(rng, photos[n], maps[n], grids[n]) for n in rng.integers(len(photos), size=BATCH)]
        windows, targets = map(np.array, zip(*examples, strict=True))
        logits, wanted = model(as_batch(standardise(windows))).float(), as_batch(targets) / 255
        errors = nn.functional.binary_cross_entropy_with_logits(logits, wanted, reduction="none").mean((0, 2, 3))
        return {name: weight * error for (name, weight), error in zip(WEIGHT.items(), errors, strict=True)}

    train(model, losses, options.steps, 4e-3, options.scenes / "finder.pt")
    weights = onnx_bytes(model, WINDOW, WINDOW, any_size=True)
    export("garden_finder.onnx", weights, loss_validator(model, losses, options.steps), 0, DATA)


if __name__ == "__main__":
    main()
