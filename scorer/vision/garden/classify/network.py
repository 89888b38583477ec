"""The plot network's predictions for straightened cells, which no deck affects."""

from dataclasses import dataclass

import numpy as np

from scorer.vision.common.arrays import Array, Mask, Pixels, Points
from scorer.vision.common.geometry import SQUARE, homography, project_each
from scorer.vision.common.network import run_network
from scorer.vision.common.probability import sigmoid
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.garden.views import NUDGE, plot_views, standardise

NETWORK = "garden_plots"
KIND_FEATURES, TEXTURE_FEATURES = 160, 96  # the second are the last of the first
SIDE_FEATURES = 32
_OUTPUTS = 39 + KIND_FEATURES + 4 * SIDE_FEATURES
_NO_PLOT = -8  # logit; stands in for its answer on bare table, which it is not shown
_BATCH = 8


@dataclass(frozen=True, eq=False)
class Predictions:
    """The network's outputs, a row for each view. Logits are in the order of Kind and Side."""

    outputs: Array

    @property
    def objectness(self) -> Array:
        """The logit that the cell holds a plot."""
        return self.outputs[:, 0]

    @property
    def p_whole(self) -> Array:
        """How likely it is that the cell frames one whole plot, and is not from a wrong grid."""
        return sigmoid(self.outputs[:, 1])

    @property
    def corners(self) -> Points:
        """Where the plot's corners really are, the cell that was viewed being the unit square."""
        return np.asarray(SQUARE + NUDGE * self.outputs[:, 2:10].reshape(-1, 4, 2))

    @property
    def kind_logits(self) -> Array:
        return self.outputs[:, 10:19]

    @property
    def side_logits(self) -> Array:
        return self.outputs[:, 19:31].reshape(-1, 4, 3)

    @property
    def diamond_logits(self) -> Array:
        """At which corner, clockwise from the top left, the middle of the plot's card lies."""
        return self.outputs[:, 31:35]

    @property
    def mate_logits(self) -> Array:
        """Whether more of the same card shows beyond each side."""
        return self.outputs[:, 35:39]

    @property
    def kind_features(self) -> Array:
        return self.outputs[:, 39 : 39 + KIND_FEATURES]

    @property
    def side_features(self) -> Array:
        return self.outputs[:, 39 + KIND_FEATURES :].reshape(-1, 4, SIDE_FEATURES)


def predict(views: Pixels, turns: int = 0) -> Predictions:
    """The network sees the `views` after so many quarter turns clockwise, and its answers are turned back.

    Only `corners` are not.
    """
    found = Predictions(run_network(NETWORK, np.rot90(standardise(views), -turns, (1, 2)), _BATCH))
    for by_side in (found.side_logits, found.diamond_logits, found.mate_logits, found.side_features) if turns else ():
        by_side[:] = np.roll(by_side, -turns, axis=1)
    return found


def align(pyramid: Pyramid, quads: Points, bare: Mask | None = None) -> tuple[Points, Pixels, Predictions]:
    """`quads` moved to where their cards have slipped, and the views and predictions from before the move.

    Cells that are surely `bare` table are not shown to the network.
    """
    views, shown = plot_views(pyramid, quads), np.ones(len(quads), bool) if bare is None else ~bare
    outputs = np.zeros((len(views), _OUTPUTS), np.float32)
    outputs[:, :2] = _NO_PLOT
    if shown.any():
        outputs[shown] = predict(views[shown]).outputs
    predictions = Predictions(outputs)
    to_photo = np.array([homography(SQUARE, quad) for quad in quads])
    return project_each(to_photo, predictions.corners), views, predictions
