"""From the analysis of a photo to its reading."""

from scorer.rules.flower import Die
from scorer.vision.dandelions.analysis import Analysis
from scorer.vision.dandelions.cards.outlines import Cards, standing_on
from scorer.vision.dandelions.cards.shapes import centroid
from scorer.vision.dandelions.classify.numbers import Numbering
from scorer.vision.dandelions.quality import photo_warnings
from scorer.vision.dandelions.result import FlowerReading, SeenCard, SeenDie, to_point


def _seen_cards(cards: Cards, numbering: Numbering, scale: float) -> tuple[SeenCard, ...]:
    seen = (
        SeenCard(
            value=value,
            at=to_point((centroid(outline) * scale).round(1)),
            outline=tuple(map(to_point, (outline * scale).round(1))),
            unsure=not numbering.sure,
        )
        for value, outline in zip(numbering.values, cards.outlines, strict=True)
    )
    return tuple(sorted(seen, key=lambda card: card.value))


def assemble_reading(analysis: Analysis, scale: float) -> FlowerReading:
    """`scale` takes the pixels that were read to those of the photo at full size."""
    predictions, colours, unsure = analysis.dice.predictions, analysis.dice.colours, analysis.dice.unsure
    gardens: list[int | None] = [None] * len(predictions)
    cards: tuple[SeenCard, ...] = ()
    if analysis.cards and analysis.numbering:
        cards = _seen_cards(analysis.cards, analysis.numbering, scale)
        places, astride = standing_on(analysis.cards, predictions.feet, predictions.size)
        gardens = [analysis.numbering.values[place] if place >= 0 else None for place in places]
        unsure = unsure | astride
    dice = tuple(
        SeenDie(
            die=Die(colour=colours[index], value=int(predictions.values[index]), garden=gardens[index]),
            at=to_point((predictions.at[index] * scale).round(1)),
            size=round(float(predictions.size[index]) * scale, 1),
            unsure=bool(unsure[index]),
            foot=to_point((predictions.feet[index] * scale).round(1)),
        )
        for index in sorted(range(len(predictions)), key=lambda index: (gardens[index] or 0, colours[index]))
    )
    return FlowerReading(dice=dice, cards=cards, warnings=photo_warnings(analysis))
