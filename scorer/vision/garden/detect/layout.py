"""Finding cards that are laid out in rows with gaps between them."""

from collections.abc import Iterator
from functools import partial

import cv2
import numpy as np

from scorer.rules.garden import STEPS
from scorer.rules.graphs import components
from scorer.rules.positions import MAX_PLOTS
from scorer.vision.common.arrays import Array, Points
from scorer.vision.common.geometry import SQUARE, project
from scorer.vision.garden.classify.network import align
from scorer.vision.garden.detect.detection import refit
from scorer.vision.garden.detect.heatmaps import CENTRES, COVER, HUBS, Survey, survey_photo
from scorer.vision.garden.detect.lattice import probe
from scorer.vision.garden.grid import Grid
from scorer.vision.garden.straighten import Pyramid

QUARTERS = [(0, 0), (0, 1), (1, 0), (1, 1)]
_GLANCES = (112, 192, 288, 384, 480, 640)  # one of them suits any number of cards
_NUDGES = np.array([(0, 0), (0.2, 0), (-0.2, 0), (0, 0.2), (0, -0.2)])
_ROUND = [1 + np.multiply(step, out) for step in STEPS for out in (1.05, 1.1, 1.2)]  # where the gaps would be


def _card_round(hub: Points, centres: Points) -> Grid | None:
    """The card whose middle is `hub`, if four plot centres lie round it as a card's do."""
    steps = centres[np.argsort(np.linalg.norm(centres - hub, axis=1))[:4]] - hub
    if len(steps) < 4:
        return None
    steps = steps[np.argsort(np.arctan2(steps[:, 1], steps[:, 0]))]  # clockwise
    across = [steps[(n + 1) % 4] - steps[n] for n in range(4)]
    steps = np.roll(steps, -int(np.argmax([step[0] / np.linalg.norm(step) for step in across])), axis=0)
    shape = np.linalg.lstsq(SQUARE - 0.5, steps)[0]
    if np.abs((SQUARE - 0.5) @ shape - steps).max() > 0.17 * np.sqrt(abs(np.linalg.det(shape))):
        return None
    return _card(hub + steps.mean(0) / 2, shape.T)


def _card(hub: Points, shape: Array) -> Grid:
    return Grid(np.vstack([np.c_[shape, hub - shape.sum(1)], [0, 0, 1]]))


def _likeness(seen: Survey, card: Grid) -> float:
    """About one for a card with plots in its quarters, a hub in its middle and table all round."""
    quarters = probe(seen, card, QUARTERS)[1].mean()
    maps = seen.sample(card.to_pixels(np.vstack([(1, 1), *_ROUND])[None]))[0]
    return float(0.5 * quarters + 0.5 * maps[0, HUBS] + 0.3 * (1 - maps[1:, COVER].reshape(4, -1).min(1).mean()))


def _round_hubs(seen: Survey) -> Iterator[Grid]:
    hubs, centres = seen.peaks(HUBS, 0.05), seen.peaks(CENTRES, 0.15)
    clear = [card for hub in hubs if (card := _card_round(hub, centres))]
    clear = sorted(clear, key=lambda card: -_likeness(seen, card))[: max(3, len(clear) * 2 // 3)]
    for hub in hubs if clear else ():
        # All cards are of one size, so one whose own plots are unclear takes its shape from the cards nearby.
        nearby = sorted(clear, key=lambda card: float(np.linalg.norm(card.to_pixels((1, 1)) - hub)))[:5]
        usual = np.median([card.matrix[:2, :2] for card in nearby], axis=0)
        yield max((_card(hub + usual @ step, usual) for step in _NUDGES), key=partial(_likeness, seen))


def _round_patches(seen: Survey) -> Iterator[Grid]:
    """A card on each oblong patch of cover."""
    covered = (seen.maps[..., COVER] > 0.5).astype(np.uint8)
    for outline in cv2.findContours(covered, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        middle, (width, height), angle = cv2.minAreaRect(outline)
        if cv2.contourArea(outline) > max(150, 0.8 * width * height) and 0.5 < width / height < 2:
            corners = cv2.boxPoints((middle, ((width + 1) / 2, (height + 1) / 2), angle))
            if card := _card_round(project(seen.to_photo, np.add(middle, 0.5)), project(seen.to_photo, corners + 0.5)):
                yield card


def _apart(trials: list[tuple[float, Grid]], least: float) -> list[tuple[float, Grid]]:
    """The best of `trials` that do not overlap, the best first."""
    kept: list[tuple[float, Grid]] = []
    for merit, card in sorted(trials, key=lambda trial: -trial[0]):
        hub = card.to_pixels((1, 1))
        near = (
            min(abs(other.to_grid(hub) - 1).max(), abs(card.to_grid(other.to_pixels((1, 1))) - 1).max())
            for _, other in kept
        )
        if merit > least and min(near, default=2) > 1.8:
            kept.append((merit, card))
    return kept


def _aligned(pyramid: Pyramid, cards: list[Grid]) -> tuple[list[Grid], Array]:
    """Cards moved onto their plots, and how much their quarters looked like whole plots before."""
    quads, looks = align(pyramid, np.concatenate([card.quads(QUARTERS) for card in cards]))
    whole = looks.fits * (0.6 + 0.1 * looks.present.clip(-6, 4))
    return [refit(QUARTERS, card) for card in quads.reshape(-1, 4, 4, 2)], whole.reshape(-1, 4).mean(1)


def find_cards(pyramid: Pyramid, count: int | None = None) -> list[list[Points]]:
    """The cards, or the `count` likeliest, by rows, each as the quads (4, 4, 2) of its QUARTERS."""
    glances = []
    for side in _GLANCES:
        seen = survey_photo(pyramid, side)
        glances.append(
            _apart([(_likeness(seen, card), card) for card in (*_round_hubs(seen), *_round_patches(seen))], 0.2)
        )
    glances.sort(key=lambda found: -sum(likeness * card.cell_size(QUARTERS).prod() for likeness, card in found))
    if not (pooled := [trial for found in glances[:3] for trial in found]):
        return []
    cards, whole = _aligned(pyramid, _aligned(pyramid, [card for _, card in pooled])[0])
    trials = [(likeness + 2 * share, card) for (likeness, _), share, card in zip(pooled, whole, cards, strict=True)]
    least = 1 if count else max(1.3, max(merit for merit, _ in trials) - 1.3)
    if not (cards := [card for _, card in _apart(trials, least)[: count or MAX_PLOTS // 4]]):
        return []
    return [[card.quads(QUARTERS) for card in row] for row in _in_rows(_aligned(pyramid, cards)[0])]


def _in_rows(cards: list[Grid]) -> list[list[Grid]]:
    hubs = np.array([card.to_pixels((1, 1)) for card in cards])
    shapes = np.array([np.diff(card.to_pixels([(1, 1), (2, 1), (1, 1), (1, 2)]), axis=0)[::2].T for card in cards])
    usual = np.median(shapes, axis=0)
    links: dict[int, list[int]] = {n: [] for n in range(len(cards))}
    for n, hub in enumerate(hubs):
        # Each card may lie askew, so its row runs as the cards round it do.
        local = shapes[np.argsort(np.linalg.norm(hubs - hub, axis=1))[:5]].mean(0)
        right, down = np.linalg.solve(local, (hubs - hub).T)
        if len(beside := np.flatnonzero((right > 1) & (np.abs(down) < 1.1))):
            other = int(beside[right[beside].argmin()])
            links[n].append(other)
            links[other].append(n)
    right, down = np.linalg.solve(usual, hubs.T)
    rows = sorted(
        (sorted(row, key=lambda n: right[n]) for row in components(links, links.__getitem__)),
        key=lambda row: down[row].mean(),
    )
    return [[cards[n] for n in row] for row in rows]
