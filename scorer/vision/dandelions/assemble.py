"""From the analysis of a photo to its reading."""

import numpy as np

from scorer.rules.flower import Die
from scorer.vision.common.probability import logit, sigmoid, softmax
from scorer.vision.dandelions.analysis import Analysis
from scorer.vision.dandelions.beliefs import NO_CARD, DieBeliefs, possible
from scorer.vision.dandelions.cards.outlines import Cards, card_probabilities
from scorer.vision.dandelions.cards.shapes import centroid
from scorer.vision.dandelions.classify.colours import Colouring
from scorer.vision.dandelions.classify.numbers import Numbering
from scorer.vision.dandelions.classify.pips import DiePredictions
from scorer.vision.dandelions.parameters import CardParameters, DandelionsParameters
from scorer.vision.dandelions.quality import photo_warnings
from scorer.vision.dandelions.result import FlowerReading, SeenCard, SeenDie, to_point


def _seen_cards(cards: Cards, numbering: Numbering, scale: float) -> tuple[SeenCard, ...]:
    seen = (
        SeenCard(
            value=value,
            at=to_point((centroid(outline) * scale).round(1)),
            outline=tuple(map(to_point, (outline * scale).round(1))),
        )
        for value, outline in zip(numbering.values, cards.outlines, strict=True)
    )
    return tuple(sorted(seen, key=lambda card: card.value))


def _gardens(analysis: Analysis, dice: DiePredictions, params: CardParameters) -> list[dict[int, float]]:
    if not (analysis.cards and analysis.numbering):
        return [{NO_CARD: 1.0} for _ in range(len(dice))]
    values = (*analysis.numbering.values, NO_CARD)
    return [
        possible(dict(zip(values, row, strict=True)))
        for row in card_probabilities(analysis.cards.outlines, dice.feet, dice.size, params)
    ]


def _seen_dice(
    analysis: Analysis, dice: DiePredictions, colouring: Colouring, scale: float, params: DandelionsParameters
) -> tuple[SeenDie, ...]:
    # Temperature scaling (Guo and others, 2017).
    pips = softmax(np.log(dice.probabilities[:, 1:]) * params.dice.sharpening) if len(dice) else np.zeros((0, 6))
    there, seen = sigmoid(logit(dice.objectness) * params.dice.sharpening), []
    for index, gardens in enumerate(_gardens(analysis, dice, params.cards)):
        colour, value = colouring.names[index], int(dice.values[index])
        garden = max(gardens, key=gardens.__getitem__)
        beliefs = DieBeliefs(
            there=round(float(there[index]), 5),
            values=possible(dict(enumerate(pips[index], 1))),
            colours=possible(colouring.probabilities[index]),
            gardens=gardens,
        )
        seen.append(
            SeenDie(
                die=Die(colour=colour, value=value, garden=garden or None),
                at=to_point((dice.at[index] * scale).round(1)),
                size=round(float(dice.size[index]) * scale, 1),
                foot=to_point((dice.feet[index] * scale).round(1)),
                beliefs=beliefs,
            )
        )
    return tuple(sorted(seen, key=lambda one: (one.die.garden or 0, one.die.colour)))


def assemble_reading(analysis: Analysis, scale: float, params: DandelionsParameters) -> FlowerReading:
    """`scale` takes the pixels that were read to those of the photo at full size."""
    counted, numbering = analysis.dice, analysis.numbering
    dice = _seen_dice(analysis, counted.predictions, counted.colouring, scale, params)
    unsure = sum(seen.hard_to_read for seen in dice)
    warnings = photo_warnings(analysis.pyramid, analysis.cards, counted, unsure, params.warnings)
    known = bool(numbering and numbering.taught and not warnings)
    return FlowerReading(
        dice=dice,
        cards=_seen_cards(analysis.cards, numbering, scale) if analysis.cards and numbering else (),
        warnings=warnings,
        faint=_seen_dice(analysis, counted.faint, counted.faint_colouring, scale, params),
        numberings=numbering.others if numbering else {},
        namings=counted.colouring.namings,
        known_cards=known,
        known_colours=counted.colouring.taught if known else (),
    )
