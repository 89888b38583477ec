"""Takes the manual's pictures of the page, from the samples: python -m tools.screenshots"""

import io
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageOps
from playwright.sync_api import Browser, sync_playwright

from scorer.bundled import samples_folder
from tools.browser import PHONE, Server, Visitor, launch

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
SAMPLES = samples_folder()


def screen(visitor: Visitor, top: str) -> Image.Image:
    """What the phone shows with the element `top` at its top."""
    visitor.page.locator(top).first.evaluate("element => element.scrollIntoView()")
    visitor.page.wait_for_load_state("networkidle")
    return Image.open(io.BytesIO(visitor.page.screenshot(animations="disabled"))).convert("RGB")


def gardens(browser: Browser, link: str) -> Iterator[Image.Image]:
    visitor = Visitor(browser, link)
    visitor.upload(*sorted(SAMPLES.glob("garden-*.jpg"))[:3])
    winner = next(iter(visitor.totals()))
    visitor.tap(winner)
    yield screen(visitor, "nav")
    visitor.tap(visitor.page.locator('.cell[aria-label*="Flower"]').first)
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
    visitor.tap(visitor.page.locator(".tiles .cell").first)
    yield screen(visitor, ".teaching")


def save_strip(screens: list[Image.Image], name: str) -> None:
    framed = [ImageOps.expand(one, 8, "#d9ccb8") for one in screens]
    strip = Image.new("RGB", (sum(one.width for one in framed), framed[0].height))
    for place, one in enumerate(framed):
        strip.paste(one, (place * one.width, 0))
    strip.quantize(256, Image.Quantize.FASTOCTREE).save(PICTURES / name, optimize=True)


def main() -> None:
    PICTURES.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server, browser = Server(Path(folder) / "home"), launch(playwright)
        try:
            for name, scene in (("page", gardens), ("page-teaching", teaching), ("page-dandelions", dandelions)):
                save_strip(list(scene(browser, server.link)), f"{name}.png")
        finally:
            server.stop()


if __name__ == "__main__":
    main()
