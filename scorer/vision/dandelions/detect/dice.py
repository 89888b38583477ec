"""From proposals to one prediction for each die."""

import numpy as np

from scorer.vision.common.arrays import Array
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.dandelions.classify.pips import DiePredictions, predict_dice
from scorer.vision.dandelions.parameters import DiceParameters


def classify_proposals(pyramid: Pyramid, proposals: Array, params: DiceParameters) -> DiePredictions:
    """What stands at each proposal, with test-time augmentation, centred, wherever one crop leaves doubt."""
    first = predict_dice(pyramid, proposals[:, :2], proposals[:, 2])
    hopeful = (first.objectness > params.hopeless) | (proposals[:, 3] > params.strong_proposal)
    dice, scores = first[hopeful], proposals[hopeful, 3]
    again = (dice.confidence < params.settled) | (scores < params.strong_proposal)
    augmented = [
        predict_dice(pyramid, dice.at[again], dice.size[again] * zoom, angle) for angle, zoom in params.augmentations
    ]
    for name, values in vars(dice).items() if augmented else ():
        values[again] = np.mean([getattr(one, name) for one in augmented], axis=0)
    return dice.weighted((scores / params.neutral_score) ** params.score_power)


def distinct(dice: DiePredictions, params: DiceParameters) -> DiePredictions:
    """Non-maximum suppression: one prediction for each die, the surest first."""
    dice = dice[dice.objectness > params.hopeless]
    distances = np.linalg.norm(dice.at[:, None] - dice.at, axis=2)
    close = distances < params.min_spacing * np.maximum(dice.size[:, None], dice.size)
    kept: list[int] = []
    for index in np.argsort(-dice.confidence):
        if not close[index, kept].any():
            kept.append(int(index))
    return dice[np.array(kept, int)]
