"""Searching a photo for gardens: the quick way first, and the slower ones while no grid convinces."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from scorer.rules.positions import MAX_PLOTS
from scorer.vision.common.arrays import Array, Pixels, Points, at_most
from scorer.vision.common.geometry import project
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.common.threads import in_parallel
from scorer.vision.garden.classify.gallery import Gallery
from scorer.vision.garden.classify.network import predict
from scorer.vision.garden.detect.detection import Detection, detect_plots
from scorer.vision.garden.detect.heatmaps import CENTRES, Heatmaps, photo_heatmaps
from scorer.vision.garden.detect.lattice import Lattice, measure
from scorer.vision.garden.detect.outline import covered_patch, outline_grids
from scorer.vision.garden.detect.refine import close_up, lattices_in, upright
from scorer.vision.garden.grid import Grid
from scorer.vision.garden.parameters import GardenParameters, SearchParameters
from scorer.vision.garden.views import plot_views


def _quality(p_whole: Array, views: Pixels, gallery: Gallery | None, params: SearchParameters) -> float:
    """How much cells look like whole plots, to the network or to the deck: 0 to 1, and beyond where both agree."""
    similarity = gallery.templates.best_similarity(at_most(params.gallery_sample, views)) if gallery else np.zeros(1)
    known = ((similarity - params.chance_similarity) / params.similarity_span).clip(0, 1)
    return float(np.mean(p_whole) + params.gallery_weight * known.mean())


def _by_outline(
    pyramid: Pyramid, heatmaps: Heatmaps, gallery: Gallery | None, params: GardenParameters
) -> Iterator[Lattice]:
    above, grids = outline_grids(pyramid, heatmaps, params.outline)
    points = project(above.to_photo, np.argwhere(covered_patch(above))[::7, ::-1] + 0.5)
    trials = []
    for grid in grids if len(points) else ():
        lattice = measure(
            above, grid, [(int(row), int(col)) for col, row in np.unique(np.floor(grid.to_grid(points)), axis=0)]
        )
        if params.search.min_plots <= len(lattice.cells) <= MAX_PLOTS:
            views = plot_views(pyramid, at_most(params.search.network_sample, grid.quads(lattice.cells)))
            trials.append((_quality(predict(views).p_whole, views, gallery, params.search) - lattice.ragged, lattice))
    for _, lattice in sorted(trials, key=lambda trial: -trial[0])[: params.search.outline_grids]:
        yield upright(
            measure(close_up(pyramid, lattice.grid, lattice.cells, params.refine), lattice.grid, lattice.cells)
        )


def _holds(detection: Detection, points: Points) -> bool:
    """Whether any of `points` lies on one of its plots."""
    return not set(detection.cells).isdisjoint(map(tuple, np.floor(detection.grid.to_grid(points))[:, ::-1].tolist()))


def _area(detection: Detection) -> float:
    return float(detection.grid.cell_size(detection.cells).prod() * len(detection.cells))


def detect_gardens(
    pyramid: Pyramid, gallery: Gallery | None, scales: Sequence[int], params: GardenParameters
) -> list[Detection]:
    """The gardens in a photo, the largest first, without what shows of a neighbour's at the edge."""
    tried: list[Detection] = []
    for side in scales:
        heatmaps = photo_heatmaps(pyramid, side)
        covered = covered_patch(heatmaps).sum() * abs(np.linalg.det(heatmaps.to_photo[:2, :2]))
        patches = [centres[rows] for centres in [heatmaps.peaks(CENTRES)] for rows in heatmaps.patches(centres)]
        gardens = [patch for patch in patches if len(patch) >= params.search.min_centres]
        loose_cards = sum(len(patch) <= params.search.min_plots for patch in patches if len(patch) > 1)
        for lattices in (lattices_in(pyramid, heatmaps, params), _by_outline(pyramid, heatmaps, gallery, params)):
            tried += [
                replace(one, loose_cards=loose_cards)
                for one in in_parallel(lambda lattice: detect_plots(pyramid, lattice, gallery, params), lattices)
                if one and len(one.cells) >= params.search.min_plots
            ]
            sure = [one for one in tried if one.p_whole.mean() - one.ragged > params.search.convincing]
            if sum(map(_area, sure)) > params.search.explained * covered and all(
                any(_holds(one, patch) for one in tried) for patch in gardens
            ):
                return _whole_gardens(_best_of_each(tried, gallery, params.search), params.search)
    return _whole_gardens(_best_of_each(tried, gallery, params.search), params.search)


def _support(one: Detection, other: Detection, params: SearchParameters) -> float:
    """The logits from both for the plots that only `one` has. NaN unless they are on one grid."""
    places = other.grid.to_grid(one.quads.mean(1))
    if np.median(np.abs(places % 1 - 0.5).max(1)) > params.same_grid:
        return math.nan
    there = [(row, col) for col, row in np.floor(places).astype(int).tolist()]
    pairs = zip(one.cells, there, strict=True)
    return sum(one.occupancy[own] + other.occupancy.get(cell, 0) for own, cell in pairs if cell not in other.cells)


def _best_of_each(tried: list[Detection], gallery: Gallery | None, params: SearchParameters) -> list[Detection]:
    """Of the grids that were tried on one garden, that which explains most of it best."""

    def quality(one: Detection) -> float:
        p_whole = one.p_whole.mean()
        rivals = any(other is not one and _holds(other, one.quads.mean(1)) for other in tried)
        plain = p_whole > params.convincing and not rivals  # no need to ask the deck
        return float(p_whole if plain else _quality(one.p_whole, one.views, gallery, params)) - one.ragged

    kept: list[Detection] = []
    for good, one in sorted(((quality(one), one) for one in tried), key=lambda pair: -(pair[0] ** 3) * _area(pair[1])):
        if good <= (params.plausible if len(one.cells) >= params.min_plots_beside else params.plausible_small):
            continue
        rivals = [n for n, other in enumerate(kept) if _holds(other, one.quads.mean(1))]
        if not rivals:
            kept.append(one)
        elif _support(one, best := kept[rivals[0]], params) > _support(
            best, one, params
        ):  # two looks at one grid outvote either
            kept[rivals[0]] = one
    return kept


def _whole_gardens(found: list[Detection], params: SearchParameters) -> list[Detection]:
    found = sorted(found, key=lambda one: -len(one.cells) * (params.cut_off_weight if one.cut_off else 1))
    return found[:1] + [one for one in found[1:] if len(one.cells) >= params.min_plots_beside and not one.cut_off]


def detect_in_frame(
    pyramid: Pyramid, grid: Grid, rows: int, cols: int, gallery: Gallery | None, params: GardenParameters
) -> Detection | None:
    """The plots among `rows` by `cols` cells that the player has framed."""
    cells = [(row, col) for row in range(rows) for col in range(cols)]
    cover = measure(close_up(pyramid, grid, cells, params.refine), grid, cells).cover
    lattice = Lattice(grid=grid, cover={cell: cover[cell] for cell in cells}, cells=cells)
    return detect_plots(pyramid, lattice, gallery, params, framed=True)
