"""Train the network that finds plots in a photo, whatever their art."""

import argparse
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn

from scorer.vision.arrays import Array, Pixels
from scorer.vision.garden.inputs import standardise
from tools.generator.paint import rotation
from tools.generator.table import add_clutter, draw_table
from tools.training.common import UNet, as_batch, export, train
from tools.training.garden_scenes import load
from tools.training.relight import relight

WINDOW, BATCH = 192, 8
WEIGHT = {"cover": 1, "centres": 4, "seams": 2, "hubs": 4}


class Finder(nn.Module):
    """The four maps of `WEIGHT` as logits, at half the input's size."""

    def __init__(self) -> None:
        super().__init__()
        self.maps = nn.Sequential(UNet(4 * len(WEIGHT)), nn.PixelShuffle(2))

    def forward(self, pictures: Tensor) -> Tensor:
        maps: Tensor = self.maps(pictures)
        return maps


def _example(rng: Generator, photo: Pixels, maps: Array, plot_width: float) -> tuple[Pixels, Array]:
    """A window on a scene at any turn, with plots 14 to 48 pixels across."""
    zoom = np.clip(np.exp(rng.normal(np.log(26), 0.3)), 14, 48) / plot_width
    linear = rotation(rng.uniform(0, 7) if rng.random() < 0.6 else np.pi / 2 * rng.integers(4))
    linear = linear @ np.diag(np.exp(rng.normal(0, 0.07, 2)) * (rng.choice([-1, 1]), 1)) * zoom
    focus = len(photo) / 2 + rng.normal(0, len(photo) * 0.15, 2)
    warp = np.hstack([linear, (WINDOW / 2 - linear @ focus)[:, None]])
    if zoom < 0.8:
        photo = cv2.GaussianBlur(photo, (3, 3), 0.35 / zoom)
    window = cv2.warpAffine(photo, warp, (WINDOW, WINDOW), borderMode=cv2.BORDER_REPLICATE)
    target = cv2.warpAffine(maps, warp, (WINDOW, WINDOW))
    if rng.random() < 0.25:
        # Another table under the same cards: there are far more tables than rendered scenes.
        table = draw_table(rng, WINDOW * 3 // 2, WINDOW * 3 // 2)
        add_clutter(rng, table)
        spin = cv2.getRotationMatrix2D((WINDOW / 2, WINDOW / 2), rng.uniform(0, 360), rng.uniform(0.6, 1.2))
        table = cv2.warpAffine(table, spin, (WINDOW, WINDOW), borderMode=cv2.BORDER_REFLECT)
        target *= rng.random() > 0.1
        cover = target[..., 0].astype(np.float32) / 255
        window = cv2.blendLinear(window, cv2.convertScaleAbs(table, alpha=rng.uniform(0.6, 1)), cover, 1 - cover)
    window = relight(rng, window, 1.3, any_hue=rng.random() < 0.25)
    return window, cv2.resize(target, (WINDOW // 2, WINDOW // 2), interpolation=cv2.INTER_AREA)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", type=Path, help="the folder that tools.training.garden_scenes filled")
    parser.add_argument("--steps", type=int, default=10000)
    options = parser.parse_args()
    photos, maps, widths = load(options.scenes, "photos", "maps", "widths")
    torch.manual_seed(0)
    model = Finder()

    def losses(step: int) -> dict[str, Tensor]:
        rng = np.random.default_rng(step)
        examples = [_example(rng, photos[n], maps[n], widths[n]) for n in rng.integers(len(photos), size=BATCH)]
        windows, targets = map(np.array, zip(*examples, strict=True))
        logits, wanted = model(as_batch(standardise(windows))).float(), as_batch(targets) / 255
        errors = nn.functional.binary_cross_entropy_with_logits(logits, wanted, reduction="none").mean((0, 2, 3))
        return {name: weight * error for (name, weight), error in zip(WEIGHT.items(), errors, strict=True)}

    train(model, losses, options.steps, 5e-3, options.scenes / "finder.pt")
    export(model, "garden_finder", WINDOW, WINDOW, any_size=True)


if __name__ == "__main__":
    main()
