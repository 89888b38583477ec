"""Running the small bundled networks through OpenCV."""

import hashlib
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from scorer.vision.common.arrays import Array

WEIGHTS = Path(__file__).parents[1] / "weights"
# A network holds its input, so each thread that needs one meanwhile gets a copy of its own.
_idle: dict[str, list[cv2.dnn.Net]] = {}


def load_network(weights: bytes) -> cv2.dnn.Net:
    # From bytes, because OpenCV cannot open every path that Python can.
    return cv2.dnn.readNetFromONNX(np.frombuffer(weights, np.uint8))


@cache
def fingerprint(name: str) -> str:
    """Changes with the weights of network `name`, and so tells when something worked out with it is stale."""
    return hashlib.sha256(next(WEIGHTS.glob(f"{name}.*")).read_bytes()).hexdigest()[:16]


def forward(network: cv2.dnn.Net, pictures: Array, batch: int | None = None) -> Array:
    """The output of `network` for float `pictures` of shape (count, height, width, channels).

    A large count is quickest `batch` at a time, which then stay in the processor's cache.
    """
    step, outputs = batch or len(pictures), []
    for first in range(0, len(pictures), step):
        network.setInput(np.ascontiguousarray(pictures[first : first + step].transpose(0, 3, 1, 2), np.float32))
        outputs.append(np.array(network.forward()))
    return np.concatenate(outputs, dtype=np.float32)


def run_network(name: str, pictures: Array, batch: int | None = None) -> Array:
    """`forward` through the bundled network `name`."""
    idle = _idle.setdefault(name, [])
    try:
        network = idle.pop()
    except IndexError:
        network = load_network((WEIGHTS / f"{name}.onnx").read_bytes())
    outputs = forward(network, pictures, batch)
    idle.append(network)
    return outputs
