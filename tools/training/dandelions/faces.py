"""The two networks that read one small picture: a die's pips, or a card's number."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from scorer.rules.flower import CARD_VALUES
from scorer.vision.common.arrays import Array, Pixels
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.dandelions.classify.numbers import NUMBERS
from scorer.vision.dandelions.classify.pips import PIPS, predict_dice
from scorer.vision.dandelions.views import CROP, SPAN, standardise
from tools.generator.dandelions.closeup import Closeup
from tools.generator.paint import heading
from tools.training.common import Residual, as_batch, conv
from tools.training.dandelions.augment import random_steps, recolour
from tools.training.dandelions.run import Run

BATCH = 64
REAL_SHARE, MIRRORED_SHARE = 0.11, 0.2
Example = tuple[Pixels, int, Array]  # picture, class, measures (NaN where unknown)
_UNKNOWN = np.full(5, np.nan)


def _network(outputs: int, first: int, second: int, third: int) -> nn.Module:
    layers = [conv(3, first, 2, 5), Residual(first), conv(first, second, 2), Residual(second)]
    layers += [conv(second, third, 2), Residual(third), conv(third, 32, size=1)]
    dense = [nn.Flatten(), nn.Linear(32 * (CROP // 8) ** 2, 128, bias=False), nn.BatchNorm1d(128), nn.ReLU()]
    return nn.Sequential(*layers, *dense, nn.Linear(128, outputs))


def _elsewhere(rng: np.random.Generator, shot: Closeup, things: Array, decoys: Array, clear: float) -> Array:
    """A place and size where none of `things` is: on a decoy, just beside one of them, or anywhere."""
    while True:
        kind, size = rng.random(), (rng.choice(things)[2] if len(things) else 30) * np.exp(rng.normal(0, 0.25))
        at = rng.random(2) * shot.picture.shape[1::-1]
        if kind < 0.55 and len(decoys):
            *at, size = rng.choice(decoys)[:3] + rng.normal(0, 2, 3)
            size = max(size, 12)
        elif kind < 0.85 and len(things) and clear < 1:
            thing = rng.choice(things)
            side = thing[4:6] * 0.9 if rng.random() < 0.5 and np.isfinite(thing[4]) else 0
            at = thing[:2] + side + heading(rng.uniform(0, 7)) * thing[2] * rng.uniform(0, 0.9)
        if (np.linalg.norm(things[:, :2] - at, axis=1) > clear * things[:, 2]).all():
            return np.array([*at, size])


def _die_example(rng: np.random.Generator, shot: Closeup, pyramid: Pyramid) -> Example:
    real, die = shot.real, rng.choice(shot.dice)
    if rng.random() < 0.3:
        decoys = np.concatenate([shot.decoys, shot.numbers[:1, :3]])
        *at, size = _elsewhere(rng, shot, shot.dice, decoys, 0.8 if real else 0.52)
        return pyramid.affine_view(at, random_steps(rng, size * SPAN / CROP, shot.tilt), CROP, CROP), 0, _UNKNOWN
    size, shift = die[2] * np.exp(rng.normal(0, 0.13)), np.clip(rng.normal(0, 0.06 if real else 0.1, 2), -0.24, 0.24)
    steps = random_steps(rng, size * SPAN / CROP, shot.tilt)
    moves = np.array([-shift * die[2], die[4:6]]) @ np.linalg.inv(steps).T * SPAN / CROP
    measures = _UNKNOWN if real else np.array([*moves[0], np.log(die[2] / size), *moves[1]])
    return pyramid.affine_view(die[:2] + shift * die[2], steps, CROP, CROP), int(die[3]), measures


def _number_example(rng: np.random.Generator, shot: Closeup, pyramid: Pyramid, mirrors: bool) -> Example:
    number = rng.choice(shot.numbers)
    if rng.random() < 0.22 or number[4] > 0.6:
        decoys = np.concatenate([shot.decoys, shot.dice[:3, :3]])
        *at, size = _elsewhere(rng, shot, shot.numbers[shot.numbers[:, 4] < 0.8], decoys, 1)
        return pyramid.affine_view(at, random_steps(rng, size * SPAN / CROP), CROP, CROP), 0, _UNKNOWN
    steps = random_steps(rng, number[2] * np.exp(rng.normal(0, 0.14)) * SPAN / CROP, mirror=False)
    picture = pyramid.affine_view(number[:2] + rng.normal(0, 0.07, 2) * number[2], steps, CROP, CROP)
    picture = 255 - picture if rng.random() < 0.2 else picture
    if mirrors and number[3] in (2, 5) and rng.random() < MIRRORED_SHARE:  # each would pass for the other
        return picture[::-1].copy(), 0, _UNKNOWN
    return picture, 1 + CARD_VALUES.index(int(number[3])), _UNKNOWN


def _fit(
    run: Run, model: nn.Module, name: str, classes: int, draw: Callable[[np.random.Generator, bool], Example]
) -> None:
    """`draw` is told whether the example is for validation."""

    def losses(step: int) -> dict[str, Tensor]:
        rng = np.random.default_rng([4, step])
        pictures, labels, measures = zip(*(draw(rng, step >= run.steps) for _ in range(BATCH)), strict=True)
        answers = model(as_batch(standardise(np.array([recolour(rng, picture) for picture in pictures])))).float()
        parts = {"class": functional.cross_entropy(answers[:, :classes], torch.tensor(labels), label_smoothing=0.01)}
        if answers.shape[1] > classes:
            wanted = torch.tensor(np.array(measures), dtype=torch.float32)
            errors = (answers[:, classes:] - wanted.nan_to_num()).abs() * wanted.isfinite()
            parts["measures"] = 3 * run.measures * errors.mean()
        return parts

    run.fit(name, model, losses, 4e-3, CROP)


def train_pips(run: Run, drawn: Sequence[Closeup], real: Sequence[Closeup], held_out: Sequence[Closeup]) -> None:
    # Each shot is listed once for each of its dice, so that all dice are seen equally often.
    *pools, validation = (
        [pair for shot in shots for pair in [(shot, Pyramid(shot.picture))] * len(shot.dice)]
        for shots in (drawn, real or drawn, held_out)
    )

    def draw(rng: np.random.Generator, validating: bool) -> Example:
        pool = validation if validating else pools[int(rng.random() < REAL_SHARE)]
        return _die_example(rng, *pool[rng.integers(len(pool))])

    _fit(run, _network(12, 32, 64, 96), PIPS, 7, draw)


def train_numbers(run: Run, drawn: Sequence[Closeup], held_out: Sequence[Closeup]) -> None:
    pools = [[(shot, Pyramid(shot.picture)) for shot in shots] for shots in (drawn, held_out)]

    def draw(rng: np.random.Generator, validating: bool) -> Example:
        pool = pools[validating]
        return _number_example(rng, *pool[rng.integers(len(pool))], run.look_alikes)

    _fit(run, _network(6, 16, 32, 64), NUMBERS, 6, draw)


def centre_on_top_faces(shot: Closeup) -> Closeup:
    """A real photo with each die moved from its box's middle to where the trained pips network sees its top face."""
    pyramid, dice = Pyramid(shot.picture), shot.dice.copy()
    for _ in range(2):
        predictions = predict_dice(pyramid, dice[:, :2], dice[:, 2])
        agreed = predictions.probabilities.argmax(1) == dice[:, 3]
        dice[agreed, :2], dice[agreed, 2] = predictions.at[agreed], predictions.size[agreed]
    return replace(shot, dice=dice)
