"""A first night with cards by artists left out of training: the scores, the questions, and teaching the deck."""

import argparse
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from scorer.deck import Deck
from scorer.play import Teaching
from tools.benchmark.garden import FIRST_SEED, SIZE, labelled
from tools.benchmark.trial import Labelled, Outcome, answered, play_out, print_calibration, print_outcomes, teach
from tools.generator.garden.drawn.sprites import load_library
from tools.generator.garden.edition import Edition

HARDNESS = (0.1, 0.4, 0.4, 0.8)  # of the four gardens of a game


def teach_by_questions(layouts: Sequence[Labelled], deck: Deck) -> int:
    """As the page does. Returns the number of taps."""
    photos = [one.photo for one in layouts]
    teaching, taps = answered(Teaching.from_photos(photos, deck, game=layouts[0].game), [one.label for one in layouts])
    for seat, photo in zip(teaching.seats, photos, strict=True):
        teaching.teach(seat, photo, deck)
    return sum(taps)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="with the sprites that tools.generator.garden.drawn.fetch kept")
    parser.add_argument("--decks", type=int, default=30)
    parser.add_argument("--taught", type=int, default=6, help="how many of them are then taught")
    options = parser.parse_args()
    library, rows, taps = load_library(options.folder, held_out=True), defaultdict[str, list[Outcome]](list), []
    for n in range(options.decks):
        edition, rng = Edition(FIRST_SEED + n, library=library), np.random.default_rng(n)
        gardens = [labelled(edition.garden(rng, SIZE, hardness), "garden") for hardness in HARDNESS]
        with tempfile.TemporaryDirectory() as folder:
            decks = {"untaught": Deck(Path(folder, "empty"))}
            if n < options.taught:
                layouts = [labelled(scene, f"cards {k}") for k, scene in enumerate(edition.layouts(rng, SIZE[::-1]))]
                decks |= {way: Deck(Path(folder, way)) for way in ("taught by questions", "taught by labels")}
                taps.append(teach_by_questions(layouts, decks["taught by questions"]))
                teach(layouts, decks["taught by labels"])
            for name, deck in decks.items():
                rows[name] += play_out(gardens, deck)[1]
    print_outcomes(rows)
    print_calibration(rows["untaught"])
    print("\nTaps to teach each deck:", *taps)


if __name__ == "__main__":
    main()
