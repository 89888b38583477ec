"""The edge network: it looks at one side at a time, and was trained on joins, shores and paving of many conventions."""

import numpy as np

from scorer.vision.common.arrays import Array, Pixels
from scorer.vision.common.network import run_network

EDGE_NETWORK = "garden_edges"
DEPTH, LENGTH = 32, 64  # pixels of a strip, which begins 6 outside its plot
EDGE_FEATURES = 96
# Its outputs: the logits of the side, of the plot's kind and of the side's lying inside a card, then the features.
SIDE, KIND, INNER, FEATURES = slice(0, 3), slice(3, 12), 12, slice(13, None)
_LOGS = np.log(np.arange(256, dtype=np.float32) + 30)
_BATCH = 16


def exposure(views: Pixels) -> tuple[Array, float]:
    """The mean colour and the spread of a photo's plots, in logs."""
    logs = _LOGS[views[:, 10:-10:5, 10:-10:5]].reshape(-1, 3)
    return (logs.mean(0) + logs.mean()) / 2, float(logs.std()) + 0.1


def strip_of(view: Pixels, edge: int) -> Pixels:
    """One side of a view (..., VIEW, VIEW, 3), turned to the top."""
    return np.rot90(view, edge, (-3, -2))[..., 4 : 4 + DEPTH, 8 : 8 + LENGTH, :]


def levelled(strips: Pixels, mean: Array, spread: float | Array) -> Array:
    """In logs a shadow leaves contrasts as they are, and by one level a material looks alike all over a photo."""
    return np.asarray((_LOGS[strips] - mean) / spread, np.float32)


def read_edges(views: Pixels) -> Array:
    """The network's outputs for the plots of one photo: (count, 4, outputs)."""
    strips = np.stack([strip_of(views, edge) for edge in range(4)], 1).reshape(-1, DEPTH, LENGTH, 3)
    return run_network(EDGE_NETWORK, levelled(strips, *exposure(views)), _BATCH).reshape(len(views), 4, -1)
