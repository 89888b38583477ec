"""Each card's value: the order that best fits the printed numbers and the taught art together."""

from dataclasses import replace

import numpy as np

from scorer.rules.flower import CARD_VALUES
from scorer.vision.common.arrays import Array
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.dandelions.cards.frames import card_frames
from scorer.vision.dandelions.cards.outlines import Cards
from scorer.vision.dandelions.classify.matching import Spectra, covered_by, describe_cards, match_cards
from scorer.vision.dandelions.classify.numbers import Numbering, choose_values, order_scores, read_numbers
from scorer.vision.dandelions.classify.pips import DiePredictions
from scorer.vision.dandelions.parameters import DandelionsParameters


def classify_cards(
    pyramid: Pyramid,
    cards: Cards,
    numbers: Array,
    dice: DiePredictions,
    templates: list[Spectra],
    params: DandelionsParameters,
) -> Numbering:
    """`numbers` are the finder's proposals of printed numbers."""
    frames = card_frames(cards.outlines)
    hidden = covered_by(dice.at, dice.feet, dice.size)
    art = describe_cards(pyramid, cards.outlines, frames, hidden) if templates else np.zeros(0)

    def evidence(mirrored: bool) -> tuple[Array, bool]:
        """And whether the taught art tells the cards apart."""
        taught = (
            match_cards(art[:, ::-1] if mirrored else art, templates, params.matching)
            if templates
            else np.zeros((5, 5))
        )
        second, best = np.sort(order_scores(taught))[-2:]
        if best - second > params.numbers.decisive and not mirrored:
            return taught, True
        printed = read_numbers(pyramid, cards.outlines, frames, numbers, mirrored, params.numbers)
        return taught + printed, bool(best - second > params.numbers.told)

    plain, known = evidence(mirrored=False)
    numbering = choose_values(plain, params.numbers)
    if numbering.others[CARD_VALUES] <= params.numbers.unmirrored:
        in_mirror, known_in_mirror = evidence(mirrored=True)
        numbering, known = choose_values(plain, params.numbers, in_mirror), known or known_in_mirror
    return replace(numbering, taught=known)
