"""What the plot network makes of straightened cells, before any deck has a say."""

from dataclasses import dataclass

import numpy as np

from scorer.vision.common.arrays import Array, Pixels, Points
from scorer.vision.common.geometry import SQUARE, homography, project
from scorer.vision.common.network import run_network
from scorer.vision.garden.inputs import NUDGE, standardise
from scorer.vision.garden.straighten import Pyramid

NETWORK = "garden_plots"
KIND_FEATURES = 160
_BATCH = 8  # one size of batch, because OpenCV plans the network anew for each


@dataclass(frozen=True, eq=False)
class Looks:
    """The network's answers, a row for each view. Kinds and sides are logits, in the order of Kind and Side."""

    answers: Array

    @property
    def present(self) -> Array:
        return self.answers[:, 0]

    @property
    def fits(self) -> Array:
        """How likely it is that the cell frames one whole plot, and is not from a wrong grid."""
        return np.asarray(1 / (1 + np.exp(-self.answers[:, 1].clip(-20, 20))))

    @property
    def corners(self) -> Points:
        """Where the plot's corners really are, the cell that was viewed being the unit square."""
        return np.asarray(SQUARE + NUDGE * self.answers[:, 2:10].reshape(-1, 4, 2))

    @property
    def kinds(self) -> Array:
        return self.answers[:, 10:19]

    @property
    def sides(self) -> Array:
        return self.answers[:, 19:31].reshape(-1, 4, 3)

    @property
    def kind_features(self) -> Array:
        return self.answers[:, 31 : 31 + KIND_FEATURES]

    @property
    def side_features(self) -> Array:
        return self.answers[:, 31 + KIND_FEATURES :].reshape(-1, 4, 32)


def look_at(views: Pixels) -> Looks:
    padded = np.resize(standardise(views), (-(-len(views) // _BATCH) * _BATCH, *views.shape[1:]))
    answers = [run_network(NETWORK, padded[first : first + _BATCH]) for first in range(0, len(padded), _BATCH)]
    return Looks(np.concatenate(answers)[: len(views)])


def turn_views(views: Pixels, quarters: int) -> Pixels:
    """`views` (count, height, width, ...) after so many quarter turns clockwise."""
    return np.ascontiguousarray(np.rot90(views, -quarters, axes=(1, 2)))


def align(pyramid: Pyramid, quads: Points) -> tuple[Points, Looks]:
    """`quads` moved to where their cards have slipped, and how they looked before the move."""
    looks = look_at(pyramid.plot_views(quads))
    moved = [project(homography(SQUARE, quad), corners) for quad, corners in zip(quads, looks.corners, strict=True)]
    return np.array(moved), looks
