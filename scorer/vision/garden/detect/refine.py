"""Coarse to fine: from plot centres in the whole photo to grids, by way of a straightened close-up."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from scorer.rules.garden import Cell
from scorer.vision.common.arrays import Mask, Points
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.garden.detect.heatmaps import CENTRES, PLOT_PIXELS, Heatmaps, predict_heatmaps
from scorer.vision.garden.detect.lattice import Lattice, around, fit_lattice
from scorer.vision.garden.grid import Grid
from scorer.vision.garden.parameters import GardenParameters, RefineParameters


def close_up(pyramid: Pyramid, grid: Grid, cells: list[Cell], params: RefineParameters) -> Heatmaps:
    """The heatmaps of `cells` from above, at the size the finder sees best."""
    size = grid.cell_size(cells)
    size = PLOT_PIXELS * size / np.sqrt(size.prod())
    at = np.array(cells)[:, ::-1]
    to_photo = grid.matrix @ np.diag([*1 / size, 1])
    return predict_heatmaps(
        pyramid, to_photo, (at.min(0) - params.margin) * size, (at.max(0) + 1 + params.margin) * size
    )


def _within(lattice: Lattice, cells: list[Cell], points: Points) -> Mask:
    chosen = set(cells)
    return np.array([cell in chosen for cell in lattice.grid.cells_at(points)], bool)


def _refine(pyramid: Pyramid, lattice: Lattice, params: GardenParameters) -> Lattice | None:
    """Refit on a close-up, and again while that shows more or fewer plots than it was framed for."""
    for _ in range(params.refine.rounds):
        heatmaps, count = close_up(pyramid, lattice.grid, lattice.cells, params.refine), len(lattice.cells)
        centres = heatmaps.peaks(CENTRES)
        near = _within(lattice, around(around(lattice.cells)), centres)
        if (closer := fit_lattice(heatmaps, centres[near], params.lattice)) is None:
            return None
        if len((lattice := closer).cells) == count:
            break
    return lattice


def _upright(lattice: Lattice) -> Lattice:
    """The same lattice turned to lie as it does in the photo, counted from its top left."""
    grid, cover, cells = lattice.grid, lattice.cover, lattice.cells
    quad = grid.quads(cells or [(0, 0)]).mean(0)
    across, down = quad[1] - quad[0], quad[3] - quad[0]
    across, down = across / np.linalg.norm(across), down / np.linalg.norm(down)
    for _ in range(round(np.arctan2(across[1] - down[0], across[0] + down[1]) / (np.pi / 2)) % 4):
        grid = Grid(grid.matrix @ [[0, 1, 0], [-1, 0, 1], [0, 0, 1]])
        cover, cells = {(c, -r): share for (r, c), share in cover.items()}, [(c, -r) for r, c in cells]
    return replace(lattice, grid=grid, cover=cover, cells=cells)


def lattices_in(pyramid: Pyramid, heatmaps: Heatmaps, params: GardenParameters) -> Iterator[Lattice]:
    """Every patch of plots whose centres show in `heatmaps`, the clearest first."""
    centres = heatmaps.peaks(CENTRES)
    for number in range(params.refine.max_gardens):
        # After the first, each grows on a patch of its own, so that a compost pile cannot end the search.
        among = next(iter(heatmaps.patches(centres)), np.zeros(0, int)) if number else np.arange(len(centres))
        if number and len(among) < params.search.min_centres:
            return
        rough = fit_lattice(heatmaps, centres[among], params.lattice)
        if rough is None or (number and rough.score < params.refine.min_further_score):
            centres = np.delete(centres, among, 0)
            continue
        centres = centres[np.logical_not(_within(rough, around(rough.cells), centres))]
        if lattice := _refine(pyramid, rough, params):
            centres = centres[np.logical_not(_within(lattice, around(lattice.cells), centres))]
            yield _upright(lattice)
