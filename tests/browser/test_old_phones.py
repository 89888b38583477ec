"""Chromium with what older browsers lack taken away, and the page as it is over plain HTTP."""

import re
from pathlib import Path

import pytest

import scorer.ui

# What came after iOS 16.4 or after Chrome 113.
AS_IN_2023 = """{
    const remove = (owner, names) => names.split(" ").forEach(name => delete owner[name]);
    remove(Iterator.prototype, "drop every filter find flatMap forEach map reduce some take toArray");
    remove(window, "Iterator Float16Array Temporal DisposableStack requestIdleCallback scheduler navigation");
    remove(Set.prototype, "union intersection difference symmetricDifference isSubsetOf isSupersetOf isDisjointFrom");
    remove(Map.prototype, "getOrInsert getOrInsertComputed");
    remove(String.prototype, "isWellFormed toWellFormed");
    remove(Uint8Array.prototype, "toBase64 toHex");
    remove(Element.prototype, "moveBefore setHTMLUnsafe");
    remove(HTMLElement.prototype, "popover showPopover");
    for (const owner of [Object, Map]) remove(owner, "groupBy");
    remove(Promise, "withResolvers try");
    remove(Array, "fromAsync");
    remove(URL, "canParse parse");
    remove(AbortSignal, "any");
    remove(RegExp, "escape");
    remove(RegExp.prototype, "unicodeSets");
    const make = (Native, [pattern, flags]) => new Native(pattern, flags?.replace("v", "?"));  // which throws
    window.RegExp = new Proxy(RegExp, { construct: make, apply: (Native, _, given) => make(Native, given) });
}"""
NEWER_STYLES = r"color-mix\(|light-dark\(|text-wrap|subgrid|@starting-style|&|(?<!-webkit-)\bmask:|\.ring.*filter:"


def test_a_phone_of_2023_scores_corrects_and_reconnects(visit, relay, sample, flaws):
    ann = visit(relay.link, prelude=AS_IN_2023)
    assert ann.page.evaluate("[typeof Iterator, typeof [].keys().map]") == ["undefined", "undefined"]
    assert not ann.page.locator(".too-old").is_visible()
    ann.upload(sample("garden-1")[0])
    ann.name(1, "Ann")
    as_read = ann.totals()["Ann"]
    ann.tap("Fix")
    ann.tap(ann.page.locator('.grid .cell[aria-label*="Water"]').first)
    relay.up = False
    ann.sees("The computer cannot be reached")
    ann.page.locator(".dock").get_by_text("Gravel").dispatch_event("click")
    relay.up = True
    ann.settle()
    assert ann.totals()["Ann"] < as_read and flaws(ann) == []
    ann.tap("History")
    assert "screen=history" in ann.page.url


LACKS = {
    "JavaScript": "",
    "toSorted": "delete Array.prototype.toSorted",
    ":has()": "CSS.supports = () => false",
    "a picker's cancel": "Object.defineProperty(navigator, 'userAgent', { value: 'Mozilla/5.0 Chrome/112.0.0.0' })",
}


@pytest.mark.parametrize("lack", LACKS)
def test_an_older_browser_is_told_why_in_plain_html(chromium, server, lack):
    with chromium.new_context(java_script_enabled=lack != "JavaScript") as context:
        context.add_init_script(LACKS[lack])
        page = context.new_page()
        page.goto(server.link)
        assert page.locator(".too-old").is_visible() and "Chrome 113, Firefox 121" in page.inner_text(".too-old")


def test_the_styles_suit_an_older_safari():
    rules = [line for path in Path(scorer.ui.__file__).parent.rglob("*.css") for line in path.read_text().splitlines()]
    unselectable = [rule for rule in rules if "user-select" in rule]
    assert unselectable and all("-webkit-user-select" in rule for rule in unselectable)
    assert [rule for rule in rules if re.search(NEWER_STYLES, rule)] == []


def test_over_plain_http_a_note_stands_beside_the_downloads_that_chrome_holds_back(visit):
    ann = visit(prelude="Object.defineProperty(window, 'isSecureContext', { value: false })")
    ann.tap("Type what you counted")
    ann.type("Player 1, water", "3")
    for screen, ending in (("History", "bgsplay"), ("Decks", "zip")):
        ann.tap(screen)
        note = ann.page.locator(f'.row:has([download$=".{ending}"]) + .hint')
        assert note.inner_text() == f"If Chrome holds back the .{ending} file, tap Keep."
        assert ann.page.get_by_text("tap Keep").count() == 1
    assert visit(ann.page.url).page.get_by_text("tap Keep").count() == 0
