"""Train the consensus network on what the bundled edge and plot networks make of whole gardens."""

import argparse
import io
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from scorer.vision.common.arrays import Array, Ints
from scorer.vision.common.network import fingerprint
from scorer.vision.garden.classify.consensus import CONSENSUS, LAYERS, consensus_inputs, facing_sides, forward
from scorer.vision.garden.classify.edges import EDGE_NETWORK
from scorer.vision.garden.classify.network import NETWORK, predict
from scorer.vision.garden.labels import neighbours
from scorer.vision.garden.views import VIEW
from tools.generator.paint import pick
from tools.training.common import npz_bytes, train
from tools.training.garden_conventions import DATA
from tools.training.garden_edges import allowed_sides
from tools.training.garden_scenes import CELL, KIND, SCENE, SIDES, load
from tools.training.garden_views import jittered
from tools.training.manifest import export
from tools.training.relight import relight

SEED, GARDENS_A_STEP = 0, 8
_WIDTH, _HIDDEN = 64, 96
_NOISE = 0.3  # of each input's spread; without it the network would learn the decks by heart


@dataclass(frozen=True, eq=False)
class Example:
    sides: Array
    beside: Ints
    labels: Ints


def examples(folder: Path, spoiled: bool) -> list[Example]:
    """The gardens of one split. Running the other networks is much of the work, so their answers are kept in `folder`.

    The edge network has trained on some gardens, which must be `spoiled` until it errs as it does on new art.
    """
    if (kept := folder / f"consensus-{fingerprint(NETWORK)}-{fingerprint(EDGE_NETWORK)}.pt").exists():
        return [Example(*parts) for parts in torch.load(kept, weights_only=False)]
    crops, rows = load(folder, "crops", "labels")
    labels, rng, found = np.array(rows), np.random.default_rng(SEED), []
    for scene in np.unique(labels[:, SCENE]):
        plots = np.flatnonzero(labels[:, SCENE] == scene)
        views = np.array([jittered(rng, crops[n], pick(rng, [0.01, 0.015, 0.025]))[0] for n in plots])
        if spoiled:
            views = relight(rng, views.reshape(-1, VIEW, 3), 1.3, any_hue=rng.random() < 0.2).reshape(views.shape)
        beside = neighbours([(row, col) for row, col in labels[plots, CELL]])
        sides = consensus_inputs(views, predict(views), beside)["sides"]
        found.append(Example(sides.astype(np.float16), beside, labels[plots]))
    torch.save([tuple(vars(one).values()) for one in found], kept)
    return found


def _stacked(gardens: list[Example]) -> dict[str, Array]:
    return {
        "sides": np.array([one.sides for one in gardens], np.float32),
        "facing": np.array([facing_sides(one.beside) for one in gardens]),
    }


def _first_weights(training: list[Example]) -> dict[str, Tensor]:
    """Corrections start at nought, and each side starts by attending to its look-alikes."""
    rows = torch.from_numpy(np.concatenate([one.sides for one in training[:500]])).float()
    shapes = {"in": (rows.shape[1], _WIDTH)}
    for n in range(LAYERS):
        shapes |= {f"{n}.{part}": (_WIDTH, _HIDDEN) for part in ("own", "facing", "plot")}
        shapes |= {f"{n}.{part}": (_WIDTH, _WIDTH) for part in ("query", "value", "heard") if n}
        shapes[f"{n}.out"] = _HIDDEN, _WIDTH
    weights = {name: torch.randn(shape) * 0.7 / shape[0] ** 0.5 for name, shape in shapes.items()}
    weights |= {f"{n}.key": weights[f"{n}.query"].clone() for n in range(1, LAYERS)}
    weights |= {f"{n}.bias": torch.zeros(_HIDDEN) for n in range(LAYERS)}
    weights |= {name: torch.zeros(_WIDTH, width) for name, width in (("kinds", 9), ("sides", 3), ("coupling", 9))}
    weights = {name: nn.Parameter(tensor) for name, tensor in (weights | {"trust": torch.full((1,), 0.6)}).items()}
    return weights | {"mean": rows.mean(0), "spread": rows.std(0) + 0.1}


def _losses(weights: Mapping[str, Tensor], gardens: list[Example]) -> dict[str, Tensor]:
    inputs = {name: torch.from_numpy(rows) for name, rows in _stacked(gardens).items()}
    # A new deck shifts all its sides alike, so part of the noise is shared.
    noise = torch.randn_like(inputs["sides"]) + torch.randn_like(inputs["sides"][:, :1])
    inputs["sides"] += _NOISE * weights["spread"] * noise
    out: Mapping[str, Tensor] = forward(weights, inputs, lambda logits: torch.softmax(logits, -1))
    labels = np.array([one.labels for one in gardens])
    allowed = torch.from_numpy(allowed_sides(labels[..., SIDES], labels[..., KIND, None])).flatten(1, 2)
    logs = out["sides"].flatten(1, 2).log_softmax(2)
    photo, own, other = inputs["facing"].nonzero().T
    pairs = (logs[photo, own, :, None] + logs[photo, other, None]).detach() + out["coupling"].flatten(1, 2)[photo, own]
    paired = pairs.flatten(1).softmax(1) * (allowed[photo, own, :, None] * allowed[photo, other, None]).flatten(1)
    return {
        "sides": -3 * ((logs.exp() * allowed).sum(2) + 1e-5).log().mean(),
        "edges": -0.5 * (paired.sum(1) + 1e-5).log().mean(),
        "kinds": 0.5 * cross_entropy(out["kinds"].flatten(0, 1), torch.from_numpy(labels[..., KIND]).flatten()),
    }


def fit(training: list[Example], steps: int, checkpoint: Path) -> dict[str, Array]:
    torch.manual_seed(SEED)
    weights, by_size = _first_weights(training), defaultdict(list)
    for one in training:
        by_size[len(one.labels)].append(one)

    def losses(step: int) -> dict[str, Tensor]:
        rng = np.random.default_rng([SEED, step])
        alike = by_size[len(pick(rng, training).labels)]  # gardens of one size need no padding
        return _losses(weights, [pick(rng, alike) for _ in range(GARDENS_A_STEP)])

    train(
        nn.ParameterList(tensor for tensor in weights.values() if tensor.requires_grad), losses, steps, 2e-3, checkpoint
    )
    return {name: tensor.detach().numpy() for name, tensor in weights.items()}


def validate(network: bytes, splits: Mapping[str, list[Example]]) -> dict[str, float]:
    weights, figures = dict(np.load(io.BytesIO(network))), {}
    for name, gardens in splits.items():
        read = np.concatenate([forward(weights, _stacked([one]))["sides"][0].argmax(2) for one in gardens])
        labels = np.concatenate([one.labels for one in gardens])
        allowed = allowed_sides(labels[:, SIDES], labels[:, KIND, None])
        figures[f"{name} sides"] = float(np.take_along_axis(allowed, read[..., None], 2).mean())
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the one that tools.training.garden_conventions filled")
    parser.add_argument("--steps", type=int, default=13000)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    validation = {split: examples(options.folder / split, False) for split in ("left-out", "known")}
    weights = fit(examples(options.folder / "conventions", True), options.steps, options.folder / "consensus.pt")
    export(CONSENSUS.name, npz_bytes(weights), lambda data: validate(data, validation), SEED, DATA)


if __name__ == "__main__":
    main()
