"""The context network: it reads the plots of one photo together, since one deck has one root, one paving, one shore.

Each plot and each side attends to those that look like it, and each side to the one that it faces. The arithmetic
uses only what NumPy and PyTorch share, so that training runs this very function.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np

from scorer.vision.common.arrays import Array, Ints, as_floats
from scorer.vision.common.network import WEIGHTS
from scorer.vision.common.probability import softmax
from scorer.vision.garden.labels import FACING

CONTEXT = WEIGHTS / "garden_context.npz"
HEADS = 3


@dataclass(frozen=True, eq=False)
class Logits:
    """Of the plots of one photo. Sides are told as they look, clockwise from the top."""

    kinds: Array  # (count, 9)
    sides: Array  # (count, 4, 3)
    diamonds: Array  # (count, 4): at which corner, clockwise from the top left, the middle of its card lies
    mates: Array  # (count, 4): whether more of its card shows beyond each side


def facing_sides(beside: Ints) -> Array:
    """A square matrix, four rows to a plot, with a one for the side that each side faces."""
    facing = np.zeros((beside.size, beside.size), np.float32)
    facing[np.flatnonzero(beside >= 0), (4 * beside + FACING)[beside >= 0]] = 1
    return facing


def context_inputs(logits: Logits, kind_features: Array, side_features: Array, beside: Ints) -> dict[str, Array]:
    """The network's inputs by name. Sides have four rows to a plot; `beside` is as `neighbours` gives it."""
    count, kinds, sides, diamonds = len(beside), softmax(logits.kinds), softmax(logits.sides), softmax(logits.diamonds)
    inner = diamonds + np.roll(diamonds, -1, axis=1)  # a side that ends at the diamond lies inside its card
    facts = np.dstack([np.tanh(logits.mates / 4), inner, beside >= 0, kinds[:, None].repeat(4, 1)])
    inputs = {
        "kind features": kind_features,
        "kind logs": np.log(kinds + 1e-7),
        "kinds": kinds,
        "sides by plot": np.sort(sides, axis=1).reshape(count, -1),
        "side features": side_features.reshape(4 * count, -1),
        "side logs": np.log(sides + 1e-7).reshape(-1, 3),
        "sides": sides.reshape(-1, 3),
        "side facts": facts.reshape(4 * count, -1),
        "mates": logits.mates.reshape(-1, 1),
        "facing": facing_sides(beside),
        "other plots": 1 - np.eye(count),
        "other sides": 1 - np.eye(4 * count),
    }
    return {name: as_floats(rows) for name, rows in inputs.items()}


def _attend(keys: Array, values: Array, others: Array) -> Array:
    """For each head the mean of the `others`' values under a Gaussian kernel, fading where none is near."""
    keys = keys.reshape(len(keys), HEADS, -1).swapaxes(0, 1)
    squares = (keys * keys).sum(2)
    kernel = others * math.e ** (2 * keys @ keys.swapaxes(1, 2) - squares[:, None] - squares[:, :, None]).clip(-30, 0)
    return (kernel @ values / (kernel.sum(2)[..., None] + 0.1)).swapaxes(0, 1).reshape(len(values), -1)  # type: ignore[no-any-return]


def forward(w: Mapping[str, Array], x: Mapping[str, Array]) -> dict[str, Array]:
    """The outputs for weights `w` and `context_inputs` `x`. Logits are the plot network's plus a correction."""
    plot = (x["kind features"] - w["kind mean"]) / w["kind spread"]
    hidden = plot @ w["kind.features"] + x["kind logs"] @ w["kind.logs"] / 4 + x["sides by plot"] @ w["kind.sides"]
    hidden = hidden + _attend(plot @ w["kind.keys"], x["kinds"], x["other plots"]) @ w["kind.alike"] + w["kind.bias"]

    side = (x["side features"] - w["side mean"]) / w["side spread"]
    own = side @ w["side.features"] + x["side logs"] @ w["side.logs"] / 4 + x["side facts"] @ w["side.facts"]
    keys = side @ w["side.keys"] + x["side facts"] @ w["side.fact keys"]
    own = (own + _attend(keys, x["sides"], x["other sides"]) @ w["side.alike"] + w["side.bias"]).clip(0)
    edge = (own @ w["edge.own"] + x["facing"] @ own @ w["edge.facing"] + w["edge.bias"]).clip(0)
    coupling = edge @ w["edge.coupling"]
    return {
        "kinds": x["kind logs"] * w["kind.trust"] + hidden.clip(0) @ w["kind.out"],
        "sides": x["side logs"] * w["side.trust"] + edge @ w["edge.sides"],
        "mates": x["mates"] * w["mate.trust"] + edge @ w["edge.mates"],
        "coupling": coupling.reshape(-1, 3, 3) + (x["facing"] @ coupling).reshape(-1, 3, 3).swapaxes(1, 2),
    }


@cache
def context_weights() -> dict[str, Array]:
    with np.load(CONTEXT) as weights:
        return dict(weights)
