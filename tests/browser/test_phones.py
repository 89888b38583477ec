"""`scorer app --phone`, reached over loopback."""

OPTIONS = ("--phone",)


def correct(ann, kind="Gravel"):
    for target in ("Fix", ann.page.locator('.grid .cell[aria-label*="Water"]').first, kind, "Done", "Done"):
        ann.tap(target)


def test_a_visitor_without_the_key_sees_nothing(chromium, visit, server, sample):
    ann = visit()
    ann.upload(sample("garden-1")[0])
    picture = ann.page.locator(".drawing image").get_attribute("href")
    assert ann.page.request.get(f"{server.bare_link}/{picture}").ok

    with chromium.new_context() as context:
        stranger = context.new_page()
        for link in (server.bare_link, ann.page.url.replace("key=", "key=x"), f"{server.bare_link}/{picture}"):
            assert stranger.goto(link).status == 403
            assert stranger.inner_text("body").startswith("This page is private")
        socket = """link => new Promise(done => Object.assign(new WebSocket(link, "streamlit"), {
            onopen: () => done("open"), onerror: () => done("refused") }))"""
        stream = f"ws://127.0.0.1:{server.port}/_stcore/stream"
        assert (stranger.evaluate(socket, stream), ann.page.evaluate(socket, stream)) == ("refused", "open")


def test_a_refresh_and_a_restart_bring_back_the_game_with_its_corrections(visit, server, sample):
    ann = visit()
    ann.upload(sample("garden-1")[0], sample("garden-2")[0])
    as_read = ann.totals()
    correct(ann)
    corrected = ann.totals()
    assert corrected != as_read
    ann.open(ann.page.url)
    assert ann.totals() == corrected

    server.stop()
    server.start()
    ann.tap("Fix")  # with no refresh: the page finds the server again by itself
    ann.tap(ann.button("Undo").first)
    assert ann.totals() == as_read

    bo = visit()
    bo.tap("History")
    bo.tap(bo.page.locator(".entry"))
    assert bo.totals() == as_read


def test_two_phones_share_a_game_by_its_link_and_otherwise_keep_apart(visit, sample):
    ann, cy = visit(), visit()
    ann.upload(sample("garden-1")[0])
    cy.upload(sample("garden-2")[0])
    (as_read,), apart = ann.totals().values(), cy.totals()
    bo = visit(ann.page.url)
    bo.tap("Fix")
    bo.tap(bo.page.locator('.grid .cell[aria-label*="Water"]').last)
    correct(ann)
    bo.tap("Other")
    assert bo.totals() == {"Gardener 1": as_read - 5 - 3}
    cy.open(cy.page.url)
    assert cy.totals() == apart
