import csv
import re

import pytest
from PIL import Image

from scorer.deck import Shelf
from scorer.rules import flower_from_json, garden_from_json, score_flower, score_gardens
from tests.browser.words import BY_HAND

NAMES = ["<b>Zoë</b>", "**x**", "=1+1"]


def cells(ann, words):
    return ann.page.locator(f'.grid .cell[aria-label*="{words}"]')


def points(ann, name, line):
    return int(ann.button(re.compile(rf"^{re.escape(name)}, {line}:")).inner_text().split()[0])


def true_total(label):
    return score_gardens([("", garden_from_json(label))]).players[0].total


def test_three_gardeners_with_a_correction_by_tapping(visit, sample, flaws):
    ann = visit()
    assert flaws(ann) == []
    assert ann.pick().element.get_attribute("accept") == "image/*"
    photos, labels = zip(*(sample(f"garden-{number}") for number in (1, 2, 3)), strict=True)
    ann.upload(*photos)
    totals = ann.totals()
    assert totals == {f"Gardener {number}": true_total(label) for number, label in enumerate(labels, 1)}
    assert next(iter(totals)) in ann.page.locator(".headline").inner_text()

    ann.tap("Fix")
    ann.tap(cells(ann, "Water").first)
    place = ann.page.locator(".grid").bounding_box()
    ann.tap("Gravel")
    assert ann.totals()["Gardener 3"] <= totals["Gardener 3"] - 5
    assert ann.page.locator(".grid").bounding_box() == pytest.approx(place, abs=1)
    assert flaws(ann) == []

    ann.tap("Undo")
    assert ann.totals() == totals
    ann.tap("Close")

    ann.tap("Done")
    length = points(ann, "Gardener 1", "path")
    ann.tap(ann.button(re.compile("^Gardener 1, path")))
    assert ann.page.locator(".figure .label.path").text_content() == f"+{length}"
    ann.tap(ann.page.get_by_text("Count this line yourself"))
    assert flaws(ann) == []
    ann.type("Your own count", "99")
    ann.tap("Done")
    assert ann.page.locator(".headline").inner_text().startswith("Gardener 1 wins")
    ann.switch("Advanced scoring")
    ann.page.get_by_role("rowheader", name="Pools").wait_for()


def test_dandelions_from_one_photo(visit, server, sample, flaws):
    photo, label = sample("dandelions-1")
    ann = visit()
    ann.choose_game("Dandelions")
    ann.upload(photo)
    totals = ann.totals()
    assert set(totals) == {player.name.capitalize() for player in score_flower(flower_from_json(label)).players}
    ann.tap("Fix")
    assert "has the most dice" in ann.page.locator(".cards").inner_text()

    dice = ann.page.locator(".chip").count()
    ann.tap_photo(*label["dice"][0]["at"])
    assert flaws(ann) == []
    ann.tap("Remove die")
    assert (ann.page.locator(".chip").count(), ann.totals() != totals) == (dice - 1, True)
    ann.tap("Add a die")
    ann.tap_photo(*label["dice"][0]["at"])
    ann.tap("6 pips")
    assert ann.page.locator(".dock h2").inner_text().endswith(f"6 on card {label['dice'][0]['garden']}")
    assert ann.page.locator(".chip").count() == dice
    ann.tap("Done")

    totals, cards = ann.totals(), {card["value"]: card["at"] for card in label["gardens"]}
    for one, two in ((8, 5), (1, 2)):
        ann.tap(re.compile("Number cards"))
        ann.tap_photo(*cards[one])
        ann.tap_photo(*cards[two])
        assert (ann.totals() == totals) == (one == 1)

    colour = ann.page.get_by_label("dice are").last
    old = colour.input_value().capitalize()
    colour.fill("Blue")
    ann.tap("Done")
    if ann.button("Check the score").count():
        ann.agree()
    assert ann.totals()["Blue"] == totals[old]
    ann.tap("Rules")  # which waits for the deck to have learned
    assert len(Shelf(server.home).current().lessons("dandelions")) == 1


def test_placing_corners(visit, sample, flaws):
    photo, label = sample("garden-1")
    rows, cols = (len({plot[axis] for plot in label["plots"]}) for axis in ("row", "col"))
    ann = visit()
    ann.upload(photo)
    ann.tap("Fix")
    ann.tap(cells(ann, "Water").first)
    ann.tap("No plot here")
    ann.tap("Done")
    ann.tap("Place corners")
    ann.tap("Clear")
    for corner in label["corners"]:
        ann.tap_photo(*corner)
    if label["corners"].index(min(label["corners"], key=sum)) % 2:  # the photo shows the garden on its side
        rows, cols = cols, rows
    ann.page.get_by_label("Rows").select_option(str(rows))
    ann.page.get_by_label("Columns").select_option(str(cols))
    assert flaws(ann) == []
    ann.tap("Read again")
    ann.tap("Yes, read again")
    assert ann.page.locator(".grid .cell:not(.empty)").count() == len(label["plots"])
    assert ann.totals() == {"Gardener 1": true_total(label)}


def test_a_garden_by_keyboard_alone(visit, flaws):
    ann = visit()

    def press(name):
        ann.button(name).press("Enter")
        ann.settle()

    press(BY_HAND)
    press("Form")
    adding = ann.page.get_by_role("group", name="Add a plot")
    for column, kind in enumerate(["Root", "Flower", "Fruit"], 1):
        adding.get_by_label("Column").select_option(label=str(column))
        adding.get_by_label("Kind").select_option(label=kind)
        press("Add plot")
    assert ann.totals() == {"Gardener 1": 5}
    ann.page.get_by_role("group", name="Row 1, column 2").get_by_label("Right").select_option("path")
    ann.settle()
    assert (ann.totals(), flaws(ann)) == ({"Gardener 1": 1}, [])

    press("Row 1, column 1: Root")
    assert ann.page.evaluate("document.activeElement.className") == "dock"
    ann.page.keyboard.press("Escape")
    ann.settle()
    assert ann.page.evaluate("document.activeElement.ariaLabel") == "Row 1, column 1: Root"


def test_quick_taps_all_count_once(visit):
    ann = visit()
    ann.choose_game("Dandelions")
    ann.tap(BY_HAND)
    ann.tap("Add dice to card 2")
    ann.button("3 pips").evaluate(
        "async die => { for (let n = 0; n < 11; n++) { die.click(); await new Promise(go => setTimeout(go, 15)) } }"
    )
    ann.settle()
    assert ann.totals() == {"Yellow": 11 * 2 + 11 * 3}


def test_names_stay_text_in_the_sheet_the_history_and_the_exports(visit, flaws):
    ann = visit()
    for number in (1, 2, 3):
        ann.tap(BY_HAND if number == 1 else "Build another garden on screen")
        ann.tap("Row 1, column 1: Empty")
        ann.tap("Water" if number == 3 else "Other")
        ann.tap("Done")
    ann.tap("Done")
    for number, name in enumerate(NAMES, 1):
        ann.name(number, name)
    assert ann.totals() == {"=1+1": 3, "<b>Zoë</b>": 0, "**x**": 0}
    ann.tap("Share")
    with ann.page.expect_download() as picture:
        ann.tap("Save a picture")
    ann.tap("Close")
    assert Image.open(picture.value.path()).format == "PNG"

    ann.tap("Start")
    ann.tap("History")
    assert sorted(ann.page.get_by_label("Standings").locator("bdi").all_text_contents()) == sorted(NAMES)
    with ann.page.expect_download() as export:
        ann.tap("Export CSV")
    rows = csv.DictReader(export.value.path().read_text("utf-8-sig").splitlines())
    assert [row["player"] for row in rows] == ["<b>Zoë</b>", "**x**", "'=1+1"]
    assert flaws(ann) == []

    ann.tap(ann.page.locator(".entry"))
    assert ann.totals()["=1+1"] == 3
    ann.tap("History")
    ann.tap("Delete this game")
    ann.tap("Yes, delete")
    assert ann.page.locator(".entry").count() == 0


def test_teaching_a_deck_and_handing_it_on(visit, server, sample, flaws, tmp_path):
    photo, label = sample("cards-1")
    ann, shelf = visit(), Shelf(server.home)
    ann.tap("Decks")
    ann.type("Name of a new deck", NAMES[0])
    ann.tap(ann.page.get_by_role("switch"))
    ann.upload(photo)
    assert ann.page.locator(".tiles .cell").count() == len(label["plots"])
    ann.tap(ann.page.locator('.tiles .cell[aria-label*="Water"]').first)
    ann.tap("Beehive")
    assert flaws(ann) == []
    hives = ann.page.locator('.tiles .cell[aria-label*="Beehive"]').count()
    ann.tap("Close")
    ann.tap(f"Teach '{NAMES[0]}'")
    ann.tap(ann.page.locator(".entry"))
    assert ann.page.locator('.lesson .cell[aria-label*="Beehive"]').count() == hives

    with ann.page.expect_download() as export:
        ann.tap("Export this deck")
    export.value.save_as(tmp_path / "deck.zip")
    ann.tap("Forget this lesson")
    ann.tap("Yes, forget")
    assert shelf.current().lessons() == []
    ann.upload(tmp_path / "deck.zip", into="file")
    deck = shelf.current()
    assert (deck.name, deck.side_by_side, len(deck.lessons())) == (f"{NAMES[0]} (2)", True, 1)

    ann.choose_game("Dandelions")
    ann.upload(sample("dandelions-empty")[0])
    ann.agree()
    ann.tap(f"Teach '{deck.name}'")
    assert len(deck.lessons("dandelions")) == 1
