"""Accuracy of the garden reader on invented editions whose styles were left out of training."""

import argparse
import tempfile
from collections.abc import Iterator, Sequence

import numpy as np

from scorer.deck import Deck
from scorer.questions.garden.answers import plot_is
from scorer.vision.photo.decode import Photo
from tools.benchmark.player import as_scored
from tools.benchmark.trial import Labelled, Outcome, confirm, garden_truths, play_out, print_outcomes, teach
from tools.generator.garden.edition import Edition
from tools.generator.garden.scene import Scene

MODES = {
    "untaught": "an empty deck",
    "playing": "each game is confirmed once its questions are answered",
    "learning": "each game is confirmed once every plot is right",
    "taught": "every card was laid out and labelled",
}
FIRST_SEED = 100  # the samples and tests use lower ones
SIZE = (1600, 1200)


def labelled(scene: Scene, name: str) -> Labelled:
    return Labelled(Photo(scene.photo, name=name), scene.label(with_corners=False))


def photographed(edition: Edition, rng: np.random.Generator, gardens: int) -> tuple[list[Labelled], list[Labelled]]:
    """The cards laid out, and so many gardens, from easy to hard in turn."""
    layouts = [labelled(scene, f"cards {n}") for n, scene in enumerate(edition.layouts(rng, SIZE[::-1]))]
    scenes = (edition.garden(rng, SIZE, (0.1, 0.5, 0.9)[n % 3]) for n in range(gardens))
    return layouts, [labelled(scene, f"garden {n}") for n, scene in enumerate(scenes)]


def play_in_turn(mode: str, layouts: Sequence[Labelled], gardens: Sequence[Labelled], deck: Deck) -> Iterator[Outcome]:
    """Only the later half counts, so that a deck which learns has had games to learn from."""
    teach(layouts if mode == "taught" else (), deck)
    learns, half = mode in ("playing", "learning"), len(gardens) // 2
    for n in range(0 if learns else half, len(gardens)):
        play, outcomes = play_out([gardens[n]], deck)
        yield from outcomes if n >= half else ()
        for seat in play.seats if mode == "learning" else ():
            truth, read = garden_truths(play, [gardens[n].label])[seat.id], play.estimate(seat).position.plots
            for cell in sorted(truth.keys() | read.keys()):
                if cell not in truth or cell not in read or as_scored(truth[cell]) != as_scored(read[cell]):
                    play = play.after(*plot_is(seat.id, cell, truth.get(cell)))
        if learns:
            confirm(play, gardens[n].photo, deck)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--editions", type=int, default=8)
    parser.add_argument("--gardens", type=int, default=12, help="for each edition; the later half is measured")
    meanings = "; ".join(f"{mode}: {meaning}" for mode, meaning in MODES.items())
    parser.add_argument("--modes", nargs="+", choices=MODES, default=MODES, help=meanings)
    options = parser.parse_args()
    rows: dict[str, list[Outcome]] = {mode: [] for mode in options.modes}
    for seed in range(FIRST_SEED, FIRST_SEED + options.editions):
        layouts, gardens = photographed(Edition(seed), np.random.default_rng(seed), options.gardens)
        for mode in options.modes:
            with tempfile.TemporaryDirectory() as folder:
                rows[mode] += play_in_turn(mode, layouts, gardens, Deck(folder))
    print_outcomes(rows)


if __name__ == "__main__":
    main()
