"""Finding whole cards that are laid out side by side, apart or touching, any way round."""

from collections.abc import Iterator
from functools import partial

import cv2
import numpy as np

from scorer.rules.garden import STEPS
from scorer.rules.graphs import components
from scorer.rules.positions import MAX_PLOTS
from scorer.vision.common.arrays import Array, Points
from scorer.vision.common.geometry import SQUARE, project
from scorer.vision.common.probability import softmax
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.garden.cards.stacking import QUADRANTS
from scorer.vision.garden.classify.network import align
from scorer.vision.garden.detect.detection import fit_grid
from scorer.vision.garden.detect.heatmaps import CARD_CENTRES, CENTRES, COVER, Heatmaps, photo_heatmaps
from scorer.vision.garden.detect.lattice import score_cells
from scorer.vision.garden.grid import Grid
from scorer.vision.garden.parameters import LayoutParameters

_NUDGES = np.array([(0, 0), (0.2, 0), (-0.2, 0), (0, 0.2), (0, -0.2)])
_ROUND = [1 + np.multiply(step, out) for step in STEPS for out in (1.05, 1.1, 1.2)]  # where the gaps would be


def _card_round(middle: Points, centres: Points, params: LayoutParameters) -> Grid | None:
    """The card whose middle is `middle`, if four plot centres lie round it as a card's do."""
    steps = centres[np.argsort(np.linalg.norm(centres - middle, axis=1))[:4]] - middle
    if len(steps) < 4:
        return None
    steps = steps[np.argsort(np.arctan2(steps[:, 1], steps[:, 0]))]  # clockwise
    across = [steps[(n + 1) % 4] - steps[n] for n in range(4)]
    steps = np.roll(steps, -int(np.argmax([step[0] / np.linalg.norm(step) for step in across])), axis=0)
    shape = np.linalg.lstsq(SQUARE - 0.5, steps)[0]
    if np.abs((SQUARE - 0.5) @ shape - steps).max() > params.max_residual * np.sqrt(abs(np.linalg.det(shape))):
        return None
    return _card(middle + steps.mean(0) / 2, shape.T)


def _card(middle: Points, shape: Array) -> Grid:
    return Grid(np.vstack([np.c_[shape, middle - shape.sum(1)], [0, 0, 1]]))


def _card_score(heatmaps: Heatmaps, card: Grid, params: LayoutParameters) -> float:
    """About one for a card with plots in its quarters, a card's centre in its middle and table all round."""
    quarters = score_cells(heatmaps, card, QUADRANTS)[1].mean()
    maps = heatmaps.sample(card.to_pixels(np.vstack([(1, 1), *_ROUND])[None]))[0]
    gap = 1 - maps[1:, COVER].reshape(4, -1).min(1).mean()
    return float(np.dot(params.score_weights, [quarters, maps[0, CARD_CENTRES], gap]))


def _round_middles(heatmaps: Heatmaps, params: LayoutParameters) -> Iterator[Grid]:
    middles = heatmaps.peaks(CARD_CENTRES, params.card_threshold)
    centres = heatmaps.peaks(CENTRES, params.plot_threshold)
    clear = [card for middle in middles if (card := _card_round(middle, centres, params))]
    clear = sorted(clear, key=lambda card: -_card_score(heatmaps, card, params))[: max(3, len(clear) * 2 // 3)]
    yield from clear
    for middle in middles if clear else ():
        # All cards are of one size, so one whose own plots are unclear takes its shape from the cards nearby.
        nearby = sorted(clear, key=lambda card: float(np.linalg.norm(card.to_pixels((1, 1)) - middle)))
        usual = np.median([card.matrix[:2, :2] for card in nearby[: params.neighbours]], axis=0)
        yield max(
            (_card(middle + usual @ step, usual) for step in _NUDGES), key=partial(_card_score, heatmaps, params=params)
        )


def _round_patches(heatmaps: Heatmaps, params: LayoutParameters) -> Iterator[Grid]:
    """A card on each oblong patch of cover."""
    covered = heatmaps.covered.astype(np.uint8)
    for outline in cv2.findContours(covered, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        middle, (width, height), angle = cv2.minAreaRect(outline)
        filled = cv2.contourArea(outline) > max(params.min_patch, params.min_fill * width * height)
        if filled and 1 / params.max_aspect < width / height < params.max_aspect:
            corners = cv2.boxPoints((middle, ((width + 1) / 2, (height + 1) / 2), angle))
            if card := _card_round(
                project(heatmaps.to_photo, np.add(middle, 0.5)), project(heatmaps.to_photo, corners + 0.5), params
            ):
                yield card


def _among_touching(heatmaps: Heatmaps, params: LayoutParameters) -> Iterator[Grid]:
    """Where cards touch, no gap tells them apart: any four plot centres in a block may be one."""
    centres = heatmaps.peaks(CENTRES)
    for patch in (centres[rows] for rows in heatmaps.patches(centres) if len(rows) > len(QUADRANTS)):
        nearest = np.argsort(np.linalg.norm(patch[:, None] - patch, axis=2), axis=1)[:, 1:9]
        middles: list[Points] = []
        for middle in (patch[:, None] + patch[nearest]).reshape(-1, 2) / 2:
            card = _card_round(middle, patch, params)
            if card is None or np.abs(card.to_grid(middle) - 1).max() > params.max_residual:
                continue
            # A false block lies half a cell off, so a nearer one is the same card again.
            if not middles or np.abs(card.to_grid(middles) - 1).max(1).min() > 0.3:
                middles.append(middle)
                yield card


def _suppress_overlaps(
    trials: list[tuple[float, Grid]], least: float, params: LayoutParameters
) -> list[tuple[float, Grid]]:
    """Non-maximum suppression: the best of `trials` that do not overlap, the best first."""
    kept: list[tuple[float, Grid]] = []
    for score, card in sorted(trials, key=lambda trial: -trial[0]):
        middle = card.to_pixels((1, 1))
        near = (
            min(abs(other.to_grid(middle) - 1).max(), abs(card.to_grid(other.to_pixels((1, 1))) - 1).max())
            for _, other in kept
        )
        if score > least and min(near, default=np.inf) > params.min_spacing:
            kept.append((score, card))
    return kept


def _aligned(pyramid: Pyramid, cards: list[Grid], params: LayoutParameters) -> tuple[list[Grid], Array]:
    """Cards moved onto their plots, and how much their quarters looked like the whole plots of one card before."""
    quads, _, predictions = align(pyramid, np.concatenate([card.quads(QUADRANTS) for card in cards]))
    whole = predictions.p_whole * (0.6 + 0.1 * predictions.objectness.clip(-6, 4))
    inward = softmax(predictions.diamond_logits).reshape(-1, 4, 4)[:, range(4), (2, 3, 0, 1)].mean(1)
    share = whole.reshape(-1, 4).mean(1) * (1 - params.diamond_weight * (1 - inward))
    return [fit_grid(QUADRANTS, card) for card in quads.reshape(-1, 4, 4, 2)], share


def find_cards(pyramid: Pyramid, params: LayoutParameters, count: int | None = None) -> list[list[Points]]:
    """The cards, or the `count` likeliest, by rows, each as the quads (4, 4, 2) of its QUADRANTS."""
    by_scale, touching = [], []
    for side in params.scales:
        heatmaps = photo_heatmaps(pyramid, side)
        proposals = [*_round_middles(heatmaps, params), *_round_patches(heatmaps, params)]
        scored = [(_card_score(heatmaps, card, params), card) for card in proposals]
        blocks = [(_card_score(heatmaps, card, params), card) for card in _among_touching(heatmaps, params)]
        touching.append([(score, card) for score, card in blocks if score > params.min_proposal])
        by_scale.append(_suppress_overlaps(scored, params.min_proposal, params))

    def explained(found: list[tuple[float, Grid]]) -> float:
        return float(sum(score * card.cell_size(QUADRANTS).prod() for score, card in found))

    by_scale.sort(key=explained, reverse=True)
    best_scales = (*by_scale[: params.pooled_scales], max(touching, key=explained))
    if not (pooled := [trial for found in best_scales for trial in found]):
        return []
    cards, whole = _aligned(pyramid, _aligned(pyramid, [card for _, card in pooled], params)[0], params)
    trials = [
        (score + params.network_weight * share, card)
        for (score, _), share, card in zip(pooled, whole, cards, strict=True)
    ]
    best = max(score for score, _ in trials)
    least = params.min_score_counted if count else max(params.min_score, best - params.max_score_gap)
    if not (cards := [card for _, card in _suppress_overlaps(trials, least, params)[: count or MAX_PLOTS // 4]]):
        return []
    return [[card.quads(QUADRANTS) for card in row] for row in _in_rows(_aligned(pyramid, cards, params)[0], params)]


def _in_rows(cards: list[Grid], params: LayoutParameters) -> list[list[Grid]]:
    middles = np.array([card.to_pixels((1, 1)) for card in cards])
    shapes = np.array([np.diff(card.to_pixels([(1, 1), (2, 1), (1, 1), (1, 2)]), axis=0)[::2].T for card in cards])
    usual = np.median(shapes, axis=0)
    links: dict[int, list[int]] = {n: [] for n in range(len(cards))}
    for n, middle in enumerate(middles):
        # Each card may lie askew, so its row runs as the cards round it do.
        local = shapes[np.argsort(np.linalg.norm(middles - middle, axis=1))[: params.neighbours]].mean(0)
        right, down = np.linalg.solve(local, (middles - middle).T)
        if len(beside := np.flatnonzero((right > 1) & (np.abs(down) < params.row_tolerance))):
            other = int(beside[right[beside].argmin()])
            links[n].append(other)
            links[other].append(n)
    right, down = np.linalg.solve(usual, middles.T)
    rows = sorted(
        (sorted(row, key=lambda n: right[n]) for row in components(links, links.__getitem__)),
        key=lambda row: down[row].mean(),
    )
    return [[cards[n] for n in row] for row in rows]
