"""Accuracy of the Dandelions reader on generated editions that no network saw: python -m tools.benchmark.dandelions"""

import argparse
import math
import tempfile
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from scorer.deck import Deck
from scorer.errors import InputError
from scorer.vision.dandelions.pipeline import read, teach
from scorer.vision.dandelions.result import FlowerReading
from scorer.vision.photo.decode import Photo
from tools.generator.dandelions.edition import SHAPES, Edition
from tools.generator.dandelions.scene import Scene, photograph

SEED = 1000  # training draws from seeds below 10
SIZE = (1600, 1200)
HARDNESS = {"easy": 0.1, "usual": 0.45, "hard": 0.85}


def draw_edition(index: int) -> tuple[Scene, dict[str, Scene]]:
    """The empty cards of one edition, and a finished game of each hardness."""
    rng = np.random.default_rng([SEED, index])
    edition = Edition.random(rng, 4, SHAPES[index % len(SHAPES)])
    empty = photograph(rng, edition, SIZE, players=0, hardness=0.1)
    return empty, {
        name: photograph(rng, edition, SIZE, int(rng.choice((2, 3, 3))), hardness, rng.uniform(0.7, 0.9))
        for name, hardness in HARDNESS.items()
    }


def judge(label: Mapping[str, Any], reading: FlowerReading) -> Counter[str]:
    """Counts for one photo. A die that is missed or made up counts as one that is wrong."""
    left, tally, caught = list(reading.dice), Counter(photos=1), False
    for true in label["dice"]:
        near = [seen for seen in left if math.dist(seen.at, true["at"]) < 0.4 * (true["box"][2] - true["box"][0])]
        if near:
            left.remove(seen := near[0])
            right = all(getattr(seen.die, fact) == true[fact] for fact in ("colour", "value", "garden"))
            tally.update(pips=int(seen.die.value == true["value"]), right=int(right))
            caught |= seen.unsure and not right
    tally["dice"] = len(label["dice"]) + len(left)
    perfect, warned = tally["right"] == tally["dice"], bool(reading.warnings or reading.flower.problems())
    tally["perfect"] = perfect
    tally["quiet"] = not (perfect or warned or caught or any(seen.unsure for seen in left))
    tally["alarms"] = perfect and (warned or any(seen.unsure for seen in reading.dice))
    return tally


def _judged(games: Mapping[str, Scene], deck: Deck) -> Iterator[tuple[str, Counter[str]]]:
    for name, scene in games.items():
        try:
            reading = read(Photo(scene.picture), deck)[0]
        except InputError:
            reading = FlowerReading(())
        yield name, judge(scene.label, reading)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--editions", type=int, default=30)
    rows = {(mode, name): Counter[str]() for mode in ("untaught", "taught") for name in (*HARDNESS, "all")}
    for index in range(parser.parse_args().editions):
        empty, games = draw_edition(index)
        with tempfile.TemporaryDirectory() as folder:
            deck = Deck(folder)
            for mode in ("untaught", "taught"):
                try:
                    if mode == "taught":
                        teach(Photo(empty.picture, name=f"edition {index}"), empty.label, deck)
                except InputError as error:
                    print(error)
                for name, tally in _judged(games, deck):
                    rows[mode, name].update(tally)
                    rows[mode, "all"].update(tally)
    shares = {"perfect": "photos", "pips": "dice", "right": "dice", "quiet": "photos", "alarms": "photos"}
    print(f"{'':16}  photos", *(f"{name:>7}" for name in shares))
    for (mode, name), row in rows.items():
        print(
            f"{mode:9}{name:7}{row['photos']:8}", *(f"{row[part] / row[whole]:7.1%}" for part, whole in shares.items())
        )


if __name__ == "__main__":
    main()
