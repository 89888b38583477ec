"""Fitting a grid to the plot centres and seams of the heatmaps."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from scorer.rules.garden import Cell
from scorer.vision.common.arrays import Array, Points
from scorer.vision.garden.detect.heatmaps import CENTRES, COVER, COVERED, SEAMS, Heatmaps
from scorer.vision.garden.grid import Grid
from scorer.vision.garden.parameters import LatticeParameters

_STEPS = (np.arange(8) + 0.5) / 8
_SAMPLES = np.stack(np.meshgrid(_STEPS, _STEPS), -1).reshape(-1, 2)  # where a cell is sampled
_OUT = np.abs(_SAMPLES - 0.5).max(1)
_RIM, _BODY, _CORE = (part / part.sum() for part in (_OUT > 0.4, _OUT < 0.35, _OUT < 0.2))  # weights of a mean
_BLOCK = (np.argwhere(np.ones((3, 3)))[:, None] + _SAMPLES - 1.5).reshape(-1, 2)  # nine cells, from their middle


@dataclass(frozen=True, eq=False)
class Lattice:
    grid: Grid
    cover: dict[Cell, float]  # how far each cell in and around the garden seems covered by a card
    cells: list[Cell]  # those that seem to hold a plot
    score: float = 0  # about one for each cell that looks just like a plot
    ragged: float = 0  # cells that are half covered, for each plot: a wrong grid cuts across the outline


def _score_samples(heatmaps: Heatmaps, pixels: Points) -> tuple[Array, Array]:
    maps = heatmaps.sample(pixels)
    return maps[..., COVER] @ _BODY, maps[..., CENTRES] @ (_CORE - _RIM) + maps[..., SEAMS] @ (_RIM - _BODY)


def score_cells(heatmaps: Heatmaps, grid: Grid, cells: Sequence[Cell]) -> tuple[Array, Array]:
    """How covered each cell is, and how much it has a centre in its middle and seams round its rim."""
    return _score_samples(heatmaps, grid.to_pixels(np.array(cells)[:, None, ::-1] + _SAMPLES))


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


def _first_cell(heatmaps: Heatmaps, seed: Points, centres: Points, params: LatticeParameters) -> Grid | None:
    """The cell round `seed` whose sides, given by steps to two nearby centres, best follow the seams."""
    steps = centres[np.argsort(np.linalg.norm(centres - seed, axis=1))[1 : 1 + params.seed_neighbours]] - seed
    pairs = steps[np.transpose(np.triu_indices(len(steps), 1))]  # (trials, 2 axes, 2)
    lengths, areas = np.linalg.norm(pairs, axis=2), np.linalg.det(pairs)
    pairs[:, 1] *= np.sign(areas)[:, None]  # never a mirror image
    if not len(pairs := pairs[np.abs(areas) > params.min_axis_sine * lengths.prod(1)]):
        return None
    scores = _score_samples(heatmaps, (seed + _BLOCK @ pairs).reshape(-1, len(_SAMPLES), 2))[1].reshape(-1, 9)
    totals = scores.sum(1)
    u, v = pairs[totals.argmax()]
    return Grid(np.vstack([np.c_[u, v, seed - (u + v) / 2], [0, 0, 1]])) if totals.max() > 0 else None


def _grow(grid: Grid, centres: Points, params: LatticeParameters) -> tuple[Grid, list[Cell]]:
    """Refit the grid to ever more distant centres that fall where it expects them."""
    cells: list[Cell] = [(0, 0)]
    before: list[Cell] = []
    for reach in params.reaches:
        at = grid.to_grid(centres) - 0.5
        nearest = at.round()
        near = (np.abs(at - nearest).max(1) < params.inlier_distance) & (np.abs(nearest).max(1) <= reach)
        found = [(int(row), int(col)) for col, row in nearest[near].tolist()]
        if found == before:
            continue
        before, piece = found, set(largest_piece(found))
        near[near] = [cell in piece for cell in found]
        steps = nearest[near] - nearest[near][:1]
        if len(steps) >= params.min_cells and np.linalg.det(steps.T @ steps) > 0.5:  # not all in one line
            grid, cells = Grid.fit(nearest[near] + 0.5, centres[near]), sorted(piece)
    return grid, cells


def measure(heatmaps: Heatmaps, grid: Grid, cells: list[Cell]) -> Lattice:
    """Which of the cells near `cells` hold plots."""
    near = around(around(cells))
    cover, scores = score_cells(heatmaps, grid, near)
    piece = largest_piece([cell for cell, share in zip(near, cover, strict=True) if share > COVERED])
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


def fit_lattice(heatmaps: Heatmaps, centres: Points, params: LatticeParameters) -> Lattice | None:
    """The grid that explains most of `centres` (photo pixels, the surest first), or None."""
    best, tried = None, 0
    for seed in centres[: params.seed_candidates]:
        if first := _first_cell(heatmaps, seed, centres, params):
            lattice = measure(heatmaps, *_grow(first, centres, params))
            confirmed = best and len(lattice.cells) == len(best.cells) > params.explained * len(centres)
            if len(lattice.cells) >= params.min_cells and (best is None or lattice.score > best.score):
                best = lattice
            tried += 1
            if confirmed or tried == params.seeds:
                break
    return best
