"""From a photo to its gardens: detect the plots, straighten the cards, classify, and assemble the reading."""

from dataclasses import replace

import numpy as np

from scorer.deck import Deck
from scorer.errors import InputError
from scorer.vision.common.arrays import Pixels
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.common.threads import in_parallel, one_blas_thread
from scorer.vision.garden.annotate import draw_stages
from scorer.vision.garden.assemble import assemble_reading
from scorer.vision.garden.cards.poses import by_card
from scorer.vision.garden.classify.gallery import Gallery
from scorer.vision.garden.detect.detection import Detection
from scorer.vision.garden.detect.search import detect_gardens, detect_in_frame
from scorer.vision.garden.grid import Frame, Grid
from scorer.vision.garden.learn.decks import classify_by_deck
from scorer.vision.garden.learn.known import known_cards, relabel
from scorer.vision.garden.learn.layouts import read_layout, teach_layout
from scorer.vision.garden.learn.loading import load_gallery
from scorer.vision.garden.learn.teaching import teach, teach_garden
from scorer.vision.garden.mosaic import mosaic
from scorer.vision.garden.parameters import PARAMS, ApartParameters, GardenParameters
from scorer.vision.garden.result import GardenReading
from scorer.vision.garden.views import plot_views
from scorer.vision.photo.decode import Photo

__all__ = [
    "known_cards",
    "read",
    "read_layout",
    "read_with",
    "relabel",
    "stages",
    "teach",
    "teach_garden",
    "teach_layout",
]


@one_blas_thread()
def read(
    photo: Photo, deck: Deck, frame: Frame | None = None, table: bool = False, params: GardenParameters = PARAMS
) -> list[GardenReading]:
    """The whole gardens in `photo`, the largest first or clockwise round the `table`; or the one that was framed."""
    return [reading for _, reading in _gardens(photo, deck, frame, table, params)]


@one_blas_thread()
def read_with(
    first: Photo, reading: GardenReading, second: Photo, deck: Deck, params: GardenParameters = PARAMS
) -> tuple[Photo, Grid, GardenReading] | None:
    """Both photos as one, the grid of the `first` one's `reading` there, and its garden; None if they do not fit."""
    plots = list(reading.garden.plots)
    if not (both := mosaic(first.pixels, reading.grid.scaled(1 / first.scale), plots, second.pixels, params)):
        return None
    photo, middles = Photo(both.pixels, name=second.name), both.grid.quads(plots).mean(1)
    found = read(photo, deck, params=params)
    return photo, both.grid, max(found, key=lambda one: len(one.garden.plots.keys() & one.grid.cells_at(middles)))


@one_blas_thread()
def stages(
    photo: Photo, deck: Deck, frame: Frame | None = None, table: bool = False, params: GardenParameters = PARAMS
) -> dict[str, Pixels]:
    """A picture of each stage of reading the largest garden, or each at the `table`."""
    found = _gardens(photo, deck, frame, table, params)[: None if table else 1]
    return {
        (f"garden-{count}-" if len(found) > 1 else "") + name: picture
        for count, pair in enumerate(found, 1)
        for name, picture in draw_stages(photo, *pair, params).items()
    }


def _gardens(
    photo: Photo, deck: Deck, frame: Frame | None, table: bool, params: GardenParameters
) -> list[tuple[Detection, GardenReading]]:
    pyramid, gallery = Pyramid(photo.pixels), load_gallery(deck, params)

    def read_one(detection: Detection) -> tuple[Detection, GardenReading]:
        quads = by_card(detection.stack, detection.grid, detection.cells, detection.quads, params.poses)
        detection = replace(detection, quads=quads, views=plot_views(pyramid, quads))
        classification = classify_by_deck(detection.views, detection.cells, gallery, deck.side_by_side, params)
        return detection, assemble_reading(pyramid, detection, classification, photo.scale, params)

    pairs = in_parallel(read_one, _detect(photo, pyramid, gallery, frame, table, params))
    found = [pair for pair in pairs if frame or _is_garden(*pair, params.apart)]
    if not found:
        raise InputError(
            f"{photo.name} shows cards that lie apart, and no garden; photograph a finished garden, "
            "or teach these cards to a deck."
        )
    if table:
        middles = np.array([one.grid.corners(one.garden.plots).mean(0) for _, one in found])
        x, y = (middles - middles.mean(0)).T
        return [found[n] for n in np.argsort(np.arctan2(-y, -x) % (2 * np.pi))]
    return found


def _detect(
    photo: Photo, pyramid: Pyramid, gallery: Gallery | None, frame: Frame | None, table: bool, params: GardenParameters
) -> list[Detection]:
    if frame:
        grid = Grid.from_corners(frame.corners, frame.rows, frame.cols).scaled(1 / photo.scale)
        if detection := detect_in_frame(pyramid, grid, frame.rows, frame.cols, gallery, params):
            return [detection]
        raise InputError(f"No plots lie within those corners in {photo.name}; check the corners, rows and columns.")
    scales = params.search.table_scales if table else params.search.scales
    if detections := detect_gardens(pyramid, gallery, scales, params):
        return detections
    raise InputError(
        f"No garden was found in {photo.name}; photograph the whole garden from above, or place its corners by hand."
    )


def _is_garden(detection: Detection, reading: GardenReading, params: ApartParameters) -> bool:
    """A garden's cards overlap. Compost piles, and cards laid out for teaching, do not."""
    cards, covered = len(reading.cards), [card for card in reading.cards if card.under]
    if len(covered) > params.overlapping * cards or any(card.diamond is not None for card in covered):
        return True
    whole_cards = cards > 1 and len(covered) < params.stray_overlaps * cards
    return not (whole_cards or detection.loose_cards > params.max_loose_cards)
