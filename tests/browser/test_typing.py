"""A drawing that arrives while someone types."""

import pytest


@pytest.fixture
def pad(visit):
    ann = visit()
    ann.tap("Type what you counted")
    return ann


def field(ann, label):
    return ann.page.get_by_label(label, exact=True)


def type_across_a_drawing(ann, first, first_text, second, second_text):
    """The answer to the first field is held back until a letter stands in the second, as on a slow network."""
    field(ann, first).tap()
    ann.page.keyboard.type(first_text)
    ann.page.evaluate("() => { window.late = null; window.drawn = draw; window.draw = (one) => (window.late = one) }")
    field(ann, second).tap()
    ann.page.keyboard.type(second_text[0])
    ann.page.wait_for_function("window.late")
    ann.page.evaluate("(window.draw = drawn)(late)")
    ann.settle()
    ann.page.keyboard.type(second_text[1:])
    ann.page.keyboard.press("Enter")
    ann.settle()


def test_a_place_and_a_score_are_whole_though_the_field_before_was_saved_meanwhile(pad):
    type_across_a_drawing(pad, "Player 1, plants", "12", "Player 2, plants", "47")
    pad.tap("Share")
    type_across_a_drawing(pad, "Place", "Home", "Note", "Rain")
    assert pad.totals() == {"Player 1": 60, "Player 2": 235}
    assert [field(pad, label).input_value() for label in ("Place", "Note")] == ["Home", "Rain"]


def test_a_field_is_left_alone_while_another_phone_changes_all_around_it(pad, visit):
    bo = visit(pad.page.url)
    pad.tap("Player 2")
    field(pad, "Their name").tap()
    pad.page.keyboard.type("Frnk")
    for _ in range(2):
        pad.page.keyboard.press("ArrowLeft")
    typed_in = field(pad, "Their name").element_handle()
    bo.name(1, "Eve")  # which puts a chip before each field
    bo.tap("Add a player")
    pad.sees("Player 3")
    assert typed_in.evaluate("field => field === document.activeElement")
    pad.page.keyboard.type("a")
    pad.page.keyboard.press("Enter")
    pad.settle()
    assert list(pad.totals()) == ["Eve", "Frank", "Player 3"]


def test_a_refused_value_gives_way_to_the_one_that_counts(pad):
    pad.type("Player 1, water", "9")
    for refused in ("99999999", "1.5"):
        pad.type("Player 1, water", refused)
        assert "type it again" in pad.page.inner_text(".toast.error")
        assert (field(pad, "Player 1, water").input_value(), pad.totals()["Player 1"]) == ("9", 27)


def test_a_form_keeps_what_was_typed_until_it_is_sent(visit):
    ann = visit()
    ann.tap("Decks")
    field(ann, "Name of a new deck").fill("Travel")
    ann.choose_game("Dandelions")
    ann.tap("Create")
    assert [field(ann, f"Name of {deck} deck").input_value() for deck in ("this", "a new")] == ["Travel", ""]


def test_names_typed_one_after_another_go_to_one_player_each(visit, sample):
    ann = visit()
    ann.upload(sample("garden-1")[0], sample("garden-2")[0])
    before = ann.totals()
    ann.tap("Name the players")
    field(ann, "Their name").tap()
    ann.page.keyboard.type("Ann\nBo\n")
    ann.settle()
    assert ann.totals() == {"Ann": before["Gardener 1"], "Bo": before["Gardener 2"]}


def test_a_year_that_is_typed_slowly_is_taken_whole(pad):
    pad.type("Player 1, water", "9")
    pad.tap("Share")
    field(pad, "Played").focus()
    for key in ("Tab", "Tab", *"2024"):
        pad.page.keyboard.press(key)
        pad.settle()
    field(pad, "Played").blur()
    pad.settle()
    assert pad.page.locator(".toast.error").count() == 0
    pad.tap("Close")
    pad.tap("History")
    pad.sees("2024")
