"""Real Chromium at 390x844 with touch, against `scorer app`."""

import json
import os
import shutil
from urllib.parse import urlsplit

import pytest

from scorer.bundled import samples_folder
from tests.browser.relay import Relay

# What is wrong with the layout, in words.
_FLAWS = """scrollers => {
    const targets = [...document.querySelectorAll('button, select, summary, a.button, .surface input')]
        .filter(one => one.checkVisibility({ visibilityProperty: true }))
        .map(one => [one.outerHTML.slice(0, 160), one.getBoundingClientRect()]);
    const sideways = [...document.querySelectorAll(`html, body, ${scrollers}, .dock, .window`)]
        .filter(one => one.scrollWidth > one.clientWidth + 1);
    return [
        ...targets.filter(([, box]) => Math.min(box.width, box.height) < 43.9).map(([html]) => `under 44 px: ${html}`),
        ...sideways.map(one => `scrolls sideways: ${one.tagName} ${one.className}`),
    ];
}"""


def _no_browser(reason):
    if os.environ.get("SCORER_REQUIRE_BROWSER") == "1":
        pytest.fail(f"SCORER_REQUIRE_BROWSER is set, but {reason}", pytrace=False)
    pytest.skip(f"browser tests skipped: {reason}")


@pytest.fixture(scope="session")
def chromium():
    """One for each worker. Playwright holds the thread's event loop meanwhile, so no test may call `asyncio.run`."""
    try:
        from playwright.sync_api import Error, sync_playwright
    except ImportError:
        _no_browser("playwright is not installed")
    from tools.browser import launch

    with sync_playwright() as playwright:
        try:
            browser = launch(playwright)
        except Error:
            _no_browser("no Chromium could be started; install it, or run 'playwright install chromium'")
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def servers(chromium):
    """Those that this worker has started, by their options."""
    started = {}
    yield started
    for server in started.values():
        server.stop()


@pytest.fixture
def server(servers, request, new_home):
    """A warm server with the module's OPTIONS, on which nothing has been played or taught yet."""
    from tools.browser import Server

    options = tuple(getattr(request.module, "OPTIONS", ()))
    if options not in servers:
        servers[options] = Server(new_home(), *options)
    server = servers[options]
    for path in (one for one in server.home.iterdir() if one.name not in ("phone-key", "cache")):
        if path.is_dir():
            shutil.rmtree(path, ignore_errors=True)
        else:
            path.unlink(missing_ok=True)
    if not server.running:
        server.start()
    earlier = len(server.output)
    yield server
    assert "Traceback" not in server.output[earlier:]


@pytest.fixture
def visit(chromium, server):
    """Opens the page on another phone. None of them may meet a fault or call any other host."""
    from tools.browser import Visitor

    visitors = []

    def arrive(link=None, **options):
        visitors.append(Visitor(chromium, link or server.link, **options))
        return visitors[-1]

    yield arrive
    for visitor in visitors:
        visitor.close()
        assert visitor.faults == []
        assert {urlsplit(url).hostname for url in visitor.requests if url.startswith("http")} == {"127.0.0.1"}


@pytest.fixture
def relay(server):
    with Relay(server.port) as relay:
        relay.link = server.link.replace(f":{server.port}", f":{relay.port}")
        yield relay


@pytest.fixture
def flaws():
    from tools.browser import SCROLLERS

    return lambda visitor: visitor.page.evaluate(_FLAWS, SCROLLERS)


@pytest.fixture
def sample():
    """A sample's photo and its label."""
    return lambda name: (samples_folder() / f"{name}.jpg", json.loads((samples_folder() / f"{name}.json").read_text()))
