"""Undo takes back this phone's last action, and a tap means what was on its screen."""

from scorer.bundled import samples_folder
from scorer.rules import garden_to_text
from scorer.ui.components import controls
from scorer.ui.components.photo_input import add_photo, by_hand
from scorer.ui.games.dandelions import actions as dice
from scorer.ui.games.garden import actions as plots
from scorer.ui.games.garden.readings import draft_of
from scorer.ui.screens import seats, sheet
from scorer.ui.state.taps import seen
from scorer.vision.photo.decode import open_photo


def text(ann, seat=1):
    return " ".join(garden_to_text(draft_of(ann.context.table.seat(seat)).garden).split())


def test_undo_goes_to_the_garden_of_the_last_action_and_reopens_its_plot(phone):
    ann = phone()
    for seat in (1, 2):
        ann.tap(by_hand())
        ann.tap(plots.pick(seat, (0, seat)))
        ann.tap(plots.set_kind(seat, (0, seat), "water"))
    ann.tap(seats.show_seat(1))
    ann.undo()
    assert list(ann.totals.values()) == [3, 0]
    assert (ann.session.focus.seat, ann.session.focus.piece) == (2, (0, 2))


def test_each_phone_undoes_its_own_even_on_one_plot(phone):
    ann, bo = phone(), phone()
    ann.tap(by_hand())
    ann.tap(plots.set_kind(1, (0, 0), "root"))
    ann.tap(plots.set_kind(1, (0, 0), "water"))
    assert bo.context.last_step is None
    bo.tap(plots.set_side(1, (0, 0), 0, "path"))
    ann.undo()
    assert text(ann) == "root=t"
    bo.undo()
    assert text(ann) == "root"


def test_what_another_phone_has_set_since_stays(phone):
    ann, bo = phone(), phone()
    ann.tap(by_hand())
    ann.tap(plots.set_kind(1, (0, 0), "root"))
    bo.tap(plots.set_kind(1, (0, 0), "water"))
    ann.undo()
    assert text(ann) == "water" and "changed again" in ann.session.notices[0]


def test_a_repeated_undo_takes_back_one_step(phone):
    ann = phone(game="dandelions")
    ann.tap(by_hand())
    ann.tap(dice.propose(1, "green", 8, None))
    for pips in (4, 2):
        ann.tap(dice.add(1, pips))
    undo = controls.undo(ann.context.last_step.number)
    ann.tap(undo)
    ann.tap(undo)
    assert ann.totals == {"Green": 12}


def test_a_removed_garden_comes_back_with_its_photo(phone):
    ann = phone()
    add_photo(ann.context, open_photo(samples_folder() / "garden-1.jpg"))
    ann.tap(by_hand())
    totals = ann.totals
    ann.tap(seats.remove_seat(1))
    ann.undo()
    assert ann.totals == totals and ann.context.picture(ann.context.table.seat(1))


def test_a_removal_is_not_undone_over_the_garden_that_took_its_place(phone):
    ann = phone()
    for _ in range(2):
        ann.tap(by_hand())
    ann.tap(seats.remove_seat(2))
    ann.tap(by_hand())
    assert ann.context.last_step is None


def test_a_correction_lands_on_its_plot_after_another_phone_has_turned_the_garden(phone):
    ann, bo = phone(), phone()
    ann.tap(by_hand())
    ann.tap(plots.set_kind(1, (0, 1), "root"))
    correction = plots.set_kind(1, (0, 1), "water")
    bo.tap(plots.turn(1))
    ann.tap(correction)
    assert text(ann) == "water"


def test_a_tap_on_a_garden_that_has_been_replaced_is_dropped(phone):
    ann, bo = phone(), phone()
    ann.tap(by_hand())
    correction = (*seen(ann.context.table.seat(1)), plots.set_kind(1, (0, 0), "water"))
    ann.tap(correction)
    assert ann.totals == {"Gardener 1": 3}
    bo.tap(seats.remove_seat(1))
    bo.tap(by_hand())
    ann.tap(correction)
    assert ann.totals == {"Gardener 1": 0} and "replaced" in ann.session.errors[0]


def test_steps_on_an_own_count_start_from_what_was_typed(phone):
    ann = phone()
    ann.tap(by_hand())
    more = sheet.step_count(1, "1", "path", 1)
    ann.tap(sheet.override_typed(1, "1", "path"), "20")
    ann.tap(more)
    ann.tap(more)
    assert ann.totals == {"Gardener 1": 22}
