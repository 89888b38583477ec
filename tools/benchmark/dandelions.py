"""Accuracy of the Dandelions reader on generated editions that no network saw."""

import argparse
import tempfile
from collections import defaultdict
from itertools import chain

import numpy as np

from scorer.deck import Deck
from scorer.vision.photo.decode import Photo
from tools.benchmark.trial import Labelled, Outcome, play_out, print_calibration, print_outcomes, teach
from tools.generator.dandelions import boards
from tools.generator.dandelions.edition import SHAPES, Edition
from tools.generator.dandelions.lamps import dim_and_cold, two_lamps
from tools.generator.dandelions.scene import GAPS, photograph

SEED = 1000  # training draws from seeds below 10
SIZE = (1600, 1200)
HARDNESS = {"easy": 0.1, "usual": 0.45, "hard": 0.85}
LIGHTS = {"two lamps": two_lamps, "dim and cold": dim_and_cold}  # each falls on the easy game


def photographed(index: int) -> tuple[Labelled, dict[str, Labelled]]:
    """The empty cards of one edition, and a finished game of each hardness and under each light."""
    rng = np.random.default_rng([SEED, index])
    edition = Edition.random(rng, 4, SHAPES[index % len(SHAPES)])
    empty, games = photograph(rng, edition, SIZE, players=0, hardness=0.1), {}
    for name, hardness in HARDNESS.items():
        scene = photograph(rng, edition, SIZE, int(rng.choice((2, 3, 3))), hardness, rng.uniform(0.7, 0.9))
        games[name] = Labelled(Photo(scene.picture), scene.label)
    for name, light in LIGHTS.items():
        relit = light(np.random.default_rng([SEED, index, 1]), games["easy"].photo.pixels)
        games[name] = Labelled(Photo(relit), games["easy"].label)
    return Labelled(Photo(empty.picture, name=f"edition {index}"), empty.label), games


def unfamiliar(index: int) -> tuple[Labelled, dict[str, Labelled]]:
    """As `photographed`, of a board unlike those that the networks were trained on. Half have no gaps."""
    rng, gaps = np.random.default_rng([SEED, index, 2]), (GAPS, GAPS[:1])[index // 4 % 2]
    shape, ground, dice = (styles[index % len(styles)] for styles in (boards.SHAPES, boards.GROUNDS, boards.DICE))
    edition = boards.unfamiliar_edition(rng, 4, shape, ground, dice)
    empty, games = photograph(rng, edition, SIZE, 0, 0.1, gaps=gaps), {}
    for name, players in (("easy", 3), ("usual", int(rng.choice((2, 3))))):
        scene = photograph(rng, edition, SIZE, players, HARDNESS[name], rng.uniform(0.75, 0.92), gaps)
        games[name] = Labelled(Photo(scene.picture), scene.label)
    return Labelled(Photo(empty.picture, name=f"board {index}"), empty.label), games


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--editions", type=int, default=30)
    parser.add_argument("--boards", type=int, default=40, help="unfamiliar ones")
    rows, counts = defaultdict[str, list[Outcome]](list), parser.parse_args()
    for empty, games, row in chain(
        ((*photographed(index), "easy to hard") for index in range(counts.editions)),
        ((*unfamiliar(index), "unfamiliar boards") for index in range(counts.boards)),
    ):
        for mode, lessons in (("untaught", []), ("taught", [empty])):
            with tempfile.TemporaryDirectory() as folder:
                teach(lessons, deck := Deck(folder))
                for name, game in games.items():
                    rows[f"{mode}, {name if name in LIGHTS else row}"] += play_out([game], deck)[1]
    print_outcomes(rows)
    print_calibration([outcome for row in rows.values() for outcome in row])


if __name__ == "__main__":
    main()
