"""A first night with cards by artists left out of training: the scores, the questions, and teaching the deck."""

import argparse
import tempfile
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from scorer.deck import Deck
from scorer.errors import InputError
from scorer.questions.garden import NO_PLOT, Answer, Assessment, Question, assess, assess_cards
from scorer.questions.garden.game import ADVANCED
from scorer.rules import Garden, score_gardens
from scorer.rules.garden import JOINING, PLANTS, STEPS, Cell, Plot, Side
from scorer.vision.garden import pipeline
from scorer.vision.garden.result import GardenReading, LayoutReading
from scorer.vision.photo.decode import Photo
from tools.benchmark.garden import FIRST_SEED, SIZE, truth_for
from tools.generator.garden.drawn.sprites import load_library
from tools.generator.garden.edition import Edition
from tools.generator.garden.scene import Scene

BINS = (0, 0.5, 0.8, 0.95, 1.01)  # of confidence


def answer(question: Question, truth: Mapping[Cell, Plot]) -> Answer:
    """What a player who looks at the cards would tap."""
    plot = truth.get(question.cell)
    if question.about == "kind":
        return Answer(question, plot.kind.value if plot else NO_PLOT)
    if question.own:
        return Answer(question, (plot.sides[question.edge] if plot else Side.OPEN).value)
    down, right = STEPS[question.edge]
    other = truth.get((question.cell[0] + down, question.cell[1] + right))
    sides = [one.sides[(question.edge + turn) % 4] for one, turn in ((plot, 0), (other, 2)) if one]
    kinds = {one.kind for one in (plot, other) if one}
    joined = sides == [Side.OPEN] * 2 and kinds in (kinds & PLANTS, JOINING - PLANTS)
    return Answer(question, "path" if Side.PATH in sides else "joined" if joined else "apart")


def scored(garden: Garden, truth: Mapping[Cell, Plot]) -> bool:
    read, real = score_gardens([("read", garden), ("real", Garden(truth))], ADVANCED).players
    return read.points == real.points


def settle(readings: Sequence[GardenReading], truths: Sequence[Mapping[Cell, Plot]]) -> tuple[Assessment, list[Answer]]:
    answers: list[Answer] = []
    while question := (assessment := assess(readings, answers)).question:
        answers.append(answer(question, truths[question.garden]))
    return assessment, answers


def _laid_out_truth(layout: LayoutReading, scene: Scene) -> dict[Cell, Plot]:
    plots = {cell: plot for cell, plot in scene.plots.items() if plot}
    middles = np.array([scene.quads[cell].mean(0) for cell in plots])
    return {
        laid.cell: list(plots.values())[np.linalg.norm(middles - laid.quad.mean(0), axis=1).argmin()]
        for laid in layout.plots
    }


def teach_by_questions(
    photos: Sequence[Photo], layouts: Sequence[LayoutReading], truths: Sequence[Mapping[Cell, Plot]], deck: Deck
) -> int:
    """Returns the number of questions."""
    answers: list[Answer] = []
    while question := (assessment := assess_cards([layout.beliefs for layout in layouts], answers)).question:
        answers.append(answer(question, truths[question.garden]))
    for photo, layout, labels in zip(photos, layouts, assessment.photos, strict=True):
        plots = [
            replace(
                laid,
                plot=labels.plots[laid.cell],
                decided=labels.decided[laid.cell],
                part_confidence=labels.confidence[laid.cell],
            )
            for laid in layout.plots
            if laid.cell in labels.plots
        ]
        pipeline.teach_layout(photo, plots, deck)
    return len(answers)


def _read(scenes: Sequence[Scene], deck: Deck) -> tuple[list[GardenReading], list[dict[Cell, Plot]]]:
    """A garden that is not found is left out, and so counts as not scored."""
    readings, truths = [], []
    for scene in scenes:
        try:
            readings.append(pipeline.read(Photo(scene.photo), deck)[0])
            truths.append(truth_for(readings[-1], scene))
        except InputError as error:
            print(error)
    return readings, truths


def evening(
    edition: Edition, rng: np.random.Generator, folder: Path, teaching: bool
) -> tuple[dict[str, int], list[tuple[float, bool]]]:
    """Counts over four gardens, and each first reading's confidence with whether its score was right."""
    scenes = [edition.garden(rng, SIZE, hardness) for hardness in (0.1, 0.4, 0.4, 0.8)]
    readings, truths = _read(scenes, Deck(folder / "empty"))
    first = [
        (one.confidence, scored(one.garden, truth))
        for one, truth in zip(assess(readings).standings, truths, strict=True)
    ]
    settled, answers = settle(readings, truths)
    counts = {
        "scored at first sight": sum(right for _, right in first),
        "questions": len(answers),
        "settled": sum(map(scored, (one.garden for one in settled.standings), truths)),
    }
    if teaching:
        sheets = edition.layouts(rng, SIZE[::-1])
        photos = [Photo(sheet.photo, name=f"cards {n}") for n, sheet in enumerate(sheets)]
        layouts = [pipeline.read_layout(photo, Deck(folder / "empty")) for photo in photos]
        labels = list(map(_laid_out_truth, layouts, sheets))
        counts["questions in teaching, a deck"] = len(scenes) * teach_by_questions(
            photos, layouts, labels, Deck(folder / "by questions")
        )
        for photo, layout, truth in zip(photos, layouts, labels, strict=True):
            plots = [replace(laid, plot=truth[laid.cell], decided=(True,) * 5) for laid in layout.plots]
            pipeline.teach_layout(photo, plots, Deck(folder / "by labels"))
        for way in ("by questions", "by labels"):
            readings, truths = _read(scenes, Deck(folder / way))
            counts[f"scored once taught {way}"] = sum(
                map(scored, (one.garden for one in assess(readings).standings), truths)
            )
    return counts, first


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="with the sprites that tools.generator.garden.drawn.fetch kept")
    parser.add_argument("--decks", type=int, default=30)
    parser.add_argument("--taught", type=int, default=6, help="how many of them are then taught")
    options = parser.parse_args()
    library, counts, firsts = load_library(options.folder, held_out=True), defaultdict(list), []
    for n in range(options.decks):
        with tempfile.TemporaryDirectory() as folder:
            edition = Edition(FIRST_SEED + n, library=library)
            found, first = evening(edition, np.random.default_rng(n), Path(folder), n < options.taught)
        firsts += first
        for name, count in found.items():
            counts[name].append(count / 4)
    for name, means in counts.items():
        print(f"{name:32}{np.mean(means):6.3f} over {4 * len(means)} gardens")
    confidence, right = np.array(firsts).T
    for low, high in pairwise(BINS):
        if (within := (confidence >= low) & (confidence < high)).any():
            foretold, found = confidence[within].mean(), right[within].mean()
            print(f"confidence from {low:4}: {within.sum():3} gardens, {foretold:.1%} foretold, {found:.1%} right")


if __name__ == "__main__":
    main()
