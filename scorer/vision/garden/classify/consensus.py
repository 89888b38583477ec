"""The consensus network: a small transformer over all the sides of a photo, which works out the deck's conventions.

Each side knows whether it lies inside a card, its plot's other sides and the side that it faces. So what crosses an
inner edge between two plants can be taken for the deck's vine, and a band that goes with one kind for a frame. The
arithmetic uses only what NumPy and PyTorch share, so that training runs this very function.
"""

from collections.abc import Callable, Mapping
from functools import cache

import numpy as np

from scorer.vision.common.arrays import Array, Ints, Pixels, as_floats
from scorer.vision.common.network import WEIGHTS
from scorer.vision.common.probability import softmax
from scorer.vision.garden.classify import edges
from scorer.vision.garden.classify.colours import strips, tones
from scorer.vision.garden.classify.network import Predictions
from scorer.vision.garden.labels import FACING

CONSENSUS = WEIGHTS / "garden_consensus.npz"
LAYERS, HEADS = 3, 4


def facing_sides(beside: Ints) -> Array:
    """A square matrix, four rows to a plot, with a one for the side that each side faces."""
    facing = np.zeros((beside.size, beside.size), np.float32)
    facing[np.flatnonzero(beside >= 0), (4 * beside + FACING)[beside >= 0]] = 1
    return facing


def consensus_inputs(views: Pixels, lone: Predictions, beside: Ints) -> dict[str, Array]:
    """Four rows to a plot, from both networks that see sides and from plain colour."""
    seen, diamonds = edges.read_edges(views), softmax(lone.diamond_logits)
    sides = [
        seen,
        softmax(seen[..., edges.SIDE]),
        strips(tones(views)),
        softmax(lone.side_logits),
        np.tanh((lone.side_logits - lone.side_logits.mean(2, keepdims=True)) / 6),
        softmax(lone.kind_logits)[:, None].repeat(4, 1),
        np.dstack([np.tanh(lone.mate_logits / 4), diamonds + np.roll(diamonds, -1, axis=1), beside >= 0]),
    ]
    return {"sides": as_floats(np.concatenate(sides, 2).reshape(beside.size, -1)), "facing": facing_sides(beside)}


def _normal(rows: Array) -> Array:
    return rows * ((rows * rows).mean(-1)[..., None] + 1e-4) ** -0.5  # type: ignore[no-any-return]


def forward(
    w: Mapping[str, Array], x: Mapping[str, Array], softmax: Callable[[Array], Array] = softmax
) -> dict[str, Array]:
    """Logits for weights `w` and the `consensus_inputs` `x` of several photos, stacked along a first axis."""
    photos, count, _ = x["sides"].shape
    state = (x["sides"] - w["mean"]) / w["spread"] @ w["in"]
    for n in range(LAYERS):
        own = _normal(state)
        if n:
            query, key, value = (
                (own @ w[f"{n}.{part}"]).reshape(photos, count, HEADS, -1).swapaxes(1, 2)
                for part in ("query", "key", "value")
            )
            heard = softmax(query @ key.swapaxes(2, 3) / 4) @ value
            state = state + heard.swapaxes(1, 2).reshape(photos, count, -1) @ w[f"{n}.heard"]
            own = _normal(state)
        hidden = (own @ w[f"{n}.own"] + x["facing"] @ own @ w[f"{n}.facing"]).reshape(photos, count // 4, 4, -1)
        plot = own.reshape(photos, count // 4, 4, -1).mean(2) @ w[f"{n}.plot"] + w[f"{n}.bias"]
        state = state + (hidden + plot[:, :, None]).clip(0).reshape(photos, count, -1) @ w[f"{n}.out"]
    own = _normal(state)
    coupling = own @ w["coupling"]
    faced = (x["facing"] @ coupling).reshape(photos, -1, 4, 3, 3).swapaxes(3, 4)
    return {
        "kinds": own.reshape(photos, count // 4, 4, -1).mean(2) @ w["kinds"],
        "sides": (x["sides"][..., edges.SIDE] * w["trust"] + own @ w["sides"]).reshape(photos, -1, 4, 3),
        "coupling": coupling.reshape(photos, -1, 4, 3, 3) + faced,
    }


@cache
def _weights() -> dict[str, Array]:
    with np.load(CONSENSUS) as weights:
        return dict(weights)


def consensus(views: Pixels, lone: Predictions, beside: Ints) -> dict[str, Array]:
    """For one photo: logits of "kinds" (count, 9) and "sides" (count, 4, 3), and the "coupling" of `Beliefs`."""
    inputs = {name: rows[None] for name, rows in consensus_inputs(views, lone, beside).items()}
    return {name: rows[0] for name, rows in forward(_weights(), inputs).items()}
