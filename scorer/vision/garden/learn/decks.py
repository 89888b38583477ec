"""Which deck classifies a photo: the player's own, unless these are another edition's cards or the samples'."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from scorer.bundled import templates_folder
from scorer.deck import Deck
from scorer.rules.garden import GARDEN_GAME, Cell
from scorer.vision.common.arrays import Pixels, at_most
from scorer.vision.garden.classify.fusion import Classification, classify_plots
from scorer.vision.garden.classify.gallery import Gallery
from scorer.vision.garden.classify.matching import Templates
from scorer.vision.garden.labels import KINDS
from scorer.vision.garden.learn.lessons import lesson_views
from scorer.vision.garden.learn.loading import load_gallery
from scorer.vision.garden.parameters import DeckParameters, EditionParameters, GardenParameters


@cache
def _bundled_templates() -> Templates:
    """Enough to tell the samples from other photos, which then never wait for the networks to study the samples."""
    return Templates(np.concatenate([lesson_views(lesson) for lesson in Deck(templates_folder()).lessons(GARDEN_GAME)]))


@cache
def _bundled_gallery(params: GardenParameters) -> Gallery | None:
    return load_gallery(Deck(templates_folder()), params)


def _mirrored(views: Pixels) -> Pixels:
    return np.ascontiguousarray(views[:, :, ::-1])


def _similarity(views: Pixels, templates: Templates, enough: float, params: DeckParameters) -> tuple[float, bool]:
    """How well the photo's plots match taught ones, and whether that is in a mirror, as a front camera saves it."""
    sample = at_most(params.sample, views)
    plain = float(np.mean(templates.best_similarity(sample)))
    if plain > enough:
        return plain, False
    mirrored = float(np.mean(templates.best_similarity(_mirrored(sample))))
    return max(plain, mirrored), mirrored > plain + params.mirror_margin


def _doubting_unmatched(seen: Classification, gallery: Gallery, params: EditionParameters) -> Classification:
    if not gallery.is_whole(params):
        return seen
    doubt = params.stranger * (1 - 2 * seen.p_match[:, None]).clip(0)
    kinds, sides = seen.kinds, seen.sides
    # A side that cannot be closed stays so.
    possible = (sides > 0) / (sides > 0).sum(2, keepdims=True)
    return replace(
        seen, kinds=kinds + doubt * (1 / len(KINDS) - kinds), sides=sides + doubt[:, None] * (possible - sides)
    )


def classify_by_deck(
    views: Pixels,
    cells: Sequence[Cell],
    gallery: Gallery | None,
    side_by_side: bool,
    params: GardenParameters,
    apart: bool = False,
) -> Classification:
    """`gallery` is the player's. Cards that lie `apart` are numbered as in a lesson."""

    def classify(by: Gallery, mirrored: bool, side_by_side: bool) -> Classification:
        if not mirrored:
            return classify_plots(views, cells, by, side_by_side, params, apart)
        swapped = [(row, 1 - col) for row, col in cells]
        return classify_plots(_mirrored(views), swapped, by, side_by_side, params, apart).mirrored()

    own = None
    if gallery:
        mirrored = _similarity(views, gallery.templates, params.decks.unmirrored, params.decks)[1]
        own = _doubting_unmatched(classify(gallery, mirrored, side_by_side), gallery, params.edition)
        if own.p_match.mean() >= params.decks.few_matched and own.same_edition:
            return own
    similarity, mirrored = _similarity(views, _bundled_templates(), params.decks.bundled_similarity, params.decks)
    if similarity > params.decks.bundled_similarity and (bundled := _bundled_gallery(params)):
        return replace(classify(bundled, mirrored, side_by_side=False), taught=None)
    if own and own.same_edition:
        return own
    # A deck that knows few cards may just not have met these.
    other_edition = gallery is not None and len(gallery.labels) >= params.edition.telling_plots
    return replace(classify_plots(views, cells, None, side_by_side, params, apart), other_edition=other_edition)
