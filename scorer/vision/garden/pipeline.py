"""From a photo to its gardens: load the gallery, detect the plots, straighten the cards, classify, assemble the reading."""

from dataclasses import replace

from scorer.deck import Deck
from scorer.errors import InputError
from scorer.vision.common.arrays import Pixels
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.common.threads import one_blas_thread
from scorer.vision.garden.annotate import draw_stages
from scorer.vision.garden.assemble import assemble_reading
from scorer.vision.garden.cards.poses import by_card
from scorer.vision.garden.classify.decks import classify_by_deck
from scorer.vision.garden.detect.detection import Detection
from scorer.vision.garden.detect.search import detect_gardens, detect_in_frame
from scorer.vision.garden.grid import Frame, Grid
from scorer.vision.garden.learn.known import known_cards, relabel
from scorer.vision.garden.learn.loading import load_gallery
from scorer.vision.garden.learn.teaching import read_layout, teach, teach_garden, teach_layout
from scorer.vision.garden.result import GardenReading
from scorer.vision.garden.views import plot_views
from scorer.vision.photo.decode import Photo

__all__ = ["known_cards", "read", "read_layout", "relabel", "stages", "teach", "teach_garden", "teach_layout"]


@one_blas_thread()
def read(photo: Photo, deck: Deck, frame: Frame | None = None) -> list[GardenReading]:
    """Every whole garden in `photo`, the likeliest first, or the one that the player has framed."""
    pyramid = Pyramid(photo.pixels)
    return [_read_garden(photo, pyramid, deck, detection) for detection in _detect(photo, pyramid, deck, frame)]


@one_blas_thread()
def stages(photo: Photo, deck: Deck, frame: Frame | None = None) -> dict[str, Pixels]:
    """A picture of each stage of reading the likeliest garden."""
    pyramid = Pyramid(photo.pixels)
    detection = _detect(photo, pyramid, deck, frame)[0]
    return draw_stages(photo, detection, _read_garden(photo, pyramid, deck, detection))


def _detect(photo: Photo, pyramid: Pyramid, deck: Deck, frame: Frame | None) -> list[Detection]:
    gallery = load_gallery(deck)
    if frame:
        grid = Grid.from_corners(frame.corners, frame.rows, frame.cols).scaled(1 / photo.scale)
        if detection := detect_in_frame(pyramid, grid, frame.rows, frame.cols, gallery):
            return [detection]
        raise InputError(f"No plots lie within those corners in {photo.name}; check the corners, rows and columns.")
    if detections := detect_gardens(pyramid, gallery):
        return detections
    raise InputError(
        f"No garden was found in {photo.name}; photograph the whole garden from above, or place its corners by hand."
    )


def _read_garden(photo: Photo, pyramid: Pyramid, deck: Deck, detection: Detection) -> GardenReading:
    quads = by_card(detection.predictions_for(detection.cells), detection.grid, detection.cells, detection.quads)
    detection = replace(detection, quads=quads, views=plot_views(pyramid, quads))
    classification = classify_by_deck(detection.views, detection.cells, load_gallery(deck), deck.side_by_side)
    return assemble_reading(pyramid, detection, classification, photo.scale)
