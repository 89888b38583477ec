"""First sight of decks whose joins, paving and shores are of families that no network trained on."""

import argparse
import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np

from scorer.deck import Deck
from tools.benchmark.first_night import HARDNESS
from tools.benchmark.garden import FIRST_SEED, SIZE, labelled
from tools.benchmark.trial import Outcome, play_out, print_calibration, print_outcomes
from tools.generator.garden.drawn.sprites import load_library
from tools.generator.garden.edition import Edition
from tools.generator.garden.published.families import LEFT_OUT, choose_families


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="with the sprites that tools.generator.garden.drawn.fetch kept")
    parser.add_argument("--decks", type=int, default=30, help="each plays one game of four gardens")
    parser.add_argument("--known", action="store_true", help="use the families that were trained on instead")
    parser.add_argument("--first", type=int, default=0, help="the first deck's number; tune on others")
    options = parser.parse_args()
    library, rows = load_library(options.folder, held_out=True), defaultdict[str, list[Outcome]](list)
    for n in range(options.first, options.first + options.decks):
        rng = np.random.default_rng(n)
        families = choose_families(rng, left_out=not options.known)
        edition = Edition(FIRST_SEED + n, cards=32, library=library, families=families)
        gardens = [labelled(edition.garden(rng, SIZE, hardness), "garden") for hardness in HARDNESS]
        with tempfile.TemporaryDirectory() as folder:
            outcomes = play_out(gardens, Deck(folder))[1]
        shown = [
            f"{part}: {name}"
            for part, name in vars(families).items()
            if options.known or name in LEFT_OUT[part].split()
        ]
        for row in ("all", *shown):
            rows[row] += outcomes
    print_outcomes(dict(sorted(rows.items())))
    print_calibration(rows["all"])
    print(f"\nMean confidence: {np.mean([one.confidence for one in rows['all']]):.1%}")


if __name__ == "__main__":
    main()
