"""`streamlit run app.py`, other paths than the root, and other sites."""

import json
import socket
from urllib.parse import unquote, urlsplit

import pytest

from tests.browser.test_gestures import fill_pad
from tools.browser import Server, Visitor


@pytest.fixture
def streamlit_run(chromium, new_home, pytestconfig, monkeypatch):
    """Started from another folder, by a user whose own Streamlit settings would break or expose the page."""

    class StreamlitRun(Server):
        def command(self):
            return ["streamlit", "run", str(pytestconfig.rootpath / "app.py"), "--server.port", "0"]

    elsewhere = new_home()
    (elsewhere / ".streamlit").mkdir(parents=True)
    settings = '[server]\nbaseUrlPath = "mine"\naddress = "0.0.0.0"\n[browser]\ngatherUsageStats = true\n'
    (elsewhere / ".streamlit/config.toml").write_text(settings)
    monkeypatch.chdir(elsewhere)
    server = StreamlitRun(new_home())
    yield server
    server.stop()
    assert "Traceback" not in server.output and "URL" not in server.output


def test_streamlit_run_serves_the_whole_page_to_this_computer_alone(chromium, streamlit_run, sample):
    ann = Visitor(chromium, streamlit_run.link)
    ann.upload(sample("garden-1")[0])
    ann.name(1, "Ann")
    ann.tap("History")
    with ann.page.expect_download() as export:
        ann.tap("Export CSV")
    assert "Ann" in export.value.path().read_text("utf-8")
    assert ann.faults == []
    assert {urlsplit(url).hostname for url in ann.requests if url.startswith("http")} == {"127.0.0.1"}
    ann.close()
    with pytest.raises(OSError):  # a server on every address would answer on this one too
        socket.create_connection(("127.0.0.2", streamlit_run.port), timeout=2)


def test_any_path_leads_to_the_page(visit, server):
    ann = visit(f"{server.link}/history")
    assert "/?screen=history" in ann.page.url
    for path in ("index.html", "a/b/", "static/"):
        ann.open(f"{server.link}/{path}")
        assert ann.button("Type what you counted").is_visible()


def test_another_site_cannot_frame_the_page(chromium, server):
    with chromium.new_context() as context:
        page = context.new_page()
        with page.expect_event("console", lambda message: "frame-ancestors" in message.text):
            page.goto(f"{server.link}/_stcore/health")
            page.set_content(f'<iframe src="{server.link}/?screen=history"></iframe>')
        assert page.frame_locator("iframe").locator(".too-old").count() == 0


def test_a_link_that_had_to_wait_for_a_tap_opens_in_the_same_tab(chromium, server):
    ann = Visitor(chromium, server.link)
    ann.page.context.route("https://app.bgstatsapp.com/**", lambda route: route.fulfill(body="a stand-in"))
    ann.choose_game("Dandelions")
    ann.tap("Type what you counted")
    fill_pad(ann)
    ann.name(1, "Ann")
    ann.name(2, "Bo")
    ann.tap("Share")
    ann.page.get_by_label("Note", exact=True).fill("Rain")
    ann.button("Log in BG Stats").dispatch_event("click")  # which leaves the field in focus
    ann.page.wait_for_url("https://app.bgstatsapp.com/**")
    assert json.loads(unquote(ann.page.url.partition("=")[2]))["comments"].startswith("Rain")
    ann.close()
