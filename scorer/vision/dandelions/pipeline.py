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
from scorer.vision.dandelions.detect.count_prior import CountedDice, count_dice
from scorer.vision.dandelions.detect.dice import classify_proposals, distinct
from scorer.vision.dandelions.detect.proposals import propose_in_flower, propose_in_photo
from scorer.vision.dandelions.learn.gallery import load_gallery
from scorer.vision.dandelions.learn.teaching import teach
from scorer.vision.dandelions.parameters import PARAMS, CardParameters, DandelionsParameters, DiceParameters
from scorer.vision.dandelions.result import FlowerReading
from scorer.vision.dandelions.sharpness import sharpness
from scorer.vision.photo.decode import Photo

__all__ = ["ContradictionError", "flower_evidence", "read", "stages", "teach"]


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
    cards = find_cards(maps, params.cards)
    proposals, numbers = propose_in_photo(pyramid, params.proposals, cards)
    detected = distinct(classify_proposals(pyramid, proposals, params.dice), params.dice)
    dice = count_dice(pyramid, detected, cards, gallery.hues, params)
    if cards and not dice.complete and params.proposals.second_search:
        proposals, numbers = propose_in_flower(pyramid, cards, detected, params)
        both = distinct(detected + classify_proposals(pyramid, proposals, params.dice), params.dice)
        dice = count_dice(pyramid, both, cards, gallery.hues, params)
    numbering = classify_cards(pyramid, cards, numbers, dice.predictions, gallery.templates, params) if cards else None
    if maps and cards and numbering and not (numbering.sure or _in_play(maps, cards, dice, params.cards)):
        cards, numbering, dice = None, None, count_dice(pyramid, detected, None, gallery.hues, params)
    return Analysis(
        size=pyramid.size,
        maps=maps,
        cards=cards,
        proposals=proposals,
        dice=dice,
        numbering=numbering,
        sharpness=sharpness(pyramid, cards, dice.predictions),
    )


def _in_play(maps: CardHeatmaps, cards: Cards, dice: CountedDice, params: CardParameters) -> bool:
    """Five shapes in a ring are not yet the game, and anything round can be cut into five."""
    plain = cards.clear or flower_score(maps, params) > params.min_cut_flower
    return dice.complete or (dice.playing and plain)


def _shows_the_game(analysis: Analysis, params: DiceParameters) -> bool:
    """Without the cards the dice must be plain, since any busy picture has a few things that look like one."""
    objectness = analysis.dice.predictions.objectness
    if analysis.cards or not len(objectness):
        return bool(analysis.cards)
    many = np.median(objectness) > params.alone_median
    return bool(objectness.max() > (params.alone_best if many else params.alone_plain))
