"""Train the context network on what the bundled plot network makes of scenes that are new to it."""

import argparse
import io
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, one_hot

from scorer.vision.common.arrays import Array, Ints
from scorer.vision.common.network import fingerprint
from scorer.vision.garden.classify.context import CONTEXT, HEADS, forward
from scorer.vision.garden.classify.features import FeatureExtractor
from scorer.vision.garden.classify.motifs import MOTIF_NETWORK
from scorer.vision.garden.classify.network import NETWORK
from scorer.vision.garden.labels import JOINS, PATH, neighbours
from scorer.vision.garden.parameters import NetworkParameters
from tools.training.common import npz_bytes
from tools.training.garden_plots import side_loss, sides_right
from tools.training.garden_scenes import CELL, KIND, MATES, NO_PLOT, SCENE, SIDES, load
from tools.training.garden_views import jittered
from tools.training.manifest import export

SEED, SCENES_A_STEP = 0, 6
DATA = "The context split of tools.training.garden_scenes; validated on its validation split, by held-out artists."
_HIDDEN, _KEY = 48, 8


@dataclass(frozen=True, eq=False)
class Example:
    inputs: Mapping[str, Array]
    labels: Ints


def examples(folder: Path) -> list[Example]:
    """The gardens of one split. Running the plot network is most of the work, so its answers are kept in `folder`."""
    if (kept := folder / f"context-{fingerprint(NETWORK)}-{fingerprint(MOTIF_NETWORK)}.pt").exists():
        return [Example(*pair) for pair in torch.load(kept, weights_only=False)]
    crops, rows = load(folder, "crops", "labels")
    labels, rng, found = np.array(rows), np.random.default_rng(SEED), []
    for scene in np.unique(labels[labels[:, KIND] >= 0, SCENE]):
        here = labels[:, SCENE] == scene
        plots, apart = np.flatnonzero(here & (labels[:, KIND] >= 0)), NO_PLOT not in labels[here, KIND]
        views = np.array([jittered(rng, crops[n], 0.015)[0] for n in plots])
        beside = neighbours([(row, col) for row, col in labels[plots, CELL]], apart)
        found.append(
            Example(
                FeatureExtractor(views, beside, NetworkParameters()).context_inputs(np.ones(len(views), bool)),
                labels[plots],
            )
        )
    torch.save([(one.inputs, one.labels) for one in found], kept)
    return found


def _first_weights(training: list[Example]) -> dict[str, Tensor]:
    """Corrections start at nought, so that training starts from the plot network's answers."""
    plot, side, facts = (training[0].inputs[name].shape[1] for name in ("kind features", "side features", "side facts"))
    shapes = {
        "kind.features": (plot, _HIDDEN),
        "kind.logs": (9, _HIDDEN),
        "kind.sides": (12, _HIDDEN),
        "kind.keys": (plot, HEADS * _KEY),
        "kind.alike": (HEADS * 9, _HIDDEN),
        "side.features": (side, _HIDDEN),
        "side.logs": (3, _HIDDEN),
        "side.facts": (facts, _HIDDEN),
        "side.keys": (side, HEADS * _KEY),
        "side.fact keys": (facts, HEADS * _KEY),
        "side.alike": (HEADS * 3, _HIDDEN),
        "edge.own": (_HIDDEN, _HIDDEN),
        "edge.facing": (_HIDDEN, _HIDDEN),
    }
    weights = {name: torch.randn(shape) * 0.5 / shape[0] ** 0.5 for name, shape in shapes.items()}
    outputs = {"kind.out": 9, "edge.sides": 3, "edge.mates": 1, "edge.coupling": 9}
    weights |= {name: torch.zeros(_HIDDEN, width) for name, width in outputs.items()}
    weights |= {f"{part}.bias": torch.zeros(_HIDDEN) for part in ("kind", "side", "edge")}
    weights |= {f"{part}.trust": torch.ones(1) for part in ("kind", "side", "mate")}
    weights = {name: tensor.requires_grad_() for name, tensor in weights.items()}
    for part in ("kind", "side"):
        features = torch.from_numpy(np.concatenate([one.inputs[f"{part} features"] for one in training]))
        weights |= {f"{part} mean": features.mean(0), f"{part} spread": features.std(0) + 0.02}
    return weights


def _losses(weights: Mapping[str, Tensor], example: Example) -> dict[str, Tensor]:
    inputs = {name: torch.from_numpy(rows) for name, rows in example.inputs.items()}
    for part in ("kind", "side"):  # noise, or the network would learn the decks by heart
        inputs[f"{part} features"] = inputs[f"{part} features"] + 0.15 * weights[f"{part} spread"] * torch.randn_like(
            inputs[f"{part} features"]
        )
    out: Mapping[str, Tensor] = forward(weights, inputs)
    labels = torch.from_numpy(example.labels)
    joins, wanted = torch.from_numpy(JOINS)[labels[:, KIND]].repeat_interleave(4), labels[:, SIDES].flatten()
    allowed = torch.where((joins | (wanted == PATH))[:, None], one_hot(wanted, 3), torch.arange(3) != PATH).float()
    own, other = inputs["facing"].nonzero().T
    logs = out["sides"].log_softmax(1)
    pairs = (logs[own, :, None] + logs[other, None] + out["coupling"][own]).flatten(1).softmax(1)
    paired = (pairs * (allowed[own, :, None] * allowed[other, None]).flatten(1)).sum(1)
    return {
        "kinds": cross_entropy(out["kinds"], labels[:, KIND]),
        "sides": 3 * side_loss(out["sides"].reshape(-1, 4, 3), labels),
        "edges": -1.5 * (paired + 1e-9).log().mean(),
        "mates": binary_cross_entropy_with_logits(out["mates"].reshape(-1, 4), labels[:, MATES].float()),
    }


def fit(training: list[Example], steps: int) -> dict[str, Array]:
    torch.manual_seed(SEED)
    weights, rng = _first_weights(training), np.random.default_rng(SEED)
    decayed = [tensor for tensor in weights.values() if tensor.ndim == 2]
    free = [tensor for tensor in weights.values() if tensor.ndim == 1 and tensor.requires_grad]
    optimiser = torch.optim.AdamW([{"params": decayed}, {"params": free, "weight_decay": 0}], weight_decay=0.2)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, total_steps=steps, pct_start=0.1)
    for _ in range(steps):
        optimiser.zero_grad()
        for n in rng.integers(len(training), size=SCENES_A_STEP):
            (torch.stack(list(_losses(weights, training[n]).values())).sum() / SCENES_A_STEP).backward()
        optimiser.step()
        schedule.step()
    return {name: tensor.detach().numpy() for name, tensor in weights.items()}


def validate(network: bytes, validation: list[Example]) -> dict[str, float]:
    weights, labels = dict(np.load(io.BytesIO(network))), np.concatenate([one.labels for one in validation])
    outputs = [forward(weights, one.inputs) for one in validation]
    kinds, sides = (np.concatenate([out[part] for out in outputs]) for part in ("kinds", "sides"))
    return {
        "kinds": float((kinds.argmax(1) == labels[:, KIND]).mean()),
        "sides": float(sides_right(sides.reshape(-1, 4, 3), labels).mean()),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the one that tools.training.garden_scenes filled")
    parser.add_argument("--steps", type=int, default=1500)
    options = parser.parse_args()
    training, validation = (examples(options.folder / split) for split in ("context", "validation"))
    weights = fit(training, options.steps)
    export(CONTEXT.name, npz_bytes(weights), lambda data: validate(data, validation), SEED, DATA)


if __name__ == "__main__":
    main()
