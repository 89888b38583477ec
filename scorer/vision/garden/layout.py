"""Finding cards that are laid out in rows with gaps between them."""

import numpy as np

from scorer.rules.graphs import components
from scorer.vision.arrays import Array, Points
from scorer.vision.garden.grid import SQUARE, Grid
from scorer.vision.garden.locate import GLANCES
from scorer.vision.garden.looks import align
from scorer.vision.garden.sighting import refit
from scorer.vision.garden.straighten import Pyramid
from scorer.vision.garden.survey import CENTRES, HUBS, PLOT_PIXELS, Survey, survey_photo

QUARTERS = [(0, 0), (0, 1), (1, 0), (1, 1)]
_MIDDLES = np.array(QUARTERS)[:, ::-1] + 0.5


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


def _candidates(seen: Survey) -> list[Grid]:
    """A card at each hub, the surest first. One whose plots are unclear takes its shape from the cards nearby."""
    hubs, centres = seen.peaks(HUBS, 0.06), seen.peaks(CENTRES, 0.15)
    cards = [_card_round(hub, centres) for hub in hubs]
    clear = [(hub, card.matrix[:2, :2]) for hub, card in zip(hubs, cards, strict=True) if card]
    found: list[Grid] = []
    for hub, card in zip(hubs, cards, strict=True) if clear else ():
        nearby = sorted(clear, key=lambda other: float(np.linalg.norm(other[0] - hub)))[:5]
        usual = np.median([shape for _, shape in nearby], axis=0)
        if card is None or np.abs(np.linalg.solve(usual, card.matrix[:2, :2]) - np.eye(2)).max() > 0.3:
            card = _card(hub, usual)
        if not any(np.abs(other.to_grid(hub) - 1).max() < 1.7 for other in found):
            found.append(card)
    return found


def find_cards(pyramid: Pyramid, most: int) -> list[list[Points]]:
    """Up to `most` cards by rows, each as the quads (4, 4, 2) of its QUARTERS."""
    cards = max((_candidates(survey_photo(pyramid, side)) for side in GLANCES[:2]), key=len)
    if not cards:
        return []
    plot = np.median([np.sqrt(card.cell_size(QUARTERS).prod()) for card in cards])
    cards = max(_candidates(survey_photo(pyramid, round(pyramid.size.max() * PLOT_PIXELS / plot))), cards, key=len)
    for _ in range(2):
        quads, present = align(pyramid, np.concatenate([card.quads(QUARTERS) for card in cards]))
        cards = [refit(QUARTERS, card) for card in quads.reshape(-1, 4, 4, 2)]
    odds = present.clip(-5, 5).reshape(-1, 4).mean(1)
    kept = [n for n in np.argsort(-odds, kind="stable")[:most] if odds[n] > 0]
    return [[card.quads(QUARTERS) for card in row] for row in _in_rows([cards[n] for n in kept])]


def _in_rows(cards: list[Grid]) -> list[list[Grid]]:
    if not cards:
        return []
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
