"""Double taps, holding, Back, and two phones on one game."""

import json
import re

from tests.browser.words import BY_HAND


def water(ann):
    return ann.page.locator('.grid .cell[aria-label*="Water"]')


def middle(target):
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_double_tap_does_not_confirm_what_it_has_just_asked(visit):
    ann = visit()
    ann.tap(BY_HAND)
    remove = ann.button("Remove this garden")
    remove.scroll_into_view_if_needed()
    ann.page.wait_for_timeout(400)
    # The second tap comes the moment that the question is drawn, at the spot of the first.
    remove.evaluate(
        """async button => {
            const tap = one => one.dispatchEvent(new MouseEvent('click', { bubbles: true, detail: 1 }));
            tap(button);
            while (!document.querySelector('.question')) await new Promise(go => setTimeout(go, 1));
            tap(document.querySelector('.question .primary'));
        }"""
    )
    ann.settle()
    assert ann.totals() == {"Gardener 1": 0}
    ann.tap("Yes, remove")
    assert ann.totals() == {}


def test_the_editor_shows_what_is_being_edited(visit, sample, flaws):
    ann = visit()
    ann.upload(sample("garden-1")[0])
    ann.tap("Fix")
    last = ann.page.locator(".grid .cell:not(.empty)").last
    last.evaluate("cell => cell.scrollIntoView({ block: 'end' })")
    ann.page.mouse.move(*middle(last))
    ann.page.mouse.down()
    ann.page.wait_for_function("getComputedStyle(document.querySelector('.grid .cell')).opacity === '0'")
    ann.page.mouse.up()
    ann.settle()
    assert ann.page.locator(".dock").count() == 0

    ann.tap(last)
    plot, dock = last.bounding_box(), ann.page.locator(".dock").bounding_box()
    assert 0 <= plot["y"] < plot["y"] + plot["height"] <= dock["y"]
    address = ann.page.url
    ann.page.go_back()
    ann.page.locator(".dock").wait_for(state="detached")
    assert ann.page.url == address

    ann.tap("Zoom")
    assert last.bounding_box()["width"] > 2 * plot["width"]


def test_phones_follow_each_other_and_each_undoes_its_own(visit, sample):
    ann = visit()
    ann.upload(sample("garden-1")[0])
    (as_read,) = ann.totals().values()
    bo = visit(ann.page.url)
    for one in (ann, bo):
        one.tap("Fix")
    for one, kind in ((ann, "Gravel"), (bo, "Other")):
        one.tap(water(one).first)
        one.tap(kind)
        for other in (ann, bo):
            other.page.locator(
                ".view-head .totals b", has_text=re.compile(f"^{one.totals()['Gardener 1']}\\??$")
            ).wait_for()
    assert ann.totals() == {"Gardener 1": as_read - 5 - 3}
    ann.open(ann.page.url)
    ann.tap(ann.button("Undo").first)
    assert ann.totals() == {"Gardener 1": as_read - 3}


def test_a_count_that_is_still_being_typed_outlives_a_refresh_and_a_step(visit):
    ann = visit()
    ann.tap(BY_HAND)
    ann.tap("Done")
    ann.tap(re.compile("^Gardener 1, path"))
    ann.tap(ann.page.get_by_text("Count this line yourself"))
    ann.page.get_by_label("Your own count").fill("20")
    ann.tap("One point more")
    assert ann.totals() == {"Gardener 1": 21}
    ann.page.get_by_label("Your own count").fill("7")
    ann.open(ann.page.url)
    ann.page.locator(".sheet tfoot td", has_text="7").wait_for()


def test_a_photo_goes_where_it_was_chosen_and_a_retake_keeps_its_player(visit, sample):
    ann = visit()
    ann.upload(sample("garden-1")[0])
    ann.name(1, "Ann")
    before = ann.totals()
    ann.tap("Fix")
    with ann.page.expect_file_chooser() as chooser:
        ann.tap("Retake")
    chooser.value.set_files(sample("garden-2")[0])
    ann.page.get_by_text("has replaced the earlier one of Ann's garden").wait_for()
    assert list(ann.totals()) == ["Ann?"] and ann.totals()["Ann?"] != before["Ann"]  # it is another garden

    for elsewhere, count in (("Score", 1), ("History", 2)):
        ann.tap("Decks")
        with ann.page.expect_file_chooser() as chooser:
            ann.tap(re.compile("^Take photo"))
        ann.tap(elsewhere)
        chooser.value.set_files(sample(f"cards-{count}")[0])
        ann.page.get_by_text(re.compile(f"^{count} photos? to teach")).wait_for()
    ann.tap("Score")
    assert list(ann.totals()) == ["Ann?"]


def fill_pad(ann):
    for field, points in (("1, card 1", "11"), ("1, pips on 1", "11"), ("2, card 2", "11"), ("2, pips on 2", "20")):
        ann.type(f"Player {field}", points)


def test_the_big_screen_follows_a_phone_and_reveals_the_score_by_itself(visit, server):
    laptop, ann = visit(f"{server.link}/?screen=show"), visit()
    ann.choose_game("Dandelions")
    ann.tap("Type what you counted")
    fill_pad(ann)
    ann.name(2, "Bo")
    laptop.page.get_by_role("heading", name="Bo").wait_for()
    laptop.tap("Reveal the score")
    laptop.page.get_by_text("Bo wins with 42").wait_for()


def test_a_note_that_is_still_being_typed_is_in_the_export(visit):
    ann = visit()
    ann.choose_game("Dandelions")
    ann.tap("Type what you counted")
    fill_pad(ann)
    ann.name(1, "Ann")
    ann.name(2, "Cy")
    ann.tap("Share")
    ann.page.get_by_label("Note", exact=True).fill("Rain")
    with ann.page.expect_download() as export:
        ann.page.get_by_role("link", name=".bgsplay file").dispatch_event("click")  # which leaves the field in focus
    assert json.loads(export.value.path().read_bytes())["plays"][0]["comments"].startswith("Rain")
