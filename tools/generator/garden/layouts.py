"""Putting cards on the table: as a garden, in rows for teaching, or as tiles side by side."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from scorer.rules.garden import STEPS, Cell
from scorer.vision.common.arrays import Array
from scorer.vision.common.geometry import shift
from tools.generator.garden.cards import Card
from tools.generator.paint import flat, hsv, pick, rotation


@dataclass(frozen=True, eq=False)
class Laid:
    """A card on the table, where a plot is one unit wide and 1 / aspect high."""

    card: Card
    cell: Cell  # of its top left plot
    pose: Array  # from the card's (column, row) to the table

    @property
    def cells(self) -> list[Cell]:
        return [(self.cell[0] + r, self.cell[1] + c) for r, c in self.card.plots]


def lay(card: Card, cell: Cell, aspect: float, offset: Array, angle: float) -> Laid:
    size, half = np.array([1, 1 / aspect]), np.array(card.shape[::-1]) / 2
    pose = np.eye(3)
    pose[:2, :2] = rotation(angle).T * size
    pose[:2, 2] = (cell[::-1] + half) * size + offset - pose[:2, :2] @ half
    return Laid(card, cell, pose)


def grow_garden(rng: Generator, cards: Sequence[Card], aspect: float, slip: float) -> list[Laid]:
    """Each card covers at least one plot, and slips by about `slip` plot widths."""
    laid: list[Laid] = []
    covered: set[Cell] = set()
    for card in cards:
        spots = sorted({(r - dr, c - dc) for r, c in covered for dr in (0, 1) for dc in (0, 1)}) or [(0, 0)]
        hidden = np.array([sum((r + dr, c + dc) in covered for dr, dc in card.plots) for r, c in spots])
        liking = np.array([1, 1, 0.8, 0.3, 0.03])[hidden]
        cell = spots[rng.choice(len(spots), p=liking / liking.sum())]
        face = card.upside_down() if rng.random() < 0.5 else card
        laid.append(lay(face, cell, aspect, rng.normal(0, slip, 2), rng.normal(0, slip * 0.65)))
        covered.update(laid[-1].cells)
    return laid


def fill_a_gap(rng: Generator, laid: Sequence[Laid], aspect: float) -> list[Laid]:
    """A blank slip of paper, about as large as a plot, in a notch of the garden."""
    covered = {cell for card in laid for cell in card.cells}
    gaps = [(r + dr, c + dc) for r, c in sorted(covered) for dr, dc in STEPS if (r + dr, c + dc) not in covered]
    paper = Card(flat(32, 32, hsv(rng, (20, 70), (0, pick(rng, [0.08, 0.08, 0.5])), (0.8, 1))), {(0, 0): None}, 0.01)
    slip = lay(paper, max(gaps, key=lambda cell: gaps.count(cell) + rng.random()), aspect, rng.normal(0, 0.04, 2), 0)
    size = rng.uniform(0.75, 1.05, 2)
    return [replace(slip, pose=slip.pose @ shift(*(1 - size) / 2) @ np.diag([*size, 1]))]


def lay_in_rows(rng: Generator, cards: Sequence[Card], aspect: float, across: int) -> list[Laid]:
    gap, loose = rng.uniform(0.1, 0.55), rng.uniform(0.05, 0.2)
    laid = []
    for n, card in enumerate(cards):
        row, col = divmod(n, across)
        offset = (np.array([col, row]) + rng.normal(0, loose, 2).clip(-0.3, 0.3)) * gap
        laid.append(lay(card, (2 * row, 2 * col), aspect, offset, rng.normal(0, loose * gap * 0.5)))
    return laid


def lay_side_by_side(rng: Generator, tiles: Sequence[Card], aspect: float, slip: float) -> list[Laid]:
    """Single tiles in a block or a ragged patch, each meeting another along an edge."""
    if rng.random() < 0.45:
        across = round(len(tiles) ** 0.5)
        cells = [divmod(n, across) for n in range(len(tiles) // across * across) if rng.random() > 0.03]
    else:
        cells = [(0, 0)]
        while len(cells) < len(tiles):
            (r, c), (dr, dc) = pick(rng, cells), pick(rng, STEPS)
            if (r + dr, c + dc) not in cells:
                cells.append((r + dr, c + dc))
        cells = [cell for cell in cells if rng.random() > 0.04]
    return [
        lay(tile, cell, aspect, rng.normal(0, slip, 2), rng.normal(0, slip * 0.6))
        for tile, cell in zip(tiles, cells, strict=False)
    ]
