"""Searching a photo for gardens: at the usual scale first, and at others while no grid convinces."""

from collections.abc import Sequence
from dataclasses import replace

from scorer.vision.common.arrays import Points
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.common.threads import in_parallel
from scorer.vision.garden.classify.gallery import Gallery
from scorer.vision.garden.detect.detection import Detection, detect_plots
from scorer.vision.garden.detect.heatmaps import CENTRES, photo_heatmaps
from scorer.vision.garden.detect.lattice import Lattice, measure
from scorer.vision.garden.detect.refine import close_up, lattices_in
from scorer.vision.garden.grid import Grid
from scorer.vision.garden.parameters import GardenParameters, SearchParameters

_CARD = 4  # plots


def _quality(detection: Detection) -> float:
    """Up to 1: how much its cells look like whole plots, less how much they cut across the garden's outline."""
    return float(detection.p_whole.mean()) - detection.ragged


def _holds(detection: Detection, points: Points) -> bool:
    """Whether any of `points` lies on one of its plots."""
    return not set(detection.cells).isdisjoint(detection.grid.cells_at(points))


def _area(detection: Detection) -> float:
    return float(detection.grid.cell_size(detection.cells).prod() * len(detection.cells))


def detect_gardens(
    pyramid: Pyramid, gallery: Gallery | None, scales: Sequence[int], params: GardenParameters
) -> list[Detection]:
    """The gardens in a photo, the largest first, without what shows of a neighbour's at the edge."""
    tried: list[Detection] = []
    for side in scales:
        heatmaps = photo_heatmaps(pyramid, side)
        covered = heatmaps.largest_patch_area()
        patches = [centres[rows] for centres in [heatmaps.peaks(CENTRES)] for rows in heatmaps.patches(centres)]
        gardens = [patch for patch in patches if len(patch) >= params.search.min_centres]
        loose_cards = sum(len(patch) <= _CARD for patch in patches if len(patch) > 1)
        lattices = lattices_in(pyramid, heatmaps, params)
        found = in_parallel(lambda lattice: detect_plots(pyramid, lattice, gallery, params), lattices)
        tried += [replace(one, loose_cards=loose_cards) for one in found if one and len(one.cells) >= _CARD]
        sure = [one for one in tried if _quality(one) > params.search.convincing]
        missed = [patch for patch in gardens if not any(_holds(one, patch) for one in tried)]
        if sum(map(_area, sure)) > params.search.explained * covered and not missed:
            break
    return _whole_gardens(_best_of_each(tried, params.search), params.search)


def _best_of_each(tried: list[Detection], params: SearchParameters) -> list[Detection]:
    """Of the grids that were tried on one garden, that which explains most of it best."""
    kept: list[Detection] = []
    for one in sorted(tried, key=lambda one: -(_quality(one) ** 3) * _area(one)):
        least = params.plausible if len(one.cells) >= params.min_plots_beside else params.plausible_small
        if _quality(one) > least and not any(_holds(other, one.quads.mean(1)) for other in kept):
            kept.append(one)
    return kept


def _whole_gardens(found: list[Detection], params: SearchParameters) -> list[Detection]:
    found = sorted(found, key=lambda one: -len(one.cells) * (params.cut_off_weight if one.cut_off else 1))
    found = found[:1] + [one for one in found[1:] if len(one.cells) >= params.min_plots_beside]
    # Beside two whole gardens, one that is cut off is a player's too, who must not drop out unnoticed.
    whole = [one for one in found if not one.cut_off]
    return found if whole[1:] else found[:1] + [one for one in whole if one is not found[0]]


def detect_in_frame(
    pyramid: Pyramid, grid: Grid, rows: int, cols: int, gallery: Gallery | None, params: GardenParameters
) -> Detection | None:
    """The plots among `rows` by `cols` cells that the player has framed."""
    cells = [(row, col) for row in range(rows) for col in range(cols)]
    cover = measure(close_up(pyramid, grid, cells, params.refine), grid, cells).cover
    lattice = Lattice(grid=grid, cover={cell: cover[cell] for cell in cells}, cells=cells)
    return detect_plots(pyramid, lattice, gallery, params, framed=True)
