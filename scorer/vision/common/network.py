"""Running the small bundled networks through OpenCV."""

import hashlib
import threading
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from scorer.vision.common.arrays import Array

WEIGHTS = Path(__file__).parents[1] / "weights"
_BUSY = threading.Lock()  # a network holds its input, and the page serves phones from several threads


@cache
def _load(name: str) -> cv2.dnn.Net:
    # From bytes, because OpenCV cannot open every path that Python can.
    return cv2.dnn.readNetFromONNX(np.frombuffer((WEIGHTS / f"{name}.onnx").read_bytes(), np.uint8))


@cache
def fingerprint(name: str) -> str:
    """Changes with the weights of network `name`, and so tells when something worked out with it is stale."""
    return hashlib.sha256(next(WEIGHTS.glob(f"{name}.*")).read_bytes()).hexdigest()[:16]


def run_network(name: str, pictures: Array, batch: int | None = None) -> Array:
    """The output of network `name` for float `pictures` of shape (count, height, width, channels).

    OpenCV plans a network anew for each size of input, so a varying count is best run in batches of one size.
    """
    count, height, width, channels = pictures.shape
    blob, outputs = np.zeros((batch or count, channels, height, width), np.float32), []
    with _BUSY:
        network = _load(name)
        for first in range(0, count, len(blob)):
            blob[: count - first] = pictures[first : first + len(blob)].transpose(0, 3, 1, 2)
            network.setInput(blob)
            outputs.append(np.array(network.forward()))
    return np.concatenate(outputs, dtype=np.float32)[:count]
