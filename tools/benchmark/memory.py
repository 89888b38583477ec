"""The server's memory while fifty different 12 MP photos are scored in the page: python -m tools.benchmark.memory"""

import itertools
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright

from scorer.bundled import samples_folder
from tools.browser import Server, Visitor, launch

PHOTOS = 50


def save_large(sample: Path, seed: int, path: Path) -> None:
    """With a sensor's grain, so that each file is another and as heavy as a phone's."""
    with Image.open(sample) as photo:
        pixels = np.asarray(photo.resize((4032, 3024) if photo.width > photo.height else (3024, 4032)))
    grain = np.random.default_rng(seed).integers(-6, 7, (*pixels.shape[:2], 1), np.int16)
    Image.fromarray((pixels + grain).clip(0, 255).astype(np.uint8)).save(path, quality=92)


def main() -> None:
    samples = itertools.cycle(sorted(samples_folder().glob("garden-*.jpg")))
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server, photo, sent = Server(Path(folder) / "home"), Path(folder) / "photo.jpg", 0
        try:
            visitor = Visitor(launch(playwright), server.link)
            print("| Photos | Sent | The server's resident memory |\n|---|---|---|")
            for count in range(1, PHOTOS + 1):
                save_large(next(samples), count, photo)
                sent += photo.stat().st_size
                visitor.upload(photo)
                visitor.tap("New game")
                if count % 10 == 0:
                    kilobytes = int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.pid)]))
                    print(f"| {count} | {sent / 1e6:.0f} MB | {kilobytes * 1024 / 1e6:.0f} MB |", flush=True)
        finally:
            server.stop()


if __name__ == "__main__":
    main()
