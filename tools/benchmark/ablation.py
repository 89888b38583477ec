"""Switch off each stage of the readers in turn, and print what that costs in scores, taps and time."""

import argparse
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np

from scorer.deck import Deck
from scorer.errors import InputError
from scorer.rules import FLOWER_GAME, GARDEN_GAME
from tools.benchmark.sets import PhotoSet, from_folder, generated_flowers, generated_gardens
from tools.benchmark.stages import STAGES, without
from tools.benchmark.trial import Outcome, forget_scores, play_out, teach
from tools.generator.garden.drawn.sprites import load_library

DECKS = ("untaught", "partly", "taught")  # partly: by the first of several lessons alone
NOTHING = "nothing"
Rows = dict[tuple[str, str, str], list[Outcome]]  # by game, deck and what is off


def ablate(photo_set: PhotoSet, chosen: Sequence[str] = (), decks: Sequence[str] = DECKS) -> Rows:
    """With nothing off, and without each stage that is `chosen`, by default all. "a+b" switches off both."""
    game, lessons, rows = photo_set.photos[0].game.name, photo_set.lessons, {}
    variants = [name for name in chosen or STAGES[game] if set(name.split("+")) <= STAGES[game].keys()]
    taught_by = {"untaught": [], "partly": lessons[:1] if lessons[1:] else [], "taught": lessons}
    for deck_name in (name for name in decks if taught_by[name] or name == "untaught"):
        with tempfile.TemporaryDirectory() as folder:
            teach(taught_by[deck_name], taught := Deck(folder))
            for variant in (NOTHING, *variants):
                off = [] if variant == NOTHING else variant.split("+")
                if off and deck_name == "untaught" and all(STAGES[game][stage].needs_deck for stage in off):
                    continue
                params = without(game, *off)
                # Lessons are pictures, so this first reading works out the deck anew, and is not timed.
                play_out(photo_set.photos[:1], taught, params=params)
                forget_scores()
                outcomes = (play_out([one], taught, params=params)[1][0] for one in photo_set.photos)
                rows[game, deck_name, variant] = list(outcomes)
    return rows


def print_table(rows: Rows) -> None:
    """A stage's row gives the change from the row with nothing off."""
    print("| Game | Deck | Off | Photos | Scored | Settled | Fooled | Taps | ms a photo |\n" + "|---" * 9 + "|")
    totals = {key: np.sum([(o.scored, o.settled, o.fooled, o.taps) for o in row], 0) for key, row in rows.items()}
    for (game, deck, variant), row in sorted(rows.items(), key=lambda item: (item[0][0], DECKS.index(item[0][1]))):
        own, whole = totals[game, deck, variant].round(), totals[game, deck, NOTHING].round()
        counts = [f"{n:.0f}" for n in own] if variant == NOTHING else [f"{n:+.0f}" if n else "0" for n in own - whole]
        time = f"{1000 * np.median([one.seconds for one in row]):.0f}"
        print("|", " | ".join([game, deck, variant, str(len(row)), *counts, time]), "|")


def pooled(photo_sets: Iterable[PhotoSet], chosen: Sequence[str], decks: Sequence[str]) -> Rows:
    rows: Rows = defaultdict(list)
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        for found in pool.map(partial(ablate, chosen=chosen, decks=decks), photo_sets):
            for key, outcomes in found.items():
                rows[key] += outcomes
    return rows


def _generated(games: Sequence[str], editions: int, art: Path | None) -> Iterator[PhotoSet]:
    if GARDEN_GAME in games:
        yield from generated_gardens(editions, load_library(art, held_out=True) if art else None)
    if FLOWER_GAME in games:
        yield from generated_flowers(editions)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", type=Path, help="folders of labelled photos; default: generated ones")
    parser.add_argument("--game", choices=STAGES, help="of the generated photos; default: both")
    parser.add_argument("--editions", type=int, default=8, help="to generate of each game")
    parser.add_argument("--art", type=Path, help="draw gardens with what tools.generator.garden.drawn.fetch kept there")
    parser.add_argument("--stages", nargs="+", default=[], help="default: each in turn; a+b switches off both")
    parser.add_argument("--decks", nargs="+", choices=DECKS, default=DECKS)
    options = parser.parse_args()
    known = [name for stages in STAGES.values() for name in stages]
    if unknown := {name for variant in options.stages for name in variant.split("+")}.difference(known):
        parser.error(f"there is no stage called {min(unknown)}; choose from {', '.join(known)}")
    generated = _generated([options.game] if options.game else list(STAGES), options.editions, options.art)
    try:
        print_table(
            pooled(map(from_folder, options.sets) if options.sets else generated, options.stages, options.decks)
        )
    except InputError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
