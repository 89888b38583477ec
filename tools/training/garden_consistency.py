"""Fitting `scorer.vision.garden.classify.consistency` to what the context network leaves wrong."""

from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import Tensor

from scorer.vision.common.arrays import Array, Ints, Mask, as_floats
from scorer.vision.common.probability import softmax
from scorer.vision.garden.classify.consistency import PARTS, Consistency
from scorer.vision.garden.classify.context import forward
from scorer.vision.garden.labels import JOINS, KINDS, PATH
from tools.training.garden_scenes import KIND, SIDES

_HIDDEN, _STEPS, _BATCH = 32, 2500, 512
_PLAIN, _PLAIN_KEPT = 0.9995, 0.1  # of the rows that are read rightly with that probability, this share is enough


def _allowed(labels: Ints, part: str) -> Mask:
    """The right classes of each row. Open and closed are one for a plot that joins nothing."""
    if part == "kind":
        return np.asarray(labels[:, KIND, None] == np.arange(len(KINDS)))
    sides, joins = labels[:, SIDES].reshape(-1, 1), JOINS[labels[:, KIND]].repeat(4)[:, None]
    return np.where(joins | (sides == PATH), sides == np.arange(3), np.arange(3) != PATH)


def _fit(features: Tensor, logits: Tensor, allowed: Tensor, shares: Tensor) -> dict[str, Array]:
    width = features.shape[2]
    w = {
        "in": torch.randn(width, _HIDDEN) / width**0.5,
        "bias": torch.zeros(_HIDDEN),
        "out": torch.zeros(_HIDDEN),
        "trust": torch.ones(1),
    }
    optimiser = torch.optim.AdamW([tensor.requires_grad_() for tensor in w.values()], weight_decay=0.02)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.02, total_steps=_STEPS)
    for rows in torch.randint(len(features), (_STEPS, _BATCH)):
        revised = logits[rows] * w["trust"] + (features[rows] @ w["in"] + w["bias"]).relu() @ w["out"]
        loss = -revised.log_softmax(1).masked_fill(~allowed[rows], -1e4).logsumexp(1) @ shares[rows] / _BATCH
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
    return {name: tensor.detach().numpy() for name, tensor in w.items()}


def fit_consistency(
    context: Mapping[str, Array], inputs: Sequence[Mapping[str, Array]], labels: Sequence[Ints]
) -> dict[str, Array]:
    """The weights of the `context` network with those of this step, given each photo's inputs and labels."""
    weights, rng = dict(context), np.random.default_rng(0)
    photos = [Consistency(context, x, forward(context, x)) for x in inputs]
    for part in PARTS:
        columns = []
        for photo, own in zip(photos, labels, strict=True):
            logits, allowed = as_floats(photo.logits[part]), _allowed(own, part)
            chance = np.where((softmax(logits) * allowed).sum(1) > _PLAIN, _PLAIN_KEPT, 1)
            kept = rng.random(len(chance)) < chance
            columns.append([rows[kept] for rows in (photo.features(part), logits, allowed, as_floats(1 / chance))])
        fitted = _fit(*(torch.from_numpy(np.concatenate(column)) for column in zip(*columns, strict=True)))
        weights |= {f"{part}.consistency.{name}": array for name, array in fitted.items()}
        for photo in photos:
            photo.revise(part, weights)
    return weights
