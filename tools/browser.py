"""`scorer app` and a real Chromium on it, for the browser tests, the page's benchmark and its screenshots."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
import urllib.request
from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from pathlib import Path
from typing import Any, Literal

from playwright.sync_api import Browser, FileChooser, Locator, Page, Playwright

PATIENCE = int(
    os.environ.get("SCORER_PATIENCE", 120)
)  # seconds; far more than anything takes, so that a busy machine fails no test
PHONE: dict[str, Any] = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
LAPTOP: dict[str, Any] = {"viewport": {"width": 1280, "height": 800}, "has_touch": True}
# Else each visitor costs more in Chromium's own unseen pages and spare processes than in ours.
_UNUSED = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,SpareRendererForSitePerProcess"
_OFFLINE = "HttpsUpgrades,MediaRouter,OptimizationHints,Translate"  # Playwright's own list is overruled by ours
_LEAN = ["--disable-gpu", f"--disable-features={_UNUSED},{_OFFLINE},PaintHolding"]

# All that the browser tests and tools know of Streamlit's own elements.
SCROLLERS = ".stApp, .stMain"
_WAS_IGNORED = """() => {
    const { dataset } = document.documentElement;
    return 'ignored' in dataset && delete dataset.ignored;
}"""
_SETTLED = "() => document.querySelector('nav') && !('waiting' in document.documentElement.dataset)"


def launch(playwright: Playwright) -> Browser:
    """The Chromium that SCORER_CHROMIUM names, else the system's, else Playwright's own."""
    path = os.environ.get("SCORER_CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    return playwright.chromium.launch(executable_path=path, args=_LEAN)


class Server:
    """The product as a user starts it, on a data folder of its own."""

    def __init__(self, home: Path, *options: str) -> None:
        self.home, self._options, self.port = home, options, 0
        self.log = home.with_name(f"{home.name}.log")
        self.start()

    def command(self) -> list[str]:
        return ["scorer", "app", "--port", str(self.port), *self._options]

    def start(self) -> None:
        command = [sys.executable, "-m", *self.command()]
        environment = os.environ | {"SCORER_HOME": str(self.home), "PYTHONIOENCODING": "utf-8"}
        environment["SCORER_ADDRESS"] = "127.0.0.1,localhost"  # so that no route out is looked for
        self._logged = self.log.stat().st_size if self.log.exists() else 0
        with self.log.open("ab") as log:
            self._process = subprocess.Popen(command, stdout=log, stderr=subprocess.STDOUT, env=environment)
        deadline = time.monotonic() + PATIENCE
        while self.running and time.monotonic() < deadline:
            if found := re.search(r"On this computer: http://localhost:(\d+)(\S*)\n", self._since_start):
                self.port = int(found[1])
                self.bare_link = f"http://127.0.0.1:{self.port}"
                self.link = self.bare_link + found[2]
                direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
                with suppress(OSError), direct.open(f"{self.bare_link}/_stcore/health", timeout=5):
                    return
            time.sleep(0.1)
        self.stop()
        raise RuntimeError(f"scorer app did not start:\n{self.output}")

    @property
    def output(self) -> str:
        """All that it has printed, across restarts."""
        return self.log.read_text("utf-8", "replace")

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def running(self) -> bool:
        return self._process.poll() is None

    @property
    def _since_start(self) -> str:
        return self.log.read_bytes()[self._logged :].decode("utf-8", "replace").replace("\r", "")

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()


class Visitor:
    """Someone with the page open. Each step returns once the page has answered it."""

    def __init__(
        self,
        browser: Browser,
        link: str,
        device: dict[str, Any] = PHONE,
        scheme: Literal["light", "dark"] = "light",
        prelude: str = "",
    ) -> None:
        """`prelude` is a script that runs before the page's own."""
        self.page: Page = browser.new_context(**device, color_scheme=scheme, reduced_motion="reduce").new_page()
        self.page.set_default_timeout(PATIENCE * 1000)
        self.requests: list[str] = []
        self.faults: list[str] = []
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        if prelude:
            self.page.context.add_init_script(prelude)
        self.open(link)

    def open(self, link: str) -> None:
        self.page.goto(link)
        self.settle()

    def settle(self) -> None:
        self.page.wait_for_function(_SETTLED, polling=15)  # by default it has a frame drawn for each look

    def button(self, name: str | re.Pattern[str]) -> Locator:
        """Or a link or a switch."""
        roles = (self.page.get_by_role(role, name=name, exact=True) for role in ("button", "link", "switch"))
        return reduce(Locator.or_, roles)

    def tap(self, target: Locator | str | re.Pattern[str]) -> None:
        """A button by its name, in the dock if that has one, or any element."""
        if not isinstance(target, Locator):
            docked = self.page.locator(".dock").get_by_role("button", name=target, exact=True)
            target = docked if docked.count() else self.button(target)
        self._uncover(target)
        self._as_seen(target.tap)

    def agree(self) -> None:
        """Go through all the questions, and find each guess right."""
        self.tap(re.compile("^Check the "))
        while self.page.locator(".asking").count():
            self.tap(self.guess())

    def guess(self) -> Locator:
        """The answer that agrees with the question on show."""
        answers = self.page.locator(".answer")
        if self.page.locator(".contact-sheet").count():
            return answers.last
        taps = [json.loads(one.get_attribute("data-tap") or "") for one in answers.all()]
        own = (place for place, tap in enumerate(taps) if tap[0].endswith("questions.answer") and tap[-1] == tap[-2][4])
        return answers.nth(next(own, 0))

    def tap_photo(self, x: float, y: float) -> None:
        """At a position in the full-size photo."""
        photo = self.page.locator("svg[data-point]")
        self._uncover(photo)
        on_screen = (
            "(svg, [x, y]) => { const p = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()); return [p.x, p.y] }"
        )
        self._as_seen(lambda: self.page.touchscreen.tap(*photo.evaluate(on_screen, [x, y])))

    def type(self, label: str, text: str) -> None:
        field = self.page.get_by_label(label, exact=True)
        field.fill(text)
        field.press("Enter")
        self.settle()

    def choose_game(self, title: str) -> None:
        self.tap(self.page.locator(".chooser").get_by_text(title))

    def pick(self, source: str | Locator = "gallery") -> FileChooser:
        """Open the picker of a button, or of the first one for "camera", "gallery" or "file"."""
        button = self.page.locator(f'button[data-upload="{source}"]').first if isinstance(source, str) else source
        self._uncover(button)
        with self.page.expect_file_chooser() as chooser:
            self._insist(button.tap)
        return chooser.value

    def upload(self, *files: Path, into: str | Locator | None = None) -> None:
        """By a button. Without one they go where photos that are dropped on the page would."""
        chooser = self.pick(into) if into else None
        field = chooser.element if chooser else self.page.locator("#pick-gallery").element_handle()
        chosen = field.evaluate_handle("input => [new Promise(done => (input.onchange = () => done()))]")
        field.set_input_files(files)
        chosen.evaluate("([change]) => change")
        self.settle()

    def sees(self, words: str | re.Pattern[str]) -> None:
        """Wait for words that come by themselves, such as after another phone's tap."""
        self.page.get_by_text(words).first.wait_for()

    def name(self, number: int, name: str) -> None:
        """The player with that place on the sheet."""
        self.tap(self.page.locator("button.name-plate, button.head").nth(number - 1))
        self.type("Their name", name)
        if self.page.locator(".dock").count():
            self.tap("Close")

    def switch(self, rule: str) -> None:
        for name in (re.compile("^Rules"), re.compile(f"^{rule}"), "Done"):
            self.tap(name)

    def totals(self) -> dict[str, int]:
        """By name, the highest first, wherever the page shows them."""
        names = self.page.locator(".sheet-frame thead bdi, .view-head .totals bdi").all_text_contents()
        points = self.page.locator(".sheet-frame tfoot td, .view-head .totals b").all_text_contents()
        pairs = zip(names, (int(one.removesuffix("?")) for one in points), strict=True)
        return dict(sorted(pairs, key=lambda pair: -pair[1]))

    def close(self) -> None:
        self.page.context.close()

    def _as_seen(self, tap: Callable[[], None]) -> None:
        self._insist(tap)
        self.settle()

    def _insist(self, tap: Callable[[], None]) -> None:
        """The page ignores a tap that comes sooner than anyone could look, so wait and tap again."""
        self.page.evaluate(_WAS_IGNORED)
        tap()
        while self.page.evaluate(_WAS_IGNORED):
            self.page.wait_for_timeout(150)
            tap()

    def _uncover(self, target: Locator) -> None:
        """Scroll as a person would, and only if the middle of `target` is out of sight or under the dock."""
        target.evaluate(
            """element => {
                const { x, y, width, height } = element.getBoundingClientRect();
                const clear = element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
                if (!clear || y < 0 || y + height > innerHeight) element.scrollIntoView({ block: 'start' });
            }"""
        )
