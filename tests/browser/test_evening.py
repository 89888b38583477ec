"""An evening's slips: retakes, rematches, Undo, unfinished games and a second phone."""

import shutil
from contextlib import suppress

import numpy as np
import pytest
from PIL import Image, ImageFilter

from scorer.bundled import samples_folder, templates_folder
from scorer.deck import Shelf
from scorer.games import STRAWBERRY_SUNSET
from scorer.history import History
from scorer.history.saved import to_record
from scorer.play import Play
from scorer.play.actions import Named
from scorer.rules import Kind, Plot, Side, garden_from_json, score_gardens
from tests.browser.words import BY_HAND, SURE
from tests.readings import garden_seat


@pytest.fixture
def total(sample):
    return lambda number: score_gardens([("", garden_from_json(sample(f"garden-{number}")[1]))]).players[0].total


@pytest.fixture
def table(tmp_path):
    """One photo of the samples with these numbers, two to a row."""

    def photographed(*numbers, blur=0):
        gardens = [Image.open(samples_folder() / f"garden-{n}.jpg").resize((1200, 900)) for n in numbers]
        pixels = np.vstack([np.hstack(gardens[row : row + 2]) for row in range(0, len(gardens), 2)])
        path = tmp_path / f"table-{''.join(map(str, numbers))}-{blur}.jpg"
        Image.fromarray(pixels).filter(ImageFilter.GaussianBlur(blur)).save(path, quality=90)
        return path

    return photographed


def stored(server, *seats, name=""):
    """The link to a play of seats that need no reading."""
    play = Play.of(STRAWBERRY_SUNSET, (), seats).after(Named("1", name))
    History(server.home).change(play.id, lambda _: to_record(play))
    return f"{server.link}/?game={play.id}"


def undo(ann, which="Undo"):
    ann.tap(ann.button(which).first)
    return ann.page.locator(".toast.news").inner_text()


def headline(ann):
    return ann.page.locator(".headline").inner_text()


def fill_pad(ann, **seeds):
    for number, (name, points) in enumerate(seeds.items(), 1):
        ann.name(number, name)
        ann.type(f"{name}, card {number}", "11")
        ann.type(f"{name}, pips on {number}", str(11 + points))


def test_a_retake_of_half_a_table_or_a_blurred_one_brings_the_whole_table(visit, table, total):
    ann = visit()
    ann.upload(table(1, 2, blur=4))
    assert len(ann.totals()) == 2 and "blurred" in ann.page.locator(".doubts").inner_text()
    ann.name(2, "Bo")
    ann.upload(table(1, 2, 3, 4), into=ann.button("Retake").first)
    assert sorted(ann.totals().values()) == sorted(map(total, (1, 2, 3, 4))) and "Bo" in ann.totals()
    assert ann.page.locator(".warning").count() == 0
    assert undo(ann).startswith("Undone: retaking with table-1234") and len(ann.totals()) == 2


def test_a_photo_that_could_be_a_retake_a_player_or_a_rematch_is_asked_about(
    visit, server, sample, table, total, flaws, tmp_path
):
    whole = Image.open(sample("garden-1")[0])
    whole.crop((0, 0, whole.width, whole.height // 2)).save(tmp_path / "cut.jpg")
    ann = visit()
    ann.upload(tmp_path / "cut.jpg", sample("garden-2")[0])
    ann.upload(sample("garden-1")[0])
    assert (headline(ann), flaws(ann)) == ("What is the new photo?", [])
    ann.tap("A retake of Gardener 1's garden")
    assert ann.totals() == {"Gardener 1": total(1), "Gardener 2": total(2)}
    ann.upload(table(3, 4))
    ann.tap("The next game")
    assert sorted(ann.totals().values()) == sorted([total(3), total(4)]) and ann.page.locator(".drawing image").count()
    assert [(len(game.scores), game.unfinished) for game in History(server.home).recent()] == [(2, ""), (2, "")]


def test_corners_open_on_the_garden_whose_tab_it_is(visit, table):
    ann, handles = visit(), []
    ann.upload(table(1, 2))
    totals = ann.totals()
    ann.tap("Fix")
    for tab in ("Gardener 1", "Gardener 2"):
        ann.tap(tab)
        ann.tap("Place corners")
        handles.append(ann.page.locator(".handle").first.get_attribute("style"))
        ann.tap("Cancel" if tab == "Gardener 1" else "Read again")
    assert handles[0] != handles[1] and ann.totals() == totals


def test_undo_takes_back_the_last_thing_done_and_says_what_it_was(visit, server, sample):
    ann, deck = visit(), Shelf(server.home).current()
    ann.upload(sample("garden-1")[0])
    alone = ann.totals()
    ann.tap("Fix")
    ann.tap("Build another garden on screen")
    assert (undo(ann), ann.totals()) == ("Undone: adding a garden by hand.", alone)
    ann.tap("Done")
    ann.tap("Finish with one player")
    ann.tap("Fix")
    ann.tap("Remove this garden")
    ann.tap("Yes, remove")
    assert (ann.totals(), deck.lessons()) == ({}, [])
    assert (undo(ann), ann.totals(), len(deck.lessons())) == ("Undone: removing garden-1.jpg.", alone, 1)
    assert undo(ann).startswith("Undone: accepting the game.")
    assert (undo(ann), ann.totals()) == ("Undone: adding garden-1.jpg.", {})
    assert (undo(ann, "Redo"), ann.totals()) == ("Done again: adding garden-1.jpg.", alone)

    ann.tap("Done")
    ann.tap("Start")
    ann.tap("Type what you counted")
    ann.type("Player 1, water", "6")
    ann.tap("Add a player")
    assert (undo(ann), ann.totals()) == ("Undone: adding a player.", {"Player 1": 18, "Player 2": 0})


def test_a_rule_that_was_undone_or_switched_in_an_old_game_stays_out_of_the_next(visit):
    ann = visit()
    for again in (False, True):
        ann.tap("Type what you counted")
        if again:
            ann.tap("History")
            ann.tap(ann.page.locator(".entry").last)
        ann.switch("Advanced scoring")
        if not again:
            assert undo(ann) == "Undone: switching on advanced scoring."
        ann.tap("Start")
        assert ann.button("Rules: basic").count() == 1


def test_an_unfinished_game_has_no_winner_and_is_not_counted(visit, server, sample, tmp_path):
    ann = visit()
    ann.choose_game("Dandelions")
    ann.tap(BY_HAND)
    ann.tap("Add dice to card 8")
    ann.tap("3 pips")
    ann.tap("Green")
    ann.tap("2 pips")
    ann.tap("Close")
    ann.tap("Done")
    assert headline(ann) == "Green leads so far with 10"
    ann.tap("Start")
    ann.tap("Type what you counted")
    for player, card in (("Player 1", 3), ("Player 2", 1)):
        ann.type(f"{player}, card {card}", "11")
    assert headline(ann) == "Player 1 leads so far with 33"
    assert [game.unfinished for game in History(server.home).recent()] == ["incomplete"] * 2
    for field in ("Player 1, pips on 3", "Player 2, pips on 1"):
        ann.type(field, "20")
    assert headline(ann) == "Player 1 wins with 53"

    Image.new("RGB", (800, 600), "tan").save(tmp_path / "bare.jpg")
    ann.upload(sample("garden-1")[0], tmp_path / "bare.jpg")
    assert headline(ann) == "A photo could not be read"


def test_a_personal_best_waits_until_the_score_is_sure(visit, server):
    stored(server, garden_seat("water"), garden_seat("gravel"), name="Ann")
    doubtful = garden_seat("water water water other", {(0, 3): (0.4, Plot(Kind.WATER))})
    ann = visit(stored(server, doubtful, garden_seat("gravel"), name="Ann"))
    assert headline(ann) == "Ann wins with 9?" and ann.page.locator(".best").count() == 0
    ann.tap("Check the score")
    ann.tap("Water")
    assert ann.page.locator(".best").inner_text() == "Ann has a new personal best: 12, up from 3."


def test_deleting_and_renaming_in_the_history_disturb_no_other_game(visit, server):
    ann, history = visit(), History(server.home)
    ann.choose_game("Dandelions")
    ann.tap("Type what you counted")
    [deleted] = history.recent()
    ann.tap("History")
    ann.tap("Delete this game")
    ann.tap("Yes, delete")
    ann.tap("Score")
    ann.tap("Type what you counted")
    fill_pad(ann, Sam=9, Bo=3)
    assert [game.id == deleted.id for game in history.recent()] == [False]

    ann.tap("Start")
    ann.tap("Type what you counted")
    fill_pad(ann, Cy=7, Bo=3)
    laptop = visit(f"{server.link}/?screen=show")
    ann.tap("History")
    ann.page.locator("select[name=player]").select_option("Sam")
    ann.type("New name", "Samuel")
    ann.sees("Sam is now Samuel")
    laptop.tap("Reveal the score")
    assert laptop.page.locator(".tally bdi").all_text_contents() == ["Cy", "Bo"]


def test_a_late_tap_answers_the_question_that_was_on_show(visit, server):
    doubts = {(0, 0): (0.4, Plot(Kind.WATER)), (0, 1): (0.3, Plot(Kind.STATUE, (Side.PATH, *[Side.OPEN] * 3)))}
    link = stored(server, garden_seat("other statue", doubts))
    ann, bo = visit(link), visit(link)
    for one in (ann, bo):
        one.tap("Check the score")
    ann.tap("Water")
    bo.sees("Answered on another phone")
    bo.tap("Water")
    assert bo.totals() == {"Gardener 1": 3}
    bo.tap("No")
    assert bo.page.locator(".standing").inner_text() == SURE


def test_questions_come_one_after_another(visit, server, flaws):
    doubts = {(0, 0): (0.4, Plot(Kind.WATER)), (0, 1): (0.4, Plot(Kind.WATER, (Side.PATH, *[Side.OPEN] * 3)))}
    ann = visit(stored(server, garden_seat("other water", doubts)))
    assert ann.page.locator(".standing").inner_text() == "A score with ? has not been checked."
    ann.tap("Check the score")
    ann.tap("More kinds")
    assert flaws(ann) == []
    ann.tap("Beehive")
    ann.tap("Undo")
    ann.tap("Water")
    ann.tap("No")
    assert (ann.page.locator(".standing").inner_text(), ann.page.locator(".dock").count()) == (SURE, 0)
    assert ann.totals() == {"Gardener 1": 6}


def test_a_rematch_on_a_taught_deck_takes_two_taps_and_ends_on_one_screen(visit, server, table, flaws):
    deck = shutil.copytree(templates_folder(), server.home / "decks" / "default")
    with suppress(OSError):  # what the run has worked out from the same lessons
        shutil.copytree(server.home / "cache", deck / "cache")
    ann = visit(prelude="addEventListener('pointerdown', () => (window.taps = (window.taps ?? 0) + 1))")
    ann.switch("Advanced scoring")
    ann.upload(table(1, 2))
    for number, name in enumerate(("Ann", "Bo"), 1):
        ann.name(number, name)
    ann.page.wait_for_timeout(400)  # or the next tap would count as a double tap
    ann.page.evaluate("window.taps = 0")
    first = ann.page.url
    ann.upload(table(4, 3), into=ann.button("Next game"))
    assert headline(ann).startswith("Ann? wins") and ann.page.url != first
    ann.page.wait_for_timeout(400)
    ann.tap("The names are right")
    assert ann.page.evaluate("taps") == 2 and headline(ann).startswith("Ann wins")
    parts = [ann.page.locator(".headline"), *ann.page.locator(".figure").all(), ann.button("Next game")]
    boxes = [part.bounding_box() for part in parts]
    assert all(0 <= box["y"] <= 844 - box["height"] for box in boxes) and flaws(ann) == []


def test_on_the_smallest_phone_no_question_moves_its_answers(visit, server):
    ann = visit(device={"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True})
    ann.open(stored(server, garden_seat("statue statue gravel", warnings=("Glare.",), hidden=((0, 0), (0, 2)))))
    ann.tap("Check the score")
    places = []
    while "What is this plot" in ann.page.locator(".surface").inner_text():
        places.append([ann.page.locator(part).bounding_box() for part in (".answers", ".foot")])
        ann.tap("Can't tell")
    assert places[1:] and all(one == places[0] for one in places) and places[0][1]["y"] < 568 - 16
