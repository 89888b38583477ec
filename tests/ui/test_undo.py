"""Undo takes back this phone's last action, and a tap means what was on its screen."""

from scorer.bundled import samples_folder
from scorer.rules import garden_to_text
from scorer.ui.components import undo
from scorer.ui.components.photo_input import by_hand
from scorer.ui.games.dandelions import actions as dice
from scorer.ui.games.garden import actions as plots
from scorer.ui.screens import fix, pad, why
from scorer.ui.state.taps import apply_taps, within
from scorer.vision.photo.decode import open_photo


def text(ann, seat=1):
    return " ".join(garden_to_text(ann.position(seat)).split())


def test_undo_goes_to_the_garden_of_the_last_action_and_reopens_its_plot(phone):
    ann = phone()
    for seat in (1, 2):
        ann.tap(by_hand())
        ann.tap(plots.pick(ann.id(seat), (0, seat)))
        ann.tap(plots.set_kind(ann.id(seat), (0, seat), "water"))
    ann.tap(fix.show_seat(ann.id()))
    ann.undo()
    assert list(ann.totals.values()) == [3, 0]
    assert (ann.session.focus.seat, ann.session.focus.piece) == (ann.id(2), (0, 2))
    assert ann.session.notices == ["Undone: water at row 1, column 3."]


def test_each_phone_undoes_its_own_even_on_one_plot(phone):
    ann, bo = phone(), phone()
    ann.tap(by_hand())
    ann.tap(plots.set_kind(ann.id(), (0, 0), "root"))
    ann.tap(plots.set_kind(ann.id(), (0, 0), "water"))
    assert bo.play.to_undo(bo.session.phone) is None
    bo.tap(plots.set_side(ann.id(), (0, 0), 0, "path"))
    ann.undo()
    assert text(ann) == "root=t"
    bo.undo()
    assert text(ann) == "root"


def test_what_another_phone_has_set_since_stays(phone):
    ann, bo = phone(), phone()
    ann.tap(by_hand())
    ann.tap(plots.set_kind(ann.id(), (0, 0), "root"))
    bo.tap(plots.set_kind(ann.id(), (0, 0), "water"))
    ann.undo()
    assert text(ann) == "water"


def test_a_repeated_undo_takes_back_one_step(phone):
    ann = phone(game="dandelions")
    ann.tap(by_hand())
    ann.tap(dice.propose(ann.id(), "green", 8, None))
    for pips in (4, 2):
        ann.tap(dice.add(ann.id(), pips))
    twice = undo.undo(ann.play.to_undo(ann.session.phone).number)
    ann.tap(twice)
    ann.tap(twice)
    assert ann.totals == {"Green": 12}


def test_a_removed_garden_comes_back_with_its_photo(phone):
    ann = phone()
    ann.add(open_photo(samples_folder() / "garden-1.jpg"))
    ann.tap(by_hand())
    totals = ann.totals
    ann.tap(fix.remove_seat(ann.id()))
    ann.undo()
    assert ann.totals == totals and ann.context.picture(ann.seat(1))


def test_a_removal_is_not_undone_over_the_garden_that_took_its_place(phone):
    ann = phone()
    for _ in range(2):
        ann.tap(by_hand())
    ann.tap(fix.remove_seat(ann.id(2)))
    phone().tap(by_hand())
    ann.undo()
    assert "taken that place" in ann.session.errors[0] and len(ann.totals) == 2


def test_a_correction_lands_on_its_plot_after_another_phone_has_turned_the_garden(phone):
    ann, bo = phone(), phone()
    ann.tap(by_hand())
    ann.tap(plots.set_kind(ann.id(), (0, 1), "root"))
    correction = plots.set_kind(ann.id(), (0, 1), "water")
    bo.tap(plots.turn(ann.id()))
    ann.tap(correction)
    assert text(ann) == "water"


def test_a_tap_on_a_garden_that_has_been_replaced_is_dropped(phone):
    ann, bo = phone(), phone()
    ann.tap(by_hand())
    correction = plots.set_kind(ann.id(), (0, 0), "water")
    ann.tap(correction)
    assert ann.totals == {"Gardener 1": 3}
    bo.tap(fix.remove_seat(ann.id()))
    bo.tap(by_hand())
    ann.tap(correction)
    assert ann.totals == {"Gardener 1": 0} and "replaced" in ann.session.errors[0]


def test_steps_on_an_own_count_start_from_what_was_typed(phone):
    ann = phone()
    ann.tap(by_hand())
    more = why.step_count("1", "path", 1)
    ann.tap(why.override_typed("1", "path"), "20")
    ann.tap(more)
    ann.tap(more)
    assert ann.totals == {"Gardener 1": 22}


def test_every_way_to_begin_and_to_end_is_undone_and_redone(phone, scorer_home):
    ann, seen = phone(), []

    def note():
        seen.append((ann.totals, ann.play.table.pad))

    note()
    for step in (
        lambda: ann.add(open_photo(samples_folder() / "garden-1.jpg")),
        lambda: ann.tap(fix.remove_seat(ann.id())),
        lambda: ann.tap(by_hand()),
        lambda: ann.tap(fix.remove_seat(ann.id())),
        lambda: ann.tap(pad.start()),
        lambda: ann.tap(pad.resize(3)),
    ):
        step()
        note()
    for then in seen[-2::-1]:
        ann.undo()
        assert (ann.totals, ann.play.table.pad) == then and 'aria-label="Redo" title' in ann.screen
    ann.redo()
    assert ann.session.notices == ["Done again: adding garden-1.jpg."] and ann.context.picture(ann.seat())
    ann.undo()
    ann.tap(by_hand())
    assert list(scorer_home.glob("photos/*/*")) == []


def test_dice_tapped_during_a_restart_are_added_once_each(phone):
    ann = phone(game="dandelions")
    ann.tap(by_hand())
    panel = within(dice.resume(ann.id(), "green", 8, None))
    messages = [dice.add(ann.id(), 4), dice.revise("colour", "yellow"), dice.add(ann.id(), 2)]
    taps = [[number, [*panel, message]] for number, message in enumerate(messages, 1)]
    apply_taps(ann.context, taps[:1])
    restarted = phone(game="dandelions")
    restarted.session.phone = ann.session.phone
    apply_taps(restarted.context, taps)
    assert [(die.colour, die.value) for die in ann.position().dice] == [("green", 4), ("yellow", 2)]
