"""From a photo to the gardens in it."""

import numpy as np

from scorer.bundled import templates_folder
from scorer.deck import Deck
from scorer.errors import InputError
from scorer.rules.garden import Cell, Garden, Plot
from scorer.vision.common.arrays import Pixels
from scorer.vision.common.geometry import shift
from scorer.vision.garden.annotate import draw_stages
from scorer.vision.garden.classify.fusion import SURE, Names, name_plots
from scorer.vision.garden.classify.similarity import alike_plots, alike_sides
from scorer.vision.garden.detect.detection import Sighting
from scorer.vision.garden.detect.search import sight_frame, sight_gardens
from scorer.vision.garden.grid import Frame, Grid
from scorer.vision.garden.labels import to_plot
from scorer.vision.garden.learn.loading import recall
from scorer.vision.garden.learn.teaching import read_layout, teach, teach_garden, teach_layout
from scorer.vision.garden.quality import garden_doubts
from scorer.vision.garden.result import GardenReading
from scorer.vision.garden.straighten import Pyramid
from scorer.vision.photo.decode import Photo

__all__ = ["read", "read_layout", "stages", "teach", "teach_garden", "teach_layout"]

_FEW_KNOWN = 0.3  # of a photo's plots
_KNOWN = 0.72  # the correlation that most plots of a taught deck pass


def read(photo: Photo, deck: Deck, frame: Frame | None = None) -> list[GardenReading]:
    """Every whole garden in `photo`, the likeliest first, or the one that the player has framed."""
    return [_reading(photo, deck, sighting, frame is not None) for sighting in _sightings(photo, deck, frame)]


def stages(photo: Photo, deck: Deck, frame: Frame | None = None) -> dict[str, Pixels]:
    """A picture of each stage of reading the likeliest garden."""
    sighting = _sightings(photo, deck, frame)[0]
    return draw_stages(photo, sighting, _reading(photo, deck, sighting, frame is not None))


def _sightings(photo: Photo, deck: Deck, frame: Frame | None) -> list[Sighting]:
    pyramid = Pyramid(photo.pixels)
    if frame:
        grid = Grid.from_corners(frame.corners, frame.rows, frame.cols).scaled(1 / photo.scale)
        if sighting := sight_frame(pyramid, grid, frame.rows, frame.cols, recall(deck)):
            return [sighting]
        raise InputError(f"No plots lie within those corners in {photo.name}; check the corners, rows and columns.")
    if sightings := sight_gardens(pyramid, recall(deck)):
        return sightings
    raise InputError(
        f"No garden was found in {photo.name}; photograph the whole garden from above, or place its corners by hand."
    )


def _named(sighting: Sighting, deck: Deck) -> Names:
    """By the player's own deck, unless these are the cards of the samples."""
    views, cells, own = sighting.views, sighting.cells, recall(deck)
    names = name_plots(views, cells, own, deck.side_by_side) if own else None
    if not names or names.recognised.mean() < _FEW_KNOWN:
        bundled = recall(Deck(templates_folder()))
        if bundled and np.median(bundled.familiarity(views[::4])) > _KNOWN:
            return name_plots(views, cells, bundled, side_by_side=False)
    return names or name_plots(views, cells, None, deck.side_by_side)


def _reading(photo: Photo, deck: Deck, sighting: Sighting, framed: bool) -> GardenReading:
    names = _named(sighting, deck)
    top, left = (0, 0) if framed else np.min(sighting.cells, axis=0).tolist()
    cells = [(row - top, col - left) for row, col in sighting.cells]
    present = 1 / (1 + np.exp(-np.array([sighting.presence[cell] for cell in sighting.cells])))
    named = names.sureness.prod(1)
    unsure = present * named < SURE
    runner_up: dict[Cell, Plot | None] = {
        cells[n]: None if present[n] < named[n] else to_plot(names.runners_up[n]) for n in np.flatnonzero(unsure)
    }
    garden = Garden(dict(zip(cells, map(to_plot, names.labels), strict=True)))
    return GardenReading(
        garden,
        Grid(sighting.grid.matrix @ shift(left, top)).scaled(photo.scale),
        dict(zip(cells, (present * named).round(3).tolist(), strict=True)),
        frozenset(runner_up),
        tuple(garden_doubts(sighting, names.recognised, unsure)),
        {cells[n]: tuple(cells[m] for m in row) for n, row in enumerate(alike_plots(names)) if row},
        runner_up,
        {
            (cells[n // 4], n % 4): tuple((cells[m // 4], m % 4) for m in row)
            for n, row in enumerate(alike_sides(names))
            if row
        },
    )
