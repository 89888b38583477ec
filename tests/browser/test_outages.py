"""The camera, a connection that drops and a server that restarts."""

import shutil
from pathlib import Path

import pytest

import scorer
from scorer.bundled import samples_folder
from tests.browser.relay import Relay

OPTIONS = ("--phone",)


@pytest.fixture
def relay(server):
    with Relay(server.port) as relay:
        relay.link = server.link.replace(f":{server.port}", f":{relay.port}")
        yield relay


def picker(ann, name):
    with ann.page.expect_file_chooser() as chooser:
        if name == "gallery":
            ann.page.get_by_text("Choose photos").tap(force=True)
        else:
            ann.button("Camera").tap()
    return chooser.value


def told(ann, words):
    ann.page.get_by_text(words).wait_for()


def scored(ann, players):
    ann.page.locator(".sheet tfoot td").nth(players - 1).wait_for()
    ann.settle()
    return len(ann.totals()) == players


def test_one_button_opens_the_camera_and_one_the_gallery(visit, sample, flaws):
    ann = visit()
    gallery, camera = picker(ann, "gallery"), picker(ann, "camera")
    assert (gallery.element.get_attribute("capture"), gallery.is_multiple()) == (None, True)
    assert camera.element.get_attribute("capture") == "environment"
    camera.set_files(sample("garden-1")[0])
    assert scored(ann, 1) and flaws(ann) == []
    ann.page.locator("input[capture]").set_input_files(sample("garden-2")[0])  # sent once the first is done
    assert scored(ann, 2) and ann.page.inner_text(".outage") == ""


@pytest.mark.parametrize("source", ["camera", "gallery"])
def test_a_photo_chosen_while_the_connection_is_down_is_scored(visit, relay, sample, source):
    ann = visit(relay.link)
    chooser = picker(ann, source)
    relay.up = False
    told(ann, "The computer cannot be reached")
    chooser.set_files(sample("garden-1")[0])
    told(ann, "what you did will be sent")
    assert "internet" not in ann.page.inner_text("body")
    relay.up = True
    assert scored(ann, 1)
    ann.page.get_by_text("cannot be reached").wait_for(state="detached")


@pytest.mark.parametrize("source", ["camera", "gallery"])
def test_the_pickers_open_while_the_connection_is_down(visit, relay, sample, source):
    ann = visit(relay.link)
    relay.up = False
    told(ann, "The computer cannot be reached")
    picker(ann, source).set_files(sample("garden-1")[0])
    told(ann, "what you did will be sent")
    relay.up = True
    assert scored(ann, 1)


def test_a_photo_cut_off_on_its_way_is_sent_again(visit, relay, sample):
    ann = visit(relay.link)
    relay.cut_at = b"PUT /"
    picker(ann, "camera").set_files(sample("garden-1")[0])
    told(ann, "The computer cannot be reached")
    relay.up = True
    assert scored(ann, 1)


def test_a_photo_that_fails_among_others_is_named(visit, sample):
    ann = visit()
    ann.page.route("**/upload_file/**", lambda route: route.abort(), times=1)
    ann.upload(sample("garden-1")[0], sample("garden-2")[0])
    told(ann, ".jpg did not arrive")
    assert scored(ann, 1)


def test_after_a_restart_open_pages_do_what_is_asked_or_say_that_they_did_not(visit, server, sample):
    ann, bo, cy = visit(), visit(), visit()
    chooser = picker(ann, "gallery")
    bo.choose_game("Dandelions")
    bo.tap("Enter by hand")
    bo.tap(bo.page.locator('[data-tap*="propose"]').first)
    bo.tap("3 pips")
    cy.open(f"{server.link}&screen=history&of=dandelions")

    server.stop()
    told(bo, "The computer cannot be reached")
    bo.button("4 pips").tap()
    server.start()
    told(bo, "That die was not added")
    told(ann, "The scorer is back")
    chooser.set_files(sample("garden-1")[0])
    assert scored(ann, 1)
    told(cy, "The scorer is back")
    with cy.page.expect_download() as export:
        cy.tap("Export CSV")
    assert "dandelions" in export.value.path().read_text("utf-8-sig")


def test_a_page_left_open_through_an_update_reloads_and_takes_photos(visit, server, sample, tmp_path, monkeypatch):
    ann = visit()
    ann.upload(sample("garden-1")[0])
    server.stop()
    release = shutil.copytree(Path(scorer.__file__).parent, tmp_path / "scorer")
    for name in ("samples", "templates"):
        shutil.copytree(samples_folder().with_name(name), release / name, dirs_exist_ok=True)
    with (release / "ui/runtime/assets/taps.js").open("a") as script:
        script.write("// another release")
    try:
        with monkeypatch.context() as patch:
            patch.chdir(tmp_path)
            server.start()
        told(ann, "The scorer was updated")
        assert scored(ann, 1)
        ann.upload(sample("garden-2")[0])
        assert scored(ann, 2) and ann.page.inner_text(".outage") == ""
    finally:
        server.stop()
        server.start()


def test_an_old_key_says_to_scan_again(visit, server):
    ann = visit()
    server.stop()
    (server.home / "phone-key").unlink()
    server.start()
    told(ann, "scan the code on the computer again")
    assert "scan the QR code" in ann.page.request.get(ann.page.url).text()
