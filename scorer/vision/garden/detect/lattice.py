"""Fitting a grid to the plot centres and seams of the heatmaps."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
from scipy import ndimage

from scorer.rules.garden import Cell
from scorer.vision.common.arrays import Array, Points
from scorer.vision.garden.detect.heatmaps import CENTRES, COVER, SEAMS, Heatmaps
from scorer.vision.garden.grid import Grid
from scorer.vision.garden.parameters import PARAMS

_PARAMS = PARAMS.lattice
_STEPS = (np.arange(8) + 0.5) / 8
_SAMPLES = np.stack(np.meshgrid(_STEPS, _STEPS), -1).reshape(-1, 2)  # where a cell is sampled
_OUT = np.abs(_SAMPLES - 0.5).max(1)
_RIM, _BODY, _CORE = _OUT > 0.4, _OUT < 0.35, _OUT < 0.2


@dataclass(frozen=True, eq=False)
class Lattice:
    grid: Grid
    cover: dict[Cell, float]  # how far each cell in and around the garden seems covered by a card
    cells: list[Cell]  # those that seem to hold a plot
    score: float = 0  # about one for each cell that looks just like a plot
    ragged: float = 0  # cells that are half covered, for each plot: a wrong grid cuts across the outline


def score_cells(heatmaps: Heatmaps, grid: Grid, cells: list[Cell]) -> tuple[Array, Array]:
    """How covered each cell is, and how much it has a centre in its middle and seams round its rim."""
    maps = heatmaps.sample(grid.to_pixels(np.array(cells)[:, None, ::-1] + _SAMPLES))
    centred = maps[:, _CORE, CENTRES].mean(1) - maps[:, _RIM, CENTRES].mean(1)
    framed = maps[:, _RIM, SEAMS].mean(1) - maps[:, _BODY, SEAMS].mean(1)
    return maps[:, _BODY, COVER].mean(1), centred + framed


def around(cells: list[Cell]) -> list[Cell]:
    """`cells` and all that touch them, corners included."""
    return sorted({(r + dr, c + dc) for r, c in cells for dr in (-1, 0, 1) for dc in (-1, 0, 1)})


def largest_piece(cells: list[Cell]) -> list[Cell]:
    """The largest group of cells that touch. Corners count, so that one missed plot does not cut off others."""
    if not cells:
        return []
    at = np.array(cells) - np.min(cells, axis=0)
    board = np.zeros(at.max(0) + 1, bool)
    board[*at.T] = True
    pieces = ndimage.label(board, np.ones((3, 3)))[0][*at.T]
    largest = np.bincount(pieces).argmax()
    return [cell for cell, piece in zip(cells, pieces, strict=True) if piece == largest]


def _first_cell(heatmaps: Heatmaps, seed: Points, centres: Points) -> Grid | None:
    """The cell round `seed` whose sides, given by steps to two nearby centres, best follow the seams."""
    steps = centres[np.argsort(np.linalg.norm(centres - seed, axis=1))[1 : 1 + _PARAMS.seed_neighbours]] - seed
    best, grid = 0.0, None
    for u, v in combinations(steps, 2):
        lengths, area = np.linalg.norm([u, v], axis=1), u[0] * v[1] - u[1] * v[0]
        if abs(area) > _PARAMS.min_axis_sine * lengths.prod() and lengths.max() < _PARAMS.max_aspect * lengths.min():
            v = v * np.sign(area)  # never a mirror image
            trial = Grid(np.vstack([np.c_[u, v, seed - (u + v) / 2], [0, 0, 1]]))
            scores = score_cells(heatmaps, trial, around([(0, 0)]))[1]
            if (score := scores.sum() + _PARAMS.seed_weight * scores[4]) > best:
                best, grid = score, trial
    return grid


def _grow(grid: Grid, centres: Points) -> tuple[Grid, list[Cell]]:
    """Refit the grid to ever more distant centres that fall where it expects them."""
    cells: list[Cell] = [(0, 0)]
    for reach in _PARAMS.reaches:
        at = grid.to_grid(centres) - 0.5
        nearest = at.round()
        near = (np.abs(at - nearest).max(1) < _PARAMS.inlier_distance) & (np.abs(nearest).max(1) <= reach)
        found = [(int(row), int(col)) for col, row in nearest[near]]
        piece = set(largest_piece(found))
        near[near] = [cell in piece for cell in found]
        if near.sum() >= _PARAMS.min_cells and np.linalg.matrix_rank(nearest[near] - nearest[near][0]) == 2:
            grid, cells = Grid.fit(nearest[near] + 0.5, centres[near]), sorted(piece)
    return grid, cells


def measure(heatmaps: Heatmaps, grid: Grid, cells: list[Cell]) -> Lattice:
    """Which of the cells near `cells` hold plots."""
    near = around(around(cells))
    cover, scores = score_cells(heatmaps, grid, near)
    piece = largest_piece([cell for cell, share in zip(near, cover, strict=True) if share > PARAMS.heatmaps.covered])
    total = sum(score for cell, score in zip(near, scores, strict=True) if cell in piece)
    beside = set(around(piece))
    ragged = sum(min(share, 1 - share) for cell, share in zip(near, cover, strict=True) if cell in beside)
    return Lattice(
        grid=grid,
        cover=dict(zip(near, cover.tolist(), strict=True)),
        cells=piece,
        score=float(total),
        ragged=ragged / max(1, len(piece)),
    )


def fit_lattice(heatmaps: Heatmaps, centres: Points) -> Lattice | None:
    """The grid that explains most of `centres` (photo pixels, the surest first), or None."""
    best, tried = None, 0
    for seed in centres[: _PARAMS.seed_candidates]:
        if first := _first_cell(heatmaps, seed, centres):
            lattice = measure(heatmaps, *_grow(first, centres))
            if len(lattice.cells) >= _PARAMS.min_cells and (best is None or lattice.score > best.score):
                best = lattice
            tried += 1
            if tried == _PARAMS.seeds or (best and tried > 1 and best.score > _PARAMS.explained * len(centres)):
                break
    return best
