"""Train the re-ranker, which weighs whether a plot is one that was taught.

It sees correlations and differences only, never art. Train it after the plot network, whose answers are among them.
"""

import argparse
import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import nn

from scorer.rules.garden import Cell, Kind, Plot
from scorer.vision.common.arrays import Array, Ints, Mask, Pixels, as_pixels
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.garden.classify.catalogue import Catalogue
from scorer.vision.garden.classify.features import PlotFeatures, extract_features
from scorer.vision.garden.classify.gallery import Gallery
from scorer.vision.garden.classify.lighting import in_taught_light
from scorer.vision.garden.classify.network import align
from scorer.vision.garden.classify.rerank import (
    RERANKER,
    SLOPE,
    Candidates,
    find_candidates,
    shortlist_logits,
    stack_features,
)
from scorer.vision.garden.detect.detection import align_grid, fit_grid
from scorer.vision.garden.labels import to_labels
from scorer.vision.garden.learn.lessons import LessonLabels
from scorer.vision.garden.learn.merging import lesson_catalogue
from scorer.vision.garden.parameters import PARAMS
from scorer.vision.garden.views import plot_views
from tools.generator.garden.cards import Card, print_card
from tools.generator.garden.drawn.illustrator import Illustrator
from tools.generator.garden.drawn.sprites import Library, load_library
from tools.generator.garden.edition import ASPECT
from tools.generator.garden.layouts import grow_garden, lay_in_rows
from tools.generator.garden.scene import Shot, photograph
from tools.generator.garden.strangers import StrangeEdition
from tools.generator.garden.style import invent_style
from tools.generator.paint import pick
from tools.training.common import npz_bytes
from tools.training.garden_scenes import TRAINING_SEED, VALIDATION_SEED
from tools.training.manifest import export
from tools.training.relight import relight

CARDS, GARDENS = 32, 8
DATA = "Invented decks, procedural, drawn and abstract; validated on others, by held-out artists."


@dataclass(frozen=True, eq=False)
class LabelledPhoto:
    """The plots of one photo, and which each is: 4 * its number in the deck + its quarter turns."""

    taught: LessonLabels
    views: Pixels
    identities: Ints

    @cached_property
    def features(self) -> PlotFeatures:
        return extract_features(self.views, PARAMS.networks)


def _deck(rng: Generator, library: Library) -> list[Card]:
    if (chance := rng.random()) > 0.6:
        illustrator = Illustrator(rng, library)
        return [illustrator.card() for _ in range(CARDS)]
    if chance < 0.2:
        edition = StrangeEdition(rng, (2, 2), ASPECT, 120)
        cards = [edition.print_card(rng) for _ in range(CARDS)]
        return [replace(card, plots={cell: Plot(pick(rng, list(Kind)[:5])) for cell in card.plots}) for card in cards]
    style, repeats = invent_style(rng), pick(rng, [0, 0, 0, 1, 2, 2])
    style = replace(style, grain=0, wash=0, wobble=0) if rng.random() < 0.6 else style  # which would be a giveaway
    return [print_card(rng, style, 4, repeats) for _ in range(CARDS)]


def _photograph(rng: Generator, deck: list[Card], numbers: Sequence[int], laid_out: bool) -> LabelledPhoto:
    cards, side = [deck[n] for n in numbers], pick(rng, [900, 1100, 1300])
    laid = (
        lay_in_rows(rng, cards, ASPECT, 4) if laid_out else grow_garden(rng, cards, ASPECT, rng.uniform(0.015, 0.065))
    )
    scene = photograph(rng, laid, ASPECT, Shot((side, side), rng.random() * (0.4 if laid_out else 1), 0.92))
    identities: dict[Cell, int] = {}
    for number, card, lying in zip(numbers, cards, laid, strict=True):
        for quarter, cell in enumerate(lying.cells):
            identities[cell] = 4 * (4 * number + quarter) + 2 * (lying.card is not card)
    tone = (np.linspace(0, 1, 256) ** np.exp(rng.normal(0, 0.15)) * 255).astype(np.uint8)  # cameras differ
    cells, pyramid = list(scene.plots), Pyramid(relight(rng, as_pixels(cv2.LUT(scene.photo, tone)), 0.6))
    quads = np.array([scene.quads[cell] for cell in cells])
    if laid_out:
        quads = (quads + align(pyramid, quads)[0]) / 2
    else:
        quads = align_grid(pyramid, fit_grid(cells, quads), cells, np.full(len(cells), 5.0), PARAMS.detection).quads
    views = plot_views(pyramid, quads)
    plots = {cell: plot for cell, plot in scene.plots.items() if plot}
    return LabelledPhoto(
        LessonLabels(plots, np.ones((len(cells), 5), bool), laid_out), views, np.array([identities[c] for c in cells])
    )


def _gallery(lessons: Sequence[LabelledPhoto]) -> Gallery:
    """Every picture is kept, so that each has its identity."""
    parts = [lesson_catalogue(0, one.taught, to_labels(one.taught.plots.values()), []) for one in lessons]
    catalogue = Catalogue(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))
    views = np.concatenate([one.views for one in lessons])
    return Gallery(catalogue, views, PlotFeatures.join([one.features for one in lessons]), PARAMS.probe)


def examples(rng: Generator, library: Library) -> Iterator[tuple[Candidates, Mask]]:
    """Gardens of one edition against a whole deck, half a deck, and a few games: candidates, and the right ones."""
    deck = _deck(rng, library)
    layouts = [_photograph(rng, deck, range(first, first + 16), True) for first in range(0, CARDS, 16)]
    gardens = [
        _photograph(rng, deck, rng.permutation(CARDS)[: rng.integers(7, 14)].tolist(), False) for _ in range(GARDENS)
    ]
    played = int(rng.integers(1, 6))
    for lessons, asked in ((layouts, gardens), (layouts[:1], gardens[:2]), (gardens[:played], gardens[played:][:4])):
        gallery = _gallery(lessons)
        known = np.concatenate([one.identities for one in lessons])
        for one in asked:
            candidates = find_candidates(
                in_taught_light(one.views, gallery.templates, PARAMS.lighting), list(one.taught.plots), gallery, PARAMS
            )
            offered = known[candidates.matches.templates]
            same = offered // 4 * 4 + (offered + candidates.matches.turns) % 4 == one.identities[:, None]
            yield candidates, np.c_[same, ~same.any(1)]


def fit(whole: Array, sides: Array, scores: Array, right: Mask, steps: int = 6000) -> dict[str, Array]:
    torch.manual_seed(0)
    widths = {"whole": whole.shape[-1], "side": sides.shape[-1]}
    reranker = nn.ModuleDict(
        {k: nn.Sequential(nn.Linear(n, 48), nn.ReLU(), nn.Linear(48, 1)) for k, n in widths.items()}
    )
    optimiser = torch.optim.AdamW(reranker.parameters(), weight_decay=0.02)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.015, total_steps=steps)
    rng, recent = np.random.default_rng(0), []
    for _ in range(steps):
        rows = rng.integers(len(right), size=128)
        logits = SLOPE * torch.from_numpy(scores[rows]) + reranker["whole"](torch.from_numpy(whole[rows]))[..., 0]
        logits = logits + reranker["side"](torch.from_numpy(sides[rows]))[..., 0].sum(2)
        log_p = nn.functional.pad(logits, (0, 1)).log_softmax(1)
        loss = -log_p.masked_fill(~torch.from_numpy(right[rows]), -1e4).logsumexp(1).mean()
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        recent.append(loss.item())
    print(f"{len(right)} plots, {right[:, -1].mean():.0%} unmatched; loss {np.mean(recent[-300:]):.3f}")
    return {name: tensor.numpy() for name, tensor in reranker.state_dict().items()}


def validate(network: bytes, validation: list[tuple[Candidates, Mask]]) -> dict[str, float]:
    """The share of plots whose likeliest template, or none, is the right one."""
    weights = dict(np.load(io.BytesIO(network)))
    chosen = [np.pad(shortlist_logits(one, weights), [(0, 0), (0, 1)]).argmax(1) for one, _ in validation]
    right = np.concatenate([right for _, right in validation])
    return {"matches": float(right[np.arange(len(right)), np.concatenate(chosen)].mean())}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="with the sprites that tools.generator.garden.drawn.fetch kept")
    parser.add_argument("--editions", type=int, default=40)
    options = parser.parse_args()

    def gathered(seed: int, editions: int) -> list[tuple[Candidates, Mask]]:
        library = load_library(options.folder, held_out=seed == VALIDATION_SEED)
        return [one for n in range(editions) for one in examples(np.random.default_rng([seed, 1000 + n]), library)]

    training = gathered(TRAINING_SEED, options.editions)
    found = [candidates for candidates, _ in training]
    weights = fit(
        whole=np.concatenate([stack_features(one.whole) for one in found]),
        sides=np.concatenate([stack_features(one.side) for one in found]),
        scores=np.concatenate([one.matches.scores for one in found]),
        right=np.concatenate([right for _, right in training]),
    )
    names = {"whole.features": np.array(list(found[0].whole)), "side.features": np.array(list(found[0].side))}
    validation = gathered(VALIDATION_SEED, max(1, options.editions // 8))
    export(RERANKER.name, npz_bytes(weights | names), lambda data: validate(data, validation), 0, DATA)


if __name__ == "__main__":
    main()
