"""A kind that nobody has confirmed counts only if two networks of different pasts each name it by themselves."""

from collections.abc import Collection

import numpy as np

from scorer.vision.common.arrays import Array, Pixels
from scorer.vision.common.network import run_network
from scorer.vision.common.probability import softmax
from scorer.vision.garden.classify.motifs import MOTIF_NETWORK, motif_pictures
from scorer.vision.garden.classify.network import predict
from scorer.vision.garden.labels import KINDS


def disputed_kinds(views: Pixels, kinds: Array, confirmed: Collection[str], agreed: float) -> frozenset[str]:
    """Each kind is tried on its plot of middling confidence. `kinds` are the probabilities (count, 9)."""
    read, order = kinds.argmax(1), np.argsort(kinds.max(1))
    members = [order[read[order] == kind] for kind in np.unique(read) if KINDS[kind] not in confirmed]
    if not (rows := [int(one[len(one) // 2]) for one in members]):
        return frozenset()
    opinions = predict(views[rows]).kind_logits, run_network(MOTIF_NETWORK, motif_pictures(views[rows]), len(rows))
    least = np.minimum(*(softmax(logits)[range(len(rows)), read[rows]] for logits in opinions))
    return frozenset(KINDS[kind].value for kind in read[rows][least < agreed])
