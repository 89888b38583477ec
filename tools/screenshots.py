"""Takes the manual's pictures of the page and of a garden's stages, from the samples: python -m tools.screenshots"""

import io
import itertools
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps
from playwright.sync_api import Browser, sync_playwright

from scorer.bundled import samples_folder
from scorer.deck import Deck
from scorer.vision.garden import pipeline
from scorer.vision.photo.decode import open_photo
from tools.browser import PHONE, Server, Visitor, launch
from tools.generator.garden.edition import Edition

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
SAMPLES = samples_folder()


def screen(visitor: Visitor, top: str) -> Image.Image:
    """What the phone shows with the element `top` at its top."""
    visitor.page.locator(top).first.evaluate("element => element.scrollIntoView()")
    visitor.page.wait_for_timeout(1000)  # for the pictures; the network is never idle, since the page follows others
    return Image.open(io.BytesIO(visitor.page.screenshot(animations="disabled"))).convert("RGB")


def question(browser: Browser, link: str) -> Image.Image:
    """The samples are read without a doubt, so this takes the first other edition whose garden leaves one."""
    visitor = Visitor(browser, link)
    with tempfile.TemporaryDirectory() as folder:
        for edition in itertools.count(20):
            photo = Path(folder) / f"{edition}.jpg"
            Image.fromarray(
                Edition(edition).garden(np.random.default_rng(edition), (1600, 1200), 0.5, "wood").photo
            ).save(photo)
            visitor.upload(photo)
            if visitor.button("Answer the questions").count():
                break
            visitor.tap("New game")
    visitor.type("Name of Gardener 1", "Di")
    visitor.tap("Answer the questions")
    return screen(visitor, "nav")


def gardens(browser: Browser, link: str) -> Iterator[Image.Image]:
    visitor = Visitor(browser, link)
    visitor.upload(*sorted(SAMPLES.glob("garden-*.jpg"))[:3])
    for number, name in enumerate(("Ann", "Bo", "Cy"), 1):
        visitor.type(f"Name of Gardener {number}", name)
    yield screen(visitor, "nav")
    yield question(browser, link)
    winner = next(iter(visitor.totals()))
    visitor.tap(visitor.page.locator(".tabs button", has_text=winner))
    visitor.tap(visitor.page.locator('.grid .cell[aria-label*="Flower"]').first)
    yield screen(visitor, ".board")
    visitor.tap("Close")
    visitor.tap(re.compile(f"^{winner}, plants"))
    yield screen(visitor, ".board")


def dandelions(browser: Browser, link: str) -> Iterator[Image.Image]:
    visitor = Visitor(browser, link, PHONE, "dark")
    visitor.choose_game("Dandelions")
    visitor.upload(SAMPLES / "dandelions-1.jpg")
    yield screen(visitor, "nav")
    visitor.tap(visitor.page.locator(".chip").first)
    yield screen(visitor, ".flower")
    visitor.tap("Close")
    yield screen(visitor, ".cards")


def teaching(browser: Browser, link: str) -> Iterator[Image.Image]:
    visitor = Visitor(browser, link)
    visitor.tap("Decks")
    yield screen(visitor, "nav")
    visitor.upload(SAMPLES / "cards-1.jpg")
    yield screen(visitor, ".teaching")
    visitor.tap("Teach 'My cards'")
    yield screen(visitor, "h2:has-text('cards known')")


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
            for name, scene in (("page", gardens), ("page-teaching", teaching), ("page-dandelions", dandelions)):
                strip = side_by_side(list(scene(browser, server.link)))
                strip.quantize(256, Image.Quantize.FASTOCTREE).save(PICTURES / f"{name}.png", optimize=True)
        finally:
            server.stop()


if __name__ == "__main__":
    main()
