"""The consensus network: a small transformer over all the sides of a photo, which works out the deck's conventions.

Each side knows whether it lies inside a card, its plot's other sides and the side that it faces. So what crosses an
inner edge between two plants can be taken for the deck's vine, and a band that goes with one kind for a frame.
"""

import numpy as np

from scorer.vision.common.arrays import Array, Ints, Pixels, as_floats
from scorer.vision.common.network import run_network
from scorer.vision.common.probability import softmax
from scorer.vision.garden.classify import edges
from scorer.vision.garden.classify.colours import strips, tones
from scorer.vision.garden.classify.network import Predictions
from scorer.vision.garden.labels import FACING

CONSENSUS_NETWORK = "garden_consensus"


def side_inputs(views: Pixels, lone: Predictions, beside: Ints) -> Array:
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
    return as_floats(np.concatenate(sides, 2).reshape(beside.size, -1))


def with_adjacency(sides: Array, beside: Ints) -> Array:
    """The network's input, as a picture of one channel: `sides`, then a matrix with a one for the side each faces."""
    facing = np.zeros((beside.size, beside.size), np.float32)
    facing[np.flatnonzero(beside >= 0), (4 * beside + FACING)[beside >= 0]] = 1
    return np.hstack([sides, facing])[..., None]


def by_part(outputs: Array) -> dict[str, Array]:
    """Logits of "kinds" (count, 9) and "sides" (count, 4, 3), and the "coupling" of `Beliefs`, from a row a plot."""
    sides, coupling = outputs[:, 9:21].reshape(-1, 4, 3), outputs[:, 21:].reshape(-1, 4, 3, 3)
    return {"kinds": outputs[:, :9], "sides": sides, "coupling": coupling}


def consensus(views: Pixels, lone: Predictions, beside: Ints) -> dict[str, Array]:
    """For the plots of one photo. `beside` is from `neighbours`."""
    return by_part(run_network(CONSENSUS_NETWORK, with_adjacency(side_inputs(views, lone, beside), beside)[None])[0])
