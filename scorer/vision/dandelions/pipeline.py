"""From a photo to the flower in it: find the cards, detect and count the dice, number the cards."""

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
from scorer.vision.dandelions.parameters import PARAMS
from scorer.vision.dandelions.result import FlowerReading
from scorer.vision.dandelions.sharpness import sharpness
from scorer.vision.dandelions.taps import card_at, number_cards
from scorer.vision.photo.decode import Photo

__all__ = ["ContradictionError", "card_at", "flower_evidence", "number_cards", "read", "stages", "teach"]


@one_blas_thread()
def read(photo: Photo, deck: Deck) -> list[FlowerReading]:
    """The one flower in `photo`. Dice without cards and cards without dice are read too."""
    analysis = _analyse(photo, deck)
    if not analysis.shows_the_game:
        raise InputError(
            f"{photo.name} shows no dice and no Dandelions cards; "
            "photograph the whole flower from above, or choose the other game."
        )
    return [assemble_reading(analysis, photo.scale)]


@one_blas_thread()
def stages(photo: Photo, deck: Deck) -> dict[str, Pixels]:
    """A picture of each stage, by name, even if the photo cannot be read."""
    analysis = _analyse(photo, deck)
    return draw_stages(photo.pixels, analysis, assemble_reading(analysis, 1))


@one_blas_thread()
def flower_evidence(photo: Photo) -> float:
    """How surely `photo` shows the five cards as a flower, from 0 to 1. It takes a small part of a reading's time."""
    return flower_score(quick_segmentation(Pyramid(photo.pixels)))


def _analyse(photo: Photo, deck: Deck) -> Analysis:
    pyramid, gallery = Pyramid(photo.pixels), load_gallery(deck)
    maps = segment_cards(pyramid)
    cards = find_cards(maps)
    proposals, numbers = propose_in_photo(pyramid, cards)
    detected = distinct(classify_proposals(pyramid, proposals))
    dice = count_dice(pyramid, detected, cards, gallery.hues)
    if cards and not dice.complete:
        proposals, numbers = propose_in_flower(pyramid, cards, detected)
        dice = count_dice(pyramid, distinct(detected + classify_proposals(pyramid, proposals)), cards, gallery.hues)
    numbering = classify_cards(pyramid, cards, numbers, dice.predictions, gallery.templates) if cards else None
    if maps and cards and numbering and not (numbering.sure or _in_play(maps, cards, dice)):
        cards, numbering, dice = None, None, count_dice(pyramid, detected, None, gallery.hues)
    return Analysis(
        size=pyramid.size,
        maps=maps,
        cards=cards,
        proposals=proposals,
        dice=dice,
        numbering=numbering,
        sharpness=sharpness(pyramid, cards, dice.predictions),
    )


def _in_play(maps: CardHeatmaps, cards: Cards, dice: CountedDice) -> bool:
    """Five shapes in a ring are not yet the game, and anything round can be cut into five."""
    plain = cards.clear or flower_score(maps) > PARAMS.cards.min_cut_flower
    return dice.complete or (dice.playing and plain)
