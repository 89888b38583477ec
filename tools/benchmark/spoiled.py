"""Spoil photos of gardens as people do. No score may then be wrong and sure, and a second photo should put it right."""

import argparse
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from scorer.deck import Deck
from scorer.errors import InputError
from scorer.play import Play
from scorer.play.closer import closer
from scorer.vision.photo.decode import Photo
from tools.benchmark.sets import PhotoSet, from_folder, generated_gardens
from tools.benchmark.spoils import PARTIAL, SPOILS, from_elsewhere
from tools.benchmark.trial import Labelled, Outcome, outcome_of, play_out, print_outcomes, teach

_PLACES = 0.72, 0.22  # of the trouble in the first photo and the second, from left to right


def _together(play: Play, first: Labelled, second: Photo, deck: Deck) -> Outcome:
    try:
        play = play.after(*closer(play.model, play.seats, lambda _: first.photo, second, deck).actions(play.seats[0]))
    except InputError:
        return Outcome(len(first.label["plots"]))
    return outcome_of(play, play, 0, first.label)


def trials(photo_set: PhotoSet, photos: int) -> Iterator[tuple[str, Outcome]]:
    """With a taught deck. A pair counts only if each of its photos is wrong alone."""
    with tempfile.TemporaryDirectory() as folder:
        teach(photo_set.lessons, deck := Deck(folder))
        for count, one in enumerate(photo_set.photos[:photos]):
            clean, [outcome] = play_out([one], deck)
            yield "clean", outcome
            if not (reading := clean.seats[0].reading if outcome.scored else None):
                continue
            middles = reading.grid.quads(reading.garden.plots).mean(1) / one.photo.scale
            for name, spoil in SPOILS.items():
                first = Labelled(Photo(spoil(one.photo.pixels, middles, _PLACES[0])), one.label)
                play, [alone] = play_out([first], deck)
                yield name, alone
                if name in PARTIAL and play.seats and not alone.scored:
                    # What did not arrive is always the bottom, so that photo's partner is one of the bottom.
                    turned = name == "half arrived"
                    pixels = np.rot90(one.photo.pixels, turned)
                    points = np.c_[middles[:, 1], len(pixels) - middles[:, 0]] if turned else middles
                    pixels = (PARTIAL["cropped"] if turned else spoil)(np.ascontiguousarray(pixels), points, _PLACES[1])
                    second = Photo(from_elsewhere(pixels, count))
                    if not play_out([Labelled(second, one.label)], deck)[1][0].scored:
                        yield f"pair, {name}", _together(play, first, second, deck)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", type=Path, help="folders of labelled photos; default: generated ones")
    parser.add_argument("--editions", type=int, default=4, help="to generate")
    parser.add_argument("--photos", type=int, default=3, help="of each set")
    options = parser.parse_args()
    rows = defaultdict(list)
    for photo_set in map(from_folder, options.sets) if options.sets else generated_gardens(options.editions, cards=48):
        for name, outcome in trials(photo_set, options.photos):
            rows[name].append(outcome)
            if name != "clean":
                rows["all pairs" if name.startswith("pair") else "all spoiled"].append(outcome)
    print_outcomes(dict(sorted(rows.items())))


if __name__ == "__main__":
    main()
