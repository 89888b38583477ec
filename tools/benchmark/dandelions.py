"""Accuracy of the Dandelions reader on generated editions that no network saw: python -m tools.benchmark.dandelions"""

import argparse
import math
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from scorer.deck import Deck
from scorer.errors import InputError
from scorer.questions.dandelions import assess, marked
from scorer.rules import Die, Flower, score_flower
from scorer.vision.dandelions.pipeline import read, teach
from scorer.vision.dandelions.result import FlowerReading
from scorer.vision.photo.decode import Photo
from tools.generator.dandelions.edition import SHAPES, Edition
from tools.generator.dandelions.lamps import dim_and_cold, two_lamps
from tools.generator.dandelions.scene import Scene, photograph

SEED = 1000  # training draws from seeds below 10
SIZE = (1600, 1200)
HARDNESS = {"easy": 0.1, "usual": 0.45, "hard": 0.85}
LIGHTS = {"lamps": two_lamps, "cold": dim_and_cold}  # each falls on the easy game
CONFIDENCES = (0, 0.5, 0.8, 0.95, 1.01)  # the edges of the bins for calibration


def draw_edition(index: int) -> tuple[Scene, dict[str, Scene]]:
    """The empty cards of one edition, and a finished game of each hardness."""
    rng = np.random.default_rng([SEED, index])
    edition = Edition.random(rng, 4, SHAPES[index % len(SHAPES)])
    empty = photograph(rng, edition, SIZE, players=0, hardness=0.1)
    return empty, {
        name: photograph(rng, edition, SIZE, int(rng.choice((2, 3, 3))), hardness, rng.uniform(0.7, 0.9))
        for name, hardness in HARDNESS.items()
    }


def _relit(scene: Scene, index: int) -> dict[str, Scene]:
    return {
        name: replace(scene, picture=light(np.random.default_rng([SEED, index, 1]), scene.picture))
        for name, light in LIGHTS.items()
    }


def _lines(dice: Iterable[Die]) -> dict[str, list[int]]:
    return {player.name: [line.points for line in player.lines] for player in score_flower(Flower(tuple(dice))).players}


def judge(label: Mapping[str, Any], reading: FlowerReading) -> Counter[str]:
    """Counts for one photo. A die that is missed or made up counts as one that is wrong."""
    left, tally, caught, mended = list(reading.dice), Counter(photos=1), False, []
    truth = [Die(die["colour"], die["value"], die["garden"]) for die in label["dice"]]
    for true, die in zip(label["dice"], truth, strict=True):
        near = [seen for seen in left if math.dist(seen.at, true["at"]) < 0.4 * (true["box"][2] - true["box"][0])]
        if near:
            left.remove(seen := near[0])
            tally.update(pips=int(seen.die.value == die.value), right=int(seen.die == die))
            caught |= seen.unsure and seen.die != die
            mended.append(die if seen.unsure else seen.die)
    tally["dice"] = len(truth) + len(left)
    perfect, warned = tally["right"] == tally["dice"], bool(reading.warnings or reading.flower.problems())
    tally["perfect"] = perfect
    tally["scored"] = _lines(reading.flower.dice) == _lines(truth)
    tally["settled"] = _lines(mended + [seen.die for seen in left if not seen.unsure]) == _lines(truth)
    tally["quiet"] = not (perfect or warned or caught or any(seen.unsure for seen in left))
    tally["alarms"] = perfect and (warned or any(seen.unsure for seen in reading.dice))
    return tally


def _judged(games: Mapping[str, Scene], deck: Deck) -> Iterator[tuple[str, Counter[str], float]]:
    """With each, the reading's confidence."""
    for name, scene in games.items():
        try:
            reading = read(Photo(scene.picture), deck)[0]
        except InputError:
            yield name, judge(scene.label, FlowerReading(())), 0
            continue
        assessment = assess(reading)
        tally = judge(scene.label, marked(reading))
        tally["questions"] = len(assessment.doubts)
        yield name, tally, assessment.confidence


def _print_accuracy(rows: Mapping[tuple[str, str], Counter[str]]) -> None:
    shares = dict.fromkeys(("scored", "settled", "perfect"), "photos")
    shares |= {"pips": "dice", "right": "dice", "quiet": "photos", "alarms": "perfect"}
    print(f"{'':16}  photos", *(f"{name:>7}" for name in shares), "questions")
    for (mode, name), row in rows.items():
        figures = (f"{row[part] / max(1, row[whole]):7.1%}" for part, whole in shares.items())
        print(f"{mode:9}{name:7}{row['photos']:8}", *figures, f"{row['questions'] / row['photos']:9.2f}")


def _print_calibration(outcomes: list[tuple[float, int]]) -> None:
    print("\nconfidence    readings    mean  scored")
    for low, high in pairwise(CONFIDENCES):
        if held := [outcome for outcome in outcomes if low <= outcome[0] < high]:
            print(f"{low:4.2f} to {min(high, 1):4.2f}{len(held):10}", *(f"{one:7.1%}" for one in np.mean(held, axis=0)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--editions", type=int, default=30)
    names = (*HARDNESS, "plain", *LIGHTS)  # plain: the three hardnesses together
    rows, outcomes = {(mode, name): Counter[str]() for mode in ("untaught", "taught") for name in names}, []
    for index in range(parser.parse_args().editions):
        empty, games = draw_edition(index)
        games |= _relit(games["easy"], index)
        with tempfile.TemporaryDirectory() as folder:
            deck = Deck(folder)
            for mode in ("untaught", "taught"):
                try:
                    if mode == "taught":
                        teach(Photo(empty.picture, name=f"edition {index}"), empty.label, deck)
                except InputError as error:
                    print(error)
                for name, tally, confidence in _judged(games, deck):
                    rows[mode, name].update(tally)
                    rows[mode, "plain"].update(tally if name in HARDNESS else ())
                    outcomes.append((confidence, tally["scored"]))
    _print_accuracy(rows)
    _print_calibration(outcomes)


if __name__ == "__main__":
    main()
