"""One deck draws each kind in few ways. So a plot that is unlike the photo's sure flowers is hardly a flower.

The same holds for paving, vines and shores. For each plot or side and each class, it is counted how many look-alikes
and how many others seem to be of that class, and a small network corrects the logit from that. It is one step of
mean-field inference; a second only made the reader too sure.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from scorer.vision.common.arrays import Array, as_floats
from scorer.vision.common.probability import sigmoid, softmax
from scorer.vision.garden.beliefs import unit_vectors
from scorer.vision.garden.labels import IS_PLANT, JOINS

PARTS = ("kind", "side")  # in the order in which they are revised
_FAMILIES = as_floats(np.c_[IS_PLANT, JOINS & ~IS_PLANT, ~JOINS])  # plants, water, and what joins nothing
Kernel = tuple[Array, Array]  # for each pair of rows: how alike they look, and how unlike


def _kernels(embeddings: Array, features: Array, among: Array) -> list[Kernel]:
    """By the learned embeddings, and by the plot network's features, loosely and strictly."""
    learned, plain = (as_floats(rows @ rows.T) for rows in map(unit_vectors, (embeddings, features)))
    alike = [sigmoid(12 * (learned - 0.8)), sigmoid(10 * (plain - 0.5)), sigmoid(15 * (plain - 0.8))]
    return [(one * among, (1 - one) * among) for one in alike]


def _counts(logits: Array, kernels: Sequence[Kernel], facts: Array) -> Array:
    """(rows, classes, features). `facts` (rows, n) are told for every class."""
    chances = as_floats(softmax(logits))
    classes = np.broadcast_to(np.eye(chances.shape[1], dtype=np.float32), (*chances.shape, chances.shape[1]))
    parts = [np.log(chances + 1e-4) / 4]
    for alike, unlike in kernels:
        same, other = alike @ chances, unlike @ chances**2  # only those that are fairly sure speak against a class
        parts += [np.log(same + 0.1) / 2, np.log(other + 0.1) / 2, same / (same.sum(1, keepdims=True) + 0.3)]
    return np.dstack([*parts, classes, facts[:, None].repeat(chances.shape[1], 1)]).astype(np.float32)


class Consistency:
    """Of one photo. `x` are the context network's inputs, `out` its outputs and `w` its weights."""

    def __init__(self, w: Mapping[str, Array], x: Mapping[str, Array], out: Mapping[str, Array]) -> None:
        self.logits = {"kind": out["kinds"], "side": out["sides"]}
        self._kernels = {
            part: _kernels(
                out[f"{part} embeddings"], (x[f"{part} features"] - w[f"{part} mean"]) / w[f"{part} spread"], among
            )
            for part, among in (("kind", x["other plots"]), ("side", x["other sides"]))
        }

    def features(self, part: str) -> Array:
        """Of the "kind" or the "side" logits as they now stand."""
        logits, kernels = self.logits[part], self._kernels[part]
        size = np.full((len(logits), 1), np.log(len(self.logits["kind"]) / 25))
        if part == "kind":
            return _counts(logits, kernels, size)
        # Open and closed look one way on a plant and another on a pond.
        families = as_floats(softmax(self.logits["kind"]) @ _FAMILIES).repeat(4, 0)
        kin = families @ families.T
        return _counts(logits, [*kernels, *((a * kin, b * kin) for a, b in kernels)], np.c_[size, families])

    def revise(self, part: str, w: Mapping[str, Array]) -> None:
        name = f"{part}.consistency"
        hidden = (self.features(part) @ w[f"{name}.in"] + w[f"{name}.bias"]).clip(0)
        self.logits[part] = self.logits[part] * w[f"{name}.trust"] + hidden @ w[f"{name}.out"]


def consistent_logits(w: Mapping[str, Array], x: Mapping[str, Array], out: Mapping[str, Array]) -> tuple[Array, Array]:
    """The context network's logits of kinds (count, 9) and of sides (4 * count, 3), revised."""
    photo = Consistency(w, x, out)
    for part in PARTS:
        photo.revise(part, w)
    return photo.logits["kind"], photo.logits["side"]
