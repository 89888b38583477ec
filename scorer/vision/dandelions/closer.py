"""A closer photo of a part of the flower, which adds to the reading of the whole."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np
import scipy  # loads its optimisers on first use

from scorer.deck import Deck
from scorer.errors import InputError
from scorer.rules.flower import DICE_PER_COLOUR, Die
from scorer.vision.common.arrays import Array, Points
from scorer.vision.common.extent import Extent
from scorer.vision.common.geometry import project, shift
from scorer.vision.common.registration import homographies
from scorer.vision.common.threads import one_blas_thread
from scorer.vision.dandelions.beliefs import NO_CARD, Choice, DieBeliefs, possible
from scorer.vision.dandelions.cards.outlines import card_probabilities
from scorer.vision.dandelions.parameters import PARAMS, CloserParameters, DandelionsParameters
from scorer.vision.dandelions.pipeline import read_dice
from scorer.vision.dandelions.quality import CUT_OFF, CUT_SHORT, HARD_TO_READ, TOO_BRIGHT
from scorer.vision.dandelions.result import FlowerReading, Point, SeenDie, to_point
from scorer.vision.photo.decode import Photo

_MENDED = CUT_OFF, CUT_SHORT, HARD_TO_READ, TOO_BRIGHT  # by whole sets of plain dice


class BothPhotos(NamedTuple):
    photo: Photo
    offset: Point  # where the first photo's corner lies in it
    reading: FlowerReading  # in its pixels
    numbers: Mapping[int, int]  # the new number of each die; only those of the faint ones change


def _feet(dice: Sequence[SeenDie]) -> Points:
    return np.reshape([seen.foot or seen.at for seen in dice], (-1, 2))


def _pairs(own: Sequence[SeenDie], feet: Points, params: CloserParameters) -> dict[int, int]:
    """Which of `feet` each of `own` is. Only a die's foot lies in the plane that the homography holds for."""
    apart = np.linalg.norm(_feet(own)[:, None] - feet, axis=2) / np.reshape([seen.size for seen in own], (-1, 1))
    rows, cols = scipy.optimize.linear_sum_assignment(np.minimum(apart, params.same_die) ** 2)
    return {int(row): int(col) for row, col in zip(rows, cols, strict=True) if apart[row, col] < params.same_die}


def _fit(
    first: Photo, own: Sequence[SeenDie], second: Photo, near: Sequence[SeenDie], params: CloserParameters
) -> Array | None:
    """The homography from the closer photo to the first, both at full size. Cards may share their art, and another
    game has the same cards, so the dice decide.
    """
    best, most, extent = None, params.min_agreeing - 1, Extent(second.pixels)
    for to_second in homographies(first.pixels, second.pixels, params.tried) if own and near else ():
        matrix = np.diag([first.scale, first.scale, 1]) @ np.linalg.pinv(to_second) / (second.scale, second.scale, 1)
        pairs = _pairs(own, project(matrix, _feet(near)), params)
        in_view = extent.shows(project(to_second, _feet(own) / first.scale))
        alike = sum(
            own[one].die.value == near[other].die.value or own[one].hard_to_read for one, other in pairs.items()
        )
        if alike > most and alike >= params.min_share * in_view.sum():
            best, most = matrix, alike
    return best


def _better(
    one: Mapping[Choice, float], other: Mapping[Choice, float], params: CloserParameters
) -> dict[Choice, float]:
    """A mean, weighted towards the surer. Two photos may err in the same way, so the two are never multiplied."""
    weight, rest = (1 / (1 + params.least_doubt - max(each.values())) for each in (one, other))
    return possible(
        {key: (weight * one.get(key, 0) + rest * other.get(key, 0)) / (weight + rest) for key in {**one, **other}}
    )


def _decided(seen: SeenDie, beliefs: DieBeliefs) -> SeenDie:
    def likeliest(choices: Mapping[Choice, float]) -> Choice:
        return max(choices, key=choices.__getitem__)

    die = Die(likeliest(beliefs.colours), likeliest(beliefs.values), likeliest(beliefs.gardens) or None)
    return replace(seen, die=die, beliefs=beliefs)


def _moved(
    near: Sequence[SeenDie], matrix: Array, reading: FlowerReading, shown: Array, params: DandelionsParameters
) -> list[SeenDie]:
    """The dice of the closer photo, with the places, cards and colours of the first, whose size is `shown`."""
    own, feet, players = reading.dice, project(matrix, _feet(near)), reading.position.colours
    votes = defaultdict[str, Counter[str]](Counter)  # the light differs, so the dice that both show name the sets
    for one, other in _pairs(own, feet, params.closer).items():
        votes[near[other].die.colour][own[one].die.colour] += 1
    nearest = [own[index] for index in np.linalg.norm(feet[:, None] - _feet(own), axis=2).argmin(1)]
    cards = tuple(np.array(card.outline) for card in reading.cards)
    # Beyond the first photo the outlines are cut, so a die there belongs to the nearest part that shows.
    places = card_probabilities(cards, feet.clip(0, shown), np.array([one.size for one in nearest]), params.cards)
    moved = []
    for seen, foot, neighbour, place in zip(near, feet, nearest, places, strict=True):
        assert seen.beliefs
        named = votes[seen.die.colour]
        weights = np.array([named[name] + (name == seen.die.colour) + params.closer.any_colour for name in players])
        if (foot != foot.clip(0, shown)).any():
            place = place + params.closer.unseen_card * (1 / len(place) - place)
        beliefs = replace(
            seen.beliefs,
            colours=possible(dict(zip(players, weights / weights.sum(), strict=True))),
            gardens=possible(dict(zip((*(card.value for card in reading.cards), NO_CARD), place, strict=True))),
        )
        at = to_point((foot + neighbour.at - _feet([neighbour])[0]).round(1))
        moved.append(_decided(SeenDie(seen.die, at, neighbour.size, to_point(foot.round(1))), beliefs))
    return moved


def _merged(own: SeenDie, near: SeenDie, params: CloserParameters) -> SeenDie:
    if not (own.beliefs and near.beliefs):
        return own
    beliefs = replace(
        own.beliefs,
        there=max(own.beliefs.there, near.beliefs.there),
        values=_better(own.beliefs.values, near.beliefs.values, params),
        colours=_better(own.beliefs.colours, near.beliefs.colours, params),
    )
    return _decided(own, beliefs)


def _extended(first: Photo, second: Photo, matrix: Array, new: Sequence[SeenDie]) -> tuple[Photo, Point]:
    """The `first` photo with each `new` die copied in from the `second`, and how far it moved to make room for them."""
    if not new:
        return first, (0, 0)
    at, reach = np.array([seen.at for seen in new]) / first.scale, 1.2 * max(seen.size for seen in new) / first.scale
    size = np.array(first.pixels.shape[1::-1])
    left, top = offset = np.ceil((reach - at.min(0)).clip(0, size)).astype(int)
    width, height = (np.maximum(size, np.ceil(at.max(0) + reach).clip(0, 2 * size)).astype(int) + offset).tolist()
    warp = (
        shift(left, top) @ np.diag([1 / first.scale, 1 / first.scale, 1]) @ matrix @ np.diag([second.scale] * 2 + [1])
    )
    pixels, shown = cv2.warpPerspective(second.pixels, warp, (width, height)), np.zeros((height, width), np.uint8)
    shown[top : top + size[1], left : left + size[0]] = 1
    for x, y in at + offset:
        cv2.circle(shown, (round(x), round(y)), round(reach), 0, -1)
    own = np.pad(first.pixels, ((top, height - top - size[1]), (left, width - left - size[0]), (0, 0)))
    return replace(first, pixels=np.where(shown[..., None], own, pixels)), to_point(offset * first.scale)


@one_blas_thread()
def read_with(
    first: Photo, reading: FlowerReading, second: Photo, deck: Deck, params: DandelionsParameters = PARAMS
) -> BothPhotos:
    """The `reading` of the `first` photo, with each die from the photo that shows it best. New dice come last."""
    near: Sequence[SeenDie] = read_dice(second, deck, params) if reading.cards else ()
    if (matrix := _fit(first, reading.dice, second, near, params.closer)) is None:
        raise InputError(
            f"{second.name} fits nowhere on the flower in {first.name}, so nothing has changed; "
            "take it so that both show the same card with some of its dice."
        )
    near = _moved(near, matrix, reading, np.array(first.pixels.shape[1::-1]) * first.scale, params)
    pairs = _pairs(reading.dice, _feet(near), params.closer)
    dice = [_merged(own, near[pairs[n]], params.closer) if n in pairs else own for n, own in enumerate(reading.dice)]
    new, counts = list[SeenDie](), Counter(seen.die.colour for seen in dice)
    others = [seen for n, seen in enumerate(near) if n not in pairs.values() and seen.die.garden]
    for seen in sorted(others, key=lambda seen: -seen.beliefs.there if seen.beliefs else 0):
        if counts[seen.die.colour] < DICE_PER_COLOUR:  # a twelfth is a printed die, or the side of another
            counts[seen.die.colour] += 1
            new.append(seen)
    found = _pairs(reading.faint, _feet(new), params.closer)
    faint = [n for n in range(len(reading.faint)) if n not in found]
    numbers = found | {old: len(new) + place for place, old in enumerate(faint)}
    both = replace(reading, dice=(*dice, *new), faint=tuple(reading.faint[n] for n in faint))
    if not both.position.miscounts() and sum(seen.hard_to_read for seen in both.dice) <= params.warnings.many_unsure:
        both = replace(both, warnings=tuple(warning for warning in both.warnings if warning not in _MENDED))
    kept = {number: number for number in range(len(dice))}
    photo, offset = _extended(first, second, matrix, new)
    return BothPhotos(
        photo, offset, both.shifted(offset), kept | {len(dice) + old: len(dice) + now for old, now in numbers.items()}
    )
