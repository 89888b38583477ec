"""From a photo to the flower in it: find the cards, detect and count the dice, number the cards."""

import numpy as np

from scorer.deck import Deck
from scorer.errors import ContradictionError, InputError
from scorer.vision.common.arrays import Pixels
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.common.threads import one_blas_thread
from scorer.vision.dandelions.analysis import Analysis
from scorer.vision.dandelions.annotate import draw_stages
from scorer.vision.dandelions.assemble import assemble_reading
from scorer.vision.dandelions.cards.outlines import Cards, find_cards
from scorer.vision.dandelions.cards.segmentation import CardHeatmaps, flower_score, quick_segmentation, segment_cards
from scorer.vision.dandelions.classify.values import classify_cards
from scorer.vision.dandelions.detect.count_prior import count_dice
from scorer.vision.dandelions.detect.dice import classify_proposals, distinct
from scorer.vision.dandelions.detect.proposals import propose_in_flower, propose_in_photo
from scorer.vision.dandelions.learn.gallery import FlowerGallery, load_gallery
from scorer.vision.dandelions.learn.teaching import teach
from scorer.vision.dandelions.parameters import PARAMS, DandelionsParameters, DiceParameters
from scorer.vision.dandelions.result import FlowerReading, SeenDie
from scorer.vision.photo.decode import Photo

__all__ = ["ContradictionError", "flower_evidence", "read", "read_dice", "stages", "teach"]


@one_blas_thread()
def read(photo: Photo, deck: Deck, params: DandelionsParameters = PARAMS) -> list[FlowerReading]:
    """The one flower in `photo`. Dice without cards and cards without dice are read too."""
    analysis = _analyse(photo, deck, params)
    if not _shows_the_game(analysis, params.dice):
        raise InputError(
            f"{photo.name} shows no dice and no Dandelions cards; "
            "photograph the whole flower from above, or choose the other game."
        )
    return [assemble_reading(analysis, photo.scale, params)]


@one_blas_thread()
def read_dice(photo: Photo, deck: Deck, params: DandelionsParameters = PARAMS) -> tuple[SeenDie, ...]:
    """The dice alone, in a photo of a part of the flower."""
    analysis = _with_cards(Pyramid(photo.pixels), None, None, load_gallery(deck, params), params)
    return assemble_reading(analysis, photo.scale, params).dice


@one_blas_thread()
def stages(photo: Photo, deck: Deck, params: DandelionsParameters = PARAMS) -> dict[str, Pixels]:
    """A picture of each stage, by name, even if the photo cannot be read."""
    analysis = _analyse(photo, deck, params)
    return draw_stages(photo.pixels, analysis, assemble_reading(analysis, 1, params))


@one_blas_thread()
def flower_evidence(photo: Photo, params: DandelionsParameters = PARAMS) -> float:
    """How surely `photo` shows the five cards as a flower, from 0 to 1. It takes a small part of a reading's time."""
    return flower_score(quick_segmentation(Pyramid(photo.pixels), params.cards), params.cards)


def _analyse(photo: Photo, deck: Deck, params: DandelionsParameters) -> Analysis:
    pyramid, gallery = Pyramid(photo.pixels), load_gallery(deck, params)
    maps = segment_cards(pyramid, params.cards)

    first = _with_cards(pyramid, maps, find_cards(pyramid, maps, params.cards), gallery, params)
    return first if not first.cards or _are_cards(first) else _with_cards(pyramid, maps, None, gallery, params)


def _with_cards(
    pyramid: Pyramid,
    maps: CardHeatmaps | None,
    cards: Cards | None,
    gallery: FlowerGallery,
    params: DandelionsParameters,
) -> Analysis:
    """The dice and the cards' values, supposing those `cards`."""
    proposals, numbers = propose_in_photo(pyramid, params.proposals, cards)
    detected = distinct(classify_proposals(pyramid, proposals, params.dice), params.dice)
    dice = count_dice(pyramid, detected, cards, gallery.colours, params)
    if cards and not dice.complete and params.proposals.second_search:
        proposals, numbers = propose_in_flower(pyramid, cards, detected, params)
        both = distinct(detected + classify_proposals(pyramid, proposals, params.dice), params.dice)
        dice = count_dice(pyramid, both, cards, gallery.colours, params)
    numbering = classify_cards(pyramid, cards, numbers, dice.predictions, gallery.templates, params) if cards else None
    return Analysis(pyramid, maps, cards, proposals, dice, numbering)


def _are_cards(found: Analysis) -> bool:
    """Anything round can be cut into five, and heaps of dice pass for cards. So it takes three points: one for each
    card that shows its value, two for a plain flower, and two for a game's dice, or one if no dice could mislead.
    """
    assert found.cards and found.numbering
    dice = 2 if found.dice.playing else not len(found.dice.predictions)
    return found.numbering.legible + 2 * found.cards.plain + dice >= 3


def _shows_the_game(analysis: Analysis, params: DiceParameters) -> bool:
    """Without the cards the dice must be plain, since any busy picture has a few things that look like one."""
    objectness = analysis.dice.predictions.objectness
    if analysis.cards or not len(objectness):
        return bool(analysis.cards)
    many = np.median(objectness) > params.alone_median
    return bool(objectness.max() > (params.alone_best if many else params.alone_plain))
