"""How fast the page answers, in a real Chromium at a phone's size: python -m tools.benchmark.page

A tap's time runs inside the browser, from the click to the frame after the page shows the result.
"""

import argparse
import random
import re
import tempfile
import time
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from pathlib import Path
from sqlite3 import Connection
from statistics import median

from playwright.sync_api import Locator, sync_playwright

from scorer.bundled import samples_folder
from scorer.history import Record, Score, Summary, queries
from scorer.history.database import Database
from scorer.history.store import FILE
from scorer.rules import GARDEN_GAME
from tools.benchmark.speed import enlarge
from tools.browser import Server, Visitor, launch

GAMES = 2000
AIMING = 5000  # milliseconds from the open page to the first photo, which nobody takes sooner
LINES = ("plants", "water", "path", "gravel")
_TIMED = """(target, watched) => new Promise(done => {
    const shown = () => document.querySelector(watched)?.innerHTML;
    const [before, start] = [shown(), performance.now()];
    const look = () => shown() && shown() !== before
        ? requestAnimationFrame(() => done(performance.now() - start)) : setTimeout(look, 2);
    target.click();
    look();
})"""


def timed(visitor: Visitor, target: Locator, watched: str) -> float:
    """Milliseconds from a click on `target` until the content of the first element `watched` has changed."""
    taken = float(target.evaluate(_TIMED, watched))
    visitor.settle()
    return taken


def uploads(visitor: Visitor, photo: Path, repeats: int) -> list[float]:
    """From choosing `photo` to its score, each time in a new game. The first follows the server's start."""
    times = []
    for _ in range(1 + repeats):
        start = time.perf_counter()
        visitor.upload(photo)
        times.append(1000 * (time.perf_counter() - start))
        visitor.tap("Start")
    return times


def garden_taps(visitor: Visitor, repeats: int) -> list[float]:
    visitor.upload(*sorted(samples_folder().glob("garden-*.jpg"))[:4])
    visitor.tap("Fix")
    visitor.tap(visitor.page.locator(".cell[aria-label*=Water]").first)
    kinds = [visitor.button("Gravel"), visitor.button("Water")]
    return [timed(visitor, kinds[turn % 2], ".view-head .totals") for turn in range(repeats)]


def question_taps(visitor: Visitor, photos: list[Path], repeats: int) -> list[float]:
    """Each sheet is accepted, and a single question gets its first answer. Empty if the photos leave nothing to ask."""
    visitor.upload(*photos)
    if visitor.button("Check the score").count():
        visitor.tap("Check the score")
    times: list[float] = []
    while len(times) < repeats and visitor.page.locator(".asking").count():
        visitor.page.wait_for_timeout(1500)  # as a player would look
        times.append(timed(visitor, visitor.guess(), ".asking, .standing"))
    visitor.page.keyboard.press("Escape")
    visitor.settle()
    visitor.tap("Start")
    return times


def dice_taps(visitor: Visitor, repeats: int) -> list[float]:
    for name in ("Close", "Done", "Start"):
        visitor.tap(name)
    visitor.choose_game("Dandelions")
    visitor.upload(samples_folder() / "dandelions-1.jpg")
    visitor.tap("Fix")
    visitor.tap(visitor.page.locator(".chip").last)
    cards = [visitor.button("Card 1"), visitor.button("Card 8")]
    visitor.tap(cards[1])
    return [timed(visitor, cards[turn % 2], ".view-head .totals") for turn in range(repeats)]


def history_taps(visitor: Visitor, repeats: int) -> dict[str, list[float]]:
    """The player's best game is a real one, so that their page has its picture."""
    visitor.upload(*sorted(samples_folder().glob("garden-*.jpg"))[:4])
    visitor.name(1, "Player 1")
    visitor.tap(re.compile("^Player 1, path"))
    visitor.tap(visitor.page.get_by_text("Count this line yourself"))
    visitor.type("Your own count", "99")
    visitor.tap("Done")
    visitor.tap("Start")
    times: dict[str, list[float]] = defaultdict(list)
    for _ in range(repeats):
        times["The history"].append(timed(visitor, visitor.button("History"), ".pager"))
        times["A player's page"].append(timed(visitor, visitor.button("The page of Player 1").last, ".keepsake"))
        visitor.tap("All players")
        visitor.page.locator(".filter summary").click()
        visitor.page.get_by_label("With the player").select_option("Player 2")
        visitor.settle()
        times["A change of the filter"].append(timed(visitor, visitor.button("Show all"), ".pager"))
        visitor.tap("Score")
    return times


def fill_history(home: Path, count: int) -> None:
    """Four-player games among twelve players, in one transaction."""
    rng, now = random.Random(0), datetime.now(UTC)

    def game(number: int) -> Record:
        points = {f"Player {one}": {line: rng.randrange(20) for line in LINES} for one in rng.sample(range(12), 4)}
        best = max(sum(lines.values()) for lines in points.values())
        scores = tuple(
            Score(name, lines, sum(lines.values()), sum(lines.values()) == best) for name, lines in points.items()
        )
        played = now - timedelta(hours=number + 48)
        return Record(
            Summary(f"{number:012x}", GARDEN_GAME, played, scores, saved=played), " " * 20_000
        )  # about a real game's size

    def save_all(connection: Connection) -> None:
        for number in range(count):
            queries.save(connection, game(number))

    Database(home / FILE).write(save_all)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=20)
    parser.add_argument("photos", nargs="*", type=Path, help="the gardens of one game, to time its questions")
    options = parser.parse_args()
    repeats = options.repeats
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        home = Path(folder) / "home"
        fill_history(home, GAMES)
        photo = enlarge(samples_folder() / "garden-2.jpg", 12, Path(folder))
        server = Server(home)
        try:
            visitor = Visitor(launch(playwright), server.link)
            visitor.page.wait_for_timeout(AIMING)
            first, *later = uploads(visitor, photo, min(repeats, 5))
            rows = [
                ("A 12 MP photo to its score, the first after the start", round(1.5 * median(later)), [first]),
                ("A later one", None, later),
                *((f"{what}, {GAMES:,} games", 500, times) for what, times in history_taps(visitor, repeats).items()),
                (
                    "An answer to the next question",
                    300,
                    question_taps(visitor, options.photos, repeats) if options.photos else [],
                ),
                ("A plot's kind to the new score, four gardens", 150, garden_taps(visitor, repeats)),
                ("A die's card to the new score", 150, dice_taps(visitor, repeats)),
            ]
        finally:
            server.stop()
    print("| What | Median | Slowest | Target |\n|---|---|---|---|")
    for what, target, times in (row for row in rows if row[2]):
        print(f"| {what} | {median(times):.0f} ms | {max(times):.0f} ms | {f'{target} ms' if target else ''} |")


if __name__ == "__main__":
    main()
