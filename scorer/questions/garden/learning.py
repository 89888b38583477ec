"""What the answers teach of similar plots in every photo, by the same linear probe that learns a deck's lessons."""

import numpy as np

from scorer.vision.common.arrays import Array, Ints, Mask
from scorer.vision.common.probability import softmax
from scorer.vision.garden.classify.probe import fit_probe

# Ridge penalties. That of a game is heavy, since its answers are few, and most are about two sides at once.
GAME_L2, TEACHING_L2, _TRUST_L2 = 0.3, 0.03, 10
_FLOOR = 1e-4  # probability; the least that any class is given, so that answers can overturn the reader


def _learned(read: Array, embeddings: Array, likelihoods: Array, l2: float) -> Array:
    """`likelihoods` (..., classes) of the answers have 1 for the best class. The reader stands until it is mended."""
    answered = likelihoods.min(-1) < 0.5
    if not (np.take_along_axis(likelihoods, read.argmax(-1)[..., None], -1) < 0.5).any():
        return read
    logits = np.log(read + _FLOOR)
    # An intercept would learn from one mended root that every plot is likelier to be a root.
    probe = fit_probe(
        logits[answered],
        embeddings[answered],
        likelihoods[answered],
        np.ones(answered.sum()),
        l2,
        _TRUST_L2,
        intercept=False,
    )
    # A picture that has no features, such as that of a plot added by hand, is like no other.
    return np.where(embeddings.any(-1, keepdims=True), softmax(probe(logits, embeddings)), read)


def learned_kinds(read: Array, embeddings: Array, allowed: Mask, l2: float) -> Array:
    """`read` and `allowed` are (plots, kinds). A cell that was said to be empty allows no kind, and teaches nothing."""
    return _learned(read, embeddings, np.where(allowed.any(1, keepdims=True), allowed, 1.0), l2)


def learned_sides(read: Array, embeddings: Array, allowed: Mask, facing: Array, family: Ints, l2: float) -> Array:
    """`read` is (plots, 4, 3), and so is `facing`, for the side beyond each. `allowed` (plots, 4, 3, 3) is of both.

    An answer about an edge tells of one side as far as the side beyond does not explain it.
    """
    likelihoods = (allowed * (facing[:, :, None] + 0.01)).sum(3)
    # A side means one thing on a plant and another on a pond, so the probe is told which it is.
    flags = np.eye(3)[family][:, None, 1:] * embeddings.any(2, keepdims=True) / 2
    return _learned(read, np.concatenate([embeddings, flags], 2), likelihoods / likelihoods.max(2, keepdims=True), l2)
