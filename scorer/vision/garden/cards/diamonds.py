"""Measuring the diamonds, whole and partial. All of a deck's are of one size, so they are measured together."""

from collections.abc import Sequence

import numpy as np
from skimage.measure import profile_line

from scorer.vision.common.arrays import Array, Points
from scorer.vision.common.geometry import SQUARE, shift
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.garden.cards.stacking import Placement
from scorer.vision.garden.grid import Grid
from scorer.vision.garden.parameters import DiamondParameters

_SIDE = 32  # pixels from a card's middle to the edge of its picture
_TIPS = np.array([[0, -1], [1, 0], [0, 1], [-1, 0]])


def _reach(grid: Grid, card: Placement, params: DiamondParameters) -> Array:
    """The largest diamond's half width and height, in cells: it is a square on its tip, and cells are oblong."""
    size = grid.cell_size([card.origin])
    return np.asarray(params.max_radius * size.min() / size)


def _quarters(pyramid: Pyramid, grid: Grid, card: Placement, params: DiamondParameters) -> list[Array]:
    """The pictures of the card's middle in each quadrant that shows, each with the middle at its top left."""
    to_photo = grid.matrix @ shift(*np.add(card.origin[::-1], 1)) @ np.diag([*_reach(grid, card, params) / _SIDE, 1])
    picture = pyramid.view(to_photo @ shift(-_SIDE, -_SIDE), 2 * _SIDE, 2 * _SIDE).astype(np.float32)
    ways = (2 * SQUARE - 1).astype(int)
    return [picture[::y, ::x][_SIDE:, _SIDE:] for (x, y), row in zip(ways, card.rows, strict=True) if row >= 0]


def find_diamonds(
    pyramid: Pyramid, stack: Sequence[Placement], grids: Sequence[Grid], params: DiamondParameters
) -> list[Points | None]:
    """The tips of each card's diamond, or None for all where the art has none. `grids` are the cards' own.

    A diamond's side crosses each quadrant slantwise at one distance from the middle. So the colour's gradient along
    that slant, averaged over all the quadrants in view, has a peak at the diamond's radius.
    """
    quarters = np.array(
        [one for card, grid in zip(stack, grids, strict=True) for one in _quarters(pyramid, grid, card, params)]
    )
    if not len(quarters):
        return []
    down, right = np.gradient(quarters, axis=(1, 2))
    # Paving and card edges run along the axes, and so have as much gradient along the slant as across it.
    along, across = down + right, down - right
    slantwise = np.sqrt(np.einsum("...i,...i", along, along)) - np.sqrt(np.einsum("...i,...i", across, across))
    profile = profile_line(np.median(slantwise, axis=0), (0, 0), (_SIDE / 2, _SIDE / 2), linewidth=5, mode="nearest")
    radii = np.linspace(0, 1, len(profile))
    peak = np.where(radii > params.min_radius / params.max_radius, profile, 0).argmax()
    if profile[peak] < params.min_contrast:
        return [None] * len(stack)
    return [
        grid.to_pixels(np.add(card.origin[::-1], 1) + _TIPS * _reach(grid, card, params) * (radii[peak] + 1 / _SIDE))
        for card, grid in zip(stack, grids, strict=True)
    ]
