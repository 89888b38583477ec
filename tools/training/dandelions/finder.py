"""The network that marks top faces and numbers in a whole photo."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from scorer.vision.common.arrays import Array, Mask, Pixels
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.dandelions.detect.proposals import FINDER, USUAL_SIZE, propose, propose_in_photo
from scorer.vision.dandelions.parameters import PARAMS, ProposalParameters
from scorer.vision.dandelions.views import STRIDE, standardise
from tools.generator.dandelions.closeup import Closeup
from tools.training.common import UNet, as_batch
from tools.training.dandelions.augment import random_steps, recolour
from tools.training.dandelions.run import Run

SIDE = 96
BATCH = 20
REAL_SHARE, BLANK_SHARE = 0.13, 0.12
_CELLS = (np.dstack(np.meshgrid(*[np.arange(SIDE // STRIDE)] * 2)) + 0.5) * STRIDE - SIDE / 2


def _maps(things: Array, doubtful: Mask) -> Array:
    """Heat, log size and the weight of each cell, for rows of x, y and size counted from the middle."""
    maps = np.zeros((3, *_CELLS.shape[:2]), np.float32)
    maps[2] = 1
    for (x, y, size), ignored in zip(things, doubtful, strict=True):
        outside = max(abs(x), abs(y)) - SIDE / 2
        if outside > size / 2:
            continue
        squared = ((_CELLS - (x, y)) ** 2).sum(2)
        if ignored or outside > -size / 4:
            maps[2][squared < (size / 2) ** 2] = 0
            continue
        heat = np.exp(-(squared - squared.min()) / (2 * max(2.2, size * 0.15) ** 2))
        maps[1][heat > maps[0]] = np.log(size / USUAL_SIZE)
        maps[0] = np.maximum(maps[0], heat)
    return maps


def _example(rng: np.random.Generator, shot: Closeup, pyramid: Pyramid) -> tuple[Pixels, Array]:
    scale = np.median(shot.dice[:, 2]) / np.exp(rng.triangular(np.log(10), np.log(20), np.log(46)))
    margin = np.minimum(SIDE * scale * 0.4, pyramid.size / 2)
    middle = rng.uniform(margin, pyramid.size - margin)
    if rng.random() < (0.65 if shot.real else 0.4):
        middle = rng.choice(shot.dice)[:2] + rng.uniform(-0.3, 0.3, 2) * SIDE * scale
        middle = np.clip(middle, margin, pyramid.size - margin)
    steps = random_steps(rng, scale, shot.tilt, mirror=not len(shot.numbers))
    maps = []
    for things, doubtful in ((shot.dice, np.zeros(len(shot.dice), bool)), (shot.numbers, shot.numbers[:, 4] > 0.5)):
        seen = np.column_stack([(things[:, :2] - middle) @ np.linalg.inv(steps).T, things[:, 2] / scale])
        cut = np.minimum(things[:, :2], pyramid.size - things[:, :2]).min(1) < things[:, 2] / 4
        maps.append(_maps(seen, doubtful | cut | (seen[:, 2] < 8)))
    return recolour(rng, pyramid.affine_view(middle, steps, SIDE, SIDE), 0.8), np.array(maps)


def _blank(rng: np.random.Generator, pyramid: Pyramid) -> tuple[Pixels, Array]:
    """Part of a photo without dice, at any of the scales at which photos are searched."""
    steps = random_steps(
        rng,
        pyramid.size.max()
        / np.exp(rng.uniform(np.log(min(PARAMS.proposals.scales)), np.log(max(PARAMS.proposals.scales)))),
    )
    picture = pyramid.affine_view(pyramid.size * rng.uniform(0.3, 0.7, 2), steps, SIDE, SIDE)
    return recolour(rng, picture, 0.8), np.array([_maps(np.zeros((0, 3)), np.zeros(0, bool))] * 2)


def train_finder(
    run: Run, drawn: Sequence[Closeup], real: Sequence[Closeup], others: Sequence[Pixels], held_out: Sequence[Closeup]
) -> None:
    model = UNet(4, (16, 32, 64, 64))
    assert model.head.bias is not None
    torch.nn.init.constant_(model.head.bias[::2], -4)
    *pools, validation = (
        [(shot, Pyramid(shot.picture)) for shot in shots if len(shot.dice)]
        for shots in (drawn, real or drawn, held_out)
    )
    blanks = [Pyramid(picture) for picture in others]

    def example(rng: np.random.Generator, validating: bool) -> tuple[Pixels, Array]:
        if validating:
            return _example(rng, *validation[rng.integers(len(validation))])
        if rng.random() < BLANK_SHARE:
            return _blank(rng, blanks[rng.integers(len(blanks))])
        pool = pools[int(rng.random() < REAL_SHARE)]
        return _example(rng, *pool[rng.integers(len(pool))])

    def losses(step: int) -> dict[str, Tensor]:
        rng = np.random.default_rng([3, step])
        pictures, maps = zip(*(example(rng, step >= run.steps) for _ in range(BATCH)), strict=True)
        heat, size, weight = torch.from_numpy(np.array(maps)).unbind(2)
        answers = model(as_batch(standardise(np.array(pictures)))).float()
        logits = answers[:, ::2]
        # The quality focal loss: cells that are already nearly right stop counting.
        missed = functional.binary_cross_entropy_with_logits(logits, heat, reduction="none")
        missed = missed * (logits.sigmoid() - heat) ** 2 * weight
        near = (heat > 0.3) * heat
        return {
            "dice": missed[:, 0].sum() / BATCH / 3,
            "numbers": missed[:, 1].sum() / BATCH / 5,
            "size": run.measures * ((answers[:, 1::2] - size).abs() * near).sum() / (near.sum() + 1),
        }

    run.fit(FINDER, model, losses, 4e-3, SIDE)


def with_false_alarms(shot: Closeup) -> Closeup:
    """`shot` with more decoys: the places where the finder, as trained so far, suspects a die that is not there."""
    pyramid, edge = Pyramid(shot.picture), float(np.median(shot.dice[:, 2]))
    proposals, _ = propose(
        pyramid, np.array([(0, 0), pyramid.size]), edge / USUAL_SIZE, ProposalParameters(threshold=0.08)
    )
    if shot.real:
        proposals = np.concatenate([proposals[:20], propose_in_photo(pyramid, PARAMS.proposals)[0]])
    # A printed die at its own scale looks like a real one from straight above, so it is shown only as the smaller.
    decoys = np.column_stack([shot.decoys[:, :2], np.maximum(shot.decoys[:, 2], 1.1 * edge)])
    known = np.concatenate([shot.dice[:, :3], decoys])
    clear = np.linalg.norm(proposals[:, None, :2] - known[:, :2], axis=2) > 0.55 * known[:, 2]
    return replace(shot, decoys=np.concatenate([decoys, proposals[clear.all(1), :3][: 40 if shot.real else 10]]))


def with_false_numbers(shot: Closeup) -> Closeup:
    """The same for numbers: leaves and stalks pass for a 1."""
    pyramid = Pyramid(shot.picture)
    _, proposals = propose(pyramid, np.array([(0, 0), pyramid.size]), 1.5, ProposalParameters(threshold=0.05))
    clear = np.linalg.norm(proposals[:, None, :2] - shot.numbers[:, :2], axis=2) > shot.numbers[:, 2]
    return replace(shot, decoys=np.concatenate([shot.decoys, proposals[clear.all(1), :3][:10]]))
