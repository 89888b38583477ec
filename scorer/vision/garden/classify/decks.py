"""Which deck classifies a photo: the player's own, unless these are the cards of the samples."""

from collections.abc import Sequence

import numpy as np

from scorer.bundled import templates_folder
from scorer.deck import Deck
from scorer.rules.garden import Cell
from scorer.vision.common.arrays import Pixels
from scorer.vision.garden.classify.fusion import Classification, classify_plots
from scorer.vision.garden.learn.loading import load_gallery
from scorer.vision.garden.parameters import PARAMS


def classify_by_deck(views: Pixels, cells: Sequence[Cell], deck: Deck) -> Classification:
    gallery = load_gallery(deck)
    own = classify_plots(views, cells, gallery, deck.side_by_side) if gallery else None
    if not own or own.p_match.mean() < PARAMS.fusion.few_matched:
        bundled = load_gallery(Deck(templates_folder()))
        if bundled and np.median(bundled.best_similarity(views[::4])) > PARAMS.fusion.bundled_similarity:
            return classify_plots(views, cells, bundled, side_by_side=False)
    return own or classify_plots(views, cells, None, deck.side_by_side)
