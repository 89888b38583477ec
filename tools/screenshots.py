"""Takes the manual's pictures of the page and of a garden's stages, from the samples: python -m tools.screenshots"""

import io
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps
from playwright.sync_api import Browser, sync_playwright

from scorer.bundled import samples_folder
from scorer.deck import Deck
from scorer.vision.common.arrays import Pixels
from scorer.vision.garden import pipeline
from scorer.vision.photo.decode import open_photo
from tools.benchmark.garden import photographed
from tools.benchmark.midgame import with_spare_card
from tools.browser import PHONE, Server, Visitor, launch
from tools.generator.garden.edition import Edition
from tools.generator.garden.samples import EDITION

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
SAMPLES = samples_folder()


def screen(visitor: Visitor, top: str = "nav") -> Image.Image:
    """What the phone shows with the element `top` at its top."""
    visitor.page.locator(top).first.evaluate("element => element.scrollIntoView()")
    visitor.page.wait_for_timeout(1000)  # for the pictures; the network is never idle, since the page follows others
    return Image.open(io.BytesIO(visitor.page.screenshot(animations="disabled"))).convert("RGB")


def saved(pixels: Pixels, path: Path) -> Path:
    Image.fromarray(pixels).save(path, quality=92)
    return path


def gardens(browser: Browser, link: str, folder: Path) -> Iterator[Image.Image]:
    visitor = Visitor(browser, link)
    yield screen(visitor)
    # The samples' cards are known and leave nothing to ask, so the questions are about another edition.
    visitor.upload(
        saved(Edition(21).garden(np.random.default_rng(0), (1600, 1200), 0.3, "wood").photo, folder / "new.jpg")
    )
    for name in ("Check the score", "All correct"):
        visitor.tap(name)
    yield screen(visitor)
    visitor = Visitor(browser, link)
    visitor.upload(*sorted(SAMPLES.glob("garden-*.jpg")))
    for number, name in enumerate(("Ann", "Bo", "Cy", "Di"), 1):
        visitor.name(number, name)
    yield screen(visitor)
    visitor.tap(re.compile(f"^{next(iter(visitor.totals()))}, plants"))
    yield screen(visitor)


def repairs(browser: Browser, link: str, _: Path) -> Iterator[Image.Image]:
    visitor = Visitor(browser, link, PHONE, "dark")
    visitor.upload(SAMPLES / "dandelions-1.jpg")
    yield screen(visitor)
    visitor.tap("Fix")
    visitor.tap(visitor.page.locator(".chip").first)
    yield screen(visitor, ".flower")
    visitor = Visitor(browser, link, PHONE, "dark")
    visitor.upload(SAMPLES / "garden-1.jpg")
    visitor.tap("Fix")
    visitor.tap(visitor.page.locator('.grid .cell[aria-label*="Flower"]').first)
    yield screen(visitor, ".board")


def helping(browser: Browser, link: str, folder: Path) -> Iterator[Image.Image]:
    visitor, rng = Visitor(browser, link), np.random.default_rng(1)
    visitor.choose_game("Strawberry Sunset")
    photo = saved(with_spare_card(Edition(EDITION), rng, 0.2)[0].photo, folder / "spare.jpg")
    visitor.upload(photo, into=visitor.button("Where would a card score most?"))
    yield screen(visitor)
    visitor.tap("Start")
    tables = [saved(Edition(EDITION).table(rng, (3200, 2400))[0].photo, folder / f"IMG_010{n}.jpg") for n in (1, 2)]
    visitor.upload(*tables, SAMPLES / "dandelions-2.jpg", into=visitor.button("Score an evening's photos"))
    yield screen(visitor)


def teaching(browser: Browser, link: str, folder: Path) -> Iterator[Image.Image]:
    visitor = Visitor(browser, link)
    visitor.choose_game("Strawberry Sunset")
    visitor.tap("Decks")
    yield screen(visitor)
    layouts, _ = photographed(Edition(21), np.random.default_rng(0), 0)
    visitor.upload(*(saved(one.photo.pixels, folder / f"cards-{n}.jpg") for n, one in enumerate(layouts)))
    visitor.tap("Check the cards")
    yield screen(visitor)
    visitor.tap("Close")
    visitor.agree()
    visitor.tap(re.compile("^Teach '"))
    yield screen(visitor, "h2:has-text('cards checked')")


def side_by_side(screens: list[Image.Image]) -> Image.Image:
    framed = [ImageOps.expand(one, 8, "#d9ccb8") for one in screens]
    strip = Image.new("RGB", (sum(one.width for one in framed), framed[0].height))
    for place, one in enumerate(framed):
        strip.paste(one, (sum(before.width for before in framed[:place]), 0))
    return strip


def save_garden_stages(deck: Path) -> None:
    stages = pipeline.stages(open_photo(SAMPLES / "garden-3.jpg"), Deck(deck))
    shown = [ImageOps.contain(Image.fromarray(stages[name]), (9999, 450)) for name in ("survey", "cards", "reading")]
    side_by_side(shown).save(PICTURES / "garden-stages.jpg", quality=85)


def main() -> None:
    PICTURES.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        save_garden_stages(Path(folder) / "deck")
        server, browser = Server(Path(folder) / "home"), launch(playwright)
        try:
            for name, scene in (
                ("page", gardens),
                ("page-fix", repairs),
                ("page-help", helping),
                ("page-teaching", teaching),
            ):
                strip = side_by_side(list(scene(browser, server.link, Path(folder))))
                strip.quantize(256, Image.Quantize.FASTOCTREE).save(PICTURES / f"{name}.png", optimize=True)
        finally:
            server.stop()


if __name__ == "__main__":
    main()
