"""Two photos of a garden as one picture from above, with each cell from the photo that shows it best."""

from collections.abc import Sequence
from itertools import compress, product
from typing import NamedTuple

import cv2
import numpy as np
from scipy import ndimage

from scorer.rules.garden import Cell
from scorer.vision.common.arrays import Array, Ints, Mask, Pixels
from scorer.vision.common.extent import MISSING
from scorer.vision.common.geometry import project, shift
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.common.registration import homographies
from scorer.vision.garden.classify.matching import thumbnails
from scorer.vision.garden.classify.network import predict
from scorer.vision.garden.detect.lattice import around
from scorer.vision.garden.grid import Grid
from scorer.vision.garden.parameters import GardenParameters, MosaicParameters
from scorer.vision.garden.quality import burnt, detail
from scorer.vision.garden.views import MARGIN, VIEW, VIEW_PLOT, plot_views


class Mosaic(NamedTuple):
    pixels: Pixels  # flat grey where neither photo shows anything
    grid: Grid  # the first photo's, as it lies here


def _canvas(low: Array, high: Array, cell: Array) -> tuple[Array, int, int]:
    """For a picture of the cells between two (column, row) corners: from its pixels to the grid, and its size."""
    width, height = ((high - low) * cell).astype(int).tolist()
    return shift(*low) @ np.diag([*1 / cell, 1]), width, height


def _correlations(one: Pixels, other: Pixels, shown: Array | int = 1) -> Array:
    """Of each pair of views, in their detail alone, since any two plots of one kind have the same ground."""
    rows = []
    for views in (one, other):
        grey = views.astype(np.float32).mean(3)
        fine = np.array([cv2.GaussianBlur(view, (0, 0), 1.5) - cv2.GaussianBlur(view, (0, 0), 6) for view in grey])
        fine *= shown
        rows.append(fine / (np.linalg.norm(fine, axis=(1, 2), keepdims=True) + 1e-3))
    return np.asarray((rows[0] * rows[1]).sum((1, 2)))


def _in_view(pyramid: Pyramid, grid: Grid, cells: list[Cell]) -> Mask:
    """A homography also has an image of what lies behind the camera, which comes out mirrored."""
    quads = grid.quads(cells)
    return np.asarray(pyramid.extent.holds(quads) & (np.linalg.det(quads[:, [1, 3]] - quads[:, :1]) > 0))


def _shown(pyramid: Pyramid, grid: Grid, cells: list[Cell]) -> Mask:
    """Which pixels of each cell's view lie in the picture."""
    steps = (np.arange(2, VIEW, 4) - MARGIN) / VIEW_PLOT
    places = np.array(cells)[:, None, None, ::-1] + np.dstack(np.meshgrid(steps, steps))
    return pyramid.extent.shows(grid.to_pixels(places)).repeat(4, 1).repeat(4, 2)


def _fit(first: Pyramid, grid: Grid, plots: list[Cell], second: Pyramid, params: GardenParameters) -> Grid | None:
    """The grid as it lies in the second photo, if the two agree on nearly all the plots that both show well."""
    at, own = np.array(plots)[:, ::-1], params.mosaic
    to_grid, width, height = _canvas(at.min(0) - 1, at.max(0) + 2, _cell(grid, plots, own))
    for way in homographies(first.view(grid.matrix @ to_grid, width, height), second.pixels):
        there = Grid(way @ np.linalg.inv(to_grid))
        # Clear of either picture's edge, which is itself a strong detail.
        shown = ndimage.minimum_filter(_shown(first, grid, plots) & _shown(second, there, plots), (1, 17, 17))
        enough = shown.mean((1, 2)) > own.min_shown
        if both := list(compress(plots, enough)):
            views = plot_views(first, grid.quads(both)), plot_views(second, there.quads(both))
            alike, (qualities, held) = _correlations(*views, shown[enough]), _qualities(views, params)
            same, clear = (
                alike > own.same_plot,
                held & (qualities > np.percentile(qualities, 75, axis=1)[:, None] - own.spoiled),
            )
            clashes = (clear.all(0) & (alike < own.other_plot)).sum()
            if same.sum() >= max(own.min_shared, own.agreeing * len(both), own.per_clash * clashes):
                return there
    return None


def _cell(grid: Grid, plots: list[Cell], params: MosaicParameters) -> Array:
    size = grid.cell_size(plots)
    return np.asarray((params.plot_pixels * size / np.sqrt(size.prod())).round())


def _qualities(views: Sequence[Pixels], params: GardenParameters) -> tuple[Array, Mask]:
    """By photo and cell: how well it is shown, and whether it holds a plot.

    A hand makes it less of a plot, and blur, glare and distance take its detail.
    """
    seen = predict(both := np.concatenate(views))
    plot = seen.objectness.clip(-params.mosaic.max_logit, params.mosaic.max_logit) / params.mosaic.max_logit
    qualities = plot + seen.p_whole * (plot > 0) + np.log(detail(both)[0] + 0.5) - burnt(both, params.quality)
    return qualities.reshape(2, -1), plot.reshape(2, -1) > 0


def _second_is_better(views: list[Pixels], whole: Mask, shape: Ints, params: GardenParameters) -> Mask:
    """`views` and `whole` are by photo and cell, and the cells fill a board of that `shape`."""
    qualities, plots = _qualities(views, params)
    if (table := ~plots.any(0) & whole.all(0)).any():  # there the plainer wins, which leaves out an arm
        colours = np.array([thumbnails(one[table]) for one in views], float)
        qualities[:, table] = -np.log(
            np.abs(colours - np.median(colours, (1, 2, 3), keepdims=True)).mean((2, 3, 4)) + 9
        )
    gain = np.where(whole.all(0), qualities[1] - qualities[0], 0).reshape(shape)
    # What spoils one cell reaches into the next.
    gain += cv2.blur(gain, (3, 3)) + params.mosaic.newer
    return np.where(whole.all(0).reshape(shape), gain > 0, whole[1].reshape(shape))


def _with_further(plots: list[Cell], second: Pyramid, grid: Grid, params: MosaicParameters) -> list[Cell]:
    """The garden as far as the second photo shows it to go on."""
    found, tried = list(plots), set(plots)
    for _ in range(params.reach):
        if not (ring := [cell for cell in around(found) if cell not in tried]):
            break
        tried.update(ring)
        if ring := list(compress(ring, _in_view(second, grid, ring))):
            found += compress(ring, predict(plot_views(second, grid.quads(ring))).objectness > 0)
    return found


def _relit(picture: Pixels, own: Pixels, wanted: Pixels) -> Pixels:
    """`picture` in the light in which its plots `own` look like `wanted`."""
    gains = np.median(np.divide(*(thumbnails(views).mean((1, 2)) + 1 for views in (wanted, own))), 0)
    return np.asarray(cv2.transform(picture, np.diag(gains)), np.uint8)


def _blended(pictures: list[Pixels], seen: Pixels, chosen: Array) -> Pixels:
    """The second picture in the `chosen` cells and the first in the others, as far as each is `seen` there."""
    share = cv2.blur(cv2.resize(chosen, seen.shape[:0:-1], interpolation=cv2.INTER_NEAREST), (5, 5))
    share = np.where(seen.all(0), share, seen[1]).astype(np.float32)
    pixels = np.asarray(cv2.blendLinear(pictures[0], pictures[1], 1 - share, share), np.uint8)
    pixels[~seen.any(0)] = MISSING
    return pixels


def mosaic(first: Pixels, grid: Grid, plots: list[Cell], second: Pixels, params: GardenParameters) -> Mosaic | None:
    """`grid` and `plots` are the garden in the `first` photo. None if the `second` does not show it."""
    pyramids, own = (Pyramid(first), Pyramid(second)), params.mosaic
    if not (there := _fit(pyramids[0], grid, plots, pyramids[1], params)):
        return None
    grids, at = (grid, there), np.array(_with_further(plots, pyramids[1], there, own))[:, ::-1]
    low, high = at.min(0) - own.margin, at.max(0) + 1 + own.margin
    cells = list(product(range(low[1], high[1]), range(low[0], high[0])))
    to_grid, width, height = _canvas(low, high, _cell(grid, plots, own))
    views = [plot_views(pyramid, one.quads(cells)) for pyramid, one in zip(pyramids, grids, strict=True)]
    whole = np.array([_in_view(*pair, cells) for pair in zip(pyramids, grids, strict=True)])
    chosen = _second_is_better(views, whole, (high - low)[::-1], params).astype(np.float32)

    pictures = [pyramid.view(one.matrix @ to_grid, width, height) for pyramid, one in zip(pyramids, grids, strict=True)]
    if (same := whole.all(0) & (_correlations(views[0], views[1]) > own.same_plot)).any():
        pictures[1] = _relit(pictures[1], views[1][same], views[0][same])
    places = np.dstack(np.meshgrid(np.arange(0, width, 4), np.arange(0, height, 4))) + 2
    shown = (
        pyramid.extent.shows(project(one.matrix @ to_grid, places))
        for pyramid, one in zip(pyramids, grids, strict=True)
    )
    seen = np.array([cv2.resize(mask.astype(np.uint8), (width, height)) for mask in shown], np.uint8)
    pixels = _blended(pictures, seen, chosen)
    left, top, width, height = cv2.boundingRect(seen.max(0))
    return Mosaic(
        pixels[top : top + height, left : left + width].copy(), Grid(shift(-left, -top) @ np.linalg.inv(to_grid))
    )
