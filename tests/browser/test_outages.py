"""The camera, a connection that drops and a server that restarts."""

import shutil
from pathlib import Path

import pytest

import scorer
from scorer.bundled import samples_folder
from tests.browser.words import BY_HAND

OPTIONS = ("--phone",)
MUTE = """() => {
    const { send } = WebSocket.prototype;
    let muted = null;
    WebSocket.prototype.send = function (data) { if ((muted ??= this) !== this) send.call(this, data) };
}"""


def scored(ann, players):
    ann.page.locator(".sheet tfoot td").nth(players - 1).wait_for()
    ann.settle()
    return len(ann.totals()) == players


def test_one_button_opens_the_camera_and_one_the_gallery(visit, sample, flaws):
    ann = visit()
    gallery, camera = ann.pick("gallery"), ann.pick("camera")
    assert (gallery.element.get_attribute("capture"), gallery.is_multiple()) == (None, True)
    assert camera.element.get_attribute("capture") == "environment"
    camera.set_files(sample("garden-1")[0])
    assert scored(ann, 1) and flaws(ann) == []
    ann.page.locator("input[capture]").set_input_files(sample("garden-2")[0])  # sent once the first is done
    assert scored(ann, 2) and ann.page.inner_text(".outage") == ""


def test_photos_chosen_while_the_connection_is_down_are_scored(visit, relay, sample):
    ann = visit(relay.link)
    camera = ann.pick("camera")
    relay.up = False
    ann.sees("The computer cannot be reached")
    camera.set_files(sample("garden-1")[0])
    ann.sees("what you did will be sent")
    ann.pick("gallery").set_files(sample("garden-2")[0])
    ann.pick("camera").set_files(sample("garden-3")[0])
    assert "internet" not in ann.page.inner_text("body")
    relay.up = True
    ann.sees("What is this photo?")
    ann.tap("Another player in this game")
    assert scored(ann, 3)
    ann.page.get_by_text("cannot be reached").wait_for(state="detached")


def test_a_photo_cut_off_on_its_way_is_sent_again(visit, relay, sample):
    ann = visit(relay.link)
    relay.cut_at = b"POST /upload"
    ann.pick("camera").set_files(sample("garden-1")[0])
    ann.sees("The computer cannot be reached")
    relay.up = True
    assert scored(ann, 1)


def test_a_picture_that_was_cut_off_comes_with_the_next_drawing(visit, sample):
    ann = visit()
    ann.page.route("**/picture/*", lambda route: route.abort())
    with ann.page.expect_event("requestfailed"):
        ann.upload(sample("garden-1")[0])
    ann.page.locator(".drawing image:not([href])").wait_for(state="attached")
    ann.page.unroute("**/picture/*")
    with ann.page.expect_response("**/picture/*") as picture:
        ann.tap("Fix")
    assert picture.value.ok


def test_a_photo_that_fails_among_others_is_named(visit, sample):
    ann = visit()
    ann.page.route("**/upload?*garden-1.jpg", lambda route: route.abort())
    ann.upload(sample("garden-1")[0], sample("garden-2")[0])
    ann.sees("garden-1.jpg did not arrive")
    assert scored(ann, 1)


def test_what_waits_through_a_restart_is_done_in_order_and_in_its_own_game(visit, server, sample):
    ann, bo, cy = visit(), visit(), visit()
    ann.page.evaluate(MUTE)  # so her photo is posted, and its tap is not heard before the restart
    with ann.page.expect_response("**/upload?*"):
        ann.pick("camera").set_files(sample("garden-1")[0])
    bo.tap("Type what you counted")
    address = bo.page.url
    cy.tap("History")

    server.stop()
    bo.sees("The computer cannot be reached")
    for points in ("1", "2", "7"):
        bo.page.get_by_label("Player 1, water").fill(points)
        bo.page.keyboard.press("Enter")
    bo.button("Add a player").tap()
    bo.sees("what you did will be sent")
    server.start()

    bo.settle()
    assert (bo.totals(), bo.page.url) == ({"Player 1": 21, "Player 2": 0, "Player 3": 0}, address)
    assert scored(ann, 1)
    cy.sees("The scorer is back")
    with cy.page.expect_download() as export:
        cy.tap("Export CSV")
    assert "Player 3" in export.value.path().read_text("utf-8-sig")


def test_dice_added_during_a_restart_all_count_once(visit, server):
    ann = visit()
    ann.choose_game("Dandelions")
    ann.tap(BY_HAND)
    ann.tap("Add dice to card 2")
    ann.page.evaluate("() => { window.drawn = draw; window.draw = () => (window.answered = true) }")
    ann.button("3 pips").dispatch_event("click")  # carried out, but she never learns of it
    ann.page.wait_for_function("window.answered")
    server.stop()
    ann.page.evaluate("() => { window.draw = drawn }")
    ann.sees("The computer cannot be reached")
    for pips in (4, 4, 6):
        ann.button(f"{pips} pips").dispatch_event("click")
    ann.sees("what you did will be sent")
    server.start()
    ann.settle()
    assert ann.totals() == {"Yellow": 4 * 2 + 3 + 4 + 4 + 6}


def test_a_page_left_open_through_an_update_reloads_and_takes_photos(visit, server, sample, tmp_path, monkeypatch):
    ann = visit()
    ann.upload(sample("garden-1")[0])
    server.stop()
    release = shutil.copytree(Path(scorer.__file__).parent, tmp_path / "scorer")
    for name in ("samples", "templates"):
        shutil.copytree(samples_folder().with_name(name), release / name, dirs_exist_ok=True)
    with (release / "ui/runtime/assets/page.js").open("a") as script:
        script.write("// another release")
    try:
        with monkeypatch.context() as patch:
            patch.chdir(tmp_path)
            server.start()
        ann.sees("The scorer was updated")
        assert scored(ann, 1)
        ann.upload(sample("garden-2")[0])
        assert scored(ann, 2) and ann.page.inner_text(".outage") == ""
    finally:
        server.stop()


def test_an_old_key_says_to_scan_again(visit, server):
    ann = visit()
    server.stop()
    (server.home / "phone-key").unlink()
    server.start()
    ann.sees("scan the code on the computer again")
    assert "scan the QR code" in ann.page.request.get(ann.page.url).text()


@pytest.mark.parametrize("reopened_by", ["its address", "the link on the computer"])
def test_a_tab_that_is_ended_behind_the_camera_comes_back_to_its_game(visit, server, sample, reopened_by):
    ann = visit()
    ann.upload(sample("garden-1")[0])
    address, totals = ann.page.url, ann.totals()
    ann.pick("camera")
    ended, ann.page = ann.page, ann.page.context.new_page()
    ended.close()
    ann.open(address if reopened_by == "its address" else server.link)
    ann.sees("take the photo again")
    assert ann.totals() == totals

    ann.upload(sample("garden-2")[0], into="camera")
    ann.open(ann.page.url)
    assert len(ann.totals()) == 2 and ann.page.inner_text(".outage") == ""


def test_a_tap_that_could_not_be_sent_survives_a_reload(visit, relay):
    ann = visit(relay.link)
    ann.tap("Type what you counted")
    relay.up = False
    ann.sees("The computer cannot be reached")
    ann.button("Add a player").tap()
    ann.sees("what you did will be sent")
    link = ann.page.url
    ann.page.goto("about:blank")
    relay.up = True
    ann.open(link)
    ann.sees("Player 3")
