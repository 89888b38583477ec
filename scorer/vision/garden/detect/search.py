"""Searching a photo for gardens: the quick way first, and the slower ones while no grid convinces."""

from collections.abc import Iterator

import numpy as np

from scorer.rules.positions import MAX_PLOTS
from scorer.vision.common.arrays import Array, Pixels, at_most
from scorer.vision.common.geometry import project
from scorer.vision.garden.classify.network import look_at
from scorer.vision.garden.detect.detection import Sighting, sight
from scorer.vision.garden.detect.heatmaps import Survey, survey_photo
from scorer.vision.garden.detect.lattice import Lattice, measure
from scorer.vision.garden.detect.outline import covered_patch, outline_grids
from scorer.vision.garden.detect.refine import close_look, lattices_in, upright
from scorer.vision.garden.grid import Grid
from scorer.vision.garden.learn.gallery import Memory
from scorer.vision.garden.straighten import Pyramid

GLANCES = (384, 608, 224)  # the later sizes are for plots too small or too large for the first
_CONVINCING = 0.9
_PLAUSIBLE = 0.55
_FEWEST, _FEWEST_BESIDE = 4, 9  # plots in a garden, and in a second one, where fewer are spare cards
_SAMPLE = 8


def _quality(fits: Array, views: Pixels, memory: Memory | None) -> float:
    """How much cells look like whole plots, to the network or to the deck: 0 to 1, and beyond where both agree."""
    familiarity = memory.familiarity(at_most(_SAMPLE, views)) if memory else np.zeros(1)
    return float(np.mean(fits) + 0.7 * ((familiarity - 0.4) / 0.3).clip(0, 1).mean())


def _by_outline(pyramid: Pyramid, seen: Survey, memory: Memory | None) -> Iterator[Lattice]:
    above, grids = outline_grids(pyramid, seen)
    points = project(above.to_photo, np.argwhere(covered_patch(above))[::7, ::-1] + 0.5)
    trials = []
    for grid in grids if len(points) else ():
        lattice = measure(
            above, grid, [(int(row), int(col)) for col, row in np.unique(np.floor(grid.to_grid(points)), axis=0)]
        )
        if _FEWEST <= len(lattice.cells) <= MAX_PLOTS:
            views = pyramid.plot_views(at_most(16, grid.quads(lattice.cells)))
            trials.append((_quality(look_at(views).fits, views, memory) - lattice.ragged, lattice))
    for _, lattice in sorted(trials, key=lambda trial: -trial[0])[:2]:
        yield upright(measure(close_look(pyramid, lattice.grid, lattice.cells), lattice.grid, lattice.cells))


def _overlap(one: Sighting, other: Sighting) -> bool:
    places = np.floor(other.grid.to_grid(one.quads.mean(1)))
    return any((row, col) in other.cells for col, row in places)


def _area(sighting: Sighting) -> float:
    return float(sighting.grid.cell_size(sighting.cells).prod() * len(sighting.cells))


def sight_gardens(pyramid: Pyramid, memory: Memory | None) -> list[Sighting]:
    """The gardens in a photo, the largest first, without what shows of a neighbour's at the edge."""
    tried: list[Sighting] = []
    for side in GLANCES:
        seen = survey_photo(pyramid, side)
        covered = covered_patch(seen).sum() * abs(np.linalg.det(seen.to_photo[:2, :2]))
        for lattices in (lattices_in(pyramid, seen), _by_outline(pyramid, seen, memory)):
            tried += [
                one for lattice in lattices if (one := sight(pyramid, lattice, memory)) and len(one.cells) >= _FEWEST
            ]
            sure = [one for one in tried if one.fits.mean() - one.ragged > _CONVINCING]
            if sum(map(_area, sure)) > 0.8 * covered:
                return _whole_gardens(_best_of_each(tried, memory))
    return _whole_gardens(_best_of_each(tried, memory))


def _best_of_each(tried: list[Sighting], memory: Memory | None) -> list[Sighting]:
    """Of the grids that were tried on one garden, that which explains most of it best."""

    def quality(one: Sighting) -> float:
        fits = one.fits.mean()
        plain = fits > _CONVINCING and len(tried) == 1  # no need to ask the deck
        return float(fits if plain else _quality(one.fits, one.views, memory)) - one.ragged

    kept: list[Sighting] = []
    for good, one in sorted(((quality(one), one) for one in tried), key=lambda pair: -(pair[0] ** 3) * _area(pair[1])):
        if good > _PLAUSIBLE and not any(_overlap(one, other) for other in kept):
            kept.append(one)
    return kept


def _whole_gardens(found: list[Sighting]) -> list[Sighting]:
    found = sorted(found, key=lambda one: -len(one.cells) * (0.35 if one.cut_off else 1))
    return found[:1] + [one for one in found[1:] if len(one.cells) >= _FEWEST_BESIDE and not one.cut_off]


def sight_frame(pyramid: Pyramid, grid: Grid, rows: int, cols: int, memory: Memory | None) -> Sighting | None:
    """The plots among `rows` by `cols` cells that the player has framed."""
    cells = [(row, col) for row in range(rows) for col in range(cols)]
    cover = measure(close_look(pyramid, grid, cells), grid, cells).cover
    return sight(pyramid, Lattice(grid, {cell: cover[cell] for cell in cells}, cells), memory, framed=True)
