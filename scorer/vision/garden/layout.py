"""Finding cards that are laid out in rows with gaps between them."""

import numpy as np

from scorer.rules.garden import STEPS
from scorer.rules.graphs import components
from scorer.vision.arrays import Array, Points
from scorer.vision.garden.grid import SQUARE, Grid
from scorer.vision.garden.lattice import probe
from scorer.vision.garden.looks import align
from scorer.vision.garden.sighting import refit
from scorer.vision.garden.straighten import Pyramid
from scorer.vision.garden.survey import CENTRES, COVER, HUBS, Survey, survey_photo

QUARTERS = [(0, 0), (0, 1), (1, 0), (1, 1)]
_GLANCES = (128, 192, 288, 384, 480, 640)  # one of them suits any number of cards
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


def _candidates(seen: Survey) -> tuple[list[Grid], float]:
    """The cards in a survey, the likeliest first, and how much of the covered area they explain, and how well."""
    hubs, centres = seen.peaks(HUBS, 0.05), seen.peaks(CENTRES, 0.15)
    clear = [card for hub in hubs if (card := _card_round(hub, centres))]
    clear = sorted(clear, key=lambda card: -_likeness(seen, card))[: max(3, len(clear) * 2 // 3)]
    trials = []
    for hub in hubs if clear else ():
        # All cards are of one size, so one whose own plots are unclear takes its shape from the cards nearby.
        nearby = sorted(clear, key=lambda card: float(np.linalg.norm(card.to_pixels((1, 1)) - hub)))[:5]
        usual = np.median([card.matrix[:2, :2] for card in nearby], axis=0)
        shifted = [_card(hub + usual @ step, usual) for step in _NUDGES]
        trials.append(max(((_likeness(seen, card), card) for card in shifted), key=lambda trial: trial[0]))
    found: list[Grid] = []
    explained = 0.0
    for likeness, card in sorted(trials, key=lambda trial: -trial[0]):
        if likeness > 0.2 and not any(np.abs(other.to_grid(card.to_pixels((1, 1))) - 1).max() < 1.8 for other in found):
            found.append(card)
            explained += likeness * card.cell_size(QUARTERS).prod()
    return found, explained


def find_cards(pyramid: Pyramid, most: int) -> list[list[Points]]:
    """Up to `most` cards by rows, each as the quads (4, 4, 2) of its QUARTERS."""
    cards = max((_candidates(survey_photo(pyramid, side)) for side in _GLANCES), key=lambda found: found[1])[0]
    if not cards:
        return []
    for _ in range(3):
        quads, looks = align(pyramid, np.concatenate([card.quads(QUARTERS) for card in cards]))
        cards = [refit(QUARTERS, card) for card in quads.reshape(-1, 4, 4, 2)]
    odds = looks.present.clip(-5, 5).reshape(-1, 4).mean(1)
    kept = [card for card, logit in zip(cards, odds, strict=True) if logit > 0][:most]
    return [[card.quads(QUARTERS) for card in row] for row in _in_rows(kept)]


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
