"""A first night with cards by artists left out of training: the scores, the questions, and teaching the deck."""

import argparse
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from scorer.deck import Deck
from scorer.play import Teaching
from scorer.play.actions import Seated
from scorer.play.seat import Seat, new_id
from tools.benchmark.garden import FIRST_SEED, SIZE, labelled
from tools.benchmark.trial import Labelled, Outcome, answered, play_out, print_calibration, print_outcomes, teach
from tools.generator.garden.drawn.sprites import load_library
from tools.generator.garden.edition import Edition

HARDNESS = (0.1, 0.4, 0.4, 0.8)  # of the four gardens of a game


def _at_even_odds(seat: Seat) -> Seat:
    """Without the networks' verdicts, as for art of which they can make nothing."""
    assert seat.reading
    beliefs = seat.reading.beliefs
    even = {name: np.full_like(rows := getattr(beliefs, name), 1 / rows.shape[-1]) for name in ("kinds", "sides")}
    return replace(
        seat,
        id=new_id(),
        reading=replace(seat.reading, beliefs=replace(beliefs, coupling=0 * beliefs.coupling, **even)),
    )


def teach_by_questions(layouts: Sequence[Labelled], deck: Deck, even_odds: bool = False) -> int:
    """As the page does. Returns the number of taps."""
    photos = [one.photo for one in layouts]
    teaching = Teaching.from_photos(photos, deck, game=layouts[0].game)
    if even_odds:
        teaching = Teaching(teaching.game).after(Seated(tuple(map(_at_even_odds, teaching.seats))))
    teaching, taps = answered(teaching, [one.label for one in layouts])
    for seat, photo in zip(teaching.seats, photos, strict=True):
        teaching.teach(seat, photo, deck)
    return round(sum(taps))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="with the sprites that tools.generator.garden.drawn.fetch kept")
    parser.add_argument("--decks", type=int, default=30)
    parser.add_argument("--taught", type=int, default=6, help="how many of them are then taught")
    parser.add_argument("--first", type=int, default=0, help="the first deck's number; tune on others")
    options = parser.parse_args()
    library, rows = load_library(options.folder, held_out=True), defaultdict[str, list[Outcome]](list)
    taps: dict[str, list[int]] = {"taught by questions": [], "the same from even odds": []}
    for n in range(options.first, options.first + options.decks):
        edition, rng = Edition(FIRST_SEED + n, library=library), np.random.default_rng(n)
        gardens = [labelled(edition.garden(rng, SIZE, hardness), "garden") for hardness in HARDNESS]
        with tempfile.TemporaryDirectory() as folder:
            decks = {"untaught": Deck(Path(folder, "empty"))}
            if n < options.first + options.taught:
                layouts = [labelled(scene, f"cards {k}") for k, scene in enumerate(edition.layouts(rng, SIZE[::-1]))]
                decks |= {way: Deck(Path(folder, way)) for way in (*taps, "taught by labels")}
                for way, counts in taps.items():
                    counts.append(teach_by_questions(layouts, decks[way], "even odds" in way))
                teach(layouts, decks["taught by labels"])
            for name, deck in decks.items():
                rows[name] += play_out(gardens, deck)[1]
            rows["untaught, 1 slip in 20"] += play_out(gardens, decks["untaught"], slips=0.05)[1]
    print_outcomes(rows)
    print_calibration(rows["untaught"])
    for way, counts in taps.items():
        print(f"\nTaps for each deck {way}:", *counts)


if __name__ == "__main__":
    main()
