"""Train the network that says of a straightened cell: is there a plot, where exactly, of what kind, with what sides."""

import argparse
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, smooth_l1_loss

from scorer.rules.garden import JOINING, Kind
from scorer.vision.common.arrays import Array, Pixels
from scorer.vision.common.geometry import SQUARE, homography
from scorer.vision.garden.views import MARGIN, NUDGE, VIEW, VIEW_PLOT, standardise
from tools.generator.paint import rotation
from tools.training.common import Residual, as_batch, conv, export, train
from tools.training.garden_scenes import CROP, CROP_CELL, MISFIT, NO_PLOT, UNKNOWN, load
from tools.training.relight import relight

BATCH = 48
_JOINS = torch.tensor([kind in JOINING for kind in Kind])


def _kept_channels_last(maps: Tensor) -> Tensor:
    """Slices send their gradients back in another memory order, which halves the speed of training."""
    if maps.requires_grad and not torch.onnx.is_in_onnx_export():
        maps.register_hook(lambda grad: grad.contiguous(memory_format=torch.channels_last))
    return maps


def _bands(maps: Tensor, along: slice, inwards: slice) -> list[Tensor]:
    """The rows of features across each side, summed up along it by mean (paving) and by maximum (a vine)."""
    rows, cols, length = maps[:, :, :, along], maps[:, :, along], along.stop - along.start
    down = torch.cat([rows.mean(3), nn.functional.max_pool2d(rows, (1, length)).flatten(2)], 1)
    across = torch.cat([cols.mean(2), nn.functional.max_pool2d(cols, (length, 1)).flatten(2)], 1)
    far = slice(-inwards.stop, -inwards.start or None)
    return [
        band.flatten(1) for band in (down[:, :, inwards], across[:, :, far], down[:, :, far], across[:, :, inwards])
    ]


class PlotNet(nn.Module):
    """Its answers are laid out as scorer.vision.garden.classify.network reads them."""

    def __init__(self) -> None:
        super().__init__()
        self.early = nn.Sequential(conv(3, 16, 2), conv(16, 32, 2), Residual(32))
        self.middle = nn.Sequential(conv(32, 64, 2), Residual(64))
        self.late = nn.Sequential(conv(64, 80, 2), Residual(80))
        self.whole = nn.Sequential(nn.Linear(80 * 25, 96, bias=False), nn.BatchNorm1d(96), nn.ReLU())
        self.heart = nn.Sequential(nn.Linear(2 * 80, 64, bias=False), nn.BatchNorm1d(64), nn.ReLU())
        self.strips = nn.ModuleList(nn.Linear(2 * (32 * 6 + 64 * 4), 48, bias=False) for _ in range(4))
        self.context = nn.Linear(96 + 64, 4 * 48, bias=False)
        self.strip_level = nn.Sequential(nn.BatchNorm1d(4 * 48), nn.ReLU())
        self.mix = nn.Sequential(nn.Linear(48, 32), nn.ReLU())
        self.place, self.kind, self.side = nn.Linear(96, 2 + 8), nn.Linear(64, len(Kind)), nn.Linear(32, 3)

    def forward(self, views: Tensor) -> Tensor:
        early = _kept_channels_last(self.early(views))
        middle = _kept_channels_last(self.middle(early))
        late = _kept_channels_last(self.late(middle))
        inner = late[:, :, 1:4, 1:4]
        whole = self.whole(late.flatten(1))
        heart = self.heart(torch.cat([inner.mean((2, 3)), nn.functional.max_pool2d(inner, 3).flatten(1)], 1))
        bands = zip(_bands(early, slice(5, 15), slice(1, 7)), _bands(middle, slice(2, 8), slice(0, 4)), strict=True)
        strips = torch.cat([layer(torch.cat(band, 1)) for layer, band in zip(self.strips, bands, strict=True)], 1)
        strips = self.strip_level(strips + self.context(torch.cat([whole, heart], 1)))
        by_side = [self.mix(strips[:, 48 * edge : 48 * edge + 48]) for edge in range(4)]
        texture = [early.detach()[:, :, 4:16, 4:16].mean((2, 3)), middle.detach()[:, :, 2:8, 2:8].mean((2, 3))]
        return torch.cat([self.place(whole), self.kind(heart), *map(self.side, by_side), heart, *texture, *by_side], 1)


def _example(rng: Generator, crop: Pixels, label: Array) -> tuple[Pixels, Array, Array]:
    """A view at any quarter turn and a little off, its label, and where the plot's corners are in it."""
    kind, sides, turns = label[0], label[1:], int(rng.integers(4))
    source = SQUARE * CROP_CELL + (CROP - CROP_CELL) / 2
    if rng.random() < 0.5:
        source, sides = source[[1, 0, 3, 2]], sides[[0, 3, 2, 1]]
    source, sides = np.roll(source, turns, axis=0), np.roll(sides, turns)
    off = rng.choice([0.015, 0.02, 0.035, 0.07] if kind >= 0 else [0.02, 0.04, 0.075])
    corners = (SQUARE - 0.5) * np.exp(rng.normal(0, off / 2, 2)) @ rotation(rng.normal(0, off / 2)) + 0.5
    corners += rng.normal(0, off, 2) + rng.normal(0, off / 8, (4, 2))
    warp = homography(source - 0.5, corners * VIEW_PLOT + MARGIN - 0.5)
    view = cv2.warpPerspective(crop, warp, (VIEW, VIEW), borderMode=cv2.BORDER_REPLICATE)
    if rng.random() < (0.03 if kind >= 0 else 0.1):
        view[:MARGIN] = view[MARGIN]  # the photo ends here
    return relight(rng, view, any_hue=kind < 0), np.array([kind, *sides]), (corners - SQUARE).ravel() / NUDGE


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", type=Path, help="the folder that tools.training.garden_scenes filled")
    parser.add_argument("--steps", type=int, default=16000)
    options = parser.parse_args()
    crops, labels = load(options.scenes, "crops", "labels")
    torch.manual_seed(0)
    model = PlotNet()

    def losses(step: int) -> dict[str, Tensor]:
        rng = np.random.default_rng(step)
        examples = [_example(rng, crops[n], labels[n]) for n in rng.integers(len(crops), size=BATCH)]
        views, truth, corners = map(np.array, zip(*examples, strict=True))
        answers, kinds = model(as_batch(standardise(views))).float(), torch.from_numpy(truth[:, 0])
        fitting, plots, known = kinds != MISFIT, kinds >= UNKNOWN, kinds >= 0
        sides, wanted = answers[known, 19:31].reshape(-1, 4, 3).log_softmax(2), torch.from_numpy(truth[:, 1:])[known]
        exact = sides.gather(2, wanted[..., None])[..., 0]
        # Where open and closed mean the same, either is right.
        likelihood = torch.where(_JOINS[kinds[known], None] | (wanted == 2), exact, sides[..., :2].logsumexp(2))
        return {
            "present": 1.5 * binary_cross_entropy_with_logits(answers[fitting, 0], plots[fitting].float()),
            "fits": binary_cross_entropy_with_logits(answers[kinds != NO_PLOT, 1], fitting[kinds != NO_PLOT].float()),
            "corners": 2 * smooth_l1_loss(answers[plots, 2:10], torch.from_numpy(corners).float()[plots], beta=0.1),
            "kind": 0.7 * cross_entropy(answers[known, 10:19], kinds[known]),
            "sides": -3 * likelihood.mean(),
        }

    train(model, losses, options.steps, 3e-3, options.scenes / "plots.pt")
    export(model, "garden_plots", VIEW, VIEW)


if __name__ == "__main__":
    main()
