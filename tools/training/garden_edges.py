"""Train the network that reads one side of a plot, on the decks of many conventions."""

import argparse
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from scorer.vision.common.arrays import Array, Ints, Pixels, as_pixels
from scorer.vision.garden.classify import edges
from scorer.vision.garden.labels import JOINS, PATH
from scorer.vision.garden.views import MARGIN, VIEW
from tools.generator.paint import pick
from tools.training.common import Residual, as_batch, conv, onnx_bytes, train
from tools.training.garden_conventions import DATA
from tools.training.garden_scenes import CROP, DIAMOND, KIND, SCENE, SIDES, load
from tools.training.manifest import export, run_onnx
from tools.training.relight import relight

BATCH, SEED = 128, 0
_LIT_TOGETHER = 8  # strips; relighting each by itself would take as long as the network
_VIEWED = slice((CROP - VIEW) // 2, (CROP + VIEW) // 2)


class EdgeNet(nn.Module):
    """Its answers are laid out as scorer.vision.garden.classify.edges reads them."""

    def __init__(self) -> None:
        super().__init__()
        self.early = nn.Sequential(conv(3, 16, 2), conv(16, 32, 2), Residual(32))
        self.late = nn.Sequential(conv(32, 64, 2), Residual(64))
        self.dense = nn.Sequential(
            nn.Linear(64 * 4 * 5, edges.EDGE_FEATURES, bias=False), nn.BatchNorm1d(edges.EDGE_FEATURES), nn.ReLU()
        )
        self.head = nn.Linear(edges.EDGE_FEATURES, edges.FEATURES.start)

    def forward(self, strips: Tensor) -> Tensor:
        maps = self.late(self.early(strips))
        # What crosses a side may do so anywhere along it, and what runs along it does so throughout.
        pooled = [nn.functional.max_pool2d(maps, (1, 4), (1, 4)), nn.functional.avg_pool2d(maps, (1, 4), (1, 2))]
        features = self.dense(torch.cat([part.flatten(1) for part in pooled], 1))
        return torch.cat([self.head(features), features], 1)


class Strips:
    """The sides of one split's plots."""

    def __init__(self, folder: Path) -> None:
        self.crops, rows = load(folder, "crops", "labels")
        self.labels = np.array(rows)
        _, firsts, self.scenes = np.unique(self.labels[:, SCENE], return_index=True, return_inverse=True)
        gardens = np.split(np.arange(len(rows)), firsts[1:])
        levels = [edges.exposure(np.array([self.crops[n][_VIEWED, _VIEWED] for n in plots])) for plots in gardens]
        self.means, self.spreads = (np.array(part, np.float32) for part in zip(*levels, strict=True))

    def cut(self, rng: Generator, plot: int, edge: int) -> Pixels:
        """A little off, as the reader's are, and half the time in a mirror."""
        outward = np.array([(0, -1), (1, 0), (0, 1), (-1, 0)][edge])
        along = outward[::-1] * (-1, 1) * pick(rng, [1, -1])
        off = pick(rng, [0.6, 0.9, 0.9, 1.6])
        axes = np.c_[along, -outward] + rng.normal(0, off / 70, (2, 2))
        middle = (CROP - 1) / 2 + outward * (VIEW / 2 - MARGIN + 6 - edges.DEPTH / 2) + rng.normal(0, off, 2)
        warp = np.c_[axes, middle - axes @ ((edges.LENGTH - 1) / 2, (edges.DEPTH - 1) / 2)]
        flags = pick(rng, [cv2.INTER_LINEAR, cv2.INTER_CUBIC, cv2.INTER_CUBIC]) | cv2.WARP_INVERSE_MAP
        return as_pixels(cv2.warpAffine(self.crops[plot], warp, (edges.LENGTH, edges.DEPTH), flags=flags))

    def batch(self, rng: Generator, plots: Ints, lit: bool) -> tuple[Array, Ints]:
        """A side of each of `plots`, and its side, kind and whether it lies inside its card."""
        sides = rng.integers(4, size=len(plots))
        strips = np.array([self.cut(rng, plot, edge) for plot, edge in zip(plots, sides, strict=True)])
        for group in strips.reshape(-1, _LIT_TOGETHER * edges.DEPTH, edges.LENGTH, 3) if lit else ():
            group[:] = relight(rng, group, 0.8, any_hue=rng.random() < 0.08)
        labels, scenes = self.labels[plots], self.scenes[plots]
        inner = (labels[:, DIAMOND] - sides) % 4 < 2
        truth = np.c_[labels[:, SIDES][np.arange(len(plots)), sides], labels[:, KIND], inner]
        return edges.levelled(strips, self.means[scenes, None, None], self.spreads[scenes, None, None, None]), truth


def allowed_sides(sides: Ints, kinds: Ints) -> Array:
    """One for each state that is right, (..., 3). Where open and closed mean the same, both are."""
    return np.where((JOINS[kinds] | (sides == PATH))[..., None], np.eye(3)[sides], np.arange(3) != PATH).astype("f4")


def losses(answers: Tensor, truth: Ints) -> dict[str, Tensor]:
    allowed = torch.from_numpy(allowed_sides(truth[:, 0], truth[:, 1]))
    return {
        "sides": -3 * ((answers[:, edges.SIDE].softmax(1) * allowed).sum(1) + 1e-4).log().mean(),
        "kind": 0.4 * cross_entropy(answers[:, edges.KIND], torch.from_numpy(truth[:, 1])),
        "inner": 0.3 * binary_cross_entropy_with_logits(answers[:, edges.INNER], torch.from_numpy(truth[:, 2]).float()),
    }


def validate(network: bytes, strips: Strips) -> dict[str, float]:
    pictures, truth = strips.batch(np.random.default_rng(SEED), np.arange(len(strips.labels)).repeat(2), lit=False)
    read = run_onnx(network, pictures)[:, edges.SIDE].argmax(1)
    return {"sides": float(allowed_sides(truth[:, 0], truth[:, 1])[np.arange(len(read)), read].mean())}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the one that tools.training.garden_conventions filled")
    parser.add_argument("--steps", type=int, default=16000)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    strips = Strips(options.folder / "conventions")
    # Plots that join have three states of a side to tell apart, and the others two.
    plots = np.arange(len(strips.labels)).repeat(1 + JOINS[strips.labels[:, KIND]])
    torch.manual_seed(SEED)
    model = EdgeNet()

    def step_losses(step: int) -> dict[str, Tensor]:
        rng = np.random.default_rng([SEED, step])
        pictures, truth = strips.batch(rng, rng.choice(plots, BATCH), lit=True)
        return losses(model(as_batch(pictures)).float(), truth)

    train(model, step_losses, options.steps, 3e-3, options.folder / "edges.pt")
    weights, left_out = onnx_bytes(model, edges.DEPTH, edges.LENGTH), Strips(options.folder / "left-out")
    export(f"{edges.EDGE_NETWORK}.onnx", weights, lambda data: validate(data, left_out), SEED, DATA)


if __name__ == "__main__":
    main()
