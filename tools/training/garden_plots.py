"""Train the network that says of a straightened cell: is there a plot, where exactly, of what kind, with what sides."""

import argparse
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, smooth_l1_loss

from scorer.rules.garden import Kind
from scorer.vision.common.arrays import Array, Ints, Mask, Pixels
from scorer.vision.garden.classify.network import NETWORK, Predictions
from scorer.vision.garden.labels import JOINS, PATH
from scorer.vision.garden.views import VIEW, standardise
from tools.training.common import Residual, as_batch, conv, onnx_bytes, train
from tools.training.garden_scenes import DATA, DIAMOND, KIND, MATES, MISFIT, NO_PLOT, SIDES, UNKNOWN, load
from tools.training.garden_views import augmented, jittered
from tools.training.manifest import export, run_onnx

BATCH, SEED = 64, 0
_JOINS = torch.from_numpy(JOINS)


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


def _corners(maps: Tensor, near: slice) -> list[Tensor]:
    """The features round each corner of the plot, clockwise from the top left."""
    far = slice(-near.stop, -near.start or None)
    return [maps[:, :, rows, cols].flatten(1) for rows, cols in ((near, near), (near, far), (far, far), (far, near))]


def _dense(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, outputs, bias=False), nn.BatchNorm1d(outputs), nn.ReLU())


class PlotNet(nn.Module):
    """Its answers are laid out as scorer.vision.garden.classify.network reads them."""

    def __init__(self) -> None:
        super().__init__()
        early, middle, late = 32, 64, 96
        self.early = nn.Sequential(conv(3, 16, 2), conv(16, early, 2), Residual(early))
        self.middle = nn.Sequential(conv(early, middle, 2), Residual(middle), Residual(middle))
        self.late = nn.Sequential(conv(middle, late, 2), Residual(late))
        self.whole = _dense(late * 25, 96)
        self.heart = _dense(2 * late + 2 * middle + 96, 64)
        self.strips = nn.ModuleList(nn.Linear(2 * (early * 7 + middle * 4), 64, bias=False) for _ in range(4))
        self.nooks = nn.ModuleList(nn.Linear(middle * 9, 24, bias=False) for _ in range(4))
        self.context = nn.Linear(96 + 64, 4 * (64 + 24), bias=False)
        self.level = nn.Sequential(nn.BatchNorm1d(4 * (64 + 24)), nn.ReLU())
        self.mix = nn.Sequential(nn.Linear(64 + 2 * 24, 32), nn.ReLU())
        self.place, self.kind = nn.Linear(96 + 4 * 64, 2 + 8), nn.Linear(64, len(Kind))
        self.side, self.mate, self.diamond = nn.Linear(32, 3), nn.Linear(64 + 2 * 24, 1), nn.Linear(24 + 2 * 64, 1)

    def forward(self, views: Tensor) -> Tensor:
        early = _kept_channels_last(self.early(views))
        middle = _kept_channels_last(self.middle(early))
        late = _kept_channels_last(self.late(middle))
        whole, pooled = self.whole(late.flatten(1)), []
        for inner in (late[:, :, 1:4, 1:4], middle[:, :, 2:8, 2:8]):
            pooled += [inner.mean((2, 3)), nn.functional.max_pool2d(inner, int(inner.shape[2])).flatten(1)]
        heart = self.heart(torch.cat([*pooled, whole], 1))
        bands = zip(_bands(early, slice(5, 15), slice(0, 7)), _bands(middle, slice(2, 8), slice(0, 4)), strict=True)
        local = [layer(torch.cat(band, 1)) for layer, band in zip(self.strips, bands, strict=True)]
        local += [layer(nook) for layer, nook in zip(self.nooks, _corners(middle, slice(0, 3)), strict=True)]
        parts = self.level(torch.cat(local, 1) + self.context(torch.cat([whole, heart], 1))).split(
            [64] * 4 + [24] * 4, 1
        )
        strips, nooks = parts[:4], parts[4:]
        edges = [torch.cat([strips[n], nooks[n], nooks[(n + 1) % 4]], 1) for n in range(4)]
        by_side = [self.mix(edge) for edge in edges]
        diamonds = [self.diamond(torch.cat([nooks[n], strips[n - 1], strips[n]], 1)) for n in range(4)]
        texture = [early.detach()[:, :, 4:16, 4:16].mean((2, 3)), pooled[2].detach()]
        logits = [self.place(torch.cat([whole, *strips], 1)), self.kind(heart), *map(self.side, by_side)]
        return torch.cat([*logits, *diamonds, *map(self.mate, edges), heart, *texture, *by_side], 1)


def losses(answers: Tensor, labels: Tensor, corners: Tensor) -> dict[str, Tensor]:
    kinds = labels[:, KIND]
    fitting, plots, known, carded = kinds != MISFIT, kinds >= UNKNOWN, kinds >= 0, labels[:, DIAMOND] >= 0
    return {
        "present": 1.5 * binary_cross_entropy_with_logits(answers[fitting, 0], plots[fitting].float()),
        "fits": binary_cross_entropy_with_logits(answers[kinds != NO_PLOT, 1], fitting[kinds != NO_PLOT].float()),
        "corners": 1.5 * smooth_l1_loss(answers[plots, 2:10], corners[plots], beta=0.1),
        "kind": cross_entropy(answers[known, 10:19], kinds[known], label_smoothing=0.005),
        "sides": 3.5 * side_loss(answers[known, 19:31].reshape(-1, 4, 3), labels[known]),
        "diamond": 0.5 * cross_entropy(answers[carded, 31:35], labels[carded, DIAMOND]),
        "mates": 0.6 * binary_cross_entropy_with_logits(answers[carded, 35:39], labels[carded, MATES].float()),
    }


def side_loss(logits: Tensor, labels: Tensor) -> Tensor:
    sides, wanted = logits.log_softmax(2), labels[:, SIDES]
    exact = sides.gather(2, wanted[..., None])[..., 0]
    # Where open and closed mean the same, either is right.
    return -torch.where(_JOINS[labels[:, KIND], None] | (wanted == PATH), exact, sides[..., :2].logsumexp(2)).mean()


def validate(network: bytes, crops: list[Pixels], labels: list[Ints]) -> dict[str, float]:
    """One look at each crop of the artists who were held out."""
    rng, truth = np.random.default_rng(SEED), np.array(labels)
    views = np.array([jittered(rng, crop, 0.015)[0] for crop in crops])
    seen, known, carded = (
        Predictions(run_onnx(network, standardise(views))),
        truth[:, KIND] >= 0,
        truth[:, DIAMOND] >= 0,
    )
    figures = {
        "present": ((seen.objectness > 0) == (truth[:, KIND] != NO_PLOT))[truth[:, KIND] != MISFIT].mean(),
        "kinds": (seen.kind_logits.argmax(1) == truth[:, KIND])[known].mean(),
        "sides": sides_right(seen.side_logits[known], truth[known]).mean(),
        "diamonds": (seen.diamond_logits.argmax(1) == truth[:, DIAMOND])[carded].mean(),
    }
    return {name: float(share) for name, share in figures.items()}


def sides_right(logits: Array, labels: Ints) -> Mask:
    read, wanted = logits.argmax(2), labels[:, SIDES]
    return np.where(JOINS[labels[:, KIND], None], read == wanted, (read == PATH) == (wanted == PATH))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the one that tools.training.garden_scenes filled")
    parser.add_argument("--steps", type=int, default=16000)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    crops, labels = load(options.folder / "training", "crops", "labels")
    torch.manual_seed(SEED)
    model = PlotNet()

    def step_losses(step: int) -> dict[str, Tensor]:
        rng = np.random.default_rng([SEED, step])
        examples = [augmented(rng, crops[n], labels[n]) for n in rng.integers(len(crops), size=BATCH)]
        views, truth, corners = map(np.array, zip(*examples, strict=True))
        answers = model(as_batch(standardise(views))).float()
        return losses(answers, torch.from_numpy(truth), torch.from_numpy(corners).float())

    train(model, step_losses, options.steps, 3e-3, options.folder / "plots.pt")
    validation = load(options.folder / "validation", "crops", "labels")
    export(f"{NETWORK}.onnx", onnx_bytes(model, VIEW, VIEW), lambda data: validate(data, *validation), SEED, DATA)


if __name__ == "__main__":
    main()
