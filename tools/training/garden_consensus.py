"""Train the consensus network on what the bundled edge and plot networks make of whole gardens."""

import argparse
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
from scorer.vision.common.network import fingerprint, forward, load_network
from scorer.vision.garden.classify.consensus import CONSENSUS_NETWORK, by_part, side_inputs, with_adjacency
from scorer.vision.garden.classify.edges import EDGE_NETWORK, SIDE
from scorer.vision.garden.classify.network import NETWORK, predict
from scorer.vision.garden.labels import neighbours
from scorer.vision.garden.views import VIEW
from tools.generator.paint import pick
from tools.training.common import as_batch, onnx_bytes, train
from tools.training.garden_conventions import DATA
from tools.training.garden_edges import allowed_sides
from tools.training.garden_scenes import CELL, KIND, SCENE, SIDES, load
from tools.training.garden_views import jittered
from tools.training.manifest import export
from tools.training.relight import relight

SEED, GARDENS_A_STEP = 0, 8
_WIDTH, _HIDDEN, _LAYERS, _HEADS = 64, 96, 3, 4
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
        sides = side_inputs(views, predict(views), beside)
        found.append(Example(sides.astype(np.float16), beside, labels[plots]))
    torch.save([tuple(vars(one).values()) for one in found], kept)
    return found


class _Layer(nn.Module):
    """Self-attention over all sides, then a perceptron on each side, the side that it faces and its plot's mean."""

    def __init__(self, attends: bool) -> None:
        super().__init__()
        self.attends = attends
        if attends:
            # With biases, since OpenCV 5.0 fuses these into a layer that fails without them.
            self.query, self.key, self.value = (nn.Linear(_WIDTH, _WIDTH) for _ in range(3))
            self.heard = nn.Linear(_WIDTH, _WIDTH, False)
            self.key.load_state_dict(self.query.state_dict())  # so each side starts by attending to similar ones
        self.own, self.facing = (nn.Linear(_WIDTH, _HIDDEN, False) for _ in range(2))
        self.plot, self.out = nn.Linear(_WIDTH, _HIDDEN), nn.Linear(_HIDDEN, _WIDTH, False)

    def forward(self, state: Tensor, facing: Tensor) -> Tensor:
        if self.attends:
            query, key, value = (
                part(_normal(state)).reshape(state.shape[0], -1, _HEADS, _WIDTH // _HEADS).transpose(1, 2)
                for part in (self.query, self.key, self.value)
            )
            heard = (query @ key.transpose(2, 3) / 4).softmax(3) @ value
            state = state + self.heard(heard.transpose(1, 2).flatten(2))
        own = _normal(state)
        hidden = _by_plot(self.own(own) + self.facing(facing @ own)) + self.plot(_by_plot(own).mean(2, keepdim=True))
        return torch.add(state, self.out(hidden.relu().flatten(1, 2)))


class Consensus(nn.Module):
    """From `with_adjacency` pictures to the rows that `by_part` splits. `rows` are examples of `side_inputs`."""

    def __init__(self, rows: Tensor) -> None:
        super().__init__()
        self.mean, self.spread = nn.Buffer(rows.mean(0)), nn.Buffer(rows.std(0) + 0.1)
        self.stem = nn.Linear(rows.shape[1], _WIDTH, False)
        self.layers = nn.ModuleList(_Layer(attends=number > 0) for number in range(_LAYERS))
        self.kinds, self.sides, self.coupling = (nn.Linear(_WIDTH, width, False) for width in (9, 3, 9))
        self.trust = nn.Parameter(torch.full((1,), 0.6))  # in the edge network, which the rest corrects
        for head in (self.kinds, self.sides, self.coupling):
            nn.init.zeros_(head.weight)

    def forward(self, pictures: Tensor) -> Tensor:
        inputs, facing = pictures[:, 0, :, : self.stem.in_features], pictures[:, 0, :, self.stem.in_features :]
        if self.training:  # a new deck shifts all its sides alike, so part of the noise is shared
            inputs = inputs + _NOISE * self.spread * (torch.randn_like(inputs) + torch.randn_like(inputs[:, :1]))
        state = self.stem((inputs - self.mean) / self.spread)
        for layer in self.layers:
            state = layer(state, facing)
        own = _normal(state)
        coupling = self.coupling(own)
        faced = (facing @ coupling).reshape(state.shape[0], -1, 3, 3).transpose(2, 3).flatten(2)
        by_side = inputs[..., SIDE] * self.trust + self.sides(own), coupling + faced
        return torch.cat([self.kinds(_by_plot(own).mean(2)), *(_by_plot(part).flatten(2) for part in by_side)], 2)


def _normal(rows: Tensor) -> Tensor:
    return rows / ((rows * rows).mean(2, keepdim=True) + 1e-4).sqrt()


def _by_plot(rows: Tensor) -> Tensor:
    return rows.reshape(rows.shape[0], -1, 4, rows.shape[2])


def _losses(model: Consensus, gardens: list[Example]) -> dict[str, Tensor]:
    pictures = as_batch(np.array([with_adjacency(one.sides, one.beside) for one in gardens]))
    out: Mapping[str, Tensor] = by_part(model(pictures).flatten(0, 1))
    labels = np.concatenate([one.labels for one in gardens])
    allowed = torch.from_numpy(allowed_sides(labels[:, SIDES], labels[:, KIND, None])).flatten(0, 1)
    logs = out["sides"].flatten(0, 1).log_softmax(1)
    own, other = torch.block_diag(*pictures[:, 0, :, model.stem.in_features :]).nonzero().T
    pairs = (logs[own, :, None] + logs[other, None]).detach() + out["coupling"].flatten(0, 1)[own]
    paired = pairs.flatten(1).softmax(1) * (allowed[own, :, None] * allowed[other, None]).flatten(1)
    return {
        "sides": -3 * ((logs.exp() * allowed).sum(1) + 1e-5).log().mean(),
        "edges": -0.5 * (paired.sum(1) + 1e-5).log().mean(),
        "kinds": 0.5 * cross_entropy(out["kinds"], torch.from_numpy(labels[:, KIND])),
    }


def fit(training: list[Example], steps: int, checkpoint: Path) -> Consensus:
    torch.manual_seed(SEED)
    model = Consensus(torch.from_numpy(np.concatenate([one.sides for one in training[:500]])).float())
    by_size = defaultdict(list)
    for one in training:
        by_size[len(one.labels)].append(one)

    def losses(step: int) -> dict[str, Tensor]:
        rng = np.random.default_rng([SEED, step])
        alike = by_size[len(pick(rng, training).labels)]  # gardens of one size need no padding
        return _losses(model, [pick(rng, alike) for _ in range(GARDENS_A_STEP)])

    train(model, losses, steps, 2e-3, checkpoint)
    return model


def exported(model: Consensus) -> bytes:
    return onnx_bytes(model, 8, model.stem.in_features + 8, any_size=True, channels=1)


def validate(network: bytes, splits: Mapping[str, list[Example]]) -> dict[str, float]:
    loaded, figures = load_network(network), {}
    for name, gardens in splits.items():
        outputs = [forward(loaded, with_adjacency(one.sides, one.beside)[None])[0] for one in gardens]
        read, labels = by_part(np.concatenate(outputs))["sides"].argmax(2), np.concatenate([x.labels for x in gardens])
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
    model = fit(examples(options.folder / "conventions", True), options.steps, options.folder / "consensus.pt")
    export(f"{CONSENSUS_NETWORK}.onnx", exported(model), lambda data: validate(data, validation), SEED, DATA)


if __name__ == "__main__":
    main()
