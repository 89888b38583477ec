"""Where in a photo a die's top face or a printed number might be.

Proposals are rows of x, y, size and score (0 to 1), the best first.
"""

import numpy as np

from scorer.vision.common.arrays import Array
from scorer.vision.common.network import run_network
from scorer.vision.common.peaks import find_peaks, peak_centroids
from scorer.vision.common.probability import sigmoid
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.dandelions.cards.outlines import Cards
from scorer.vision.dandelions.cards.shapes import card_width
from scorer.vision.dandelions.classify.pips import DiePredictions
from scorer.vision.dandelions.parameters import DandelionsParameters, ProposalParameters
from scorer.vision.dandelions.views import STRIDE, standardise

FINDER = "dandelions-finder"
USUAL_SIZE = 20  # pixels; the network gives sizes as logarithms of their ratio to this


def _decode(logits: Array, log_sizes: Array, threshold: float) -> Array:
    """The proposals in one pair of the finder's maps, in pixels of its input."""
    heat = sigmoid(logits)
    peaks = find_peaks(heat, 1, threshold)
    sizes = USUAL_SIZE * np.exp(np.clip(log_sizes[*peaks.T], -2, 2))
    return np.column_stack([peak_centroids(heat**2, peaks, 1, "reflect") * STRIDE, sizes, heat[*peaks.T]])


def propose(pyramid: Pyramid, box: Array, scale: float, params: ProposalParameters) -> tuple[Array, Array]:
    """Proposals of dice and of numbers within `box` (low, high), seen at `scale` pixels of the photo to one."""
    extent = np.ceil(np.ptp(box, axis=0) / scale / 16).astype(int) * 16
    picture = pyramid.affine_view(box.mean(0), np.eye(2) * scale, *extent.tolist())
    maps = run_network(FINDER, standardise(picture[None]))[0]
    found = []
    for proposals in (_decode(maps[0], maps[1], params.threshold), _decode(maps[2], maps[3], params.threshold)):
        proposals[:, :2] = (proposals[:, :2] - extent / 2) * scale + box.mean(0)
        proposals[:, 2] *= scale
        proposals = proposals[((proposals[:, :2] >= 0) & (proposals[:, :2] < pyramid.size)).all(1)]
        found.append(proposals[: params.max_proposals])
    return found[0], found[1]


def propose_in_photo(pyramid: Pyramid, params: ProposalParameters, cards: Cards | None = None) -> tuple[Array, Array]:
    """Over the whole photo, for things of every size that `cards` allow."""
    box = np.array([(0, 0), pyramid.size])
    finest = pyramid.size.max() / params.scales[0]
    if cards and cards.clear:
        finest = max(finest, card_width(cards.outlines) / params.card_pixels)
    dice, numbers = propose(pyramid, box, finest, params)
    for side in () if cards and cards.clear else params.scales[1:]:
        scale = pyramid.size.max() / side
        least = params.min_coarse_size * scale
        large_dice, large_numbers = (found[found[:, 2] > least] for found in propose(pyramid, box, scale, params))
        dice, numbers = np.concatenate([dice, large_dice]), np.concatenate([numbers, large_numbers])
    dice = dice[np.argsort(-dice[:, 3])[: params.max_proposals]]
    return dice, numbers[np.argsort(-numbers[:, 3])]


def propose_in_flower(
    pyramid: Pyramid, cards: Cards, dice: DiePredictions, params: DandelionsParameters
) -> tuple[Array, Array]:
    """Over the flower alone, at a scale that suits the `dice` found so far."""
    points, sizes = np.concatenate(cards.outlines), dice.size[dice.objectness > params.dice.trusted]
    width = float(np.ptp(points, axis=0).max())
    edge = width / params.proposals.dice_a_flower
    if len(sizes) >= params.dice.min_for_plane:
        fewest, most = params.proposals.dice_a_flower_range
        edge = float(np.clip(np.median(sizes), width / most, width / fewest))
    box = np.array([points.min(0) - edge, points.max(0) + edge])
    return propose(pyramid, box, edge / (params.proposals.close_zoom * USUAL_SIZE), params.proposals)
