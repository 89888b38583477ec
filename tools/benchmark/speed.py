"""Time each stage from a photo to its score, beside a plain full-size Pillow decode of the same JPEG.

The photos are the samples, enlarged and given a sensor's grain. Each time is the median of several warm runs.
"""

import argparse
import cProfile
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageChops

from scorer import score_files, teach_photo
from scorer.bundled import samples_folder
from scorer.deck import Deck
from scorer.games import DANDELIONS, STRAWBERRY_SUNSET, Game
from scorer.play import Answer, Play
from scorer.play.model import model_of
from scorer.questions.garden.answers import kind_is
from scorer.rules import ADVANCED, Garden, Sheet, score_flower, score_gardens
from scorer.rules.documents import load_document
from scorer.rules.garden import USUAL_PLOTS
from scorer.rules.placing import laid, placements
from scorer.vision.dandelions.cards import segmentation
from scorer.vision.dandelions.classify import numbers
from scorer.vision.dandelions.detect import dice, proposals
from scorer.vision.dandelions.learn import gallery
from scorer.vision.garden.classify import fusion
from scorer.vision.garden.detect import search
from scorer.vision.garden.learn import loading
from scorer.vision.photo.decode import Photo, decode_photo, open_photo
from tools.benchmark.garden import FIRST_SEED
from tools.benchmark.trial import confirm, forget_scores
from tools.generator.garden.edition import Edition
from tools.generator.garden.samples import EDITION
from tools.generator.garden.scene import Scene

SIZES = {12: (4032, 3024), 48: (8064, 6048), 200: (16320, 12240)}  # by megapixels, as phones make them
GAMES = 200
PARTS = ("stages", "table", "sheets", "places", "large", "position", "games")  # the last one changes the deck
# Run through a small process, because a child's peak memory starts from its parent's.
_PEAK = (
    "import resource, subprocess, sys; subprocess.check_output(sys.argv[1:]);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == 'darwin' else 1024))"
)


def confirm_garden(photo: Photo, label: dict[str, Any], deck: Deck) -> None:
    """As the page teaches a game in which the player answered for one plot."""
    play = Play.from_photos([photo], deck, game=STRAWBERRY_SUNSET)
    cell, plot = min(play.estimate(seat := play.seats[0]).position.plots.items())
    confirm(play.after(kind_is(seat.id, cell, plot.kind)), photo, deck)


@dataclass(frozen=True)
class Case:
    game: Game[Any]
    whole_deck: str  # patterns of samples
    games: str
    confirm: Callable[[Photo, dict[str, Any], Deck], object]
    target: float  # plain decodes from a taught 12 MP photo to its score
    stages: dict[str, Callable[..., object]]  # none calls another


CASES = (
    Case(
        STRAWBERRY_SUNSET,
        "cards-*.jpg",
        "garden-*.jpg",
        confirm_garden,
        3.5,
        {
            "find the plots": search.detect_gardens,
            "load the gallery": loading.load_gallery,
            "classify the plots": fusion.classify_plots,
            "score": score_gardens,
        },
    ),
    Case(
        DANDELIONS,
        "dandelions-empty.jpg",
        "dandelions-[0-9].jpg",
        model_of(DANDELIONS).teach_label,
        3.5,
        {
            "load the gallery": gallery.load_gallery,
            "segment the cards": segmentation.segment_cards,
            "propose the dice": proposals.propose,
            "count the pips": dice.classify_proposals,
            "read the numbers": numbers.read_numbers,
            "score": score_flower,
        },
    ),
)


def samples(pattern: str) -> list[Path]:
    return sorted(samples_folder().glob(pattern))


def enlarge(sample: Path, megapixels: int, folder: Path) -> Path:
    picture = Image.open(sample).resize(SIZES[megapixels], Image.Resampling.BILINEAR)
    grain = Image.fromarray(np.random.default_rng(0).integers(0, 11, (1024, 1024), np.uint8)).convert("RGB")
    for top in range(0, picture.height, 1024):
        for left in range(0, picture.width, 1024):
            tile = picture.crop((left, top, left + 1024, top + 1024))
            picture.paste(ImageChops.add(tile, grain, offset=-5), (left, top))
    picture.save(path := folder / f"{sample.stem}-{megapixels}.jpg", quality=92)
    return path


@cache
def _room(size: tuple[int, int]) -> Image.Image:
    return Image.new("RGB", size)


def decode(path: Path) -> None:
    """Into memory that is at hand. Fresh memory may add half again, by the allocator's mood, and flatter us."""
    with Image.open(path) as picture:
        picture.im = _room(picture.size).im
        picture.load()


class Bench:
    """One game's deck and photos."""

    def __init__(self, case: Case, folder: Path, clock: Callable[[], float], runs: int) -> None:
        self.case, self.folder, self.clock, self.runs = case, folder, clock, runs
        self.deck = Deck(folder / case.game.name)
        for sample in samples(case.whole_deck):
            teach_photo(sample, deck=self.deck.folder)
        self.photos = [enlarge(sample, 12, folder) for sample in samples(case.games)]
        self.usual = self.seconds(partial(self.score, self.photos[0]))

    def score(self, photo: Path, taught: bool = True, table: bool = False) -> Sheet:
        forget_scores()
        deck = self.deck.folder if taught else self.folder / "empty"
        return score_files(photo, game=self.case.game.name, deck=deck, table=table)

    def in_decodes(self, name: str, photos: Sequence[Path], target: float, **how: bool) -> None:
        """Each run has a decode beside it, since a shared machine's speed drifts."""
        for photo in photos:
            self.score(photo, **how)
        times = [
            [(self.once(partial(self.score, photo, **how)), self.once(partial(decode, photo))) for photo in photos]
            for _ in range(self.runs)
        ]
        whole, plain = np.median(times, axis=0).T
        decodes = f"{whole.mean() / plain.mean():.1f} decodes, slowest {(whole / plain).max():.1f}; target {target}"
        show(name, whole.mean(), decodes)

    def command(self, photo: Path) -> list[str]:
        return scorer("score", "--game", self.case.game.name, "--deck", self.deck.folder, photo)

    def once(self, work: Callable[[], object]) -> float:
        start = self.clock()
        work()
        return self.clock() - start

    def seconds(self, work: Callable[[], object]) -> float:
        work()
        return statistics.median(self.once(work) for _ in range(self.runs))

    def stages(self) -> None:
        plain = statistics.mean(self.seconds(partial(decode, photo)) for photo in self.photos)
        self.in_decodes("photo to score, taught", self.photos, self.case.target)
        with cProfile.Profile(time.process_time if self.clock is processor_time else self.clock) as profile:
            for photo in self.photos:
                self.score(photo)
        spent: dict[object, float] = {entry.code: entry.totaltime / len(self.photos) for entry in profile.getstats()}
        stages: dict[str, Callable[..., object]] = {"open the photo": decode_photo, **self.case.stages}
        rows = {name: spent.get(function.__code__, 0) for name, function in stages.items()}
        rows["the rest"] = spent[score_files.__code__] - sum(rows.values())
        show(f"plain decode, 12 MP, {self.photos[0].stat().st_size / 1e6:.1f} MB", plain)
        for name, seconds in rows.items():
            show(f"  {name} (profiled)", seconds, f"{seconds / plain:.1f} decodes")
        self.in_decodes("photo to score, untaught", self.strangers(), 12, taught=False)

    def strangers(self) -> list[Path]:
        """Photos of which the reader knows nothing. It knows the sample gardens' cards even without a deck."""
        if self.case.game is not STRAWBERRY_SUNSET:
            return self.photos
        rng = np.random.default_rng(0)
        scenes = [Edition(FIRST_SEED + n, cards=16).garden(rng, (1600, 1200), 0.4) for n in range(4)]
        return [self.saved(scene, f"stranger-{n}") for n, scene in enumerate(scenes)]

    def saved(self, scene: Scene, name: str) -> Path:
        Image.fromarray(scene.photo).save(path := self.folder / f"{name}.bmp")
        return enlarge(path, 12, self.folder)

    def table(self) -> None:
        if self.case.game is STRAWBERRY_SUNSET:
            scene, gardens = Edition(EDITION).table(np.random.default_rng(0), SIZES[12])
            photo = self.saved(scene, "table")
            if len(self.score(photo, table=True).players) != len(gardens):
                raise SystemExit("Not every garden on the table was found, so its time would say nothing.")
            self.in_decodes(f"a table of {len(gardens)} gardens, taught", [photo], 10, table=True)

    def sheets(self) -> None:
        """Of a first game with four gardens, in which one picture of each sheet is mended."""
        if self.case.game is not STRAWBERRY_SUNSET:
            return
        edition, rng = Edition(FIRST_SEED), np.random.default_rng(0)
        photos = [Photo(edition.garden(rng, (1600, 1200), 0.4).photo) for _ in range(4)]
        play, times = Play.from_photos(photos, Deck(self.folder / "empty"), ADVANCED), []
        for _ in range(8):
            times.append(self.once(partial(getattr, play, "assessment")))
            group = play.assessment.group
            play = play.after(*(Answer(one, one.likely[one is group[-1]]) for one in group))
        show("the first sheet, four gardens", times[0], "target 300 ms")
        show("the next sheet", statistics.median(times[1:]), f"slowest {max(times[1:]) * 1000:.0f} ms; target 300")

    def places(self) -> None:
        """For the fullest gardens that a game leaves: the generator's cards, laid until they show 40 plots."""
        if self.case.game is not STRAWBERRY_SUNSET:
            return
        rng, times = np.random.default_rng(0), []
        cards = [Garden({at: plot for at, plot in card.plots.items() if plot}) for card in Edition(EDITION).cards]
        for card in cards[:12]:
            plots = dict(card.plots)
            while len(plots) < USUAL_PLOTS:
                row, col = list(plots)[rng.integers(len(plots))] - rng.integers(2, size=2)
                plots |= laid(cards[rng.integers(len(cards))], int(row), int(col))
            forget_scores()
            times.append(self.once(partial(placements, Garden(plots), card, ADVANCED)))
        show(
            "every place for a card, 40 plots",
            statistics.median(times),
            f"slowest {max(times) * 1000:.0f} ms; target 500",
        )

    def large(self) -> None:
        for megapixels in (48, 200):
            photo = enlarge(samples(self.case.games)[0], megapixels, self.folder)
            target = self.usual + self.once(partial(decode, photo))
            peak = int(subprocess.check_output([sys.executable, "-c", _PEAK, *self.command(photo)])) / 1e6
            name = f"{megapixels} MP, {photo.stat().st_size / 1e6:.0f} MB"
            remark = f"target {target * 1000:.0f} ms; peak {peak:.0f} MB, target 600"
            show(name, self.seconds(partial(self.score, photo)), remark)

    def position(self) -> None:
        call = scorer("score", samples(self.case.games)[0].with_suffix(".json"))
        show(
            "`scorer score` on a position file",
            self.seconds(partial(subprocess.check_output, call)),
            "target 300 ms",
        )

    def games(self) -> None:
        played = [(open_photo(path), load_document(path.with_suffix(".json"))) for path in samples(self.case.games)]
        read = partial(self.score, self.photos[0])

        def confirm_game(number: int) -> None:
            photo, label = played[number % len(played)]
            dimmed = np.maximum(photo.pixels, number % 64) - np.uint8(number % 64)  # so no two lessons are the same
            self.case.confirm(replace(photo, pixels=dimmed, digest=f"game {number}"), label, self.deck)

        start = partial(subprocess.check_output, self.command(self.photos[0]))
        started = self.seconds(start)
        confirm_game(0)
        early = self.once(read)
        for number in range(1, GAMES - 1):
            confirm_game(number)
        read()
        confirm_game(GAMES - 1)
        late, warm = self.once(read), self.seconds(read)
        show(f"deck taught by {GAMES} games", warm, f"{warm / self.usual:.2f} times as long; target 1.5")
        show("  first photo after the last game", late, f"{late / early:.2f} times as long as after the first game")
        restarted = self.seconds(start)
        show("  one photo in a new process", restarted, f"{restarted / started:.2f} times as long as before any game")


def scorer(*words: object) -> list[str]:
    return [sys.executable, "-m", "scorer", *map(str, words)]


def processor_time() -> float:
    """Of this process and the commands that it has run."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def show(name: str, seconds: float, remark: str = "") -> None:
    print(f"  {name:36}{seconds * 1000:6.0f} ms  {remark}".rstrip(), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--game", choices=[case.game.name for case in CASES], help="default: both")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--cpu", action="store_true", help="count processor time, which a busy machine disturbs less")
    options = parser.parse_args()
    Image.MAX_IMAGE_PIXELS = None
    for case in CASES:
        if options.game in (None, case.game.name):
            print(case.game.title)
            with tempfile.TemporaryDirectory() as folder:
                bench = Bench(case, Path(folder), processor_time if options.cpu else time.perf_counter, options.runs)
                for part in sorted(options.parts, key=PARTS.index):
                    getattr(bench, part)()


if __name__ == "__main__":
    main()
