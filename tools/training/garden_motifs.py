"""Fine-tune part of an ImageNet ResNet-18 to name the motif on a plot."""

import argparse
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from scorer.rules.garden import Kind
from scorer.vision.common.arrays import Ints, Pixels, as_pixels
from scorer.vision.garden.classify.motifs import MOTIF_NETWORK, MOTIF_SIDE, motif_pictures
from scorer.vision.garden.labels import KINDS
from tools.training.common import as_batch, onnx_bytes, train
from tools.training.garden_scenes import KIND, load
from tools.training.garden_views import augmented, jittered
from tools.training.manifest import export, run_onnx
from tools.training.resnet import PRETRAINED, resnet

BATCH, SEED = 48, 0
DATA = (
    f"{PRETRAINED} (Apache-2.0), fine-tuned on the conventions split of tools.training.garden_conventions; "
    "validated on held-out artists, by left-out families and by known ones."
)
_GROUNDS = [KINDS.index(Kind.WATER), KINDS.index(Kind.GRAVEL)]  # seldom in doubt, so less often shown
_GREY = np.full((3, 3), 1 / 3)


class MotifNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        parts = list(resnet())
        self.frozen, self.tuned = nn.Sequential(*parts[:4]).requires_grad_(False), nn.Sequential(*parts[4:])
        self.head = nn.Sequential(nn.BatchNorm1d(512), nn.Dropout(0.2), nn.Linear(512, len(KINDS)))

    def forward(self, pictures: Tensor) -> Tensor:
        maps = self.tuned(self.frozen.eval()(pictures))
        return self.head(torch.cat([maps.mean((2, 3)), nn.functional.max_pool2d(maps, MOTIF_SIDE // 16).flatten(1)], 1))


def validate(network: bytes, crops: list[Pixels], labels: list[Ints]) -> float:
    rng, kinds = np.random.default_rng(SEED), np.array(labels)[:, KIND]
    rows = np.arange(0, len(kinds), 2)
    logits = run_onnx(network, motif_pictures(np.array([jittered(rng, crops[row], 0.015)[0] for row in rows])))
    return float((logits.argmax(1) == kinds[rows]).mean())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the one that tools.training.garden_conventions filled")
    parser.add_argument("--steps", type=int, default=2400)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    crops, labels = load(options.folder / "conventions", "crops", "labels")
    kinds = np.array(labels)[:, KIND]
    wanted = np.flatnonzero(~np.isin(kinds, _GROUNDS) | (np.arange(len(kinds)) % 3 == 0))
    order = np.resize(np.random.default_rng(SEED).permutation(wanted), (options.steps, BATCH))
    torch.manual_seed(SEED)
    model = MotifNet()

    def losses(step: int) -> dict[str, Tensor]:
        rng = np.random.default_rng([SEED, step])
        views = [augmented(rng, crops[row], labels[row])[0] for row in order[step]]
        # Some art has one ink, so shape must be enough.
        views = [as_pixels(cv2.transform(view, _GREY)) if rng.random() < 0.12 else view for view in views]
        logits = model(as_batch(motif_pictures(np.array(views)))).float()
        return {"kind": cross_entropy(logits, torch.from_numpy(kinds[order[step]]), label_smoothing=0.005)}

    train(model, losses, options.steps, 1.5e-3, options.folder / "motifs.pt", muon=False)
    splits = {split: load(options.folder / split, "crops", "labels") for split in ("left-out", "known")}
    weights = onnx_bytes(model, MOTIF_SIDE, MOTIF_SIDE)

    def figures(network: bytes) -> dict[str, float]:
        return {f"{split} kinds": validate(network, *rows) for split, rows in splits.items()}

    export(f"{MOTIF_NETWORK}.onnx", weights, figures, SEED, DATA)


if __name__ == "__main__":
    main()
