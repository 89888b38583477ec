"""Measure the garden reader on invented editions whose styles were left out of training."""

import argparse
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from scorer.deck import Deck
from scorer.errors import InputError
from scorer.questions.garden import marked
from scorer.rules import Garden, score_gardens
from scorer.rules.garden import JOINING, Cell, Plot, Side
from scorer.vision.garden import pipeline
from scorer.vision.garden.result import GardenReading
from scorer.vision.photo.decode import Photo
from tools.generator.garden.edition import Edition
from tools.generator.garden.scene import Scene

MODES = ("untaught", "learning", "lazy", "taught")
FIRST_SEED = 100  # the samples and tests use lower ones
SIZE = (1600, 1200)


@dataclass(frozen=True)
class Result:
    plots: int  # that are there or were reported
    kinds: int = 0
    items: int = 0
    found: bool = False
    marked: int = 0
    warned: bool = True


def as_scored(plot: Plot) -> Plot:
    """Open and closed differ only for plants and water."""
    return (
        plot if plot.kind in JOINING else Plot(plot.kind, tuple(s if s is Side.PATH else Side.OPEN for s in plot.sides))
    )


def truth_for(reading: GardenReading, scene: Scene) -> dict[Cell, Plot]:
    """The scene's plots in the rows and columns of `reading`, and turned as it is."""
    truth = {}
    for cell, plot in scene.plots.items():
        quad = reading.grid.to_grid(scene.quads[cell])
        (col, row), (x, y) = np.floor(quad.mean(0)), quad[1] - quad[0]
        if plot:
            truth[int(row), int(col)] = plot.turned(round(np.arctan2(y, x) / (np.pi / 2)))
    return truth


def judge(reading: GardenReading, scene: Scene) -> Result:
    read, truth = reading.garden.plots, truth_for(reading, scene)
    both = read.keys() & truth.keys()
    right = {cell for cell in both if as_scored(read[cell]) == as_scored(truth[cell])}
    return Result(
        len(read) + len(scene.plots) - len(both),
        sum(read[cell].kind == truth[cell].kind for cell in both),
        len(right),
        len(both) == len(read) == len(scene.plots),
        len(reading.unsure),
        bool(reading.warnings),
    )


def lazily_corrected(read: Garden, truth: dict[Cell, Plot]) -> Garden:
    """The garden of a player who fixes a plot only if the true garden would score otherwise with the mistake in it."""

    def lines(plots: dict[Cell, Plot]) -> list[int]:
        return [line.points for line in score_gardens([("gardener", Garden(plots))]).players[0].lines]

    right = lines(truth)
    slips = {cell: plot for cell, plot in read.plots.items() if truth.get(cell, plot) != plot}
    return Garden(truth | {cell: plot for cell, plot in slips.items() if lines(truth | {cell: plot}) == right})


def play(mode: str, gardens: list[Scene], layouts: list[Scene], deck: Deck) -> Iterator[Result]:
    """Read the gardens in turn. Only the later half counts, so that a learning deck has had games to learn from."""
    for n, scene in enumerate(layouts if mode == "taught" else ()):
        try:
            pipeline.teach(Photo(scene.photo, name=f"cards {n}"), scene.label(with_corners=False), deck)
        except InputError as error:
            print(error)
    learns = mode in ("learning", "lazy")
    for n, scene in enumerate(gardens):
        counts, photo = n >= len(gardens) // 2, Photo(scene.photo, name=f"garden {n}")
        if not (counts or learns):
            continue
        try:
            reading = marked(pipeline.read(photo, deck)[0])
        except InputError:
            yield from [Result(len(scene.plots))] * counts
            continue
        yield from [judge(reading, scene)] * counts
        if learns:
            truth = truth_for(reading, scene)
            corrected = lazily_corrected(reading.garden, truth) if mode == "lazy" else Garden(truth)
            pipeline.teach_garden(photo, corrected, reading.grid, deck, reading.garden)


def summary(results: list[Result]) -> dict[str, str]:
    plots = sum(result.plots for result in results)
    perfect = [result.items == result.plots for result in results]
    shares = {
        "perfect": np.mean(perfect),
        "found": np.mean([result.found for result in results]),
        "kinds": sum(result.kinds for result in results) / plots,
        "items": sum(result.items for result in results) / plots,
        "alarms": sum(right and bool(one.marked or one.warned) for right, one in zip(perfect, results, strict=True))
        / max(1, sum(perfect)),
        "marked": sum(result.marked for result in results) / plots,
    }
    fixes = np.mean([result.plots - result.items for result in results])
    return (
        {"photos": str(len(results))}
        | {name: f"{share:.1%}" for name, share in shares.items()}
        | {"fixes": f"{fixes:.2f}"}
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--editions", type=int, default=8)
    parser.add_argument("--gardens", type=int, default=12, help="for each edition; the later half is measured")
    parser.add_argument("--modes", nargs="+", choices=MODES, default=MODES)
    options = parser.parse_args()
    results: dict[str, list[Result]] = {mode: [] for mode in options.modes}
    for seed in range(FIRST_SEED, FIRST_SEED + options.editions):
        edition, rng = Edition(seed), np.random.default_rng(seed)
        layouts = edition.layouts(rng, SIZE[::-1])
        gardens = [edition.garden(rng, SIZE, (0.1, 0.5, 0.9)[n % 3]) for n in range(options.gardens)]
        for mode in options.modes:
            with tempfile.TemporaryDirectory() as folder:
                results[mode] += play(mode, gardens, layouts, Deck(folder))
    rows = {mode: summary(found) for mode, found in results.items()}
    print("".join(f"{name:>9}" for name in ("mode", *rows[options.modes[0]])))
    for mode, row in rows.items():
        print("".join(f"{figure:>9}" for figure in (mode, *row.values())))


if __name__ == "__main__":
    main()
